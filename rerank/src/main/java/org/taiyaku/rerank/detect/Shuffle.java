package org.taiyaku.rerank.detect;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Deals the numbers below a count in random order, and then again in another. */
final class Shuffle {
  private final int[] numbers;
  private final SplittableRandom random;
  private int dealt;

  Shuffle(int count, SplittableRandom random) {
    numbers = IntStream.range(0, count).toArray();
    this.random = random;
  }

  int next() {
    dealt %= numbers.length;
    int chosen = dealt + random.nextInt(numbers.length - dealt);
    int number = numbers[chosen];
    numbers[chosen] = numbers[dealt];
    numbers[dealt++] = number;
    return number;
  }
}
