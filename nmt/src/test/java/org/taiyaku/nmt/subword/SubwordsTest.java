package org.taiyaku.nmt.subword;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class SubwordsTest {
  private static List<String> spelling(Subwords subwords, String word) {
    int[] pieces = subwords.encode(List.of(word)).pieces();
    return Arrays.stream(pieces, 0, pieces.length - 1)
        .mapToObj(piece -> piece == Subwords.COPY ? "COPY" : subwords.letters(piece))
        .toList();
  }

  private static Subwords verbs() {
    var counts = new HashMap<>(Map.of("%s", 9L, "<unk>", 9L, "%d", 1L, "1984", 1L));
    for (String stem : List.of("walk", "talk", "jump", "look", "read")) {
      counts.put(stem, 9L);
      counts.put(stem + "ing", stem.equals("read") ? 0L : 1L);
    }
    return SubwordLearner.learn(counts, 100, 3);
  }

  @Example
  void anUnseenWordIsSpelledFromLearnedPieces() {
    assertEquals(List.of("read", "ing"), spelling(verbs(), "reading"));
    assertArrayEquals(new int[] {0, 1, 1, 2}, verbs().encode(List.of("walk", "reading")).wordOf());
  }

  @Example
  void placeholdersAndNumbersAreWholeOrCopied() {
    assertEquals(List.of("%s"), spelling(verbs(), "%s"));
    assertEquals(List.of("<unk>"), spelling(verbs(), "<unk>"));
    for (String word : List.of("%d", "1984", "猫", "ing".repeat(1000))) {
      assertEquals(List.of("COPY"), spelling(verbs(), word));
    }
  }

  @Property(seed = "1")
  void piecesSpellTheirWordWithinTheLimit(
      @ForAll @Size(min = 1, max = 80)
          List<@Chars({'a', 'b', 'c', 'é', '語'}) @StringLength(min = 1, max = 9) String> words) {
    var counts = new HashMap<String, Long>();
    words.forEach(word -> counts.merge(word, 2L, Long::sum));
    Subwords subwords = SubwordLearner.learn(counts, 60, 4);
    assertTrue(subwords.size() <= 60);
    for (String word : words) {
      assertEquals(word, String.join("", spelling(subwords, word)));
    }
  }
}
