package org.taiyaku.translating;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.Toy;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;

class LayoutTest {
  private static final String LONG = "The baker hides a heavy black bag here tonight.";

  private static final Taiyaku MODEL =
      Toy.MODEL
          .add(LONG, "Le mitron planque un gros sac noir ici ce soir.")
          .add("Go away.", "Ouste.")
          .add("<i>Go away.</i>", "<i>Va-t’en.</i>");

  private static String translate(String text, Engine engine) {
    return MODEL
        .translate(List.of(text), TranslateOptions.DEFAULT.withEngine(engine), Workers.CALLER)
        .get(0)
        .text();
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void aCloseMatchForOneSentenceDoesNotSwallowAnother(Engine engine) {
    for (String other : List.of("Go away.", "%s finds a cake.")) {
      assertEquals(
          translate(other, engine) + " " + translate(LONG, engine),
          translate(other + " " + LONG, engine));
    }
  }

  @Test
  void aLineThatIsLikeAStoredOneThroughoutIsRepairedWhole() {
    String stored = "The cat sees a doctor here. The dog wants a baker.";
    Taiyaku model =
        Toy.MODEL.add(stored, "Le chat voit un médecin ici, et le chien veut un boulanger.");
    var options = TranslateOptions.DEFAULT.withEngine(Engine.PHRASE);
    String text =
        model
            .translate(List.of(stored.replace("sees", "hides")), options, Workers.CALLER)
            .get(0)
            .text();
    assertEquals("Le chat cache un médecin ici, et le chien veut un boulanger.", text);
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO"})
  void outerTagsStayOutside(Engine engine) {
    assertEquals(
        " <p><b>Le chat voit un chapeau rouge. Le chien cache un sac.</b>\n<u>Le chien veut un livre.</u></p>",
        translate(
            " <p><b>The cat sees a red hat. The dog hides a bag.</b>\n<u>The dog wants a book.</u></p>",
            engine));
  }

  @Test
  void theMemoryIsAskedWithTheTagsAndThenWithout() {
    assertEquals("<i>Va-t’en.</i>", translate("<i>Go away.</i>", Engine.PHRASE));
    assertEquals("<b>Ouste.</b>", translate("<b>Go away.</b>", Engine.PHRASE));
  }

  @Test
  void onlyTagsThatPairAroundEverythingAreOuter() {
    var nothing = new Recall(Optional.empty(), false);
    for (String text : List.of("<b> a </b> <b> c </b>", "<b> </b>", "<b> a </i>", "( a )")) {
      Sentence words = Sentence.ofTokens(text);
      assertEquals(List.of(new Layout.Piece(0, words)), new Layout(words, false, nothing).pieces());
    }
    var tokens = new Layout(Sentence.ofTokens(" <b>  a\t</b> "), false, nothing);
    var draft = Hypothesis.of(List.of("x"), 0);
    assertEquals("<b> x </b>", tokens.write(List.of(draft), Tokenizer.SPACES));
  }
}
