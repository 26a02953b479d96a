/**
 * The weights, and the layers that training and search share. Source positions are j, and target
 * positions i.
 */
@NullMarked
package org.taiyaku.nmt.network;

import org.jspecify.annotations.NullMarked;
