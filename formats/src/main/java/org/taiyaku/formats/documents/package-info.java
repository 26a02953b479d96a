/** Running text, cut into blocks: Markdown, HTML, DOCX and subtitles. */
@NullMarked
package org.taiyaku.formats.documents;

import org.jspecify.annotations.NullMarked;
