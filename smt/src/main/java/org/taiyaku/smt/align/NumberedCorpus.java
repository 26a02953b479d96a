package org.taiyaku.smt.align;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.SharedValue;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.core.text.Words;

/**
 * A corpus in shards, with its words numbered in the order in which they first occur. Each shard
 * numbers its own words, their tallies are merged, and the shards then change to the common ids.
 */
public final class NumberedCorpus implements AutoCloseable {
  private static final Codec<List<Side>> SIDES = new Codec<>(Side::read, Side::write).list();

  private static final int SHARDS_IN_A_GROUP = 6;
  private static final int MAX_GROUPS = 1024;

  /** A vocabulary's frequencies are ints, so larger counts are scaled down to about this sum. */
  private static final long MAX_TOKENS = 1 << 30;

  private final Shards<List<Side>> sides;
  private final SharedValue<Vocabularies> vocabularies;

  private NumberedCorpus(Shards<List<Side>> sides, SharedValue<Vocabularies> vocabularies) {
    this.sides = sides;
    this.vocabularies = vocabularies;
  }

  /**
   * Numbers the usable pairs.
   *
   * @param mostWords of either side. Rarer words are all taken for {@link SideVocabulary#RARE}.
   */
  public static NumberedCorpus of(Shards<List<SentencePair>> pairs, int mostWords) {
    Shards<List<Side>> sides =
        pairs.map((shard, index, workers) -> number(shard, workers)).keep(SIDES);
    try {
      var both = new Vocabularies(vocabulary(sides, 0, mostWords), vocabulary(sides, 1, mostWords));
      return new NumberedCorpus(sides, sides.share(both, Vocabularies.CODEC));
    } catch (RuntimeException | Error e) {
      sides.close();
      throw e;
    }
  }

  /** Into how many groups to cut counts, so that one group's fit in memory before pruning. */
  public static int groups(Shards<?> shards) {
    return Math.min(MAX_GROUPS, 1 + shards.count() / SHARDS_IN_A_GROUP);
  }

  private static List<Side> number(List<SentencePair> shard, Workers workers) {
    workers.progress().update("Numbering words", 1, 1);
    List<SentencePair> usable = shard.stream().filter(SentencePair::isUsable).toList();
    return workers.map(
        List.<Function<SentencePair, Sentence>>of(SentencePair::source, SentencePair::target),
        side -> Side.of(workers.watched(usable.stream().map(side).toList())));
  }

  private static SideVocabulary vocabulary(Shards<List<Side>> sides, int side, int mostWords) {
    int groups = groups(sides);
    List<WordTally> kept =
        sides
            .sum(
                groups,
                (shard, index, workers) -> shard.get(side).tallies(index, groups),
                parts -> WordTally.merge(parts, mostWords / groups),
                WordTally.LIST)
            .stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparingLong(WordTally::first))
            .toList();
    long tokens = sides.total((shard, index, workers) -> shard.get(side).tokens());
    long rare = tokens - kept.stream().mapToLong(WordTally::count).sum();
    var all = new ArrayList<>(kept);
    if (rare > 0) {
      all.add(new WordTally(SideVocabulary.RARE, rare, Long.MAX_VALUE));
    }
    long scale = 1 + tokens / MAX_TOKENS;
    var frequencies = new int[SideVocabulary.RESERVED + all.size()];
    for (int k = 0; k < all.size(); k++) {
      frequencies[SideVocabulary.RESERVED + k] = (int) ((all.get(k).count() + scale - 1) / scale);
    }
    List<String> words = all.stream().map(WordTally::word).toList();
    return new SideVocabulary(new Vocabulary(SideVocabulary.RESERVED, words), frequencies);
  }

  /** The words of both sides. */
  public SharedValue<Vocabularies> vocabularies() {
    return vocabularies;
  }

  /** The usable pairs, as ids. */
  public Shards<Bitext> bitexts() {
    SharedValue<Vocabularies> words = vocabularies;
    return sides.map(
        (shard, index, workers) -> {
          SideVocabulary source = words.get().source;
          SideVocabulary target = words.get().target;
          return new Bitext(
              shard.get(0).in(source), shard.get(1).in(target), source.size(), target.size());
        });
  }

  /** The same, all in the caller's memory. */
  public Bitext gather() {
    return Bitext.concat(bitexts().collect(Bitext.CODEC));
  }

  @Override
  public void close() {
    sides.close();
    vocabularies.close();
  }

  /** One language's sentences in one shard, as places in the shard's own list of words. */
  private static final class Side {
    private final List<String> words;
    private final int[][] sentences;

    Side(List<String> words, int[][] sentences) {
      this.words = words;
      this.sentences = sentences;
    }

    static Side of(List<Sentence> sentences) {
      var builder = new Vocabulary.Builder(0);
      var bySurface = new HashMap<String, Integer>();
      var ids = new int[sentences.size()][];
      for (int n = 0; n < ids.length; n++) {
        Sentence sentence = sentences.get(n);
        ids[n] = new int[sentence.size()];
        for (int k = 0; k < sentence.size(); k++) {
          String surface = sentence.surface(k);
          Integer id = bySurface.get(surface);
          if (id == null) {
            id = builder.add(Words.fold(sentence.word(k)));
            bySurface.put(surface, id);
          }
          ids[n][k] = id;
        }
      }
      return new Side(builder.build().words(), ids);
    }

    long tokens() {
      return Arrays.stream(sentences).mapToLong(sentence -> sentence.length).sum();
    }

    List<List<WordTally>> tallies(int shard, int groups) {
      List<List<WordTally>> byGroup =
          IntStream.range(0, groups).<List<WordTally>>mapToObj(g -> new ArrayList<>()).toList();
      int[] counts = Bitext.frequencies(sentences, words.size());
      for (int id = 0; id < counts.length; id++) {
        String word = words.get(id);
        byGroup
            .get(CellSums.group(word.hashCode(), groups))
            .add(new WordTally(word, counts[id], ((long) shard << 32) | id));
      }
      return byGroup;
    }

    int[][] in(SideVocabulary vocabulary) {
      int[] common = words.stream().mapToInt(vocabulary::idInTraining).toArray();
      var renumbered = new int[sentences.length][];
      for (int n = 0; n < sentences.length; n++) {
        renumbered[n] = new int[sentences[n].length];
        for (int k = 0; k < sentences[n].length; k++) {
          renumbered[n][k] = common[sentences[n][k]];
        }
      }
      return renumbered;
    }

    void write(ModelFile.Output out) {
      out.writeStrings(words);
      Bitext.write(sentences, out);
    }

    static Side read(ModelFile.Input in) {
      return new Side(in.readStrings(), Bitext.readSentences(in));
    }
  }
}
