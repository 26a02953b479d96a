package org.taiyaku.smt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.memory.WordIds;
import org.taiyaku.smt.memory.WordMatches;

/**
 * Stored translations, searched by the edit-distance and tf/idf score of Watanabe and Sumita
 * (2003). Words are compared as written, so a difference in case is a difference. Instances are
 * immutable and thread-safe.
 */
public final class TranslationMemory {
  /** The share of tf/idf in the score, against edit distance. */
  public static final double DEFAULT_ALPHA = SentenceIndex.DEFAULT_ALPHA;

  private static final TranslationMemory EMPTY =
      new TranslationMemory(
          List.of(), new BitSet(), new WordIds(0), new SentenceIndex(0), DEFAULT_ALPHA);

  /**
   * A stored pair compared with an input.
   *
   * @param index the pair's place in {@link #pairs}
   * @param pair the pair as stored
   * @param score 1 for the same words; otherwise less, and perhaps negative
   * @param distance the number of words to insert, delete or replace
   * @param differences where the input and the stored source differ, from left to right
   */
  public record Match(
      int index, SentencePair pair, double score, int distance, List<Difference> differences) {
    /** Copies the list. */
    public Match {
      differences = List.copyOf(differences);
    }

    /** Whether the stored source has exactly the input's words. */
    public boolean isExact() {
      return distance == 0;
    }

    /** The score from 0 to 100. Only an exact match reaches 100. */
    public int percent() {
      return isExact() ? 100 : (int) Math.max(0, Math.min(99, Math.round(100 * score)));
    }
  }

  /**
   * A run of input words and the run that the stored source has in its place. One of the two may be
   * empty. Positions count words from 0, and ends are exclusive.
   *
   * @param input the input's words, as its text writes them
   * @param stored the stored source's words, as its text writes them
   */
  public record Difference(
      int inputStart, int inputEnd, String input, int storedStart, int storedEnd, String stored) {}

  private final List<SentencePair> pairs;
  private final BitSet corrections;
  private final WordIds words;
  private final SentenceIndex index;
  private final double alpha;

  private TranslationMemory(
      List<SentencePair> pairs,
      BitSet corrections,
      WordIds words,
      SentenceIndex index,
      double alpha) {
    this.pairs = pairs;
    this.corrections = corrections;
    this.words = words;
    this.index = index;
    this.alpha = alpha;
  }

  /** Stores a corpus. Pairs with an empty or overlong side are skipped. */
  public static TranslationMemory of(List<SentencePair> corpus) {
    return EMPTY.extend(corpus);
  }

  /**
   * Returns a memory with corrected pairs, which shares this one's data. As an exact match, the
   * latest correction wins over every other pair. Pairs with an empty or overlong side are skipped.
   */
  public TranslationMemory add(List<SentencePair> corrected) {
    return append(corrected, true);
  }

  /** Like {@link #add}, for pairs that rank with the rest of the corpus and not above it. */
  public TranslationMemory extend(List<SentencePair> more) {
    return append(more, false);
  }

  private TranslationMemory append(List<SentencePair> more, boolean asCorrections) {
    var all = new ArrayList<>(pairs);
    var sources = new ArrayList<int[]>();
    WordIds.Extension moreWords = words.extend();
    for (SentencePair pair : more) {
      if (pair.isUsable()) {
        all.add(pair);
        var ids = new int[pair.source().size()];
        Arrays.setAll(ids, i -> moreWords.add(pair.source().word(i)));
        sources.add(ids);
      }
    }
    var marks = (BitSet) corrections.clone();
    marks.set(pairs.size(), all.size(), asCorrections);
    return new TranslationMemory(
        Collections.unmodifiableList(all), marks, moreWords.build(), index.add(sources), alpha);
  }

  /** Returns this memory with another share of tf/idf in the score, from 0 to 1. */
  public TranslationMemory withAlpha(double alpha) {
    if (!(alpha >= 0 && alpha <= 1)) {
      throw new IllegalArgumentException("alpha must be from 0 to 1");
    }
    return new TranslationMemory(pairs, corrections, words, index, alpha);
  }

  /** The stored pairs, in order. */
  public List<SentencePair> pairs() {
    return pairs;
  }

  /** The number of stored pairs. */
  public int size() {
    return pairs.size();
  }

  /** Whether the pair at an index came through {@link #add}. */
  public boolean isCorrection(int index) {
    return corrections.get(index);
  }

  /**
   * The {@code top} best matches, best first, with ties in corpus order. The list is exactly what
   * scoring every pair would give. An empty input has no matches.
   *
   * @throws InputException if the input has more than {@link Sentence#MAX_WORDS} words
   */
  public List<Match> search(Sentence input, int top) {
    return find(input, top, SentenceIndex.NONE);
  }

  /** Searches for the source of the pair at an index, as if that pair had never been stored. */
  public List<Match> searchLeavingOut(int index, int top) {
    return find(pairs.get(index).source(), top, index);
  }

  private List<Match> find(Sentence input, int top, int leftOut) {
    if (top < 0) {
      throw new IllegalArgumentException("the number of matches cannot be negative");
    }
    int[] query = query(input);
    return index.search(query, top, alpha, leftOut).stream()
        .map(hit -> describe(input, query, hit))
        .toList();
  }

  /**
   * The stored pair whose source has exactly the input's words. Among several, the latest
   * correction wins, then the most frequent translation, then the earliest.
   */
  public Optional<Match> exactMatch(Sentence input) {
    return exactMatch(input, index -> 0);
  }

  /** As above, with a score for each index to decide between equally frequent translations. */
  Optional<Match> exactMatch(Sentence input, IntToDoubleFunction tieBreaker) {
    List<Integer> equal = input.isEmpty() ? List.of() : index.equalTo(query(input));
    if (equal.isEmpty()) {
      return Optional.empty();
    }
    List<Integer> corrected = equal.stream().filter(corrections::get).toList();
    List<Integer> rivals = corrected.isEmpty() ? equal : corrected;
    // Sources that differ only in spacing have the same words, and each keeps its own translation.
    List<Integer> sameText =
        rivals.stream().filter(i -> pairs.get(i).source().text().equals(input.text())).toList();
    rivals = sameText.isEmpty() ? rivals : sameText;
    int winner =
        corrected.isEmpty() ? mostFrequent(rivals, tieBreaker) : rivals.get(rivals.size() - 1);
    return Optional.of(new Match(winner, pairs.get(winner), 1, 0, List.of()));
  }

  private int mostFrequent(List<Integer> rivals, IntToDoubleFunction tieBreaker) {
    var byTarget = new LinkedHashMap<String, List<Integer>>();
    for (int i : rivals) {
      byTarget.computeIfAbsent(pairs.get(i).target().text(), text -> new ArrayList<>()).add(i);
    }
    int most = byTarget.values().stream().mapToInt(List::size).max().orElseThrow();
    List<Integer> tied =
        byTarget.values().stream().filter(g -> g.size() == most).map(g -> g.get(0)).toList();
    int winner = tied.get(0);
    double best = Double.NEGATIVE_INFINITY;
    for (int i = 0; tied.size() > 1 && i < tied.size(); i++) {
      double score = tieBreaker.applyAsDouble(tied.get(i));
      if (score > best) {
        best = score;
        winner = tied.get(i);
      }
    }
    return winner;
  }

  /** Compares an input that is not empty with the pair at an index. */
  Match compare(Sentence input, int stored) {
    int[] query = query(input);
    return describe(input, query, index.score(query, stored, alpha));
  }

  private int[] query(Sentence input) {
    if (input.size() > Sentence.MAX_WORDS) {
      throw new InputException(
          "the sentence has " + input.size() + " words, and the limit is " + Sentence.MAX_WORDS);
    }
    return words.ids(input.words());
  }

  private Match describe(Sentence input, int[] query, SentenceIndex.Hit hit) {
    SentencePair pair = pairs.get(hit.index());
    int[] partners = WordMatches.of(query, index.sentence(hit.index()));
    var differences = new ArrayList<Difference>();
    for (int i = 0, from = 0, storedFrom = 0; i <= query.length; i++) {
      int partner = i < query.length ? partners[i] : pair.source().size();
      if (partner != WordMatches.UNMATCHED) {
        if (from < i || storedFrom < partner) {
          String stored = text(pair.source(), storedFrom, partner);
          differences.add(
              new Difference(from, i, text(input, from, i), storedFrom, partner, stored));
        }
        from = i + 1;
        storedFrom = partner + 1;
      }
    }
    return new Match(hit.index(), pair, hit.score(), hit.distance(), differences);
  }

  private static String text(Sentence sentence, int from, int to) {
    return from == to ? "" : sentence.text().substring(sentence.start(from), sentence.end(to - 1));
  }

  /** Writes the pairs, with their words marked. The index is rebuilt on reading. */
  public void write(ModelFile.Output out) {
    out.writeDouble(alpha);
    out.writeInt(pairs.size());
    for (SentencePair pair : pairs) {
      write(out, pair.source());
      write(out, pair.target());
    }
    out.writeLongs(corrections.toLongArray());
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
  public static TranslationMemory read(ModelFile.Input in) {
    double alpha = in.readDouble();
    int size = in.readCount(4 * Integer.BYTES);
    var pairs = new ArrayList<SentencePair>(size);
    for (int i = 0; i < size; i++) {
      pairs.add(new SentencePair(readSentence(in), readSentence(in)));
    }
    BitSet corrections = BitSet.valueOf(in.readLongs());
    TranslationMemory memory = of(pairs).withAlpha(alpha);
    in.require(memory.size() == size && corrections.length() <= size, "an unusable pair");
    return new TranslationMemory(memory.pairs, corrections, memory.words, memory.index, alpha);
  }

  private static Sentence readSentence(ModelFile.Input in) {
    String text = in.readString();
    int[] bounds = in.readInts();
    return bounds.length == 0 ? Sentence.ofTokens(text) : new Sentence(text, bounds);
  }
}
