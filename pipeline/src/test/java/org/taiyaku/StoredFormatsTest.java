package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * A model of each released format still opens whole. Each fixture is a tiny model of {@link Toy}'s
 * corpus with one added correction, and is never written again once its format is released. {@link
 * FormatFixture} writes one.
 */
class StoredFormatsTest {
  static IntStream versions() {
    return IntStream.rangeClosed(1, ModelFile.FORMAT_VERSION);
  }

  @ParameterizedTest
  @MethodSource("versions")
  void everyPartStillWorks(int version) throws IOException {
    Taiyaku model;
    try (InputStream in = getClass().getResourceAsStream("format-" + version + ".taiyaku")) {
      assertNotNull(in, "a new format needs its fixture");
      model = Taiyaku.load(in);
    }
    assertWhole(model, version);
    // Parts that were unpacked are saved in today's layout, and the others as they were.
    var saved = new ByteArrayOutputStream();
    model.add("Thanks!", "Merci !").save(saved);
    Taiyaku migrated = Taiyaku.load(new ByteArrayInputStream(saved.toByteArray()));
    assertWhole(migrated.preload(), version);
    assertEquals(
        List.of("Bonjour !", "Merci !"),
        migrated.corrections().stream().map(Segment::target).toList());
  }

  private static void assertWhole(Taiyaku model, int version) {
    String source = "The baker buys a red hat here.";
    String target = "Le boulanger achète un chapeau rouge ici.";
    for (Engine engine : List.of(Engine.NEURAL, Engine.EXAMPLE, Engine.PHRASE, Engine.HIERO)) {
      var options = TranslateOptions.DEFAULT.withEngine(engine).withShortlist(true);
      assertEquals(target, model.translate(List.of(source), options, Workers.CALLER).get(0).text());
    }
    assertEquals("Bonjour !", model.translate("Hello!").text());
    assertEquals(List.of("red"), model.check(source, target.replace(" rouge", "")).omitted());
    assertEquals(
        "0-0 1-1 2-2 3-3 4-5 5-4 6-6 7-7", model.align(source, target).alignment().toPharaoh());
    assertEquals("toy", model.info().get("corpus"));
    assertEquals(version < 3 ? "" : "en", model.sourceLanguage().tag());
    assertEquals(version < 3 ? "" : "fr", model.targetLanguage().tag());
    if (version < 3) {
      var german = Segment.Metadata.NONE.withLanguages("en", "de");
      var added = model.add(List.of(Segment.of("Yes", "Ja").withMetadata(german)), Workers.CALLER);
      assertEquals("Ja", added.translate("Yes").text());
    } else {
      Segment entry = model.memory().lookUp(FormatFixture.DESCRIBED).orElseThrow();
      assertEquals(FormatFixture.DESCRIBED.id(), entry.id());
      assertEquals(FormatFixture.DESCRIBED.target(), entry.target());
      assertEquals(FormatFixture.DESCRIBED.metadata(), entry.metadata());
    }
    if (version >= 2) {
      assertTrue(model.info().get("network").endsWith("neural coverage"));
      var options = TranslateOptions.DEFAULT.withEngine(Engine.NEURAL).withFallback(true);
      assertEquals(target, model.translate(List.of(source), options, Workers.CALLER).get(0).text());
    }
  }
}
