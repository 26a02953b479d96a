/** Takes texts to an engine sentence by sentence, and writes the results back. */
@NullMarked
package org.taiyaku.translating;

import org.jspecify.annotations.NullMarked;
