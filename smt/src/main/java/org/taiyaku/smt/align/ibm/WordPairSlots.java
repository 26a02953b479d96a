package org.taiyaku.smt.align.ibm;

import java.util.Arrays;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CorpusPass;

/**
 * Every (e, f) that occurs in one pair, as compressed sparse rows; a word pair's index is its slot.
 * Each pair's slots are resolved once, so that an EM iteration only gathers and scatters.
 */
final class WordPairSlots {
  private static final int MAX_CELLS = 1 << 30;

  private final Bitext corpus;
  private final int[] starts;
  private final int[] columns;

  /** For the first pairs, the slot of (i, j) at {@code i * m + j}. */
  private final int[][] resolved;

  /** Keeps slots in up to a third of the heap. Later pairs search for theirs on every pass. */
  WordPairSlots(Bitext corpus, Workers workers) {
    this(corpus, Runtime.getRuntime().maxMemory() / 3 / Integer.BYTES, workers);
  }

  WordPairSlots(Bitext corpus, long maxResolved, Workers workers) {
    this.corpus = corpus;
    int kept = 0;
    for (long room = maxResolved; kept < corpus.size() && (room -= area(kept)) >= 0; ) {
      kept++;
    }
    resolved = new int[kept][];
    Arrays.setAll(resolved, pair -> new int[area(pair)]);

    int[][] occurrences = occurrences();
    var rows = new int[corpus.eWords()][];
    CorpusPass.run(
        "Collecting word pairs",
        rows.length,
        workers,
        () -> {
          var seenIn = new int[corpus.fWords()];
          var found = new int[corpus.fWords()];
          Arrays.fill(seenIn, -1);
          return e -> rows[e] = partners(e, occurrences[e], seenIn, found);
        });
    starts = new int[rows.length + 1];
    for (int e = 0; e < rows.length; e++) {
      starts[e + 1] = starts[e] + rows[e].length;
      if (starts[e + 1] >= MAX_CELLS) {
        throw new InputException("the corpus has over " + MAX_CELLS + " distinct word pairs");
      }
    }
    columns = new int[starts[rows.length]];
    CorpusPass.run(
        "Indexing word pairs",
        rows.length,
        workers,
        () -> {
          var slotOf = new int[corpus.fWords()];
          return e -> resolve(e, rows[e], occurrences[e], slotOf);
        });
  }

  private int area(int pair) {
    return (corpus.e()[pair].length + 1) * corpus.f()[pair].length;
  }

  /** For each e, where it occurs: pair, i, pair, i. */
  private int[][] occurrences() {
    int[] frequencies = Bitext.frequencies(corpus.e(), corpus.eWords());
    frequencies[0] = corpus.size();
    var occurrences = new int[frequencies.length][];
    Arrays.setAll(occurrences, e -> new int[2 * frequencies[e]]);
    var filled = new int[frequencies.length];
    for (int pair = 0; pair < corpus.size(); pair++) {
      int[] e = corpus.e()[pair];
      for (int i = 0; i <= e.length; i++) {
        int word = i == 0 ? 0 : e[i - 1];
        occurrences[word][filled[word]++] = pair;
        occurrences[word][filled[word]++] = i;
      }
    }
    return occurrences;
  }

  private int[] partners(int e, int[] occurrences, int[] seenIn, int[] found) {
    int count = 0;
    for (int k = 0; k < occurrences.length; k += 2) {
      for (int f : corpus.f()[occurrences[k]]) {
        if (seenIn[f] != e) {
          seenIn[f] = e;
          found[count++] = f;
        }
      }
    }
    int[] row = Arrays.copyOf(found, count);
    Arrays.sort(row);
    return row;
  }

  private void resolve(int e, int[] row, int[] occurrences, int[] slotOf) {
    for (int k = 0; k < row.length; k++) {
      columns[starts[e] + k] = row[k];
      slotOf[row[k]] = starts[e] + k;
    }
    for (int k = 0; k < occurrences.length && occurrences[k] < resolved.length; k += 2) {
      int[] f = corpus.f()[occurrences[k]];
      int[] slots = resolved[occurrences[k]];
      int offset = occurrences[k + 1] * f.length;
      for (int j = 0; j < f.length; j++) {
        slots[offset + j] = slotOf[f[j]];
      }
    }
  }

  int size() {
    return columns.length;
  }

  int start(int e) {
    return starts[e];
  }

  int end(int e) {
    return starts[e + 1];
  }

  int column(int slot) {
    return columns[slot];
  }

  /** A pair's slots, with that of (i, j) at {@code i * m + j}. */
  int[] slots(int pair) {
    if (pair < resolved.length) {
      return resolved[pair];
    }
    int[] f = corpus.f()[pair];
    int[] e = corpus.e()[pair];
    var slots = new int[area(pair)];
    for (int i = 0; i <= e.length; i++) {
      int word = i == 0 ? 0 : e[i - 1];
      for (int j = 0; j < f.length; j++) {
        slots[i * f.length + j] = Arrays.binarySearch(columns, start(word), end(word), f[j]);
      }
    }
    return slots;
  }
}
