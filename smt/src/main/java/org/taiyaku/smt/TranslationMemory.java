package org.taiyaku.smt;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.memory.CommonWords;
import org.taiyaku.smt.memory.Concordance;
import org.taiyaku.smt.memory.EntryChoice;
import org.taiyaku.smt.memory.EntryChoice.Rival;
import org.taiyaku.smt.memory.EntryTable;
import org.taiyaku.smt.memory.PairTable;
import org.taiyaku.smt.memory.PluralForms;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.memory.SentenceIndex.Hit;

/**
 * Stored translations, searched by the edit-distance and tf/idf score of Watanabe and Sumita
 * (2003). An <i>entry</i> is a segment as the user gave it, and its <i>pairs</i> are the words that
 * engines learn from it. Instances are immutable and thread-safe.
 */
public final class TranslationMemory {
  /** The share of tf/idf in the score, against edit distance. */
  public static final double DEFAULT_ALPHA = SentenceIndex.DEFAULT_ALPHA;

  // Formats 1 and 2 start with alpha, which is never negative.
  private static final double HAS_ENTRIES = -1;
  // Below an exact match, and above a single edit in the longest sentence.
  private static final double SCORE_IN_ANOTHER_CASE = 0.9999;

  private static final TranslationMemory EMPTY =
      new TranslationMemory(PairTable.EMPTY, EntryTable.EMPTY, DEFAULT_ALPHA);

  /**
   * A segment to store.
   *
   * @param segment its text as the user wrote it, with its id and metadata
   * @param pairs what engines learn from it: usually one pair, but one for each branch of a plural
   *     message. Those with an empty or overlong side are left out.
   */
  public record Entry(Segment segment, List<SentencePair> pairs) {
    /** Keeps the usable pairs. */
    public Entry {
      pairs = pairs.stream().filter(SentencePair::isUsable).toList();
    }

    /** An entry for each usable pair, with no metadata. */
    static List<Entry> ofEach(List<SentencePair> pairs) {
      return pairs.stream()
          .filter(SentencePair::isUsable)
          .map(p -> new Entry(Segment.of(p.source().text(), p.target().text()), List.of(p)))
          .toList();
    }
  }

  /**
   * A stored pair compared with an input.
   *
   * @param index the pair's place in {@link #pairs}
   * @param pair the pair as stored
   * @param score 1 for the same words in the same case; otherwise less, and perhaps negative
   * @param distance the number of words to insert, delete or replace
   * @param differences where the input and the stored source differ, from left to right
   * @param entry the entry that the pair belongs to, with the user's own text and its metadata
   */
  public record Match(
      int index,
      SentencePair pair,
      double score,
      int distance,
      List<Difference> differences,
      Segment entry) {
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

  private final PairTable pairs;
  private final EntryTable entries;
  private final double alpha;

  private TranslationMemory(PairTable pairs, EntryTable entries, double alpha) {
    this.pairs = pairs;
    this.entries = entries;
    this.alpha = alpha;
  }

  /** Stores a corpus. Pairs with an empty or overlong side are skipped. */
  public static TranslationMemory of(List<SentencePair> corpus) {
    return EMPTY.extend(corpus);
  }

  /**
   * Returns a memory with corrected pairs, which shares this one's data. The latest correction of a
   * source outranks its other translations. A pair that is stored already is not stored twice, and
   * one with an empty or overlong side is skipped.
   */
  public TranslationMemory add(List<SentencePair> corrected) {
    return edited(MemoryEdit.adding(this, Entry.ofEach(corrected)));
  }

  /** Returns a memory with more pairs that rank with the rest of the corpus, and not above it. */
  public TranslationMemory extend(List<SentencePair> more) {
    return edited(new MemoryEdit(new BitSet(), Entry.ofEach(more)));
  }

  TranslationMemory edited(MemoryEdit edit) {
    PairTable keptPairs = pairs;
    EntryTable keptEntries = entries;
    if (!edit.removed().isEmpty()) {
      keptPairs = pairs.without(pairsOf(edit.removed()));
      keptEntries = entries.without(edit.removed());
    }
    var morePairs = new ArrayList<SentencePair>();
    var owners = IntStream.builder();
    for (int n = 0; n < edit.added().size(); n++) {
      for (SentencePair pair : edit.added().get(n).pairs()) {
        morePairs.add(pair);
        owners.add(n);
      }
    }
    List<Segment> segments = edit.added().stream().map(Entry::segment).toList();
    return new TranslationMemory(
        keptPairs.plus(morePairs),
        keptEntries.plus(segments, morePairs, owners.build().toArray()),
        alpha);
  }

  /** The same pairs under other entries, which between them must have each pair once. */
  TranslationMemory withEntries(List<Entry> others) {
    var claims = new HashMap<SentencePair, Queue<Integer>>();
    int claimed = 0;
    for (int n = 0; n < others.size(); n++) {
      for (SentencePair pair : others.get(n).pairs()) {
        claims.computeIfAbsent(pair, same -> new ArrayDeque<>(1)).add(n);
        claimed++;
      }
    }
    var owners = new int[size()];
    for (int p = 0; p < owners.length; p++) {
      Queue<Integer> claimants = claims.get(pairs().get(p));
      if (claimed != owners.length || claimants == null || claimants.isEmpty()) {
        throw new IllegalArgumentException("the entries do not have exactly the stored pairs");
      }
      owners[p] = claimants.remove();
    }
    List<Segment> segments =
        others.stream()
            .map(Entry::segment)
            .map(segment -> segment.withMetadata(segment.metadata().withCorrection(false)))
            .toList();
    return new TranslationMemory(pairs, EntryTable.EMPTY.plus(segments, pairs(), owners), alpha);
  }

  /** Returns this memory with another share of tf/idf in the score, from 0 to 1. */
  public TranslationMemory withAlpha(double alpha) {
    if (!(alpha >= 0 && alpha <= 1)) {
      throw new IllegalArgumentException("alpha must be from 0 to 1");
    }
    return new TranslationMemory(pairs, entries, alpha);
  }

  /** The entries: those of the corpus in its order, and then the corrections, oldest first. */
  public List<Segment> entries() {
    return new AbstractList<>() {
      @Override
      public Segment get(int number) {
        return entries.get(number, pairs());
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }

  /** The entries that are corrections, oldest first. */
  public List<Segment> corrections() {
    return IntStream.range(0, entries.size())
        .filter(entries::isCorrection)
        .mapToObj(entries()::get)
        .toList();
  }

  /** The stored pairs, in order. */
  public List<SentencePair> pairs() {
    return pairs.pairs();
  }

  /** The number of stored pairs. */
  public int size() {
    return pairs().size();
  }

  /** Whether the pair at an index belongs to a correction. */
  public boolean isCorrection(int index) {
    return entries.isCorrection(entries.entryOf(index));
  }

  /** Whether a stored source has a word, in any case. */
  public boolean knows(String word) {
    return pairs.index().frequency(pairs.ids(List.of(word))[0]) > 0;
  }

  PairTable pairTable() {
    return pairs;
  }

  BitSet pairsOf(BitSet someEntries) {
    return entries.pairsOf(someEntries);
  }

  List<Integer> withSource(String source) {
    return entries.withSource(source, pairs());
  }

  private Segment entryOf(int index) {
    return entries.get(entries.entryOf(index), pairs());
  }

  /**
   * The entry that has exactly a segment's source text. Among several, the same plural form comes
   * first, then the same context, the latest correction, the same id, the most frequent
   * translation, and the earliest. A plural form is also found by its message's other forms.
   */
  public Optional<Segment> lookUp(Segment wanted) {
    return choose(wanted).map(entries()::get);
  }

  Optional<Integer> choose(Segment wanted) {
    var rivals = new ArrayList<Rival>();
    List<Integer> numbers = withSource(wanted.source());
    for (int number : PluralForms.orSiblings(numbers, wanted.metadata().plural(), entries())) {
      Segment entry = entries.get(number, pairs());
      rivals.add(new Rival(number, entry.source(), entry.target(), entry));
    }
    return rivals.isEmpty()
        ? Optional.empty()
        : Optional.of(EntryChoice.best(rivals, wanted, rival -> 0).number());
  }

  /** The stored pair whose source has exactly the input's words, chosen as by {@link #lookUp}. */
  public Optional<Match> exactMatch(Sentence input) {
    return exactMatch(input, Segment.Metadata.NONE);
  }

  /** The same for an input that has a context or a plural form. */
  public Optional<Match> exactMatch(Sentence input, Segment.Metadata about) {
    return best(input, about, inSameCase(input, equalTo(input)), index -> 0);
  }

  /** The same, with a score for each index to decide between equally frequent translations. */
  Optional<Match> exactMatch(Sentence input, IntToDoubleFunction tieBreaker) {
    return best(input, Segment.Metadata.NONE, inSameCase(input, equalTo(input)), tieBreaker);
  }

  /** The exact match, or failing that the best pair whose source differs only in case. */
  public Optional<Match> exactMatchIgnoringCase(Sentence input, Segment.Metadata about) {
    return exactMatch(input, about).or(() -> best(input, about, equalTo(input), index -> 0));
  }

  private List<Integer> equalTo(Sentence input) {
    return input.isEmpty() ? List.of() : pairs.index().equalTo(query(input));
  }

  private List<Integer> inSameCase(Sentence input, List<Integer> equal) {
    List<String> words = input.words();
    return equal.stream().filter(i -> pairs().get(i).source().words().equals(words)).toList();
  }

  private Optional<Match> best(
      Sentence input, Segment.Metadata about, List<Integer> equal, IntToDoubleFunction tieBreaker) {
    if (equal.isEmpty()) {
      return Optional.empty();
    }
    var rivals = new ArrayList<Rival>();
    for (int index : equal) {
      SentencePair pair = pairs().get(index);
      rivals.add(new Rival(index, pair.source().text(), pair.target().text(), entryOf(index)));
    }
    Segment wanted = Segment.of(input.text(), "").withMetadata(about);
    Rival winner = EntryChoice.best(rivals, wanted, r -> tieBreaker.applyAsDouble(r.number()));
    return Optional.of(describe(input, query(input), new Hit(winner.number(), 0, 1)));
  }

  /**
   * The {@code top} best matches, best first, exactly as scoring every pair would find them. Case
   * does not count, but keeps a match from being exact. Pairs with the same source come together:
   * those in the input's case first, and the latest corrections before the rest. Other ties are in
   * corpus order. An empty input has no matches.
   *
   * @throws InputException if the input has more than {@link Sentence#MAX_WORDS} words
   */
  public List<Match> search(Sentence input, int top) {
    return find(input, top, SentenceIndex.NONE);
  }

  /** Searches for the source of the pair at an index, as if that pair had never been stored. */
  public List<Match> searchLeavingOut(int index, int top) {
    return find(pairs().get(index).source(), top, index);
  }

  private List<Match> find(Sentence input, int top, int leftOut) {
    if (top < 0) {
      throw new IllegalArgumentException("the number of matches cannot be negative");
    }
    int[] query = query(input);
    SentenceIndex index = pairs.index();
    var matches = new ArrayList<Match>();
    var listed = new HashSet<Integer>();
    for (Hit hit : index.search(query, top, alpha, leftOut)) {
      if (matches.size() == top || listed.contains(hit.index())) {
        continue;
      }
      List<Integer> twins = index.equalTo(index.sentence(hit.index()));
      listed.addAll(twins);
      var exact = new HashSet<>(hit.distance() == 0 ? inSameCase(input, twins) : List.of());
      twins.stream()
          .filter(twin -> twin != leftOut)
          .sorted(
              Comparator.comparing((Integer twin) -> !exact.contains(twin))
                  .thenComparingInt(twin -> isCorrection(twin) ? -1 - twin : twin))
          .limit((long) top - matches.size())
          .forEach(
              twin ->
                  matches.add(describe(input, query, new Hit(twin, hit.distance(), hit.score()))));
    }
    return List.copyOf(matches);
  }

  /**
   * Up to {@code top} entries whose source or translation holds a phrase, in any case. Those where
   * it is whole words come first; among them the latest corrections, and then the shortest.
   */
  public List<Segment> concordance(String phrase, int top) {
    return Concordance.find(phrase, pairs(), this::isCorrection).stream()
        .map(entries::entryOf)
        .distinct()
        .limit(top)
        .map(entries()::get)
        .toList();
  }

  /** Compares an input that is not empty with the pair at an index. */
  Match compare(Sentence input, int stored) {
    int[] query = query(input);
    return describe(input, query, pairs.index().score(query, stored, alpha));
  }

  private int[] query(Sentence input) {
    if (input.size() > Sentence.MAX_WORDS) {
      throw new InputException(
          InputException.Kind.LIMIT,
          "the sentence has " + input.size() + " words, and the limit is " + Sentence.MAX_WORDS);
    }
    return pairs.ids(input.words());
  }

  private Match describe(Sentence input, int[] query, Hit hit) {
    SentencePair pair = pairs().get(hit.index());
    int[] partners = CommonWords.of(query, pairs.index().sentence(hit.index()));
    int distance = hit.distance();
    for (int j = 0; j < query.length; j++) {
      if (partners[j] != CommonWords.UNMATCHED
          && !input.word(j).equals(pair.source().word(partners[j]))) {
        partners[j] = CommonWords.UNMATCHED;
        distance++;
      }
    }
    double score = hit.distance() == 0 && distance > 0 ? SCORE_IN_ANOTHER_CASE : hit.score();
    List<Difference> differences = differences(input, pair.source(), partners);
    return new Match(hit.index(), pair, score, distance, differences, entryOf(hit.index()));
  }

  private static List<Difference> differences(Sentence input, Sentence stored, int[] partners) {
    var differences = new ArrayList<Difference>();
    for (int j = 0, from = 0, storedFrom = 0; j <= partners.length; j++) {
      int partner = j < partners.length ? partners[j] : stored.size();
      if (partner != CommonWords.UNMATCHED) {
        if (from < j || storedFrom < partner) {
          String old = text(stored, storedFrom, partner);
          differences.add(new Difference(from, j, text(input, from, j), storedFrom, partner, old));
        }
        from = j + 1;
        storedFrom = partner + 1;
      }
    }
    return differences;
  }

  private static String text(Sentence sentence, int from, int to) {
    return from == to ? "" : sentence.text().substring(sentence.start(from), sentence.end(to - 1));
  }

  /** Writes the pairs and the entries. */
  public void write(ModelFile.Output out) {
    out.writeDouble(HAS_ENTRIES);
    out.writeDouble(alpha);
    pairs.write(out);
    entries.write(out);
  }

  /** Reads what {@link #write} wrote, in this release or an earlier one. */
  public static TranslationMemory read(ModelFile.Input in) {
    double first = in.readDouble();
    if (first != HAS_ENTRIES) {
      return readWithoutEntries(in).withAlpha(first);
    }
    double alpha = in.readDouble();
    PairTable pairs = PairTable.read(in);
    EntryTable entries = EntryTable.read(in, pairs.pairs().size());
    return new TranslationMemory(pairs, entries, DEFAULT_ALPHA).withAlpha(alpha);
  }

  private static TranslationMemory readWithoutEntries(ModelFile.Input in) {
    int size = in.readCount(4 * Integer.BYTES);
    var stored = new ArrayList<SentencePair>(size);
    for (int n = 0; n < size; n++) {
      stored.add(PairTable.readPair(in));
    }
    BitSet corrections = BitSet.valueOf(in.readLongs());
    var all = new ArrayList<>(Entry.ofEach(stored));
    var corrected = Segment.Metadata.NONE.withCorrection(true);
    corrections.stream()
        .forEach(
            n ->
                all.set(
                    n,
                    new Entry(all.get(n).segment().withMetadata(corrected), all.get(n).pairs())));
    return EMPTY.edited(new MemoryEdit(new BitSet(), all));
  }
}
