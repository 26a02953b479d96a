package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector.Models;
import org.taiyaku.rerank.detect.Judge.Case;
import org.taiyaku.rerank.detect.LexicalDetector.Opinion;
import org.taiyaku.rerank.detect.MachineOmissions.Reference;

/**
 * Judges a pair by the translators as well as the counts. A network cannot forget a pair that it
 * was trained on, so this is fitted on development pairs and leaves the others to the counts.
 */
public final class NeuralDetector {
  private static final int MIN_PAIRS = 20;

  /** The source words that are learned from. Each is decoded about ten times. */
  private static final int WORDS = 5000;

  private static final int MAX_ROUNDS = 4;
  private static final int HIDDEN = 4;
  private static final int EPOCHS = 8;
  private static final int MEMBERS = 3;
  private static final int THINNING = 3;
  private static final Judge.Plan PLAN =
      new Judge.Plan(
          NeuralFeatures.OF_WORD,
          0,
          NeuralFeatures.OF_SEGMENT,
          HIDDEN,
          EPOCHS,
          MEMBERS,
          THINNING,
          true);

  private final Judge judge;

  /** The longest sentence that the judge is trusted with. */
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
    List<Reference> references = sample(models, lexical, workers.watched(unseen), random);
    var examples = new ArrayList<Example>();
    for (Reference reference : references) {
      Example damaged = reference.damage(random).ofMeaning();

      examples.add(Example.complete(reference.pair()));
      if (damaged != null) {
        examples.add(damaged);
      }
    }

    examples.addAll(MachineOmissions.of(references, forward, random, workers));
    List<Features> features =
        new NeuralFeatures(forward, backward)
            .of(
                examples.stream().map(Example::pair).toList(),
                workers.map(examples, example -> lexical.opinion(models.lexical(), example)),
                workers);
    List<Case> cases =
        IntStream.range(0, examples.size())
            .mapToObj(n -> new Case(examples.get(n), features.get(n)))
            .toList();
    int longest =
        unseen.stream()
            .mapToInt(pair -> Math.max(pair.source.length, pair.target.length))
            .max()
            .orElseThrow();
    return new NeuralDetector(Judge.fit(cases, PLAN, random, workers), longest + longest / 2);
  }

  /** As many pairs as there is time for. A small set is used more than once. */
  private static List<Reference> sample(
      Models models, LexicalDetector lexical, List<Pair> unseen, SplittableRandom random) {
    var order = new Shuffle(unseen.stream().mapToLong(Pair::fingerprint).toArray(), random.split());
    var references = new ArrayList<Reference>();
    for (int left = WORDS; left > 0 && references.size() < MAX_ROUNDS * unseen.size(); ) {
      Pair pair = unseen.get(order.next());
      left -= pair.source.length;
      references.add(lexical.reference(models.lexical(), pair));
    }
    return references;
  }

  /** The verdict on each pair. It is the lexical one where the translators cannot be trusted. */
  public List<Verdict> judge(
      Models models, LexicalDetector lexical, List<Pair> pairs, Workers workers) {
    Translator forward = models.forward();
    Translator backward = models.backward();
    if (forward == null || backward == null) {
      return lexical.judge(models.lexical(), pairs, workers);
    }
    Predicate<Pair> trusted =
        pair -> Math.max(pair.source.length, pair.target.length) <= reach && !lexical.hasSeen(pair);
    List<Pair> fresh = workers.watched(pairs).stream().filter(trusted).toList();
    List<Opinion> opinions =
        workers.map(fresh, pair -> lexical.opinion(models.lexical(), Example.complete(pair)));
    var neural = new NeuralFeatures(forward, backward).of(fresh, opinions, workers).iterator();
    List<Pair> rest = pairs.stream().filter(trusted.negate()).toList();
    var others = lexical.judge(models.lexical(), rest, workers).iterator();
    var verdicts = new ArrayList<Verdict>();
    for (Pair pair : pairs) {
      verdicts.add(trusted.test(pair) ? judge.verdict(neural.next()) : others.next());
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
    return new NeuralDetector(
        Judge.read(in, NeuralFeatures.OF_WORD, 0, NeuralFeatures.OF_SEGMENT), in.readInt());
  }
}
