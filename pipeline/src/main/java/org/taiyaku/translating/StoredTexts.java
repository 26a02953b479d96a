package org.taiyaku.translating;

import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Sentence;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

/** What one engine may take whole from the translation memory. */
record StoredTexts(Model model, boolean buildsOnMemory, boolean used) implements Layout.Memory {
  // The share of a sentence's words that its stored counterpart must have.
  private static final double ALIKE = 0.5;

  @Override
  public boolean holds(Sentence text) {
    return used && model.get(Part.MEMORY).exactMatch(text).isPresent();
  }

  /**
   * A decoder that is given several sentences can mix them, or drop one, unless its example has
   * them all. A sentence that is stored by itself is better taken from there.
   */
  @Override
  public boolean holdsTheLike(Sentence text, List<Sentence> sentences) {
    return buildsOnMemory
        && sentences.stream().noneMatch(this::holds)
        && model.get(Part.MEMORY).search(text, 1).stream()
            .anyMatch(match -> areAlike(sentences, Layout.split(match.pair().source())));
  }

  private static boolean areAlike(List<Sentence> sentences, List<Sentence> stored) {
    return sentences.size() == stored.size()
        && IntStream.range(0, stored.size()).allMatch(s -> isLike(sentences.get(s), stored.get(s)));
  }

  private static boolean isLike(Sentence sentence, Sentence stored) {
    var words = new HashSet<>(stored.words());
    return sentence.words().stream().filter(words::contains).count() > ALIKE * sentence.size();
  }
}
