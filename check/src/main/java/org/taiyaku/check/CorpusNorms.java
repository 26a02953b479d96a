package org.taiyaku.check;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import org.taiyaku.check.completeness.LengthNorm;
import org.taiyaku.check.completeness.SentenceParts;
import org.taiyaku.check.negation.NegationChecker;
import org.taiyaku.check.negation.NegationHabits;
import org.taiyaku.check.negation.PossibleNegators;
import org.taiyaku.check.rules.Rules;
import org.taiyaku.core.Checker;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.LocalShards;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.TextCodecs;

/**
 * What is normal in a corpus: its languages, how long its translations are, and how they say no.
 * Immutable.
 */
public final class CorpusNorms {
  /** The fewest different pairs by which a translation can be vouched for. */
  public static final int MIN_PAIRS = 200;

  /** What holds for any two languages, for a model that has no corpus. */
  public static final CorpusNorms NONE =
      new CorpusNorms(
          LengthNorm.ANY,
          new NegationChecker(
              Language.UNKNOWN, Language.UNKNOWN, NegationHabits.NONE, NegationHabits.NONE),
          false,
          0.05);

  /** For a step of {@link Shards} that needs the norms. */
  public static final Codec<CorpusNorms> CODEC = new Codec<>(CorpusNorms::read, CorpusNorms::write);

  /** More pairs than this teach nothing more. */
  private static final int MAX_PAIRS = 50_000;

  /** A pair counts once more for each time that it has so many characters. */
  private static final int LONG_PAIR = 1000;

  final LengthNorm lengths;
  final NegationChecker negations;

  /** The share of a new source's words that the corpus can be expected to lack. */
  final double novelty;

  private final boolean small;

  private CorpusNorms(
      LengthNorm lengths, NegationChecker negations, boolean small, double novelty) {
    this.novelty = novelty;
    this.negations = negations;
    this.lengths = lengths;
    this.small = small;
  }

  /**
   * Learns from any number of pairs, of which many may be faulty. An unknown language is guessed.
   */
  public static CorpusNorms learn(
      List<SentencePair> corpus, Language source, Language target, Workers workers) {
    return learn(LocalShards.inMemory(List.of(corpus), workers), source, target, workers);
  }

  /** The same for a corpus in shards, of which only a sample is gathered. */
  public static CorpusNorms learn(
      Shards<List<SentencePair>> corpus, Language source, Language target, Workers workers) {
    long stride = 1 + corpus.total((shard, index, own) -> weight(shard)) / MAX_PAIRS;
    List<SentencePair> pairs =
        corpus
            .map(
                (shard, index, own) ->
                    own.watched(shard).stream()
                        .filter(pair -> pair.isUsable() && pair.source().hashCode() % stride == 0)
                        .distinct()
                        .toList())
            .collect(TextCodecs.PAIRS)
            .stream()
            .flatMap(List::stream)
            .distinct()
            .toList();
    List<Segment> texts =
        pairs.stream()
            .sorted(Comparator.comparingInt(pair -> Integer.reverse(pair.source().hashCode())))
            .limit(MIN_PAIRS)
            .map(pair -> Segment.of(pair.source().text(), pair.target().text()))
            .toList();
    Rules guessed = Rules.of(Glossary.EMPTY, MessageSyntax.ANY, source, target, texts);
    Language from = guessed.source();
    Language to = guessed.target();
    var negations =
        new NegationChecker(
            from,
            to,
            NegationHabits.learn(pairs, from, to, workers),
            NegationHabits.learn(
                pairs.stream().map(SentencePair::reversed).toList(), to, from, workers));
    return new CorpusNorms(
        LengthNorm.learn(workers.watched(pairs)),
        negations,
        pairs.size() < MIN_PAIRS,
        novelty(workers.watched(pairs)));
  }

  /** The number of pairs, in which a long one counts as several. */
  private static long weight(List<SentencePair> pairs) {
    return pairs.stream()
        .mapToLong(
            pair -> 1 + (pair.source().text().length() + pair.target().text().length()) / LONG_PAIR)
        .sum();
  }

  /** Good and Turing's estimate: the share of the words that stand in the corpus once. */
  private static double novelty(List<SentencePair> pairs) {
    var counts = new HashMap<String, Integer>();
    pairs.forEach(
        pair -> pair.source().words().forEach(word -> counts.merge(word, 1, Integer::sum)));
    double once = counts.values().stream().filter(count -> count == 1).count();
    return (once + 1) / (counts.values().stream().mapToLong(count -> count).sum() + 1);
  }

  /** The checkers that need no model, for a segment that names no languages or these. */
  public Checker rules(Glossary glossary, MessageSyntax syntax) {
    return Rules.of(glossary, syntax, negations.source(), negations.target());
  }

  /** Whether the corpus had fewer than {@link #MIN_PAIRS} different pairs. */
  public boolean isSmall() {
    return small;
  }

  /** A usable pair sentence by sentence, where it is plain how they match. They teach better so. */
  public List<SentencePair> sentencesOf(SentencePair pair) {
    return new SentenceParts(pair).oneToOne(lengths);
  }

  /** Writes the norms as one part of a model file. */
  public void write(ModelFile.Output out) {
    lengths.write(out);
    out.writeString(negations.source().tag());
    out.writeString(negations.target().tag());
    negations.ofSource().write(out);
    negations.ofTarget().write(out);
    out.writeInt(small ? 1 : 0);
    out.writeDouble(novelty);
    negations.ofSource().possible().write(out);
    negations.ofTarget().possible().write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static CorpusNorms read(ModelFile.Input in) {
    LengthNorm lengths = LengthNorm.read(in);
    Language source = Language.of(in.readString());
    Language target = Language.of(in.readString());
    NegationHabits ofSource = NegationHabits.read(in);
    NegationHabits ofTarget = NegationHabits.read(in);
    boolean small = in.readInt() != 0;
    double novelty = in.readDouble();
    if (in.hasMore()) {
      ofSource = ofSource.with(PossibleNegators.read(in));
      ofTarget = ofTarget.with(PossibleNegators.read(in));
    }
    return new CorpusNorms(
        lengths, new NegationChecker(source, target, ofSource, ofTarget), small, novelty);
  }
}
