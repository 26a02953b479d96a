package org.taiyaku.smt.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.ibm.Model4;
import org.taiyaku.smt.lm.KneserNey;
import org.taiyaku.smt.lm.NgramModel;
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

    /** What may be inserted beside each word. */
    public final InsertionRuns runs;

    /** The number of examples that training saw. */
    public final int pairs;

    private final SentenceIndex index;
    private final int[] targetFrequencies;
    private final List<int[]> targets;
    private final Lazy<SentenceIndex> targetIndex = new Lazy<>();

    private Trained(Model4 channel, NgramModel language, List<Example> examples) {
      this.channel = channel;
      this.language = language;
      inverse = channel.lexicon().inverse();
      runs = new InsertionRuns(examples, language.vocabularySize());
      pairs = examples.size();
      targetFrequencies = new int[language.vocabularySize()];
      for (Example example : examples) {
        for (int word : example.target) {
          targetFrequencies[word]++;
        }
      }
      index = new SentenceIndex(LONGEST_PHRASE).addShard(sources(examples));
      targets = examples.stream().map(example -> example.target).toList();
    }

    /** The training pairs' targets. Only the phrase-based decoder pays for indexing them. */
    public SentenceIndex targets(Workers workers) {
      return targetIndex.get(() -> new SentenceIndex(LONGEST_PHRASE).addShard(targets), workers);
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

  /** Writes the words, the parameters and the linked examples. Indexes are rebuilt on reading. */
  public void write(ModelFile.Output out) {
    keys.write(out);
    casing.write(out);
    trained.channel.write(out);
    trained.language.write(out);
    out.writeInt(trained.pairs);
    examples.forEach(example -> example.write(out));
  }

  /** Reads what {@link #write} wrote, for the memory that has these pairs. */
  public static Models read(
      ModelFile.Input in, List<SentencePair> stored, IntPredicate isCorrection) {
    int size = stored.size();
    Keys keys = Keys.read(in);
    Casing casing = Casing.read(in);
    Model4 channel = Model4.read(in);
    NgramModel language = NgramModel.read(in);
    int pairs = in.readInt();
    in.require(pairs > 0 && pairs <= size, "an impossible number of pairs");
    in.require(
        channel.lexicon().rows() == language.vocabularySize()
            && language.vocabularySize() >= Keys.EMPTY.targetSize()
            && language.vocabularySize() <= keys.targetSize()
            && channel.lexicon().columns() <= keys.sourceSize(),
        "the models have different vocabularies");
    var examples = new ArrayList<Example>(size);
    for (int k = 0; k < size; k++) {
      Example example = Example.read(in, k, keys, isCorrection.test(k));
      in.require(
          example.source.length == stored.get(k).source().size()
              && example.target.length == stored.get(k).target().size(),
          "an example differs from its pair");
      examples.add(example);
    }
    return new Models(
        new Trained(channel, language, examples.subList(0, pairs)), keys, casing, examples);
  }
}
