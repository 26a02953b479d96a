package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LexicalDetector.Opinion;
import org.taiyaku.rerank.detect.MachineOmissions.Reference;
import org.taiyaku.rerank.detect.OmissionClassifier.Case;
import org.taiyaku.rerank.learn.ClassifierTrainer;
import org.taiyaku.rerank.learn.StableShuffle;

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
  private static final OmissionClassifier.Plan PLAN =
      new OmissionClassifier.Plan(
          NeuralFeatures.OF_WORD,
          0,
          NeuralFeatures.OF_SEGMENT,
          HIDDEN,
          EPOCHS,
          MEMBERS,
          THINNING,
          ClassifierTrainer.UNLABELLED,
          true);

  private final OmissionClassifier classifier;

  /** The longest sentence that the classifier is trusted with. */
  private final int reach;

  private NeuralDetector(OmissionClassifier classifier, int reach) {
    this.classifier = classifier;
    this.reach = reach;
  }

  /** Learns from pairs that no model has seen. Null if they are few. */
  public static @Nullable NeuralDetector fit(
      Translator forward,
      Translator backward,
      Tokenizer target,
      @Nullable LexicalScorer aligner,
      LexicalDetector lexical,
      List<TokenPair> unseen,
      long seed,
      Workers workers) {
    if (unseen.size() < MIN_PAIRS) {
      return null;
    }
    var random = new SplittableRandom(seed);
    List<Reference> references = sample(aligner, lexical, workers.watched(unseen), random);
    var examples = new ArrayList<LabelledPair>();
    for (Reference reference : references) {
      LabelledPair damaged = reference.damage(random).ofMeaning();

      examples.add(LabelledPair.complete(reference.pair()));
      if (damaged != null) {
        examples.add(damaged);
      }
    }

    examples.addAll(MachineOmissions.of(references, forward, target, random, workers));
    List<PairFeatures> features =
        new NeuralFeatures(forward, backward)
            .of(
                examples.stream().map(LabelledPair::pair).toList(),
                workers.map(examples, example -> lexical.opinion(aligner, example)),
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
    return new NeuralDetector(
        OmissionClassifier.fit(cases, PLAN, random, workers), longest + longest / 2);
  }

  /** As many pairs as there is time for. A small set is used more than once. */
  private static List<Reference> sample(
      @Nullable LexicalScorer aligner,
      LexicalDetector lexical,
      List<TokenPair> unseen,
      SplittableRandom random) {
    var order =
        new StableShuffle(
            unseen.stream().mapToLong(TokenPair::fingerprint).toArray(), random.split());
    var references = new ArrayList<Reference>();
    for (int left = WORDS; left > 0 && references.size() < MAX_ROUNDS * unseen.size(); ) {
      TokenPair pair = unseen.get(order.next());
      left -= pair.source.length;
      references.add(lexical.reference(aligner, pair));
    }
    return references;
  }

  /** The verdict on each pair. It is the lexical one where the translators cannot be trusted. */
  public List<PairScores> judge(
      Translator forward,
      Translator backward,
      @Nullable LexicalScorer aligner,
      LexicalDetector lexical,
      List<TokenPair> pairs,
      Workers workers) {

    Predicate<TokenPair> trusted =
        pair -> Math.max(pair.source.length, pair.target.length) <= reach && !lexical.hasSeen(pair);
    List<TokenPair> fresh = workers.watched(pairs).stream().filter(trusted).toList();
    List<Opinion> opinions =
        workers.map(fresh, pair -> lexical.opinion(aligner, LabelledPair.complete(pair)));
    var neural = new NeuralFeatures(forward, backward).of(fresh, opinions, workers).iterator();
    List<TokenPair> rest = pairs.stream().filter(trusted.negate()).toList();
    var others = lexical.judge(aligner, rest, workers).iterator();
    var verdicts = new ArrayList<PairScores>();
    for (TokenPair pair : pairs) {
      verdicts.add(trusted.test(pair) ? classifier.verdict(neural.next()) : others.next());
    }
    return verdicts;
  }

  /** Writes the classifier. */
  public void write(ModelFile.Output out) {
    classifier.write(out);
    out.writeInt(reach);
  }

  /** Reads what {@link #write} wrote. */
  public static NeuralDetector read(ModelFile.Input in) {
    return new NeuralDetector(
        OmissionClassifier.read(in, NeuralFeatures.OF_WORD, 0, NeuralFeatures.OF_SEGMENT),
        in.readInt());
  }
}
