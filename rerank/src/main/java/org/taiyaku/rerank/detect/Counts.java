package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.Links.UNIT;
import static org.taiyaku.rerank.detect.Token.join;

import java.util.List;
import org.taiyaku.core.ModelFile;

/**
 * What an aligned corpus teaches: which words are linked, how often and how predictably, and which
 * follow each other. All counts are integers, so {@link #without} gives exactly what a corpus with
 * one pair fewer would have. Nothing is added once the counts are shared.
 */
final class Counts {
  /** The key under which all of one side's words are counted. */
  static final long ALL = 1;

  // The columns of a word, a stem or a kind, on either side.
  private static final int OCCURRENCES = 0;
  private static final int LINKED = 1;
  private static final int WEIGHT = 2;
  private static final int SQUARES = 3;
  private static final int PARTNERS = 4;
  private static final int COPIED = 5;
  private static final int LETTERS = 6;
  private static final int COLUMNS = 7;

  /**
   * How a word, stem or kind behaves in the corpus.
   *
   * @param linked the occurrences that have a link
   * @param weight the sum of its links, {@code Σ_f c(e, f)}
   * @param squares {@code Σ_f c(e, f)²}
   * @param partners {@code Σ_f min(1, c(e, f))}
   * @param copied the occurrences whose spelling is on the other side too
   * @param letters for a source word, the letters of translation that it accounts for. For a kind,
   *     {@code squares} and {@code partners} are not kept; for {@link #ALL}, this is its own
   *     letters.
   */
  record Habits(
      float occurrences,
      float linked,
      float weight,
      float squares,
      float partners,
      float copied,
      float letters) {}

  private final Tally sources;
  private final Tally targets;

  /** The weight of the links between two words, or two stems. */
  private final Tally links;

  /** Two source words in a row: occurrences, and how often the first and the second were linked. */
  private final Tally contexts;

  /** A target word or ending, or two in a row: occurrences, and the distinct words that follow. */
  private final Tally ngrams;

  Counts() {
    this(new Tally(COLUMNS), new Tally(COLUMNS), new Tally(1), new Tally(3), new Tally(2));
  }

  private Counts(Tally sources, Tally targets, Tally links, Tally contexts, Tally ngrams) {
    this.sources = sources;
    this.targets = targets;
    this.links = links;
    this.contexts = contexts;
    this.ngrams = ngrams;
  }

  void add(Pair pair, Links found) {
    change(pair, found, 1);
  }

  /** A view of these counts in which one pair was never added. It costs as much as the pair. */
  Counts without(Pair pair, Links found) {
    var view =
        new Counts(
            sources.overlay(2 * pair.source.length + 4),
            targets.overlay(2 * pair.target.length + 4),
            links.overlay(2 * found.size()),
            contexts.overlay(pair.source.length),
            ngrams.overlay(4 * pair.target.length + 4));
    view.change(pair, found, -1);
    return view;
  }

  private void change(Pair pair, Links found, long sign) {
    int[] ofSources = found.ofSources(pair.source.length);
    int[] ofTargets = found.ofTargets(pair.target.length);
    changeWords(sources, pair.source, pair.target, ofSources, found.lettersOfSources(pair), sign);
    changeWords(targets, pair.target, pair.source, ofTargets, new int[ofTargets.length], sign);
    for (int k = 0; k < found.size(); k++) {
      Token e = pair.source[found.source(k)];
      Token f = pair.target[found.target(k)];
      changeLink(e.word(), f.word(), sign * found.weight(k));
      changeLink(e.stem(), f.stem(), sign * found.weight(k));
    }
    for (int j = 1; j < ofSources.length; j++) {
      int row = contexts.claim(join(pair.source[j - 1].word(), pair.source[j].word()));
      contexts.add(row, 0, sign);
      contexts.add(row, 1, sign * Math.min(UNIT, ofSources[j - 1]));
      contexts.add(row, 2, sign * Math.min(UNIT, ofSources[j]));
    }
    for (int i = 0; i <= ofTargets.length; i++) {
      Token first = Pair.at(pair.target, i - 1);
      Token second = Pair.at(pair.target, i);
      changeBigram(first.word(), second.word(), sign);
      changeBigram(first.ending(), second.ending(), sign);
    }
    ngrams.add(ngrams.claim(ALL), 0, sign * (ofTargets.length + 1));
  }

  private static void changeWords(
      Tally side, Token[] words, Token[] others, int[] weights, int[] letters, long sign) {
    for (int k = 0; k < words.length; k++) {
      Token token = words[k];
      long copied = token.isAmong(others) ? sign : 0;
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

  private void changeLink(long e, long f, long weight) {
    long before = links.add(links.claim(join(e, f)), 0, weight);
    changePartner(sources, e, before, before + weight);
    changePartner(targets, f, before, before + weight);
  }

  private static void changePartner(Tally side, long key, long before, long after) {
    int row = side.claim(key);
    side.add(row, SQUARES, after * after - before * before);
    side.add(row, PARTNERS, Math.min(UNIT, after) - Math.min(UNIT, before));
  }

  private void changeBigram(long first, long second, long sign) {
    long before = ngrams.add(ngrams.claim(join(first, second)), 0, sign);
    int row = ngrams.claim(first);
    ngrams.add(row, 0, sign);
    ngrams.add(row, 1, Math.min(1, before + sign) - Math.min(1, before));
  }

  Habits source(long key) {
    return habits(sources.row(key));
  }

  Habits target(long key) {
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

  /** c(e, f), for two words or two stems. */
  float links(long e, long f) {
    return links.first(join(e, f)) / UNIT;
  }

  /** How often a word is linked when it stands before or after another, drawn toward a prior. */
  float linkRate(Token first, Token second, boolean ofFirst, float prior) {
    float[] row = contexts.row(join(first.word(), second.word()));
    return Profile.rate(row[ofFirst ? 1 : 2] / UNIT, row[0], prior);
  }

  /** How often a target word or ending occurs; or two in a row, under their joined key. */
  float ngram(long key) {
    return ngrams.first(key);
  }

  /** The number of different words that follow a target word. */
  float followers(long key) {
    return ngrams.row(key)[1];
  }

  void write(ModelFile.Output out) {
    List.of(sources, targets, links, contexts, ngrams).forEach(tally -> tally.write(out));
  }

  static Counts read(ModelFile.Input in) {
    return new Counts(
        Tally.read(in, COLUMNS),
        Tally.read(in, COLUMNS),
        Tally.read(in, 1),
        Tally.read(in, 3),
        Tally.read(in, 2));
  }
}
