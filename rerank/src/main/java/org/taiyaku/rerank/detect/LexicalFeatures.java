package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.detect.Features.at;
import static org.taiyaku.rerank.detect.Features.flag;
import static org.taiyaku.rerank.detect.Features.log;
import static org.taiyaku.rerank.detect.Features.sum;
import static org.taiyaku.rerank.detect.Links.UNIT;

import org.taiyaku.rerank.detect.Token.Kind;

/** Compares what each source word got in the translation with what it usually gets. */
final class LexicalFeatures {
  static final int OF_WORD = 36;
  static final int OF_SEGMENT = 14;

  /** A link whose words are e⁴ times likelier together than apart is taken as sure. */
  private static final float SURE = 4;

  private final Reading reading;
  private final Profile[] source;

  // For each source word:

  /** How often it is linked between these neighbours. */
  private final float[] expected;

  /** Its links, each discounted unless the lexicon supports it. */
  private final float[] support;

  /** The part of what is expected that is not supported. */
  private final float[] deficit;

  /** The letters of translation that it usually accounts for, less those that it does here. */
  private final float[] shortfall;

  private final int[] partners;

  // For each target word:

  /** How much it lacks a source: a sign of rewording, not of omission. */
  private final float[] surplus;

  private final float[] seams;

  private float expectedLetters;

  private LexicalFeatures(Reading reading) {
    this.reading = reading;
    source = reading.source;
    expected = new float[source.length];
    support = new float[source.length];
    deficit = new float[source.length];
    shortfall = new float[source.length];
    partners = reading.links.partnersOfSources(source.length);
    surplus = new float[reading.target.length];
    seams = Seams.of(reading.pair.target, reading.counts);
    weighLinks();
    weighLetters();
  }

  static Features of(Reading reading, boolean[] content) {
    var features = new LexicalFeatures(reading);
    float[] segment = features.segment();
    var words = new float[content.length][];
    for (int j = 0; j < words.length; j++) {
      words[j] = features.word(j, content[j], segment);
    }
    return new Features(words, segment, content);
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
      support[j] = Math.min(1, support[j]);
      expected[j] = (inContext(j, j - 1) + inContext(j, j + 1)) / 2;
      deficit[j] = expected[j] * (1 - support[j]) * (1 - source[j].novelty() / 2);
    }
    for (int i = 0; i < surplus.length; i++) {
      surplus[i] = reading.target[i].linkRate * Math.max(0, 1 - explained[i]);
    }
  }

  /** A word's link rate beside a neighbour, which tells "kick the bucket" from "kick the ball". */
  private float inContext(int j, int neighbour) {
    Token first = Pair.at(reading.pair.source, Math.min(j, neighbour));
    Token second = Pair.at(reading.pair.source, Math.max(j, neighbour));
    return reading.counts.linkRate(first, second, j < neighbour, source[j].linkRate);
  }

  private void weighLetters() {
    Counts counts = reading.counts;
    float ratio =
        (counts.target(Counts.ALL).letters() + 1) / (counts.source(Counts.ALL).letters() + 1);
    int[] letters = reading.links.lettersOfSources(reading.pair);
    for (int j = 0; j < source.length; j++) {
      Profile e = source[j];
      float prior = (e.token.kind().isVerbatim() ? 1 : ratio) * (e.token.length() + 1);
      float usual = Profile.mean(e.word.letters(), e.word.occurrences(), prior);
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
    };
  }

  private static float letters(Token[] sentence) {
    float letters = 0;
    for (Token token : sentence) {
      letters += token.length() + 1;
    }
    return letters;
  }

  /** Keeps a long segment's sums within the range that was seen in fitting. */
  private static float squash(float x) {
    return Math.copySign(log(1 + Math.abs(x) / 3), x);
  }

  /** The chance that the word would be copied, if it was not. */
  private float uncopied(int j) {
    return reading.likeness[j] == 1 ? 0 : source[j].copyRate;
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
    float coverage = Math.min(1, reading.present[j] / (e.stem.weight() + 0.5f));
    // Its translation would stand after that of the word before, or before that of the next.
    int after = place(j, -1) + 1;
    int before = place(j, 1);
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
      Math.max(seams[after], seams[before]),
      Math.min(seams[after], seams[before]),
      at(surplus, after) + at(surplus, before - 1),
      flag(after == before),
      segment[0],
      segment[1],
      segment[2],
      segment[3],
      segment[4],
      segment[5],
      segment[6],
    };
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
