package org.taiyaku.smt.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.model.Casing;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Terms;

/** Turns the drafts of consecutive pieces into words, cased as the memory writes them. */
public final class Wording {
  private final Models models;
  private final List<SentencePair> pairs;
  private final Sentence source;
  private final Terms terms;
  private final List<String> words = new ArrayList<>();
  // The words whose first letter is already as it should be.
  private final List<Boolean> settled = new ArrayList<>();

  Wording(Models models, List<SentencePair> pairs, Sentence source, Terms terms) {
    this.terms = terms;
    this.models = models;
    this.pairs = pairs;
    this.source = source;
  }

  /** Adds the draft of the piece that starts at source word {@code offset}. */
  public Wording append(ScoredDraft draft, int offset, int example) {
    int[] ids = draft.ids();
    for (int i = 0; i < ids.length; i++) {
      int j = offset + Bits.first(draft.cepts[i]);
      boolean isCopy = Keys.isCopy(ids[i]) || (draft.cepts[i] != 0 && isCode(j, ids[i]));
      Optional<String> prescribed =
          Keys.isCopy(ids[i]) ? Optional.empty() : asPrescribed(draft, i, offset);
      if (prescribed.isPresent()) {
        settled.add(source.words().contains(prescribed.get()));
        words.add(prescribed.get());
        continue;
      }
      String word =
          isCopy
              ? models.casing().copy(source, j)
              : example == Trail.NO_EXAMPLE ? null : asInExample(ids, i, example);
      settled.add(isCopy || (word != null && words.isEmpty()));
      words.add(word != null ? word : models.casing().usual(models.keys().targetWord(ids[i])));
    }
    return this;
  }

  /**
   * How a term spells a word that stands in its place, unless the memory may know its capitals
   * better.
   */
  private Optional<String> asPrescribed(ScoredDraft draft, int i, int offset) {
    int id = draft.words[i].id;
    // A word without links belongs to a neighbour.
    long cepts =
        draft.cepts[i] != 0
            ? draft.cepts[i]
            : draft.cepts[Math.max(0, draft.runStart(i) - 1)]
                | draft.cepts[Math.min(draft.size - 1, draft.nextCept[i])];
    for (long left = cepts; left != 0; left = Bits.rest(left)) {
      int j = offset + Bits.first(left);
      Optional<String> spelling = terms.spelling(j, id);
      if (spelling.isPresent()) {
        return spelling.filter(
            word ->
                models.trained().isNewTarget(id)
                    || word.equals(source.word(j))
                    || word.codePoints().anyMatch(Character::isUpperCase));
      }
    }
    return Optional.empty();
  }

  /**
   * Whether a word translates itself and is one whose case matters, like 64k or the B in plan B.
   */
  private boolean isCode(int j, int id) {
    String word = source.word(j);
    return ((j > 0 && word.length() == 1) || word.chars().anyMatch(Character::isDigit))
        && Keys.fold(word).equals(models.keys().targetWord(id));
  }

  /** How the example spells a word, if it has it in a like place. */
  private @Nullable String asInExample(int[] ids, int i, int example) {
    int[] target = models.examples().get(example).target;
    SentencePair pair = pairs.get(example);
    if (words.isEmpty()) {
      boolean startsAlike =
          Character.getType(pair.source().word(0).codePointAt(0))
                  == Character.getType(source.word(0).codePointAt(0))
              && !Casing.isShouted(source);
      return startsAlike && target[0] == ids[0] ? pair.target().surface(0) : null;
    }
    for (int k = 1; k < target.length; k++) {
      if (target[k] == ids[i]
          && ((i > 0 && target[k - 1] == ids[i - 1])
              || (i + 1 < ids.length
                  && k + 1 < target.length
                  && target[k + 1] == ids[i + 1]
                  && !Casing.startsSentence(pair.target().words(), k)))) {
        return pair.target().surface(k);
      }
    }
    return null;
  }

  /** Some words of the input. */
  public String source(int from, int to) {
    return String.join(" ", source.words().subList(from, to));
  }

  public List<String> words() {
    return models.casing().capitalise(words, settled, source);
  }
}
