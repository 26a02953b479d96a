package org.taiyaku.rerank.counts;

import static org.taiyaku.rerank.counts.AgreedLinks.UNIT;
import static org.taiyaku.rerank.counts.Token.join;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.rerank.counts.ShardCounts.FirstMet;

/**
 * What an aligned corpus teaches: which words are linked, how often and how predictably, and which
 * follow each other. All counts are integers, so {@link #without} gives exactly what a corpus with
 * one pair fewer would have. Nothing is added once the counts are shared.
 */
public final class CorpusCounts {
  /** The key under which all of one side's words are counted. */
  public static final long ALL = 1;

  // The columns of a word, a stem or a kind, on either side.
  private static final int OCCURRENCES = 0;
  private static final int LINKED = 1;
  private static final int WEIGHT = 2;
  private static final int SQUARES = 3;
  private static final int PARTNERS = 4;
  private static final int COPIED = 5;
  private static final int LETTERS = 6;
  private static final int COLUMNS = 7;

  /** The counts in a row of each table, in the order of the fields. */
  private static final List<Integer> WIDTHS = List.of(COLUMNS, COLUMNS, 1, 5, 3, 2);

  /** Two words are apart if from one to this many stand between them. */
  static final int WIDEST_CUT = 4;

  /**
   * How a word, stem or kind behaves in the corpus.
   *
   * @param linked the occurrences that have a link
   * @param weight the sum of its links, {@code Σ_f c(f, e)}
   * @param squares {@code Σ_f c(f, e)²}
   * @param partners {@code Σ_f min(1, c(f, e))}
   * @param copied the occurrences whose spelling is on the other side too
   * @param letters for a source word, the letters of translation that it accounts for. For a kind,
   *     {@code squares} and {@code partners} are not kept; for {@link #ALL}, this is its own
   *     letters.
   */
  public record Habits(
      float occurrences,
      float linked,
      float weight,
      float squares,
      float partners,
      float copied,
      float letters) {}

  /** Some of a source word's {@link Habits}, beside one neighbour. */
  public record Context(float occurrences, float linked, float letters) {}

  /** How often a target word occurs, and how many different words come after and before it. */
  public record Usage(float occurrences, float followers, float leaders) {
    /** The odds that the next word is one that has not followed it before. */
    public float noveltyAfter() {
      return (followers + 1) / (occurrences + 0.5f);
    }

    public float noveltyBefore() {
      return (leaders + 1) / (occurrences + 0.5f);
    }
  }

  /** How often two target words stand in a row, and how often a few words apart. */
  public record Bigram(float together, float apart) {}

  private final CountTable sources;
  private final CountTable targets;

  /** The weight of the links between two words, or two stems. */
  private final CountTable links;

  /**
   * Two source words in a row: occurrences, and the links and letters of the first and the second.
   */
  private final CountTable contexts;

  /** A target word or ending: occurrences, and the distinct words after it and before it. */
  private final CountTable usages;

  /** Two target words or endings: how often they stand in a row, and a few words apart. */
  private final CountTable bigrams;

  /**
   * Neighbours take the most memory, so they are counted in only one pair in this many, or for 0 in
   * none.
   */
  private final int stride;

  public CorpusCounts(int stride) {
    this(WIDTHS.stream().map(CountTable::new).toList(), stride);
  }

  private CorpusCounts(List<CountTable> tables, int stride) {
    sources = tables.get(0);
    targets = tables.get(1);
    links = tables.get(2);
    contexts = tables.get(3);
    usages = tables.get(4);
    bigrams = tables.get(5);
    this.stride = stride;
  }

  public void add(TokenPair pair, AgreedLinks found) {
    change(pair, found, 1, null);
  }

  /** Adds other counts, whose pairs of keys are listed, and lists those that are new here. */
  void addAll(CorpusCounts other, FirstMet listed, FirstMet met) {
    sources.addAll(other.sources, OCCURRENCES, LINKED, WEIGHT, COPIED, LETTERS);
    targets.addAll(other.targets, OCCURRENCES, LINKED, WEIGHT, COPIED, LETTERS);
    for (int k = 0; k < listed.links().size(); k++) {
      long f = listed.links().first(k);
      long e = listed.links().second(k);
      changeLink(f, e, other.links.exactFirst(join(f, e)), met);
    }
    contexts.addAll(other.contexts, 0, 1, 2, 3, 4);
    bigrams.addAll(other.bigrams, 1);
    for (int k = 0; k < listed.neighbours().size(); k++) {
      long first = listed.neighbours().first(k);
      long second = listed.neighbours().second(k);
      changeBigram(first, second, other.bigrams.exactFirst(join(first, second)), met);
    }
    if (other.neighbours() > 0) {
      usages.add(usages.claim(ALL), 0, other.usages.exactFirst(ALL));
    }
  }

  /** The counts of words and links alone, from which it costs less to take a pair back. */
  CorpusCounts withoutNeighbours() {
    return new CorpusCounts(
        List.of(sources, targets, links, new CountTable(5), new CountTable(3), new CountTable(2)),
        0);
  }

  /** A view of these counts in which some pairs were never added. It costs as much as they do. */
  public CorpusCounts without(List<TokenPair> pairs, List<AgreedLinks> found) {
    int sourceRows = 0;
    int targetRows = 0;
    int contextRows = 0;
    int usageRows = 0;
    for (TokenPair pair : pairs) {
      sourceRows += pair.source.length + 2;
      targetRows += pair.target.length + 2;
      contextRows += countsNeighbours(pair) ? pair.source.length + 2 : 0;
      usageRows += countsNeighbours(pair) ? 2 * (pair.target.length + 2) : 0;
    }
    var tables =
        List.of(
            sources.overlay(2 * sourceRows),
            targets.overlay(2 * targetRows),
            links.overlay(2 * found.stream().mapToInt(AgreedLinks::size).sum()),
            contexts.overlay(contextRows),
            usages.overlay(usageRows),
            bigrams.overlay((1 + WIDEST_CUT) * usageRows));
    var view = new CorpusCounts(tables, stride);
    for (int n = 0; n < pairs.size(); n++) {
      view.change(pairs.get(n), found.get(n), -1, null);
    }
    return view;
  }

  /** Adds a pair or takes it back, and may list the pairs of keys that get their first count. */
  void change(TokenPair pair, AgreedLinks found, long sign, @Nullable FirstMet met) {
    int[] ofSources = found.ofSources(pair.source.length);
    int[] ofTargets = found.ofTargets(pair.target.length);
    int[] letters = found.lettersOfSources(pair);
    changeWords(sources, pair.source, pair.target, ofSources, letters, sign);
    changeWords(targets, pair.target, pair.source, ofTargets, new int[ofTargets.length], sign);
    for (int k = 0; k < found.size(); k++) {
      Token f = pair.source[found.source(k)];
      Token e = pair.target[found.target(k)];
      changeLink(f.word(), e.word(), sign * found.weight(k), met);
      changeLink(f.stem(), e.stem(), sign * found.weight(k), met);
    }
    if (countsNeighbours(pair)) {
      changeContexts(pair, ofSources, letters, sign);
      changeNeighbours(pair.target, sign, met);
    }
  }

  private boolean countsNeighbours(TokenPair pair) {
    return stride > 0 && pair.fingerprint() % stride == 0;
  }

  private void changeContexts(TokenPair pair, int[] ofSources, int[] letters, long sign) {
    for (int j = 0; j <= ofSources.length; j++) {
      int row =
          contexts.claim(
              join(TokenPair.at(pair.source, j - 1).word(), TokenPair.at(pair.source, j).word()));
      contexts.add(row, 0, sign);
      for (int k = Math.max(0, j - 1); k <= j && k < ofSources.length; k++) {
        contexts.add(row, k < j ? 1 : 3, sign * Math.min(UNIT, ofSources[k]));
        contexts.add(row, k < j ? 2 : 4, sign * letters[k]);
      }
    }
  }

  private void changeNeighbours(Token[] target, long sign, @Nullable FirstMet met) {
    for (int i = 0; i <= target.length; i++) {
      Token second = TokenPair.at(target, i);
      changeBigram(TokenPair.at(target, i - 1).word(), second.word(), sign, met);
      changeBigram(TokenPair.at(target, i - 1).ending(), second.ending(), sign, met);
      for (int k = Math.max(-1, i - 1 - WIDEST_CUT); k < i - 1; k++) {
        bigrams.add(bigrams.claim(join(TokenPair.at(target, k).word(), second.word())), 1, sign);
        bigrams.add(
            bigrams.claim(join(TokenPair.at(target, k).ending(), second.ending())), 1, sign);
      }
    }
    usages.add(usages.claim(ALL), 0, sign * (target.length + 1));
  }

  private static void changeWords(
      CountTable side, Token[] words, Token[] others, int[] weights, int[] letters, long sign) {
    for (int k = 0; k < words.length; k++) {
      Token token = words[k];
      long copied = token.countIn(others) >= token.countIn(words) ? sign : 0;
      for (long key : new long[] {token.word(), token.stem(), token.kind().key(), ALL}) {
        int row = side.claim(key);
        side.add(row, OCCURRENCES, sign);
        side.add(row, LINKED, sign * Math.min(UNIT, weights[k]));
        side.add(row, WEIGHT, sign * weights[k]);
        side.add(row, COPIED, copied);
        side.add(row, LETTERS, sign * (key == ALL ? token.length() + 1 : letters[k]));
      }
    }
  }

  private void changeLink(long f, long e, long weight, @Nullable FirstMet met) {
    long before = links.add(links.claim(join(f, e)), 0, weight);
    if (before == 0 && met != null) {
      met.links().add(f, e);
    }
    changePartner(sources, f, before, before + weight);
    changePartner(targets, e, before, before + weight);
  }

  private static void changePartner(CountTable side, long key, long before, long after) {
    int row = side.claim(key);
    side.add(row, SQUARES, after * after - before * before);
    side.add(row, PARTNERS, Math.min(UNIT, after) - Math.min(UNIT, before));
  }

  private void changeBigram(long first, long second, long amount, @Nullable FirstMet met) {
    long before = bigrams.add(bigrams.claim(join(first, second)), 0, amount);
    if (before == 0 && met != null) {
      met.neighbours().add(first, second);
    }
    int row = usages.claim(first);
    usages.add(row, 0, amount);
    long change = Math.min(1, before + amount) - Math.min(1, before);
    if (change != 0) {
      usages.add(row, 1, change);
      usages.add(usages.claim(second), 2, change);
    }
  }

  public Habits source(long key) {
    return habits(sources.row(key));
  }

  public Habits target(long key) {
    return habits(targets.row(key));
  }

  private static Habits habits(float[] row) {
    return new Habits(
        row[OCCURRENCES],
        row[LINKED] / UNIT,
        row[WEIGHT] / UNIT,
        row[SQUARES] / (UNIT * UNIT),
        row[PARTNERS] / UNIT,
        row[COPIED],
        row[LETTERS]);
  }

  /** c(f, e), for two words or two stems. */
  public float links(long f, long e) {
    return links.first(join(f, e)) / UNIT;
  }

  /** How the first or the second of two source words behaves when they stand in a row. */
  public Context context(Token first, Token second, boolean ofFirst) {
    float[] row = contexts.row(join(first.word(), second.word()));
    return new Context(row[0], row[ofFirst ? 1 : 3] / UNIT, row[ofFirst ? 2 : 4]);
  }

  /** The number of places between target words that were counted. */
  public float neighbours() {
    return usages.first(ALL);
  }

  public Bigram bigram(long first, long second) {
    float[] row = bigrams.row(join(first, second));
    return new Bigram(row[0], row[1]);
  }

  /** How a target word or ending is used. */
  public Usage usage(long key) {
    float[] row = usages.row(key);
    return new Usage(row[0], row[1], row[2]);
  }

  public void write(ModelFile.Output out) {
    out.writeInt(stride);
    List.of(sources, targets, links, contexts, usages, bigrams).forEach(table -> table.write(out));
  }

  public static CorpusCounts read(ModelFile.Input in) {
    int stride = in.readInt();
    in.require(stride > 0, "an impossible stride");
    var tables = new ArrayList<CountTable>();
    WIDTHS.forEach(width -> tables.add(CountTable.read(in, width)));
    return new CorpusCounts(tables, stride);
  }
}
