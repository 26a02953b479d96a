package org.taiyaku.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordLinkTest {
  @ParameterizedTest
  @CsvSource({
    "the blue house, la maison bleue, 0-0 1-2 2-1, blue, bleue",
    "the blue house, la maison bleue, 0-0 1-2 2-1, blue house, maison bleue",
    "the blue house, la maison bleue, 0-0 1-2 2-1, ous, maison",
    "does not go, ne va pas, 1-0 1-2 2-1, not, ne va pas",
    "does not go, ne va pas, 1-0 1-2 2-1, does, ''",
    "the file name, le nom du fichier, 0-0 1-3 2-1, file name, nom du fichier",
    "a b c d e, A B C D E F, 0-0 0-5 1-1 2-2 3-3 4-4, a b, A B"
  })
  void aSourceSpanIsProjectedOntoItsTranslation(
      String source, String target, String pharaoh, String part, String expected) {
    List<WordLink> links =
        Arrays.stream(pharaoh.split(" "))
            .map(link -> new WordLink(link.charAt(0) - '0', link.charAt(2) - '0', 1))
            .toList();
    var span = new Span(source.indexOf(part), source.indexOf(part) + part.length());
    var found = WordLink.project(span, SentencePair.ofTokens(source, target), links);
    assertEquals(expected, found.map(projected -> projected.in(target)).orElse(""));
  }
}
