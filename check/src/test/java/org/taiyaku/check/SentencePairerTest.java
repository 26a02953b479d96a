package org.taiyaku.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;

class SentencePairerTest {
  /** Sentences of eight words each, so that their lengths tell nothing. */
  private static List<String> text(int sentences, int vocabulary) {
    var random = new Random(1);
    return IntStream.range(0, sentences)
        .mapToObj(
            s ->
                random
                    .ints(8, 0, vocabulary)
                    .mapToObj(n -> "" + (char) ('a' + n % 26) + (char) ('a' + n / 26))
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  /** The same words in Cyrillic letters, so that no word is shared. */
  private static String cipher(String text) {
    var out = new StringBuilder();
    text.chars().forEach(c -> out.append((char) (c == ' ' ? c : c - 'a' + 'б')));
    return out.toString();
  }

  private static List<String> shapes(
      SentencePairer pairer, List<String> source, List<String> target) {
    return pairer
        .pair(
            source.stream().map(Sentence::ofTokens).toList(),
            target.stream().map(Sentence::ofTokens).toList(),
            Workers.CALLER)
        .stream()
        .filter(group -> group.sources().size() != 1 || group.targets().size() != 1)
        .map(group -> group.sources() + ":" + group.targets())
        .toList();
  }

  private static List<String> cipherWithout(List<String> source, int dropped) {
    var target = new ArrayList<>(source.stream().map(SentencePairerTest::cipher).toList());
    target.remove(dropped);
    return target;
  }

  @Test
  void lengthsAndSharedWordsFindASplitAndADroppedSentence() {
    List<String> english =
        List.of(
            "The hut opens on 15 June .",
            "It has 40 beds , and the warden Ines Calder cooks for every guest who books ahead .",
            "Zermatt is 3 hours away .",
            "Dogs may not sleep indoors under any circumstances , however cold the night may be .",
            "The last cable car down to the valley leaves the top station at 17 : 30 .",
            "Guests who arrive after dark should telephone before they set out from the glacier .");
    List<String> german =
        List.of(
            "Die Hütte öffnet am 15. Juni .",
            "Sie hat 40 Betten .",
            "Die Wirtin Ines Calder kocht für jeden Gast , der reserviert .",
            "Zermatt ist 3 Stunden entfernt .",
            "Die letzte Seilbahn ins Tal verlässt die Bergstation um 17 : 30 Uhr .",
            "Gäste , die im Dunkeln ankommen , sollten anrufen , bevor sie am Gletscher aufbrechen .");
    assertEquals(List.of("[1]:[1, 2]", "[3]:[]"), shapes(SentencePairer.DEFAULT, english, german));
  }

  @Test
  void aLexiconLearnedOnTheSpotPlacesAGapThatLengthsCannot() {
    List<String> source = text(150, 120);
    assertEquals(
        List.of("[130]:[]"), shapes(SentencePairer.DEFAULT, source, cipherWithout(source, 130)));
  }

  @Test
  void aDictionaryPlacesTheGapInATextTooShortToLearnFrom() {
    List<String> source = text(5, 600);
    var pairer = SentencePairer.DEFAULT.withDictionary(word -> List.of(cipher(word)));
    for (int dropped = 0; dropped < 5; dropped++) {
      assertEquals(
          List.of("[" + dropped + "]:[]"), shapes(pairer, source, cipherWithout(source, dropped)));
    }
  }

  @Test
  void soDoesAnEncoder() {
    List<String> source = text(5, 600);
    List<String> meanings = source.stream().map(SentencePairerTest::cipher).toList();
    var pairer =
        SentencePairer.DEFAULT.withEncoder(
            (sentences, workers) -> {
              var vectors = new float[sentences.size()][5];
              for (int s = 0; s < vectors.length; s++) {
                String text = sentences.get(s).text();
                vectors[s][Math.max(source.indexOf(text), meanings.indexOf(text))] = 1;
              }
              return vectors;
            });
    for (int dropped = 0; dropped < 5; dropped++) {
      assertEquals(
          List.of("[" + dropped + "]:[]"), shapes(pairer, source, cipherWithout(source, dropped)));
    }
  }

  @Test
  void aDroppedChapterIsCrossed() {
    List<String> source = text(400, 676);
    var target = new ArrayList<>(source.stream().map(s -> s.toUpperCase(Locale.ROOT)).toList());
    target.subList(100, 250).clear();
    assertEquals(
        IntStream.range(100, 250).mapToObj(s -> "[" + s + "]:[]").toList(),
        shapes(SentencePairer.DEFAULT, source, target));
  }

  @Test
  void everySentenceBesideAnEmptyTextIsAlone() {
    assertEquals(
        List.of("[]:[0]", "[]:[1]"), shapes(SentencePairer.DEFAULT, List.of(), List.of("a", "b")));
  }
}
