/** Glossaries: reads required, forbidden and do-not-translate terms, and finds them in texts. */
@NullMarked
package org.taiyaku.core.glossary;

import org.jspecify.annotations.NullMarked;
