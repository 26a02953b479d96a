/** Text, corpora, metrics, the model file, and the interfaces between modules. */
@NullMarked
package org.taiyaku.core;

import org.jspecify.annotations.NullMarked;
