/** What becomes of a check's findings: a report in one format, and a verdict on a build. */
@NullMarked
package org.taiyaku.cli.report;

import org.jspecify.annotations.NullMarked;
