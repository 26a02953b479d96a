package org.taiyaku.smt.align.agreement;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CellSums;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.Vocabularies;

/**
 * Trains both directions at once, counting a link only as far as they agree on it (Liang et al.
 * 2006). Each link is judged with its own count left out of the lexicon, as in a collapsed sampler,
 * so that a rare word cannot keep a wrong link merely because it had it before.
 *
 * <p>An iteration is expect, merge and maximise. Each {@link LinkedShard} expects its own links and
 * keeps them. Only their sums leave it, and those are pruned to a number that follows the
 * vocabulary before they come here.
 */
final class AgreementTrainer {
  private static final int MODEL_1_ITERATIONS = 2;
  private static final int HMM_ITERATIONS = 5;

  /**
   * What keeps memory from growing with the corpus.
   *
   * @param startCells the pairs that give the first lexicon have about this {@link #cost} at most
   * @param leastCells the lexicon may always have so many cells
   * @param cellsPerWord and so many more for each word of either side
   */
  record Limits(long startCells, int leastCells, int cellsPerWord) {
    static final Limits USUAL = new Limits(128_000_000, 2_000_000, 3);
  }

  private AgreementTrainer() {}

  static AgreementModel train(NumberedCorpus corpus, Limits limits, Workers workers) {
    SharedValue<Vocabularies> words = corpus.vocabularies();
    Codec<AgreementModel> codec =
        new Codec<>(in -> AgreementModel.read(in, words.get()), AgreementModel::write);
    AgreementModel model = start(corpus.bitexts(), words.get(), limits.startCells, workers);
    Shards<LinkedShard> shards = corpus.bitexts().map((pairs, index, w) -> new LinkedShard(pairs));
    try {
      for (int n = 1; n <= MODEL_1_ITERATIONS + HMM_ITERATIONS; n++) {
        try (Shards<LinkedShard> last = shards;
            SharedValue<AgreementModel> current = last.share(model, codec)) {
          shards = expect(last, current, words, n).keep(LinkedShard.CODEC);
        }
        model = maximise(model, merge(shards, words, limits), words.get(), n > MODEL_1_ITERATIONS);
      }
    } finally {
      shards.close();
    }
    return model;
  }

  private static AgreementModel start(
      Shards<Bitext> corpus, Vocabularies words, long mostCells, Workers workers) {
    long stride = 1 + corpus.total((pairs, index, w) -> cost(pairs)) / mostCells;
    List<Bitext> sample =
        corpus.map((pairs, index, w) -> pairs.everyNth(stride, index)).collect(Bitext.CODEC);
    return new AgreementModel(
        new JointLexicon(Association.counts(Bitext.concat(sample), workers), words),
        Jumps.start(words.source, words.target),
        Jumps.start(words.target, words.source));
  }

  /** About the cells of all the pairs' matrices, with a margin so that short pairs count too. */
  private static long cost(Bitext pairs) {
    return IntStream.range(0, pairs.size())
        .mapToLong(n -> (pairs.f()[n].length + 8L) * (pairs.e()[n].length + 8L))
        .sum();
  }

  private static Shards<LinkedShard> expect(
      Shards<LinkedShard> shards,
      SharedValue<AgreementModel> model,
      SharedValue<Vocabularies> words,
      int n) {
    return shards.map(
        (shard, index, workers) ->
            n <= MODEL_1_ITERATIONS
                ? shard.expectByModel1(model.get(), words.get(), "Model 1, iteration " + n, workers)
                : shard.expectByHmm(
                    model.get(),
                    words.get(),
                    "HMM, iteration " + (n - MODEL_1_ITERATIONS),
                    workers));
  }

  private static List<CellSums> merge(
      Shards<LinkedShard> shards, SharedValue<Vocabularies> words, Limits limits) {
    int groups = NumberedCorpus.groups(shards);
    int vocabulary = words.get().source.size() + words.get().target.size();
    int most = (limits.leastCells + limits.cellsPerWord * vocabulary) / groups;
    return shards.sum(
        groups,
        (shard, index, workers) -> shard.counts(groups, workers),
        parts -> CellSums.merge(parts).best(most, worth(words.get())),
        CellSums.CODEC);
  }

  /**
   * c(f, e) / √min(n(f), n(e)). By counts alone, the noise between common words would crowd out the
   * translations of rare ones; by shares alone, every guess about a word seen once would stay.
   */
  private static CellSums.Worth worth(Vocabularies words) {
    int[] ofSource = words.source.frequencies();
    int[] ofTarget = words.target.frequencies();
    return (f, e, count) ->
        f <= 0 || e == 0
            ? Float.POSITIVE_INFINITY
            : (float) (count / Math.sqrt(Math.min(ofSource[f], ofTarget[e])));
  }

  private static AgreementModel maximise(
      AgreementModel model, List<CellSums> counts, Vocabularies words, boolean jumps) {
    return new AgreementModel(
        new JointLexicon(lexicon(counts, words), words),
        jumps ? maximise(model.forward(), counts, LinkedShard.FORWARD_JUMPS) : model.forward(),
        jumps ? maximise(model.reverse(), counts, LinkedShard.REVERSE_JUMPS) : model.reverse());
  }

  private static Jumps maximise(Jumps jumps, List<CellSums> groups, int row) {
    var counts = new ExpectedCounts(jumps.countSize());
    for (CellSums sums : groups) {
      for (int cell = 0; cell < sums.size(); cell++) {
        if (sums.row(cell) == row) {
          counts.add(sums.column(cell), sums.count(cell));
        }
      }
    }
    return jumps.maximise(counts);
  }

  /** Files each count, behind its e, in the row of its f, and sorts the rows. */
  private static LexicalTable lexicon(List<CellSums> groups, Vocabularies words) {
    var room = new int[words.source.size()];
    for (CellSums sums : groups) {
      for (int cell = 0; cell < sums.size(); cell++) {
        if (isInLexicon(sums, cell)) {
          room[sums.row(cell)]++;
        }
      }
    }
    var rows = new long[room.length][];
    Arrays.setAll(rows, f -> new long[room[f]]);
    for (CellSums sums : groups) {
      for (int cell = 0; cell < sums.size(); cell++) {
        if (isInLexicon(sums, cell)) {
          int f = sums.row(cell);
          rows[f][--room[f]] =
              ((long) sums.column(cell) << 32) | Float.floatToRawIntBits((float) sums.count(cell));
        }
      }
    }
    var builder = new LexicalTable.Builder(rows.length, words.target.size());
    for (int f = 0; f < rows.length; f++) {
      Arrays.sort(rows[f]);
      for (long entry : rows[f]) {
        builder.add(f, (int) (entry >>> 32), Float.intBitsToFloat((int) entry));
      }
    }
    return builder.build();
  }

  private static boolean isInLexicon(CellSums sums, int cell) {
    return sums.row(cell) >= 0 && sums.count(cell) > LinkCounts.LEAST;
  }
}
