/** Reads many files, directories and documents for the commands that take them. */
@NullMarked
package org.taiyaku.cli.project;

import org.jspecify.annotations.NullMarked;
