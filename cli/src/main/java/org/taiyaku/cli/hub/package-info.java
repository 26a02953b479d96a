/** Downloads models from the Hugging Face hub and finds them again. Nothing else dials out. */
@NullMarked
package org.taiyaku.cli.hub;

import org.jspecify.annotations.NullMarked;
