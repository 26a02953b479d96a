package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.Features.at;
import static org.taiyaku.rerank.detect.Features.flag;
import static org.taiyaku.rerank.detect.Features.log;
import static org.taiyaku.rerank.detect.Features.squash;
import static org.taiyaku.rerank.detect.Features.sum;
import static org.taiyaku.rerank.detect.Links.UNIT;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import org.taiyaku.core.text.Placeholders;
import org.taiyaku.rerank.detect.Counts.Context;
import org.taiyaku.rerank.detect.Token.Kind;

/** Compares what each source word got in the translation with what it usually gets. */
final class LexicalFeatures {
  static final int OF_WORD = 46;
  static final int OF_SEAM = 29;
  static final int OF_SEGMENT = 15;

  /** Where a word's row has the logarithm of its frequency. */
  static final int FREQUENCY = 23;

  /** A link whose words are e⁴ times likelier together than apart is taken as sure. */
  private static final float SURE = 4;

  private final Reading reading;
  private final Profile[] source;

  // For each source word:

  /** How it behaves beside the word before it, and beside the one after. */
  private final Context[] before;

  private final Context[] after;

  /** How often it is linked between these neighbours. */
  private final float[] expected;

  /** Its links, each discounted unless the lexicon supports it. */
  private final float[] support;

  /** The part of what is expected that is not supported. */
  private final float[] deficit;

  /** The letters of translation that it usually accounts for, less those that it does here. */
  private final float[] shortfall;

  /** How far its chief translations are there, wherever they stand. */
  private final float[] chief;

  /** How surprising their absence is, in nats. */
  private final float[] alarm;

  private final int[] partners;

  // For each target word:

  /** How much it lacks a source: a sign of rewording, not of omission. */
  private final float[] surplus;

  // For the place before each target word, and after the last:

  private final Seam[] endingSeams;
  private final Seam[] wordSeams;

  /** The evidence for a cut. */
  private final float[] seams;

  private float expectedLetters;

  private LexicalFeatures(Reading reading, BitSet mended) {
    this.reading = reading;
    source = reading.source;
    expected = new float[source.length];
    support = new float[source.length];
    deficit = new float[source.length];
    shortfall = new float[source.length];
    chief = new float[source.length];
    alarm = new float[source.length];
    partners = reading.links.partnersOfSources(source.length);
    surplus = new float[reading.target.length];
    endingSeams = Seam.ofEndings(reading.pair.target, reading.counts);
    wordSeams = Seam.ofWords(reading.pair.target, reading.counts, endingSeams);
    Seam.mend(endingSeams, mended);
    Seam.mend(wordSeams, mended);
    seams = new float[wordSeams.length];
    for (int i = 0; i < seams.length; i++) {
      seams[i] = wordSeams[i].evidence();
    }
    Token[] words = reading.pair.source;
    before = new Context[words.length];
    after = new Context[words.length];
    for (int j = 0; j < words.length; j++) {
      before[j] = reading.counts.context(Pair.at(words, j - 1), words[j], false);
      after[j] = reading.counts.context(words[j], Pair.at(words, j + 1), true);
    }
    weighLinks();
    weighLetters();
  }

  /** The features of a pair, in which the seams that are {@code mended} look like any other. */
  static Features of(Reading reading, boolean[] content, BitSet mended) {
    var features = new LexicalFeatures(reading, mended);
    float[] segment = features.segment();
    var words = new float[content.length][];
    for (int j = 0; j < words.length; j++) {
      words[j] = features.word(j, content[j], segment);
    }
    return new Features(
        words, features.seams(segment), segment, content, features.lostPlaceholders());
  }

  private void weighLinks() {
    Links links = reading.links;
    var explained = new float[surplus.length];
    for (int k = 0; k < links.size(); k++) {
      int j = links.source(k);
      int i = links.target(k);
      float association = log(reading.lexicon.forward()[i][j + 1] / reading.target[i].unigram);
      float sure = association / Math.min(SURE, -0.6f * log(reading.target[i].unigram) + 0.1f);
      float weight = Math.max(0, Math.min(1, sure)) * links.weight(k) / UNIT;
      support[j] += weight;
      explained[i] += weight;
    }
    for (int j = 0; j < source.length; j++) {
      support[j] = reading.glued[j] ? 1 : Math.min(1, support[j]);
      expected[j] = inContext(j, Context::linked, source[j].linkRate);
      Profile e = source[j];
      float ofStem = Math.min(1, reading.stemSquares[j] / (e.stem.squares() + 0.5f));
      chief[j] =
          (float)
              Math.sqrt(
                  Math.min(1, (reading.wordSquares[j] + 4 * ofStem) / (e.word.squares() + 4)));
      float there = Math.max(Math.min(1, 3 * chief[j]), reading.likeness[j] < 0.6f ? 0 : 1);
      alarm[j] = -log(e.missRate()) * (1 - there);
      deficit[j] = expected[j] * (1 - support[j]) * (1 - source[j].novelty() / 2);
    }
    for (int i = 0; i < surplus.length; i++) {
      surplus[i] = reading.target[i].linkRate * Math.max(0, 1 - explained[i]);
    }
  }

  /** A word's mean beside its neighbours, which tells "kick the bucket" from "kick the ball". */
  private float inContext(int j, ToDoubleFunction<Context> sum, float anywhere) {
    float left =
        Profile.mean((float) sum.applyAsDouble(before[j]), before[j].occurrences(), anywhere);
    float right =
        Profile.mean((float) sum.applyAsDouble(after[j]), after[j].occurrences(), anywhere);
    // Each neighbour moves the mean, and the one that moves it further says more.
    return Math.abs(left - anywhere) > Math.abs(right - anywhere)
        ? (2 * left + right) / 3
        : (left + 2 * right) / 3;
  }

  private void weighLetters() {
    Counts counts = reading.counts;
    float ratio =
        (counts.target(Counts.ALL).letters() + 1) / (counts.source(Counts.ALL).letters() + 1);
    int[] letters = reading.links.lettersOfSources(reading.pair);
    for (int j = 0; j < source.length; j++) {
      Profile e = source[j];
      float prior = (e.token.kind().isVerbatim() ? 1 : ratio) * (e.token.length() + 1);
      float usual =
          inContext(
              j, Context::letters, Profile.mean(e.word.letters(), e.word.occurrences(), prior));
      shortfall[j] = usual - letters[j];
      expectedLetters += usual;
    }
  }

  private float[] segment() {
    Pair pair = reading.pair;
    Counts counts = reading.counts;
    float wordRatio =
        (counts.target(Counts.ALL).occurrences() + 1)
            / (counts.source(Counts.ALL).occurrences() + 1);
    float missingWords = wordRatio * source.length - surplus.length;
    float missingLetters = sum(shortfall);
    float[] worstSeams = Features.largest(seams, 2, -4);
    float uncopied = 0;
    for (int j = 0; j < source.length; j++) {
      uncopied += uncopied(j);
    }
    return new float[] {
      squash(missingLetters / (float) Math.sqrt(expectedLetters + 10)),
      log((Math.max(0, expectedLetters - missingLetters) + 5) / (expectedLetters + 5)),
      log(source.length),
      log(1 + sum(deficit)),
      log(1 + sum(surplus)),
      squash(sum(deficit) - sum(surplus)),
      worstSeams[0],
      worstSeams[1],
      squash(missingWords / (float) Math.sqrt(source.length + 1.0)),
      log((letters(pair.target) + 5) / (letters(pair.source) + 5)),
      log(1 + uncopied),
      Math.max(0, Math.max(seams[0], seams[surplus.length])),
      sum(support) / source.length,
      sum(surplus) / (surplus.length + 1),
      flag(
          Character.isUpperCase(initial(pair.source))
              && Character.isLowerCase(initial(pair.target))),
    };
  }

  private static int initial(Token[] sentence) {
    return sentence.length == 0 || sentence[0].text().isEmpty()
        ? 0
        : sentence[0].text().codePointAt(0);
  }

  private static float letters(Token[] sentence) {
    float letters = 0;
    for (Token token : sentence) {
      letters += token.length() + 1;
    }
    return letters;
  }

  /** The chance that the word would be copied, if it was not. */
  private float uncopied(int j) {
    Token token = source[j].token;
    int copies = token.countIn(reading.pair.target);
    if (copies == 0) {
      return reading.glued[j] ? 0 : source[j].copyRate;
    }
    return copies < token.countIn(reading.pair.source)
        ? source[j].copyRate * (1 - support[j] / 2)
        : 0;
  }

  /** A placeholder that was only altered is not lost. Of several alike, the least linked are. */
  private boolean[] lostPlaceholders() {
    var lost = new boolean[source.length];
    var doubtful = new ArrayList<Integer>();
    for (int j = 0; j < lost.length; j++) {
      if (source[j].token.kind() == Kind.PLACEHOLDER && uncopied(j) > 0 && !isBracketedWord(j)) {
        doubtful.add(j);
      }
    }
    if (doubtful.isEmpty()) {
      return lost;
    }
    var change = Placeholders.compare(reading.pair.sourceWords(), reading.pair.targetWords());
    var missing = new ArrayList<>(change.missing());
    doubtful.sort(Comparator.comparingDouble(j -> support[j]));
    for (int j : doubtful) {
      lost[j] = missing.size() > change.extra().size() && missing.remove(source[j].token.text());
    }
    return lost;
  }

  /** Such as {@code <unnamed>}, which looks like a tag until it becomes {@code <sans nom>}. */
  private boolean isBracketedWord(int j) {
    return source[j].token.text().startsWith("<") && reading.pair.targetWords().contains("<");
  }

  private float[] word(int j, boolean content, float[] segment) {
    Profile e = source[j];
    float bestForward = 0;
    float bestReverse = 0;
    float produced = 0;
    for (int i = 0; i < surplus.length; i++) {
      bestForward = Math.max(bestForward, reading.lexicon.forward()[i][j + 1]);
      bestReverse = Math.max(bestReverse, reading.lexicon.reverse()[j][i + 1]);
      produced += reading.posteriors.forward()[i][j + 1];
    }
    float miss = 1 - Math.min(0.998f, inContext(j, Context::linked, 1 - e.missRate()));
    float coverage = Math.min(1, reading.present[j] / (e.stem.weight() + 0.5f));
    // Its translation would stand after that of the word before, or before that of the next.
    int left = place(j, -1) + 1;
    int right = place(j, 1);
    return new float[] {
      deficit[j],
      support[j],
      Math.min(3, produced),
      reading.posteriors.reverse()[j][0],
      coverage,
      log(coverage + 0.003f),
      log(bestForward + 1e-4f),
      log(bestReverse + 1e-4f),
      log(bestReverse / e.unigram + 0.1f),
      reading.likeness[j],
      uncopied(j),
      squash(shortfall[j]),
      e.linkRate,
      expected[j],
      log(e.missRate()),
      log(miss),
      chief[j],
      (float) Math.sqrt(Math.min(1, reading.stemSquares[j] / (e.stem.squares() + 0.5f))),
      alarm[j],
      at(alarm, j - 1) + at(alarm, j + 1),
      -log(miss) * (1 - support[j]),
      e.concentration(),
      e.novelty(),
      log(e.word.occurrences() + 1),
      log(e.stem.occurrences() + 1),
      flag(content),
      flag(e.token.kind() == Kind.PUNCTUATION),
      at(deficit, j - 1),
      at(deficit, j + 1),
      at(deficit, j - 2) + at(deficit, j + 2),
      at(support, j - 1) + at(support, j + 1),
      squash(at(shortfall, j - 1) + shortfall[j] + at(shortfall, j + 1)),
      Math.max(seams[left], seams[right]),
      Math.min(seams[left], seams[right]),
      at(surplus, left) + at(surplus, right - 1),
      flag(left == right),
      log(Math.min(before[j].occurrences(), after[j].occurrences()) + 1),
      flag(e.token.countIn(reading.pair.source) > 1),
      flag(e.token.kind().isVerbatim()),
      segment[0],
      segment[1],
      segment[2],
      segment[3],
      segment[4],
      segment[5],
      segment[6],
    };
  }

  private float[][] seams(float[] segment) {
    // The deficit of the words whose translations would stand here, going by either neighbour.
    var fromLeft = new float[seams.length];
    var fromRight = new float[seams.length];
    for (int j = 0; j < source.length; j++) {
      fromLeft[place(j, -1) + 1] += deficit[j] + alarm[j] / 3;
      fromRight[place(j, 1)] += deficit[j] + alarm[j] / 3;
    }
    int[] owners = reading.links.partnersOfTargets(surplus.length);
    var rows = new float[seams.length][];
    for (int i = 0; i < rows.length; i++) {
      Seam seam = wordSeams[i];
      int left = i == 0 ? -1 : owners[i - 1];
      int right = i == owners.length ? -1 : owners[i];
      rows[i] =
          new float[] {
            seams[i],
            log(seam.together()),
            endingSeams[i].evidence(),
            log(endingSeams[i].together()),
            log(seam.seen().together() + 0.3f),
            log(seam.seen().apart() + 0.3f),
            log(seam.byChance() + 0.01f),
            log(seam.u().noveltyAfter()),
            log(seam.v().noveltyBefore()),
            log(seam.u().occurrences() + 1),
            log(seam.v().occurrences() + 1),
            at(seams, i - 1),
            at(seams, i + 1),
            flag(i == 0),
            flag(i == 0) * segment[14],
            flag(i == owners.length),
            at(surplus, i - 1),
            at(surplus, i),
            log(1 + fromLeft[i] + fromRight[i]),
            log(1 + at(fromLeft, i - 1) + at(fromRight, i + 1)),
            log(
                1
                    + at(fromLeft, i - 2)
                    + at(fromRight, i + 2)
                    + at(fromLeft, i + 1)
                    + at(fromRight, i - 1)),
            squash(at(shortfall, left)),
            squash(at(shortfall, right)),
            flag(left >= 0 && right >= 0 && Math.abs(right - left) <= 1),
            flag(left < 0) + flag(right < 0),
            segment[0],
            segment[2],
            segment[5],
            segment[8],
          };
    }
    return rows;
  }

  /** The target position of the nearest linked word, from j on in one direction, or the edge. */
  private int place(int j, int direction) {
    for (int k = j; k >= 0 && k < source.length; k += direction) {
      if (partners[k] >= 0) {
        return k == j ? partners[k] + direction : partners[k];
      }
    }
    return direction < 0 ? -1 : surplus.length;
  }
}
