package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.detect.Judge.Case;

/**
 * Judges a pair by the translators as well as the counts. A network cannot forget a pair that it
 * was trained on, so this is fitted on development pairs and leaves the others to the counts.
 */
public final class NeuralDetector {
  private static final int MIN_PAIRS = 20;
  private static final int WORDS = 6000;
  private static final int MAX_ROUNDS = 4;
  private static final Judge.Plan PLAN =
      new Judge.Plan(NeuralFeatures.OF_WORD, NeuralFeatures.OF_SEGMENT, 4, 20);

  private final Judge judge;

  /** The longest source that the judge is trusted with. */
  private final int reach;

  private NeuralDetector(Judge judge, int reach) {
    this.judge = judge;
    this.reach = reach;
  }

  /** Learns from pairs that no model has seen. Null if they are few or a translator is lacking. */
  public static @Nullable NeuralDetector fit(
      Models models, LexicalDetector lexical, List<Pair> unseen, long seed, Workers workers) {
    Translator forward = models.forward();
    Translator backward = models.backward();
    if (forward == null || backward == null || unseen.size() < MIN_PAIRS) {
      return null;
    }
    var random = new SplittableRandom(seed);
    var order = new Shuffle(unseen.size(), random);
    var examples = new ArrayList<Example>();
    for (int left = WORDS, k = 0; left > 0 && k < MAX_ROUNDS * unseen.size(); k++) {
      Pair pair = unseen.get(order.next());
      left -= pair.source.length;
      Example damaged =
          new Damage(pair, Links.of(models.lexical(), pair), lexical.contentWords(pair), random)
              .any(() -> unseen.get(random.nextInt(unseen.size())).source);
      if (damaged != null) {
        examples.add(Example.complete(pair));
        examples.add(damaged);
      }
    }
    List<Pair> pairs = examples.stream().map(Example::pair).toList();
    List<Features> known = workers.map(pairs, pair -> lexical.features(models.lexical(), pair));
    List<Features> features =
        new NeuralFeatures(forward, backward, lexical.judge()).of(pairs, known, workers);
    List<Case> cases =
        IntStream.range(0, pairs.size())
            .mapToObj(n -> new Case(examples.get(n), features.get(n)))
            .toList();
    int longest = unseen.stream().mapToInt(pair -> pair.source.length).max().orElseThrow();
    return new NeuralDetector(Judge.fit(cases, PLAN, random, workers), longest + longest / 2);
  }

  /** The verdict on each pair. It is the lexical one where the translators cannot be trusted. */
  public List<Verdict> judge(
      Models models, LexicalDetector lexical, List<Pair> pairs, Workers workers) {
    Translator forward = models.forward();
    Translator backward = models.backward();
    var verdicts = new ArrayList<>(lexical.judge(models.lexical(), pairs, workers));
    if (forward == null || backward == null) {
      return verdicts;
    }
    List<Integer> places =
        IntStream.range(0, pairs.size())
            .filter(n -> pairs.get(n).source.length <= reach && !lexical.hasSeen(pairs.get(n)))
            .boxed()
            .toList();
    List<Pair> fresh = places.stream().map(pairs::get).toList();
    List<Features> known = workers.map(fresh, pair -> lexical.features(models.lexical(), pair));
    List<Features> features =
        new NeuralFeatures(forward, backward, lexical.judge()).of(fresh, known, workers);
    for (int k = 0; k < places.size(); k++) {
      verdicts.set(places.get(k), judge.verdict(features.get(k)));
    }
    return verdicts;
  }

  /** Writes the judge. */
  public void write(ModelFile.Output out) {
    judge.write(out);
    out.writeInt(reach);
  }

  /** Reads what {@link #write} wrote. */
  public static NeuralDetector read(ModelFile.Input in) {
    return new NeuralDetector(Judge.read(in, PLAN), in.readInt());
  }
}
