/** Spreadsheets with a column for each language: CSV and XLSX. */
@NullMarked
package org.taiyaku.formats.tables;

import org.jspecify.annotations.NullMarked;
