package org.taiyaku.smt.memory;

import java.util.Arrays;

/** Word edit distance from one query to many sentences. An instance belongs to one search. */
final class BitParallelDistance {
  private final int length;
  private final int blocks;
  // For each word id, its row in places; row 0 is for words outside the query.
  private final int[] rows;
  // For each row and block of 64 query positions, the positions that hold the word.
  private final long[] places;
  private final long[] rises;
  private final long[] falls;

  /** Prepares a query that is not empty. A negative id is a word that no sentence has. */
  BitParallelDistance(int[] query, int vocabularySize) {
    length = query.length;
    blocks = (length + 63) / 64;
    rows = new int[vocabularySize];
    int distinct = 0;
    for (int word : query) {
      if (word >= 0 && word < vocabularySize && rows[word] == 0) {
        rows[word] = ++distinct;
      }
    }
    places = new long[(distinct + 1) * blocks];
    for (int i = 0; i < length; i++) {
      if (query[i] >= 0 && query[i] < vocabularySize) {
        places[rows[query[i]] * blocks + i / 64] |= 1L << i;
      }
    }
    rises = new long[blocks];
    falls = new long[blocks];
  }

  /**
   * The distance to a sentence, by Myers's (1999) bit-parallel algorithm: a column of the usual
   * table is held as the places where it rises or falls by one.
   */
  int to(int[] sentence) {
    Arrays.fill(rises, -1L);
    Arrays.fill(falls, 0);
    int distance = length;
    for (int word : sentence) {
      int row = rows[word] * blocks;
      long carryUp = 1;
      long carryDown = 0;
      for (int b = 0; b < blocks; b++) {
        long rise = rises[b];
        long vertical = places[row + b] | falls[b];
        long equal = places[row + b] | carryDown;
        long horizontal = (((equal & rise) + rise) ^ rise) | equal;
        long up = falls[b] | ~(horizontal | rise);
        long down = rise & horizontal;
        long shiftedUp = (up << 1) | carryUp;
        rises[b] = (down << 1) | carryDown | ~(vertical | shiftedUp);
        falls[b] = shiftedUp & vertical;
        int last = b == blocks - 1 ? (length - 1) % 64 : 63;
        carryUp = (up >>> last) & 1;
        carryDown = (down >>> last) & 1;
      }
      distance += (int) (carryUp - carryDown);
    }
    return distance;
  }
}
