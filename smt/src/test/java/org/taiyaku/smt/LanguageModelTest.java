package org.taiyaku.smt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;

class LanguageModelTest {
  private static final String PRUNED =
      """
      \\data\\
      ngram 1=5
      ngram 2=2
      ngram 3=2

      \\1-grams:
      -1.0 </s>
      -99 <s> -0.5
      -0.7 a -0.3
      -0.8 b -0.2
      -0.9 c

      \\2-grams:
      -0.4 <s> a -0.1
      -0.6 b c

      \\3-grams:
      -0.05 <s> a b
      -0.02 a b a

      \\end\\
      """;

  private static List<Sentence> text(Random random, int sentences, int words) {
    return Stream.generate(
            () ->
                Stream.generate(() -> "w" + (int) Math.pow(words, random.nextDouble()))
                    .limit(1 + random.nextInt(7))
                    .collect(Collectors.joining(" ")))
        .limit(sentences)
        .map(Sentence::ofTokens)
        .toList();
  }

  private static String arpa(LanguageModel model) throws IOException {
    var out = new ByteArrayOutputStream();
    model.writeArpa(out);
    return out.toString(UTF_8);
  }

  private static LanguageModel parse(String text) throws IOException {
    return LanguageModel.readArpa(new ByteArrayInputStream(text.getBytes(UTF_8)), "lm");
  }

  private static double score(LanguageModel model, String text) {
    return model.logProbability(Sentence.ofTokens(text));
  }

  @Property(seed = "1", tries = 40)
  void sumsToOneInEveryContext(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int order) {
    var random = new Random(seed);
    var model = LanguageModel.train(text(random, 1 << random.nextInt(9), 60), order);
    for (Sentence sentence : text(random, 5, 70)) {
      int state = model.start();
      for (String word : sentence.words()) {
        double sum = Math.pow(10, model.logProbability(state, LanguageModel.END));
        sum += Math.pow(10, model.logProbability(state, LanguageModel.UNKNOWN));
        for (String next : model.words()) {
          sum += Math.pow(10, model.logProbability(state, model.id(next)));
        }
        assertEquals(1, sum, 1e-5);
        state = model.next(state, model.id(word));
      }
    }
  }

  @Test
  void agreesWithKenLmOnACorpusTooSmallForDiscounts() {
    var model =
        LanguageModel.train(List.of(Sentence.ofTokens("a a b a"), Sentence.ofTokens("b a a b")));
    // From lmplz --discount_fallback: <s> a, <s> a a, a a b, a b a, b a </s>.
    double expected = -0.37712017 - 0.14885087 - 0.20102891 - 0.2997394 - 0.42082912;
    assertEquals(expected, score(model, "a a b a"), 1e-5);
  }

  @Test
  void estimatesTheDiscountsOfChenAndGoodman() {
    List<Sentence> text = text(new Random(3), 300, 400);
    Map<String, Integer> counts = new HashMap<>(Map.of("</s>", text.size()));
    text.forEach(s -> s.words().forEach(word -> counts.merge(word, 1, Integer::sum)));
    var n = new double[5];
    counts.values().stream().filter(c -> c <= 4).forEach(c -> n[c]++);
    double y = n[1] / (n[1] + 2 * n[2]);
    double[] d = {0, 1 - 2 * y * n[2] / n[1], 2 - 3 * y * n[3] / n[2], 3 - 4 * y * n[4] / n[3]};
    double total = counts.values().stream().mapToDouble(c -> c).sum();
    double spared = counts.values().stream().mapToDouble(c -> d[Math.min(c, 3)]).sum();
    var model = LanguageModel.train(text, 1);
    for (String word : model.words()) {
      int count = counts.get(word);
      double expected = (count - d[Math.min(count, 3)] + spared / (counts.size() + 1)) / total;
      assertEquals(Math.log10(expected), model.logProbability(model.start(), model.id(word)), 1e-5);
    }
  }

  @Property(seed = "2", tries = 15)
  void arpaKeepsEveryScore(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int order)
      throws IOException {
    var random = new Random(seed);
    var model = LanguageModel.train(text(random, 40, 12), order);
    String saved = arpa(model);
    LanguageModel read = parse("\uFEFF" + saved.replace("\n", "\r\n"));
    assertEquals(saved, arpa(read));
    for (Sentence sentence : text(random, 20, 14)) {
      assertEquals(model.logProbability(sentence), read.logProbability(sentence));
    }
  }

  @Test
  void wordsSpelledLikeMarkersAreOrdinary() throws IOException {
    String line = "<s> \\<s> </s> <unk> NULL \\end\\ 語";
    LanguageModel model = parse(arpa(LanguageModel.train(List.of(Sentence.ofTokens(line)))));
    assertEquals(Sentence.ofTokens(line).words(), model.words());
    assertNotEquals(LanguageModel.UNKNOWN, model.id("<unk>"));
  }

  @Test
  void aWordMayHoldSpaceOrControlCharacters() throws IOException {
    var sentence = new Sentence("<a\thref='x y'> z\1", new int[] {0, 14, 15, 17});
    assertEquals(sentence.words(), parse(arpa(LanguageModel.train(List.of(sentence), 1))).words());
  }

  @Test
  void backsOffThroughContextsThatPruningRemoved() throws IOException {
    LanguageModel model = parse(PRUNED);
    assertEquals(-0.4 - 0.05 - 0.02 + (-0.3 - 1.0), score(model, "a b a"), 1e-6);
    assertEquals((-0.5 - 0.9) - 0.7 + (-0.3 - 0.8) - 0.6 - 1.0, score(model, "c a b c"), 1e-6);
    assertEquals((-0.5 - 99) - 1.0, score(model, "unheard"), 1e-4);
  }

  @Property(seed = "3", tries = 200)
  void aDamagedLineIsNamed(@ForAll long seed) {
    var random = new Random(seed);
    var lines = new ArrayList<>(PRUNED.lines().toList());
    int at = 1 + random.nextInt(lines.size() - 1);
    String[] damage = {
      "x", "NaN a", "0.5 c", "-1 a a a a a a", "-1 z z x", "\\9-grams:", "-1e30 a"
    };
    lines.set(at, damage[random.nextInt(damage.length)]);
    var error = assertThrows(InputException.class, () -> parse(String.join("\n", lines)));
    assertTrue(error.getMessage().startsWith("lm:" + (at + 1) + ": "), error.getMessage());
  }

  @Property(seed = "4", tries = 500)
  void damagedBytesGiveAUsableModelOrAMessageWithALine(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    byte[] bytes = PRUNED.getBytes(UTF_8);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    int length = random.nextBoolean() ? bytes.length : random.nextInt(bytes.length);
    try {
      var model = LanguageModel.readArpa(new ByteArrayInputStream(bytes, 0, length), "lm");
      assertTrue(length >= bytes.length - 1 && Double.isFinite(score(model, "a b c d")));
    } catch (InputException e) {
      assertTrue(e.getMessage().matches("lm:[1-9]\\d*: .+"), e.getMessage());
    }
  }

  @Test
  void readsTheSpellingsThatKenLmDoes() throws IOException {
    LanguageModel model =
        parse(
            "\\data\\\nngram 1=4\n\\1-grams:\n-2\t<UNK>\n-99\t<s>\n-1\t</s>\n-3\t\u3000\n\\end\\\n");
    assertEquals(List.of("\u3000"), model.words());
    double unknown = model.logProbability(model.start(), LanguageModel.UNKNOWN);
    assertEquals(2 * model.logProbability(model.start(), LanguageModel.END), unknown, 1e-6);
  }

  @Test
  void refusesNoTextAndImpossibleOrders() {
    assertThrows(InputException.class, () -> LanguageModel.train(List.of(Sentence.ofTokens(" "))));
    List<Sentence> text = List.of(Sentence.ofTokens("a"));
    assertThrows(IllegalArgumentException.class, () -> LanguageModel.train(text, 7));
  }
}
