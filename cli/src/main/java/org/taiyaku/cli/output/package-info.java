/** The standard streams, and what is written to them: JSON, progress, marked text. */
@NullMarked
package org.taiyaku.cli.output;

import org.jspecify.annotations.NullMarked;
