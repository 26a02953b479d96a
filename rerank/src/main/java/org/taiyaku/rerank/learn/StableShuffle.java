package org.taiyaku.rerank.learn;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Deals items in random order, and then again in another. An item's turn depends on its key and not
 * on its place, so one more item leaves the order of the others as it was.
 */
public final class StableShuffle {
  private final long[] keys;
  private final SplittableRandom random;
  // Each holds a lot in its high half and an item's index in its low half.
  private final long[] lots;
  private int dealt;

  public StableShuffle(long[] keys, SplittableRandom random) {
    this.keys = keys;
    this.random = random;
    lots = new long[keys.length];
  }

  /** The next item's index. */
  public int next() {
    dealt %= lots.length;
    if (dealt == 0) {
      long round = random.nextLong();
      Arrays.setAll(lots, n -> (new SplittableRandom(keys[n] ^ round).nextLong() << 32) | n);
      Arrays.sort(lots);
    }
    return (int) lots[dealt++];
  }

  /** Random numbers that belong to the item last dealt, in this round. */
  public SplittableRandom ownRandom() {
    return new SplittableRandom(lots[dealt - 1] >> 32);
  }
}
