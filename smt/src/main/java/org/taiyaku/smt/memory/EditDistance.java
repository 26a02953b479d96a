package org.taiyaku.smt.memory;

import java.util.Arrays;

/** Word edit distance from one query to many sentences. An instance belongs to one search. */
public final class EditDistance {
  /** What {@link #matches} gives for a word that has no partner. */
  public static final int UNMATCHED = -1;

  private final int length;
  private final int blocks;
  // For each word id, its row in places; row 0 is for words outside the query.
  private final int[] rows;
  // For each row and block of 64 query positions, the positions that hold the word.
  private final long[] places;
  private final long[] rises;
  private final long[] falls;

  /** Prepares a query that is not empty. A negative id is a word that no sentence has. */
  EditDistance(int[] query, int vocabularySize) {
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
   * The distance to a sentence, by Myers's (1999) bit-parallel algorithm: a column of {@link
   * #table} is held as the places where it rises or falls by one.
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

  /** The fewest insertions, deletions and substitutions between two sentences. */
  public static int between(int[] query, int[] sentence) {
    var row = new int[sentence.length + 1];
    Arrays.setAll(row, k -> k);
    for (int word : query) {
      int diagonal = row[0]++;
      for (int k = 1; k < row.length; k++) {
        int replace = diagonal + (word == sentence[k - 1] ? 0 : 1);
        diagonal = row[k];
        row[k] = Math.min(replace, Math.min(row[k], row[k - 1]) + 1);
      }
    }
    return row[sentence.length];
  }

  /**
   * For each word of the query, the position of the equal word that a shortest edit script keeps,
   * or {@link #UNMATCHED}. Among shortest scripts, one that keeps the most words is chosen.
   */
  public static int[] matches(int[] query, int[] sentence) {
    int edit = query.length + 1;
    int[][] cost = table(query, sentence, edit);
    var partners = new int[query.length];
    Arrays.fill(partners, UNMATCHED);
    for (int i = query.length, k = sentence.length; i > 0 && k > 0; ) {
      boolean same = query[i - 1] == sentence[k - 1];
      if (cost[i][k] == cost[i - 1][k - 1] + (same ? -1 : edit)) {
        i--;
        k--;
        partners[i] = same ? k : UNMATCHED;
      } else if (cost[i][k] == cost[i - 1][k] + edit) {
        i--;
      } else {
        k--;
      }
    }
    return partners;
  }

  private static int[][] table(int[] query, int[] sentence, int edit) {
    var cost = new int[query.length + 1][sentence.length + 1];
    for (int i = 0; i <= query.length; i++) {
      for (int k = 0; k <= sentence.length; k++) {
        cost[i][k] =
            i == 0 || k == 0
                ? (i + k) * edit
                : Math.min(
                    cost[i - 1][k - 1] + (query[i - 1] == sentence[k - 1] ? -1 : edit),
                    Math.min(cost[i - 1][k], cost[i][k - 1]) + edit);
      }
    }
    return cost;
  }
}
