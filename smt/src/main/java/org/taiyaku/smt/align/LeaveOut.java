package org.taiyaku.smt.align;

import java.util.HashMap;
import java.util.function.ToIntFunction;
import org.taiyaku.smt.align.JointLexicon.Totals;

/**
 * Takes a training pair's own counts out of the lexicon, so that the pair cannot vouch for itself.
 * A model keeps no counts by pair, so they are found by aligning the pair again. Whatever that
 * misses, no count is left higher than the rest of the corpus could have made it.
 */
public final class LeaveOut {
  private LeaveOut() {}

  /** The lexical probabilities of a pair that the corpus held {@code copies} times, without it. */
  public static Matrices matrices(AgreementModel model, Word[] e, Word[] f, int copies) {
    JointLexicon lexicon = model.lexicon();
    Directions own = model.align(e, f);
    var words = new Level(own, e, f, Word::id, copies);
    var prefixes = new Level(own, e, f, Word::prefix, copies);
    var t = new Matrices(e.length, f.length);
    Rest[] sources = rests(lexicon.source(), e, words.sources, prefixes.sources, t.sourceNull);
    Rest[] targets = rests(lexicon.target(), f, words.targets, prefixes.targets, t.targetNull);
    for (int i = 0; i < e.length; i++) {
      for (int j = 0; j < f.length; j++) {
        Rest s = sources[i];
        Rest r = targets[j];
        float count = lexicon.count(e[i], f[j]) - words.links(i, j);
        count = clamp(count, Math.min(s.total, r.total));
        float prefixCount = lexicon.prefixCount(e[i], f[j]) - prefixes.links(i, j);
        prefixCount = clamp(prefixCount, Math.min(s.prefixTotal, r.prefixTotal));
        t.forward[i * f.length + j] =
            JointLexicon.probability(e[i], f[j], count, s.total, prefixCount, s.prefixTotal);
        t.reverse[i * f.length + j] =
            JointLexicon.probability(f[j], e[i], count, r.total, prefixCount, r.prefixTotal);
      }
    }
    return t;
  }

  private static Rest[] rests(
      Totals totals, Word[] sentence, Groups words, Groups prefixes, float[] ofNull) {
    var rests = new Rest[sentence.length];
    for (int k = 0; k < rests.length; k++) {
      Word word = sentence[k];
      float elsewhere = totals.frequency(word) - words.occurrences(k);
      float prefixElsewhere = totals.prefixFrequency(word) - prefixes.occurrences(k);
      rests[k] =
          new Rest(
              clamp(totals.linked(word) - words.linked(k), elsewhere),
              clamp(totals.prefixLinked(word) - prefixes.linked(k), prefixElsewhere));
      float unlinked = totals.unlinked(word);
      float left = clamp(unlinked - (words.occurrences(k) - words.linked(k)), elsewhere);
      ofNull[k] = totals.ofNull(word, unlinked - left);
    }
    return rests;
  }

  private static float clamp(float count, float most) {
    return Math.max(0, Math.min(count, most));
  }

  /** A word's links, and its prefix's, in the rest of the corpus. */
  private record Rest(float total, float prefixTotal) {}

  /** The pair's own link counts, summed over equal words or over equal prefixes. */
  private static final class Level {
    final Groups sources;
    final Groups targets;
    private final float[][] links;

    Level(Directions own, Word[] e, Word[] f, ToIntFunction<Word> key, int copies) {
      sources = new Groups(e, key, copies);
      targets = new Groups(f, key, copies);
      links = new float[e.length][f.length];
      for (int i = 0; i < e.length; i++) {
        for (int j = 0; j < f.length; j++) {
          float count = (float) copies * own.agreement(i, j);
          links[sources.first[i]][targets.first[j]] += count;
          sources.linked[sources.first[i]] += count;
          targets.linked[targets.first[j]] += count;
        }
      }
    }

    float links(int i, int j) {
      return links[sources.first[i]][targets.first[j]];
    }
  }

  /** The words of one sentence, with each sum kept at the first word that has the same key. */
  private static final class Groups {
    final int[] first;
    final float[] linked;
    private final float[] occurrences;

    Groups(Word[] sentence, ToIntFunction<Word> key, int copies) {
      first = new int[sentence.length];
      linked = new float[sentence.length];
      occurrences = new float[sentence.length];
      var seen = new HashMap<Integer, Integer>();
      for (int k = 0; k < first.length; k++) {
        Integer earlier = seen.putIfAbsent(key.applyAsInt(sentence[k]), k);
        first[k] = earlier == null ? k : earlier;
        occurrences[first[k]] += (float) copies;
      }
    }

    float linked(int word) {
      return linked[first[word]];
    }

    float occurrences(int word) {
      return occurrences[first[word]];
    }
  }
}
