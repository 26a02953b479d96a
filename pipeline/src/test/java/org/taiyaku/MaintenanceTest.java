package org.taiyaku;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;

/** A memory through adding, removing, exporting and training again. */
class MaintenanceTest {
  private static final TrainOptions STATISTICAL =
      TrainOptions.DEFAULT.withEngines(TrainOptions.Engines.STATISTICAL);

  private static Taiyaku train(Corpus corpus) throws IOException {
    return Taiyaku.train(corpus, STATISTICAL, Workers.CALLER);
  }

  private static Taiyaku reloaded(Taiyaku model) throws IOException {
    var saved = new ByteArrayOutputStream();
    model.save(saved);
    return Taiyaku.load(new ByteArrayInputStream(saved.toByteArray()));
  }

  /** Few texts, so that entries repeat and rival each other. */
  @Provide
  Arbitrary<List<Segment>> segments() {
    Arbitrary<String> sources =
        Arbitraries.of(
            "Open",
            "_Open",
            "%d files",
            " Say \"hi\"\tnow\n",
            "=1+1 & <b>more</b>",
            "Go <g1>home</g1><x2/>",
            "{n, plural, one {# cat} other {# cats}}");
    Arbitrary<Segment.Metadata> metadata =
        Combinators.combine(
                Arbitraries.of("", "", "verb", "a|b\n"),
                Arbitraries.of(Plural.NONE, Plural.NONE, new Plural("few", List.of(2, 3, 4))),
                Arbitraries.of("", "c"),
                Arbitraries.of("", "a <reviewer>"),
                Arbitraries.of("", "2024-05-17T09:30:00Z"),
                Arbitraries.of("", "tm"))
            .as(
                (context, plural, syntax, author, date, origin) ->
                    new Segment.Metadata(
                        context, plural, syntax, "en", "pl", author, date, origin, false));
    return Combinators.combine(
            sources, Arbitraries.of("", "ż ", "寿 "), Arbitraries.of("", "", "1", "key.a"), metadata)
        .as(
            (source, start, id, about) ->
                Segment.of("test", 1, id, source, start + source).withMetadata(about))
        .list()
        .ofMinSize(3)
        .ofMaxSize(15);
  }

  @Property(seed = "1", tries = 9, shrinking = ShrinkingMode.OFF)
  void trainingOnAnExportGivesTheSameMemory(
      @ForAll("segments") List<Segment> corpus, @ForAll("segments") List<Segment> corrections)
      throws IOException {
    Taiyaku model =
        reloaded(
            train(Corpus.of(corpus))
                .add(corrections, Workers.CALLER)
                .add(corpus.subList(0, 2), Workers.CALLER)
                .remove(List.of(corrections.get(0).withTexts("Open", "")), Workers.CALLER));
    Path directory = Files.createDirectories(Path.of("target", "exports"));
    for (String extension : List.of("tmx", "tsv", "xlf")) {
      Path file = directory.resolve("memory." + extension);
      model.export(file);
      Taiyaku again = train(Corpus.of(file));
      assertEquals(model.memory().entries(), again.memory().entries(), extension);
      assertEquals(model.targetLanguage(), again.targetLanguage());
      assertEquals(model.sourceLanguage(), again.sourceLanguage());
    }
  }

  @Test
  void correctionsMoveOnlyToAModelOfTheSameLanguages() throws IOException {
    Taiyaku unknown = train(Corpus.of(List.of("Yes", "No"), List.of("Ja", "Nein")));
    Taiyaku german = unknown.withLanguages(Language.UNKNOWN, Language.of("de"));
    Taiyaku corrected = german.add("Yes", "Jawohl");
    assertEquals(
        "Jawohl", german.withCorrectionsOf(corrected, Workers.CALLER).translate("Yes").text());
    for (Taiyaku other :
        List.of(unknown, unknown.withLanguages(Language.of("en"), Language.of("nl")))) {
      assertEquals(
          InputException.Kind.WOULD_LOSE_WORK,
          assertThrows(
                  InputException.class, () -> other.withCorrectionsOf(corrected, Workers.CALLER))
              .kind());
    }
    assertEquals("Ja", corrected.remove("Yes", "Jawohl").translate("Yes").text());
    assertEquals(2, corrected.replace("Yes", "Doch").memory().entries().size());
  }

  @Test
  void aPrivateCorpusMakesAPrivateModelAndExport(@TempDir Path directory) throws IOException {
    assumeTrue(directory.getFileSystem().supportedFileAttributeViews().contains("posix"));
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Path sources = Files.writeString(directory.resolve("a"), "Yes\n");
    Path targets = Files.writeString(directory.resolve("b"), "Ja\n");
    Files.setPosixFilePermissions(sources, ownerOnly);
    train(Corpus.of(sources, targets)).add("No", "Nein").save(directory.resolve("model"));
    Taiyaku.load(directory.resolve("model")).export(directory.resolve("export.tsv"));
    assertEquals(ownerOnly, Files.getPosixFilePermissions(directory.resolve("model")));
    assertEquals(ownerOnly, Files.getPosixFilePermissions(directory.resolve("export.tsv")));
  }
}
