package org.taiyaku.rerank;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.rerank.Omissions.Status;
import org.taiyaku.rerank.counts.BagOfWords;
import org.taiyaku.rerank.counts.CorpusCounts;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LexicalDetector;
import org.taiyaku.rerank.detect.NeuralDetector;
import org.taiyaku.rerank.detect.PairScores;

/**
 * Finds the source words that a translation left out. It is fitted without labels, on omissions
 * that it makes in the corpus itself. Instances are immutable and safe to share between threads.
 *
 * <pre>{@code
 * var models = OmissionDetector.Models.NONE.withLexical(aligner.lexicalScorer());
 * var detector = OmissionDetector.fit(models, training, List.of(), 1, Workers.CALLER);
 * List<Omissions> found = detector.detect(models, pairs, Score.BEST, Workers.CALLER);
 * }</pre>
 */
public final class OmissionDetector {
  /** The threshold of the best and lexical scores. An omission is then likelier than not. */
  public static final double DEFAULT_THRESHOLD = 0.5;

  /**
   * A threshold of those scores for raw machine translation, where omissions are far more common
   * than the one segment in twenty that the probabilities assume.
   */
  public static final double MACHINE_THRESHOLD = 0.15;

  private static final int VERSION = 1;

  private final LexicalDetector lexical;
  private final @Nullable NeuralDetector neural;
  private final Map<Score, Double> paperThresholds;

  private OmissionDetector(
      LexicalDetector lexical, @Nullable NeuralDetector neural, Map<Score, Double> thresholds) {
    this.lexical = lexical;
    this.neural = neural;
    this.paperThresholds = thresholds;
  }

  /**
   * Fits a detector to some models.
   *
   * @param training the pairs that the models were trained on
   * @param development pairs that they have not seen. With too few, {@link Score#BEST} uses no
   *     neural evidence, and the paper's scores get fixed thresholds.
   */
  public static OmissionDetector fit(
      Models models,
      List<SentencePair> training,
      List<SentencePair> development,
      long seed,
      Workers workers) {
    var lexical =
        LexicalDetector.fit(models.lexical(), usable(training, workers), false, seed, workers);
    List<TokenPair> unseen =
        usable(development, workers).stream().filter(p -> !lexical.hasSeen(p)).toList();
    Translator forward = models.forward();
    Translator backward = models.backward();
    return new OmissionDetector(
        lexical,
        forward == null || backward == null
            ? null
            : NeuralDetector.fit(
                forward,
                backward,
                models.target(),
                models.lexical(),
                lexical,
                unseen,
                seed,
                workers),
        PaperScores.thresholds(models, unseen, lexical::contentWords, workers));
  }

  /**
   * Fits a detector to an aligner and a corpus in shards, in memory that has a bound.
   *
   * @param forItself whether it will judge these very pairs, and so may expect as few omissions as
   *     they have
   */
  public static OmissionDetector fit(
      SharedValue<LexicalScorer> aligner,
      Shards<List<SentencePair>> pairs,
      boolean forItself,
      long seed,
      Workers workers) {
    Shards<List<TokenPair>> tokens = pairs.map((shard, index, own) -> usable(shard, own));
    var lexical = LexicalDetector.fit(aligner, tokens, forItself, seed, workers);
    return new OmissionDetector(
        lexical,
        null,
        PaperScores.thresholds(Models.NONE, List.of(), lexical::contentWords, workers));
  }

  /**
   * Scores each pair. A result does not depend on the pairs beside it.
   *
   * @param models those given to {@link #fit}, less any that the score does not use
   * @throws IllegalArgumentException if the score needs a model that is not there
   */
  public List<Omissions> detect(
      Models models, List<SentencePair> pairs, Score score, Workers workers) {
    if (!models.supports(score)) {
      throw new IllegalArgumentException("the score " + score + " needs a model that is not here");
    }
    List<TokenPair> checkable = checkable(pairs, workers);
    List<PairScores> verdicts;
    Translator forward = models.forward();
    Translator backward = models.backward();
    if (score == Score.BEST && neural != null && forward != null && backward != null) {
      verdicts = neural.judge(forward, backward, models.lexical(), lexical, checkable, workers);
    } else if (score.usesAligner()) {
      verdicts = lexical.judge(models.lexical(), checkable, workers);
    } else {
      verdicts = PaperScores.judge(models, checkable, score, lexical::contentWords, workers);
    }
    return results(workers.watched(pairs), checkable, verdicts, lexical, threshold(score));
  }

  /**
   * Looks for each word's counterpart in texts that may be far longer than those learned from.
   *
   * @param texts each as one usable pair, or as several in a row. A part that was learned from is
   *     left out of account.
   */
  public List<WordMatches> match(Models models, List<List<SentencePair>> texts, Workers workers) {
    Iterator<TokenPair> all =
        TokenPair.of(workers.watched(texts).stream().flatMap(List::stream).toList()).iterator();
    List<List<TokenPair>> parts =
        texts.stream().map(text -> text.stream().map(part -> all.next()).toList()).toList();
    return workers.map(
        parts,
        text -> {
          CorpusCounts counts = lexical.countsFor(models.lexical(), text);
          TokenPair whole = TokenPair.concat(text);
          return new WordMatches(
              side(BagOfWords.ofSource(whole, counts), lexical.contentWords(whole)),
              side(BagOfWords.ofTarget(whole, counts), lexical.targetContentWords(whole)));
        });
  }

  private static WordMatches.Side side(BagOfWords words, boolean[] content) {
    return new WordMatches.Side(
        words.evidence(true), words.evidence(false), content, words.knownShare());
  }

  /** For each pair, whether the detector learned from it. */
  public List<Boolean> hasSeen(List<SentencePair> pairs) {
    return TokenPair.of(pairs).stream().map(lexical::hasSeen).toList();
  }

  /** The default threshold of a score. */
  public double threshold(Score score) {
    return paperThresholds.getOrDefault(score, DEFAULT_THRESHOLD);
  }

  private static boolean isCheckable(SentencePair pair) {
    return !pair.source().isEmpty() && !pair.isOverlong();
  }

  private static List<TokenPair> usable(List<SentencePair> pairs, Workers workers) {
    return TokenPair.of(workers.watched(pairs.stream().filter(SentencePair::isUsable).toList()));
  }

  private static List<TokenPair> checkable(List<SentencePair> pairs, Workers workers) {
    return TokenPair.of(
        workers.watched(pairs.stream().filter(OmissionDetector::isCheckable).toList()));
  }

  /** Puts the verdicts on the checkable pairs back in their places among all the pairs. */
  private static List<Omissions> results(
      List<SentencePair> pairs,
      List<TokenPair> checkable,
      List<PairScores> verdicts,
      LexicalDetector lexical,
      double threshold) {
    Iterator<Omissions> checked =
        IntStream.range(0, checkable.size())
            .mapToObj(n -> result(checkable.get(n), verdicts.get(n), lexical, threshold))
            .iterator();
    var results = new ArrayList<Omissions>();
    for (SentencePair pair : pairs) {
      int size = pair.source().size();
      Status status = pair.isOverlong() ? Status.OVERLONG : Status.NEW;
      results.add(
          isCheckable(pair)
              ? checked.next()
              : new Omissions(0, new double[size], new boolean[size], threshold, status));
    }
    return List.copyOf(results);
  }

  private static Omissions result(
      TokenPair pair, PairScores verdict, LexicalDetector lexical, double threshold) {
    Status known = lexical.hasSeen(pair) ? Status.SEEN : Status.NEW;
    Status status = pair.isTranslated() ? known : Status.UNTRANSLATED;
    return new Omissions(verdict.segment(), verdict.words(), verdict.content(), threshold, status);
  }

  /** Writes the detector as one part of a model file. The models are not in it. */
  public void write(ModelFile.Output out) {
    out.writeInt(VERSION);
    lexical.write(out);
    out.writeInt(neural == null ? 0 : 1);
    if (neural != null) {
      neural.write(out);
    }
    PaperScores.ALL.forEach(score -> out.writeDouble(threshold(score)));
  }

  /** Reads what {@link #write} wrote. */
  public static OmissionDetector read(ModelFile.Input in) {
    in.require(in.readInt() == VERSION, "an unknown kind of detector");
    var lexical = LexicalDetector.read(in);
    NeuralDetector neural = in.readCount(1) == 0 ? null : NeuralDetector.read(in);
    var thresholds = new EnumMap<Score, Double>(Score.class);
    for (Score score : PaperScores.ALL) {
      double threshold = in.readDouble();
      in.require(Double.isFinite(threshold), "an impossible threshold");
      thresholds.put(score, threshold);
    }
    return new OmissionDetector(lexical, neural, thresholds);
  }

  /** The ways to score. All but the first and last are those of Goto and Tanaka (2017). */
  public enum Score {
    /** The probability of an omission, from all the models that are there. */
    BEST("best"),
    /** How little attention a word received. */
    ATN_P("atn-p"),
    /** ATN-P less its minimum over this translation and the model's own. */
    ATN_R("atn-r"),
    /** How much a word surprises the back translation. */
    BT_P("bt-p"),
    /** BT-P less its minimum over this translation and the model's own. */
    BT_R("bt-r"),
    /** ATN-R and BT-R, with the reranker's weights. */
    ATN_BT("atn+bt"),
    /** The probability of an omission, without neural evidence. */
    LEXICAL("lexical");

    private final String label;

    Score(String label) {
      this.label = label;
    }

    /** Whether the score reads the source-to-target translator. */
    public boolean usesForward() {
      return this != LEXICAL && this != BT_P;
    }

    /** Whether the score reads the target-to-source translator. */
    public boolean usesBackward() {
      return this != LEXICAL && this != ATN_P && this != ATN_R;
    }

    /** Whether the score reads the aligner. */
    public boolean usesAligner() {
      return this == BEST || this == LEXICAL;
    }

    /** The name on the command line, such as {@code atn+bt}. */
    @Override
    public String toString() {
      return label;
    }
  }

  /**
   * The models that give evidence.
   *
   * @param forward translates from source to target
   * @param backward translates from target to source
   * @param reranker holds the weights of {@link Score#ATN_BT}
   * @param lexical aligns words
   * @param target finds the words of what {@code forward} writes
   */
  public record Models(
      @Nullable Translator forward,
      @Nullable Translator backward,
      Reranker reranker,
      @Nullable LexicalScorer lexical,
      Tokenizer target) {
    /** No models, and equal weights. */
    public static final Models NONE =
        new Models(null, null, new Reranker(0.2, 0.2), null, Tokenizer.SPACES);

    /** These models with a source-to-target translator. */
    public Models withForward(Translator forward) {
      return new Models(forward, backward, reranker, lexical, target);
    }

    /** These models with a target-to-source translator. */
    public Models withBackward(Translator backward) {
      return new Models(forward, backward, reranker, lexical, target);
    }

    /** These models with other weights. */
    public Models withReranker(Reranker reranker) {
      return new Models(forward, backward, reranker, lexical, target);
    }

    /** These models with an aligner. */
    public Models withLexical(LexicalScorer lexical) {
      return new Models(forward, backward, reranker, lexical, target);
    }

    /** These models with the tokeniser of the target language. */
    public Models withTarget(Tokenizer target) {
      return new Models(forward, backward, reranker, lexical, target);
    }

    /** Whether a score can be computed. The best one needs an aligner or both translators. */
    public boolean supports(Score score) {
      boolean translators =
          (forward != null || !score.usesForward()) && (backward != null || !score.usesBackward());
      return score == Score.BEST
          ? translators || lexical != null
          : translators && (lexical != null || !score.usesAligner());
    }
  }
}
