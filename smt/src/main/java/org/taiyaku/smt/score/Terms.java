package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.text.WordForms;
import org.taiyaku.smt.model.Keys;

/**
 * What a caller's {@link Constraints} ask of one sentence, or of a piece of it, in the models' ids.
 */
public final class Terms {
  /**
   * The most words on either side of a term. A longer one is a sentence, and belongs in the memory.
   */
  public static final int LONGEST = 12;

  // Stand in for p(e | f) of the preferred translation, of another, and of an inflected form.
  private static final double PREFERRED = 0.8;
  private static final double PERMITTED = 0.3;
  private static final double INFLECTED = 0.15;
  private static final int LONGEST_ENDING = 2;
  private static final int MOST_FORMS = 4;

  /**
   * One way to write a term. A word that is a copy of one of the term's own has the id of its kind.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Rendering(int[] ids, List<String> spellings, double probability) {}

  /** The source words {@code from} up to {@code to}, and what they must become. */
  record Required(int from, int to, List<Rendering> prescribed, List<Rendering> offered) {}

  private final Keys keys;
  final List<Required> required;
  private final List<Rendering> forbidden;
  // By a term's word and a word of the translation. Searches ask for the same few again and again.
  private final Map<Long, Boolean> forms = new HashMap<>();

  private Terms(Keys keys, List<Required> required, List<Rendering> forbidden) {
    this.keys = keys;
    this.required = required;
    this.forbidden = forbidden;
  }

  /** The terms of a sentence with these ids. An instance belongs to one thread. */
  public static Terms of(Constraints constraints, Sentence source, int[] ids, Keys known) {
    List<Constraints.Term> terms = constraints.required();
    if (!terms.isEmpty() && terms.get(terms.size() - 1).end() > source.size()) {
      throw new IllegalArgumentException("a term lies outside the sentence");
    }
    Keys keys =
        known.withTargetWords(
            Stream.concat(
                    terms.stream().flatMap(term -> term.translations().stream()),
                    constraints.forbidden().stream())
                .flatMap(words -> words.words().stream())
                .toList());
    var required = new ArrayList<Required>();
    for (Constraints.Term term : terms) {
      var prescribed = new ArrayList<Rendering>();
      for (Sentence words : term.translations()) {
        if (isShort(words.size()) && isShort(term.end() - term.start())) {
          int[] target = withCopies(words, keys, term, source, ids);
          prescribed.add(
              new Rendering(target, words.words(), prescribed.isEmpty() ? PREFERRED : PERMITTED));
        }
      }
      if (!prescribed.isEmpty()) {
        var offered = new ArrayList<>(prescribed);
        offered.addAll(inflections(prescribed.get(0), keys));
        required.add(new Required(term.start(), term.end(), prescribed, offered));
      }
    }
    List<Rendering> forbidden =
        constraints.forbidden().stream()
            .filter(words -> !words.isEmpty())
            .map(
                words ->
                    new Rendering(
                        words.words().stream().mapToInt(keys::targetId).toArray(),
                        words.words(),
                        0))
            .toList();
    return new Terms(keys, required, forbidden);
  }

  private static boolean isShort(int words) {
    return words > 0 && words <= LONGEST;
  }

  private static int[] withCopies(
      Sentence words, Keys keys, Constraints.Term term, Sentence source, int[] ids) {
    int[] target = words.words().stream().mapToInt(keys::targetId).toArray();
    for (int j = term.start(); j < term.end(); j++) {
      for (int i = 0; i < target.length && Keys.isCopy(ids[j]); i++) {
        if (Keys.isWord(target[i]) && words.word(i).equals(source.word(j))) {
          target[i] = ids[j];
          break;
        }
      }
    }
    return target;
  }

  /** The term with a short ending on one word, where the memory has such a word. */
  private static List<Rendering> inflections(Rendering term, Keys keys) {
    var found = new ArrayList<Rendering>();
    for (int i = 0; i < term.ids.length; i++) {
      String word = Keys.fold(term.spellings.get(i));
      for (int id = 0; id < keys.targetSize() && found.size() < MOST_FORMS; id++) {
        String form = Keys.isWord(id) && Keys.isWord(term.ids[i]) ? keys.targetWord(id) : "";
        int ending = form.length() - word.length();
        if (ending > 0
            && ending <= LONGEST_ENDING
            && form.startsWith(word)
            && WordForms.isFormOf(form, word)) {
          int[] ids = term.ids.clone();
          ids[i] = id;
          var spellings = new ArrayList<>(term.spellings);
          spellings.set(i, spellings.get(i) + form.substring(word.length()));
          found.add(new Rendering(ids, spellings, INFLECTED));
        }
      }
    }
    return found;
  }

  /** The model's keys, with ids for the terms' new words. */
  public Keys keys() {
    return keys;
  }

  /** The terms of a piece, with positions counted from its start. */
  public Terms within(int from, int to) {
    List<Required> inside =
        required.stream()
            .filter(term -> term.from >= from && term.to <= to)
            .map(
                term ->
                    new Required(term.from - from, term.to - from, term.prescribed, term.offered))
            .toList();
    return new Terms(keys, inside, forbidden);
  }

  /** Whether a cut just before a source word would part a term. */
  public boolean joins(int j) {
    return required.stream().anyMatch(term -> term.from < j && j < term.to);
  }

  /** The term that a source word is in. */
  @Nullable Required at(int j) {
    for (Required term : required) {
      if (term.from <= j && j < term.to) {
        return term;
      }
    }
    return null;
  }

  /** How a term writes one of its words, if source word j is in one. */
  public Optional<String> spelling(int j, int word) {
    Required term = at(j);
    for (Rendering rendering : term == null ? List.<Rendering>of() : term.offered) {
      for (int i = 0; i < rendering.ids.length; i++) {
        if (rendering.ids[i] == word) {
          return Optional.of(rendering.spellings.get(i));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * What stands in for p(word | the term's source): 0 unless it is a word of the term, in some
   * form.
   */
  double probability(Required term, int word) {
    double best = 0;
    for (Rendering rendering : term.prescribed) {
      for (int id : rendering.ids) {
        best =
            Math.max(best, id == word ? rendering.probability : isFormOf(word, id) ? INFLECTED : 0);
      }
    }
    return best;
  }

  /** Whether a word is one of a required term's, in some form. */
  boolean isRequired(int word) {
    return !required.isEmpty() && required.stream().anyMatch(term -> probability(term, word) > 0);
  }

  /** Whether the words from {@code from} up to {@code to} end with a term. */
  boolean endsWith(Required term, int[] ids, int from, int to) {
    return term.prescribed.stream()
        .anyMatch(rendering -> endsWith(rendering, rendering.ids.length, ids, from, to));
  }

  /** Whether they end with the start of one. */
  boolean endsWithin(Required term, int[] ids, int from, int to) {
    return term.prescribed.stream()
        .anyMatch(
            rendering ->
                IntStream.range(1, rendering.ids.length)
                    .anyMatch(n -> endsWith(rendering, n, ids, from, to)));
  }

  /** Whether a word is forbidden by itself. One that a required term spells out never is. */
  boolean forbids(int word) {
    int[] alone = {word};
    return !forbidden.isEmpty()
        && forbidden.stream()
            .anyMatch(rendering -> rendering.ids.length == 1 && endsWith(rendering, 1, alone, 0, 1))
        && required.stream()
            .flatMap(term -> term.offered.stream())
            .flatMapToInt(rendering -> Arrays.stream(rendering.ids))
            .noneMatch(id -> id == word);
  }

  /** Whether some words end with a forbidden run of two or more. */
  boolean forbidsEnd(int[] ids, int from, int to) {
    for (Rendering rendering : forbidden) {
      if (rendering.ids.length > 1 && endsWith(rendering, rendering.ids.length, ids, from, to)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a translation has every required term and no forbidden one. */
  public boolean areKeptBy(int[] target) {
    return IntStream.range(0, target.length)
            .noneMatch(i -> forbids(target[i]) || forbidsEnd(target, 0, i + 1))
        && required.stream()
            .allMatch(
                term ->
                    IntStream.rangeClosed(1, target.length)
                        .anyMatch(to -> endsWith(term, target, 0, to)));
  }

  /** Whether some words end with the first {@code length} of a rendering. */
  private boolean endsWith(Rendering rendering, int length, int[] ids, int from, int to) {
    boolean matches = to - from >= length;
    for (int n = 1; matches && n <= length; n++) {
      matches = isFormOf(ids[to - n], rendering.ids[length - n]);
    }
    return matches;
  }

  boolean isFormOf(int word, int termWord) {
    return word == termWord
        || (Keys.isWord(word)
            && Keys.isWord(termWord)
            && forms.computeIfAbsent(
                ((long) termWord << 32) | word,
                key -> WordForms.isFormOf(keys.targetWord(word), keys.targetWord(termWord))));
  }

  /** Each way to write each term, as a translation of its span. */
  List<Evidence.StoredPhrase> phrases(int[] source) {
    var phrases = new ArrayList<Evidence.StoredPhrase>();
    for (Required term : required) {
      for (Rendering rendering : term.offered) {
        phrases.add(
            new Evidence.StoredPhrase(
                Bits.range(term.from, term.to), rendering.ids, cepts(term, rendering.ids, source)));
      }
    }
    return phrases;
  }

  /** Links each copy to its original, and spreads the other source words over the other words. */
  private static long[] cepts(Required term, int[] words, int[] source) {
    var cepts = new long[words.length];
    long left = Bits.range(term.from, term.to);
    for (int i = 0; i < words.length; i++) {
      for (int j = term.from; j < term.to && cepts[i] == 0 && Keys.isCopy(words[i]); j++) {
        cepts[i] = source[j] == words[i] ? left & Bits.of(j) : 0;
      }
      left &= ~cepts[i];
    }
    int[] hosts = IntStream.range(0, words.length).filter(i -> Keys.isWord(words[i])).toArray();
    for (int n = 0, count = Long.bitCount(left);
        n < count && hosts.length > 0;
        n++, left = Bits.rest(left)) {
      cepts[hosts[n * hosts.length / count]] |= Long.lowestOneBit(left);
    }
    return cepts;
  }
}
