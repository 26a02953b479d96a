package org.taiyaku.smt.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.ModelFile.Section;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.ibm.Model4;
import org.taiyaku.smt.lm.KneserNey;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.memory.PairTable;
import org.taiyaku.smt.memory.SentenceIndex;

/**
 * Everything that the decoders consult. The examples grow as pairs are added; the {@link Trained}
 * part does not, so an id may be newer than it.
 *
 * @param examples one for each pair of the translation memory
 * @param index the examples' sources
 */
public record Models(
    Trained trained, Keys keys, Casing casing, List<Example> examples, SentenceIndex index) {
  private static final int LONGEST_PHRASE = 6;
  private static final SentenceIndex NO_PHRASES = new SentenceIndex(LONGEST_PHRASE);
  // In place of the number of trained pairs, with which formats 1 and 2 go on.
  private static final int HAS_INDEXES = -1;
  // A word this rare that the aligner left alone would otherwise always be dropped.
  private static final int RARE = 2;

  /** The parameters that were estimated from the first {@link #pairs} examples. */
  public static final class Trained {
    /** P(f, a | e). */
    public final Model4 channel;

    /** p(e | f), from the channel's counts. */
    public final LexicalTable inverse;

    /** P(e). */
    public final NgramModel language;

    /** The number of examples that training saw. */
    public final int pairs;

    private final SentenceIndex index;
    private final int[] targetFrequencies;
    private final List<Example> examples;
    private final @Nullable Section storedTargetIndex;
    private final Lazy<SentenceIndex> targetIndex = new Lazy<>();
    private final Lazy<InsertionRuns> runs = new Lazy<>();

    private Trained(Model4 channel, NgramModel language, List<Example> examples) {
      this(channel, language, examples, NO_PHRASES.addShard(sources(examples)), null);
    }

    private Trained(
        Model4 channel,
        NgramModel language,
        List<Example> examples,
        SentenceIndex index,
        @Nullable Section storedTargetIndex) {
      this.examples = examples;
      this.index = index;
      this.storedTargetIndex = storedTargetIndex;
      this.channel = channel;
      this.language = language;
      inverse = channel.lexicon().inverse();
      pairs = examples.size();
      targetFrequencies = new int[language.vocabularySize()];
      examples.forEach(this::countTarget);
    }

    private void countTarget(Example example) {
      for (int word : example.target) {
        targetFrequencies[word]++;
      }
    }

    /** What may be inserted beside each word. Only the word-based searches pay for finding it. */
    public InsertionRuns runs() {
      return runs.get(() -> new InsertionRuns(examples, language.vocabularySize()), Workers.CALLER);
    }

    /** The training pairs' targets. Only the phrase-based decoder pays for indexing them. */
    public SentenceIndex targets(Workers workers) {
      return targetIndex.get(
          () -> {
            List<int[]> targets = examples.stream().map(example -> example.target).toList();
            return storedTargetIndex == null
                ? NO_PHRASES.addShard(targets)
                : storedTargetIndex.parse(in -> NO_PHRASES.readShard(in, targets));
          },
          workers);
    }

    private void writeIndexes(ModelFile.Output out) {
      index.writeShard(out);
      out.writeSection(
          storedTargetIndex == null
              ? Section.of(targets(Workers.CALLER)::writeShard)
              : storedTargetIndex);
    }

    /** About how many training pairs have a target word. */
    public int pairsWithTarget(int id) {
      return isNewTarget(id) ? 0 : Math.min(pairs, targetFrequencies[id]);
    }

    /** Whether an id is a tag, and training saw none. N-grams then read through it. */
    public boolean isUnseenTag(int id) {
      return (id == Keys.OPEN || id == Keys.CLOSE) && targetFrequencies[id] == 0;
    }

    /** Whether a source id was added after training. */
    public boolean isNewSource(int id) {
      return id >= inverse.rows();
    }

    /** Whether a target id was added after training. */
    public boolean isNewTarget(int id) {
      return id >= language.vocabularySize();
    }
  }

  /** All added pairs make one shard, so no result depends on how they were added or saved. */
  private Models(Trained trained, Keys keys, Casing casing, List<Example> examples) {
    this(
        trained,
        keys,
        casing,
        examples,
        trained.index.addShard(sources(examples.subList(trained.pairs, examples.size()))));
  }

  private static List<int[]> sources(List<Example> examples) {
    return examples.stream().map(example -> example.source).toList();
  }

  /** Estimates the models from usable pairs and their links. */
  public static Models train(
      List<SentencePair> pairs, List<List<WordLink>> alignments, int order, Workers workers) {
    Keys keys = Keys.EMPTY.extend(workers.watched(pairs), false);
    List<int[]> sources = workers.map(pairs, pair -> keys.stored(pair.source()));
    var seen = new int[keys.sourceSize()];
    sources.stream().flatMapToInt(Arrays::stream).forEach(id -> seen[id]++);
    List<Example> examples =
        workers.map(
            IntStream.range(0, pairs.size()).boxed().toList(),
            k -> {
              int[] target = keys.target(pairs.get(k), sources.get(k));
              var links = new ExampleLinks(pairs.get(k), sources.get(k), target, alignments.get(k));
              links.guess(id -> seen[id] <= RARE, id -> false);
              return new Example(k, sources.get(k), target, links.packed(), false);
            });
    List<int[]> targets = examples.stream().map(example -> example.target).toList();
    var corpus =
        new Bitext(
            sources.toArray(int[][]::new),
            targets.toArray(int[][]::new),
            keys.sourceSize(),
            keys.targetSize());
    int[][] links =
        workers.watched(examples).stream().map(Models::oneLinkEach).toArray(int[][]::new);
    Model4 channel = Model4.estimate(corpus, links, workers);
    NgramModel language = KneserNey.estimate(workers.watched(targets), keys.targetSize(), order);
    return new Models(
        new Trained(channel, language, workers.watched(examples)),
        keys,
        Casing.EMPTY.extend(workers.watched(pairs), examples, keys, Keys.EMPTY.targetSize()),
        examples);
  }

  /** An example's links as Model 4 has them: for each source word, 0 or a target word from 1. */
  private static int[] oneLinkEach(Example example) {
    return Arrays.stream(example.strongestLinks(0, example.source.length))
        .map(i -> i + 1)
        .toArray();
  }

  /** Returns models with more examples, sharing these ones' data. */
  public Models add(
      List<SentencePair> pairs, List<List<WordLink>> alignments, boolean asCorrections) {
    Keys more = keys.extend(pairs, asCorrections);
    var all = new ArrayList<>(examples);
    for (int k = 0; k < pairs.size(); k++) {
      int[] source = more.stored(pairs.get(k).source());
      int[] target = more.target(pairs.get(k), source);
      // The aligner places a new word by position alone, even on a particle that has no
      // counterpart.
      List<WordLink> sound =
          alignments.get(k).stream()
              .filter(
                  link ->
                      !trained.isNewTarget(target[link.target()])
                          || trained.inverse.get(source[link.source()], Keys.NULL) < 0.5)
              .toList();
      var links = new ExampleLinks(pairs.get(k), source, target, sound);
      links.guess(trained::isNewSource, trained::isNewTarget);
      if (asCorrections) {
        // A correction says what the lexicon did not expect, so the aligner leaves that part
        // unlinked.
        links.guess(id -> trained.inverse.get(id, Keys.NULL) < 0.5, id -> false);
        links.attachRest();
      }
      all.add(new Example(all.size(), source, target, links.packed(), asCorrections));
    }
    List<Example> added = all.subList(examples.size(), all.size());
    return new Models(trained, more, casing.extend(pairs, added, more, keys.targetSize()), all);
  }

  /** These models with keys that know more words. */
  public Models with(Keys more) {
    return new Models(trained, more, casing, examples, index);
  }

  /** These models with other habits of casing. */
  public Models with(Casing other) {
    return new Models(trained, keys, other, examples, index);
  }

  /** Returns models without some examples. The later ones move up; the parameters stay. */
  public Models without(BitSet removed) {
    if (removed.isEmpty()) {
      return this;
    }
    var kept = new ArrayList<Example>();
    for (Example example : examples) {
      if (!removed.get(example.index)) {
        kept.add(example.movedTo(kept.size()));
      }
    }
    int seen = trained.pairs - removed.get(0, trained.pairs).cardinality();
    Trained rest =
        seen == trained.pairs
            ? trained
            : new Trained(trained.channel, trained.language, kept.subList(0, seen));
    return new Models(rest, keys, casing, kept);
  }

  /** Writes the words, the parameters, the linked examples, and the order of their phrases. */
  public void write(ModelFile.Output out) {
    keys.write(out);
    casing.write(out);
    trained.channel.write(out);
    trained.language.write(out);
    out.writeInt(HAS_INDEXES);
    out.writeInt(trained.pairs);
    Example.write(out, examples);
    trained.writeIndexes(out);
  }

  /** Reads what {@link #write} wrote, for the memory that has these pairs. */
  public static Models read(ModelFile.Input in, PairTable stored, IntPredicate isCorrection) {
    int size = stored.pairs().size();
    Keys keys = Keys.read(in);
    Casing casing = Casing.read(in, keys);
    Model4 channel = Model4.read(in);
    NgramModel language = NgramModel.read(in);
    int next = in.readInt();
    boolean hasIndexes = next == HAS_INDEXES;
    int pairs = hasIndexes ? in.readInt() : next;
    in.require(pairs >= 0 && pairs <= size && size > 0, "an impossible number of pairs");
    in.require(
        channel.lexicon().rows() == language.vocabularySize()
            && language.vocabularySize() >= Keys.EMPTY.targetSize()
            && language.vocabularySize() <= keys.targetSize()
            && channel.lexicon().columns() <= keys.sourceSize(),
        "the models have different vocabularies");
    List<Example> examples =
        hasIndexes
            ? Example.read(in, keys, isCorrection)
            : Example.readOneByOne(in, size, keys, isCorrection);
    in.require(examples.size() == size, "the examples and the pairs differ in number");
    examples.forEach(
        example ->
            in.require(
                stored.hasSizes(example.index, example.source.length, example.target.length),
                "an example differs from its pair"));
    List<Example> seen = examples.subList(0, pairs);
    Trained trained =
        hasIndexes
            ? new Trained(
                channel, language, seen, NO_PHRASES.readShard(in, sources(seen)), in.readSection())
            : new Trained(channel, language, seen);
    return new Models(trained, keys, casing, examples);
  }
}
