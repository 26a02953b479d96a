package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.glossary.Glossary.Entry;
import org.taiyaku.core.glossary.Glossary.Rule;

class GlossaryTranslationTest {
  private static Translation translate(
      Taiyaku model, String text, TranslateOptions options, Entry... terms) {
    return model
        .translate(List.of(text), options.withGlossary(Glossary.of(List.of(terms))), Workers.CALLER)
        .get(0);
  }

  private static Translation translate(String text, Engine engine, Entry... terms) {
    return translate(Toy.MODEL, text, TranslateOptions.DEFAULT.withEngine(engine), terms);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO", "BEAM"})
  void aTermLandsInItsPlaceEvenInAStoredSentence(Engine engine) {
    for (Segment pair : List.of(withHat(Toy.CORPUS), withHat(Toy.UNSEEN))) {
      assertEquals(
          pair.target().replace("chapeau", "béret"),
          translate(pair.source(), engine, new Entry("hat", "béret", Rule.REQUIRED)).text());
      assertEquals(
          pair.target().replace("chapeau", "hat"),
          translate(pair.source(), engine, new Entry("hat", "", Rule.DO_NOT_TRANSLATE)).text());
    }
  }

  private static Segment withHat(List<Segment> pairs) {
    return pairs.stream().filter(pair -> pair.source().contains("hat")).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @EnumSource(names = {"NEURAL", "EXAMPLE", "PHRASE", "HIERO"})
  void requiredTermsAppearAndForbiddenOnesDoNot(Engine engine) {
    String text =
        translate(
                "The dog sees a red hat.",
                engine,
                new Entry("hat", "gâteau", Rule.REQUIRED),
                new Entry("", "rouge", Rule.FORBIDDEN))
            .text();
    assertTrue(text.contains("gâteau") && !text.contains("rouge"), text);
  }

  @Test
  void anInflectedTermIsLeftAsItIs() {
    Taiyaku model = Toy.MODEL.add("Two hats", "Deux chapeaux");
    Translation found =
        translate(
            model,
            "Two hats",
            TranslateOptions.DEFAULT,
            new Entry("hat", "chapeau", Rule.REQUIRED));
    assertEquals("Deux chapeaux", found.text());
    assertEquals(List.of(), found.warnings());
  }

  @Test
  void anEngineThatCannotObeyIsReported() {
    Translation found =
        translate(
            "The dog sees a hat.", Engine.RETRIEVAL, new Entry("hat", "béret", Rule.REQUIRED));
    assertTrue(found.warnings().toString().contains("béret"), found.warnings().toString());
  }

  @Test
  void anAccessKeyHidesNoTermOfAStoredLabel() {
    Taiyaku model = Toy.MODEL.add("A Red H_at", "Un ch_apeau rouge");
    assertEquals(
        "Un ch_apeau rouge",
        translate(
                model,
                "A Red H_at",
                TranslateOptions.DEFAULT,
                new Entry("hat", "chapeau", Rule.REQUIRED))
            .text());
    String text =
        translate(
                model,
                "A Red H_at",
                TranslateOptions.DEFAULT,
                new Entry("hat", "béret", Rule.REQUIRED))
            .text();
    assertTrue(text.replace("_", "").contains("béret"), text);
  }

  @Test
  void neitherATermNorCapitalsSeemToChangeTheMeaning() {
    var options = TranslateOptions.DEFAULT.withEngine(Engine.PHRASE);
    for (Segment pair : Toy.UNSEEN.subList(0, 20)) {
      for (String source : List.of(pair.source(), pair.source().toUpperCase(Locale.ROOT))) {
        Translation found =
            translate(Toy.MODEL, source, options, new Entry("hat", "béret", Rule.REQUIRED));
        assertEquals(List.of(), found.warnings(), source);
      }
    }
  }
}
