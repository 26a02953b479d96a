/**
 * A translation memory over a pretrained network, its <i>base</i>: stored examples steer the
 * network's search, and a statistical decoder's candidates compete with the network's.
 */
@NullMarked
package org.taiyaku.adapting;

import org.jspecify.annotations.NullMarked;
