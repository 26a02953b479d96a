/** The HTTP server: LibreTranslate's API, and checking, aligning and searching beside it. */
@NullMarked
package org.taiyaku.cli.server;

import org.jspecify.annotations.NullMarked;
