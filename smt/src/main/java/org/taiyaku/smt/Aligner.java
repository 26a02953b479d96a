package org.taiyaku.smt;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.taiyaku.core.InputException;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CorpusPass;
import org.taiyaku.smt.align.Directions;
import org.taiyaku.smt.align.LinkGrid;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.PairModel;
import org.taiyaku.smt.align.SideVocabulary;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.agreement.AgreementModel;
import org.taiyaku.smt.align.agreement.AlignerEvidence;
import org.taiyaku.smt.align.ibm.IbmAligner;
import org.taiyaku.smt.align.ibm.IbmStage;

/**
 * Links the words of a sentence to those of its translation. It learns from parallel text alone,
 * and can then align any pair. Instances are immutable and safe to share between threads.
 *
 * <pre>{@code
 * Aligner aligner = Aligner.train(pairs, Aligner.Options.DEFAULT, Workers.CALLER);
 * aligner.align(SentencePair.ofTokens("the blue house", "la maison bleue")).toPharaoh();
 * }</pre>
 *
 * A pair that {@linkplain SentencePair#hasEmptySide has an empty side} or {@linkplain
 * SentencePair#isOverlong is overlong} is skipped in training, and its alignment is empty.
 */
public final class Aligner implements WordAligner {
  /** For a step of {@link Shards} that needs an aligner. */
  public static final Codec<Aligner> CODEC = new Codec<>(Aligner::read, Aligner::write);

  /** The most words of either side that the default method learns. The rest stay unknown. */
  private static final int MAX_VOCABULARY = 500_000;

  private final Options options;
  private final Vocabularies vocabularies;
  private final PairModel model;

  private Aligner(Options options, Vocabularies vocabularies, PairModel model) {
    this.options = options;
    this.vocabularies = vocabularies;
    this.model = model;
  }

  /**
   * Learns both directions. Training draws no random numbers.
   *
   * @throws InputException if no pair is usable
   */
  public static Aligner train(List<SentencePair> pairs, Options options, Workers workers) {
    return train(LocalShards.inMemory(List.of(pairs), workers), options, workers);
  }

  /**
   * The same for a corpus in shards. The default method's memory then follows the vocabulary; the
   * others gather all the pairs' words here.
   */
  public static Aligner train(Shards<List<SentencePair>> pairs, Options options, Workers workers) {
    try (NumberedCorpus corpus = number(pairs, options)) {
      return train(corpus, options, workers);
    }
  }

  /** Gives what {@link #train} and {@link #alignAll} would, but looks each word up only once. */
  public static Trained trainAndAlign(List<SentencePair> pairs, Options options, Workers workers) {
    try (NumberedCorpus numbered = number(LocalShards.inMemory(List.of(pairs), workers), options)) {
      Aligner aligner = train(numbered, options, workers);
      Vocabularies words = aligner.vocabularies;
      if (!words.source.isWhole() || !words.target.isWhole()) {
        return new Trained(aligner, aligner.alignAll(pairs, options.symmetrization(), workers));
      }
      Bitext corpus = numbered.gather();
      IntFunction<Alignment> align =
          n ->
              options
                  .symmetrization()
                  .combine(
                      aligner.model.align(
                          words.source(corpus.f()[n]), words.target(corpus.e()[n])));
      var found = alignEach(corpus.size(), align, workers).iterator();
      return new Trained(
          aligner,
          pairs.stream().map(pair -> pair.isUsable() ? found.next() : Alignment.EMPTY).toList());
    }
  }

  private static NumberedCorpus number(Shards<List<SentencePair>> pairs, Options options) {
    return NumberedCorpus.of(
        pairs, options.method() == Method.BEST ? MAX_VOCABULARY : Integer.MAX_VALUE);
  }

  private static Aligner train(NumberedCorpus corpus, Options options, Workers workers) {
    Vocabularies words = corpus.vocabularies().get();
    if (words.source.size() == 1) {
      throw new InputException(
          "there is nothing to learn from: there are no sentence pairs, or each has a side that is empty or over "
              + Sentence.MAX_WORDS
              + " words");
    }
    PairModel model =
        options.method() == Method.BEST
            ? AgreementModel.train(corpus, workers)
            : IbmAligner.train(options.method().lastStage(), corpus.gather(), workers);
    return new Aligner(options, words, model);
  }

  /** How this aligner was trained, and how it combines the two directions. */
  public Options options() {
    return options;
  }

  /** Whether training saw a source word, in any case. */
  public boolean knowsSource(String word) {
    return vocabularies.sourceWord(Words.fold(word)).id() >= 0;
  }

  /** Aligns one pair, whether or not its words were seen in training. */
  public Alignment align(SentencePair pair) {
    return align(pair, options.symmetrization());
  }

  /** Aligns one pair, combining the two directions in the given way. */
  public Alignment align(SentencePair pair, Symmetrization how) {
    if (!pair.isUsable()) {
      return Alignment.EMPTY;
    }
    return how.combine(
        model.align(vocabularies.source(pair.source()), vocabularies.target(pair.target())));
  }

  @Override
  public List<WordLink> links(SentencePair pair) {
    return align(pair).wordLinks();
  }

  /** The usual translations of a source word, case folded. Only the default method knows any. */
  public List<String> translationsOf(String word) {
    return model
        .translationsOf(vocabularies.sourceWord(Words.fold(word)))
        .mapToObj(vocabularies.target::spelling)
        .filter(spelling -> !spelling.equals(SideVocabulary.RARE))
        .toList();
  }

  /** One alignment for each pair, in order. */
  public List<Alignment> alignAll(List<SentencePair> pairs, Symmetrization how, Workers workers) {
    var indexed = List.copyOf(pairs);
    return alignEach(indexed.size(), n -> align(indexed.get(n), how), workers);
  }

  private static List<Alignment> alignEach(
      int count, IntFunction<Alignment> align, Workers workers) {
    var alignments = new Alignment[count];
    CorpusPass.run("Aligning", count, workers, () -> n -> alignments[n] = align.apply(n));
    return List.of(alignments);
  }

  /**
   * This aligner as the omission detector sees it.
   *
   * @throws IllegalStateException unless the method is {@link Method#BEST}
   */
  public LexicalScorer lexicalScorer() {
    if (model instanceof AgreementModel agreement) {
      return new AlignerEvidence(vocabularies, agreement);
    }
    throw new IllegalStateException("checking needs the default aligner, not " + options.method());
  }

  /** Writes the aligner as one part of a model file. */
  public void write(ModelFile.Output out) {
    out.writeString(options.method().name());
    out.writeString(options.symmetrization().name());
    vocabularies.write(out);
    model.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static Aligner read(ModelFile.Input in) {
    var options =
        new Options(Method.valueOf(in.readString()), Symmetrization.valueOf(in.readString()));
    var vocabularies = Vocabularies.read(in);
    PairModel model =
        options.method() == Method.BEST
            ? AgreementModel.read(in, vocabularies)
            : IbmAligner.read(in, options.method().lastStage());
    return new Aligner(options, vocabularies, model);
  }

  /** The alignment models. All fold case. */
  public enum Method {
    /** Two HMMs trained to agree, with priors from spelling. The most accurate. */
    BEST,
    /** IBM Model 1: a lexicon alone. */
    IBM1,
    /** IBM Model 2, with a learned pull toward the diagonal. */
    IBM2,
    /** The HMM over jump widths. */
    HMM,
    /** IBM Model 3: fertility and absolute positions. */
    IBM3,
    /** IBM Model 4: fertility and relative positions by word class. */
    IBM4,
    /** IBM Model 5: Model 4 over vacant positions. */
    IBM5;

    private IbmStage lastStage() {
      return switch (this) {
        case IBM1 -> IbmStage.MODEL_1;
        case IBM2 -> IbmStage.MODEL_2;
        case HMM -> IbmStage.HMM;
        case IBM3 -> IbmStage.MODEL_3;
        case IBM4 -> IbmStage.MODEL_4;
        case IBM5 -> IbmStage.MODEL_5;
        case BEST -> throw new IllegalStateException("the default aligner is no IBM model");
      };
    }

    /** The name in lower case, such as {@code ibm4}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How the two directions become one set of links, which are always source-target. */
  public enum Symmetrization {
    /** The links that the two directions' posteriors support together. */
    POSTERIOR,
    /** One direction: each target word has at most one link. */
    FORWARD,
    /** The other direction: each source word has at most one link. */
    REVERSE,
    /** The links that both directions have. */
    INTERSECT,
    /** The links that either direction has. */
    UNION,
    /** The intersection, grown by neighbouring links of the union that link a new word. */
    GROW_DIAG,
    /** {@link #GROW_DIAG}, then any link of the union that links a new word. */
    GROW_DIAG_FINAL,
    /** {@link #GROW_DIAG}, then any link of the union that links two new words. */
    GROW_DIAG_FINAL_AND;

    /** The usual name, such as {@code grow-diag-final-and}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Alignment combine(Directions pair) {
      LinkGrid grid =
          switch (this) {
            case POSTERIOR -> pair.likelyLinks();
            case FORWARD -> pair.forwardLinks();
            case REVERSE -> pair.reverseLinks();
            case INTERSECT -> pair.forwardLinks().intersection(pair.reverseLinks());
            case UNION -> pair.forwardLinks().union(pair.reverseLinks());
            case GROW_DIAG -> pair.forwardLinks().growDiag(pair.reverseLinks());
            case GROW_DIAG_FINAL -> pair.forwardLinks().growDiagFinal(pair.reverseLinks());
            case GROW_DIAG_FINAL_AND -> pair.forwardLinks().growDiagFinalAnd(pair.reverseLinks());
          };
      return Alignment.of(pair.withConfidences(grid));
    }
  }

  /** What to train, and how {@link #align(SentencePair)} combines the directions. */
  public record Options(Method method, Symmetrization symmetrization) {
    /** The most accurate choice, for any pair of languages. */
    public static final Options DEFAULT = of(Method.BEST);

    /** A method with its usual symmetrisation: posterior for the best, else grow-diag-final-and. */
    public static Options of(Method method) {
      return new Options(
          method,
          method == Method.BEST ? Symmetrization.POSTERIOR : Symmetrization.GROW_DIAG_FINAL_AND);
    }

    /** The same method with another symmetrisation. */
    public Options withSymmetrization(Symmetrization how) {
      return new Options(method, how);
    }
  }

  /** An aligner, and an alignment for each pair that it was given, in order. */
  public record Trained(Aligner aligner, List<Alignment> alignments) {}
}
