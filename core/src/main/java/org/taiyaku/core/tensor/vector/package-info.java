/** The kernels on the Vector API, loaded only when the JVM offers it. */
@NullMarked
package org.taiyaku.core.tensor.vector;

import org.jspecify.annotations.NullMarked;
