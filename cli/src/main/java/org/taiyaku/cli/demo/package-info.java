/** The corpus that the demo learns from. */
@NullMarked
package org.taiyaku.cli.demo;

import org.jspecify.annotations.NullMarked;
