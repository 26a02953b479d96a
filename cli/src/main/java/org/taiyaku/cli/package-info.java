/** The command line: argument parsing, progress bars and reports over {@code Taiyaku}. */
@NullMarked
package org.taiyaku.cli;

import org.jspecify.annotations.NullMarked;
