package org.taiyaku.smt.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Words;

/** Usable pairs, with an index of their sources in which case is folded. It is immutable. */
public final class PairTable {
  /** No pairs. */
  public static final PairTable EMPTY =
      new PairTable(new BlockList<>(), new int[0], new WordIds(0), new SentenceIndex(0));

  private final BlockList<SentencePair> pairs;
  // Known without parsing the pairs, as the sources' sizes are from the index.
  private final int[] targetSizes;
  private final WordIds words;
  private final SentenceIndex index;

  private PairTable(
      BlockList<SentencePair> pairs, int[] targetSizes, WordIds words, SentenceIndex index) {
    this.pairs = pairs;
    this.targetSizes = targetSizes;
    this.words = words;
    this.index = index;
  }

  /** The pairs. One that came from a file is parsed when it is first asked for. */
  public List<SentencePair> pairs() {
    return pairs;
  }

  /** The sources, as {@link #ids}. */
  public SentenceIndex index() {
    return index;
  }

  /** The id of each word, whatever its case; negative for one that was never stored. */
  public int[] ids(List<String> sentence) {
    return words.ids(sentence.stream().map(Words::fold).toList());
  }

  /** Whether a pair's sides have these numbers of words. */
  public boolean hasSizes(int pair, int sourceSize, int targetSize) {
    return index.sentence(pair).length == sourceSize && targetSizes[pair] == targetSize;
  }

  /** A table with more pairs at its end, which shares this one's data. */
  public PairTable plus(List<SentencePair> more) {
    WordIds.Extension moreWords = words.extend();
    var idsAsWritten = new HashMap<String, Integer>();
    var sources = new ArrayList<int[]>();
    int[] sizes = Arrays.copyOf(targetSizes, pairs.size() + more.size());
    for (SentencePair pair : more) {
      var ids = new int[pair.source().size()];
      for (int j = 0; j < ids.length; j++) {
        ids[j] =
            idsAsWritten.computeIfAbsent(
                pair.source().word(j), word -> moreWords.add(Words.fold(word)));
      }
      sizes[pairs.size() + sources.size()] = pair.target().size();
      sources.add(ids);
    }
    return new PairTable(pairs.plus(more), sizes, moreWords.build(), index.add(sources));
  }

  /** A table without some pairs. The later ones move up. */
  public PairTable without(BitSet removed) {
    int[] kept = IntStream.range(0, pairs.size()).filter(pair -> !removed.get(pair)).toArray();
    return new PairTable(
        pairs.without(removed),
        Arrays.stream(kept).map(pair -> targetSizes[pair]).toArray(),
        words,
        new SentenceIndex(0).add(Arrays.stream(kept).mapToObj(index::sentence).toList()));
  }

  /** Writes the sources' ids, and the pairs with their words marked. */
  public void write(ModelFile.Output out) {
    words.write(out);
    IntRows.write(out, IntStream.range(0, pairs.size()).mapToObj(index::sentence).toList());
    out.writeInts(targetSizes);
    pairs.write(
        out,
        (pair, block) -> {
          write(block, pair.source());
          write(block, pair.target());
        });
  }

  /** Most words lie between spaces; offsets are stored only where they do not. */
  private static void write(ModelFile.Output out, Sentence sentence) {
    out.writeString(sentence.text());
    out.writeInts(
        sentence.equals(Sentence.ofTokens(sentence.text()))
            ? new int[0]
            : IntStream.range(0, 2 * sentence.size())
                .map(i -> i % 2 == 0 ? sentence.start(i / 2) : sentence.end(i / 2))
                .toArray());
  }

  /** Reads what {@link #write} wrote. */
  public static PairTable read(ModelFile.Input in) {
    WordIds words = WordIds.read(in, 0);
    int[][] sources = IntRows.read(in, 0, words.size());
    int[] targetSizes = in.readInts();
    BlockList<SentencePair> pairs =
        BlockList.read(
            in,
            (block, number) -> {
              SentencePair pair = readPair(block);
              block.require(
                  pair.source().size() == sources[number].length
                      && pair.target().size() == targetSizes[number],
                  "a pair differs from its index");
              return pair;
            });
    in.require(
        sources.length == pairs.size() && targetSizes.length == pairs.size(),
        "the pairs and their index differ in number");
    return new PairTable(
        pairs, targetSizes, words, new SentenceIndex(0).addShard(Arrays.asList(sources)));
  }

  /** Reads one pair, which every format stores alike. */
  public static SentencePair readPair(ModelFile.Input in) {
    var pair = new SentencePair(readSentence(in), readSentence(in));
    in.require(pair.isUsable(), "an unusable pair");
    return pair;
  }

  private static Sentence readSentence(ModelFile.Input in) {
    String text = in.readString();
    int[] bounds = in.readInts();
    return bounds.length == 0 ? Sentence.ofTokens(text) : new Sentence(text, bounds);
  }
}
