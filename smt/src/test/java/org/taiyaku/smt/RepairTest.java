package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;

/** Raw text against memories of a few model-written lines. */
class RepairTest {
  private static final Memory GERMAN =
      new Memory(
          """
          Open the file. | Öffne die Datei.
          Close the file. | Schließe die Datei.
          Open the door. | Öffne die Tür.
          Paint the door. | Streiche die Tür.
          The file has 12 lines. | Die Datei hat 12 Zeilen.
          The door is open. | Die Tür ist offen.
          Copy %s to %s | Kopiere %s nach %s
          {0} follows {1} | auf {1} folgt {0}
          Open <b>the file</b> now. | Öffne jetzt <b>die Datei</b>.
          """);

  private static final class Memory {
    final Tokenizer source;
    final Tokenizer target;
    StatisticalModel model;

    Memory(String lines) {
      source = Tokenizer.learn(lines.lines().map(line -> line.split(" \\| ", -1)[0]).toList());
      target = Tokenizer.learn(lines.lines().map(line -> line.split(" \\| ", -1)[1]).toList());
      model =
          StatisticalModel.train(pairs(lines), List.of(), TrainingOptions.DEFAULT, Workers.CALLER);
    }

    List<SentencePair> pairs(String lines) {
      return lines
          .lines()
          .map(line -> line.split(" \\| ", -1))
          .map(sides -> new SentencePair(source.tokenize(sides[0]), target.tokenize(sides[1])))
          .toList();
    }

    String translate(String text, Engine engine) {
      return model
          .translate(source.tokenize(text), Options.of(engine), Workers.CALLER)
          .text(target);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void replacesTheWordThatDiffersAndKeepsTheMemorysCase(Engine engine) {
    assertEquals("Schließe die Tür.", GERMAN.translate("Close the door.", engine));
    assertEquals("Die Tür hat 12 Zeilen.", GERMAN.translate("The door has 12 lines.", engine));
    assertEquals("SCHLIESSE DIE TÜR.", GERMAN.translate("CLOSE THE DOOR.", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void putsInNewNumbersPlaceholdersAndUnknownWords(Engine engine) {
    assertEquals(
        "Die Datei hat 1,024 Zeilen.", GERMAN.translate("The file has 1,024 lines.", engine));
    assertEquals("Kopiere %d nach %qs", GERMAN.translate("Copy %d to %qs", engine));
    assertEquals("auf {b} folgt {a}", GERMAN.translate("{a} follows {b}", engine));
    assertEquals("Öffne die Zork.", GERMAN.translate("Open the Zork.", engine));
    assertEquals(
        "Öffne jetzt <i>die Tür</i>.", GERMAN.translate("Open <i>the door</i> now.", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void twoLinesAreEnough(Engine engine) {
    var memory =
        new Memory("You have 3 messages. | Vous avez 3 messages.\nGood night. | Bonne nuit.");
    assertEquals("Vous avez 25 messages.", memory.translate("You have 25 messages.", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void aCorrectionReplacesTheOldWordingInNearMatches(Engine engine) {
    var memory =
        new Memory("Delete 3 files | Effacer 3 fichiers\nOpen 2 files | Ouvrir 2 fichiers");
    memory.model = memory.model.add(memory.pairs("Delete 3 files | Supprimer 3 fichiers"));
    assertEquals("Supprimer 8 fichiers", memory.translate("Delete 8 files", engine));
    assertEquals("Supprimer 8 fichiers Zork", memory.translate("Delete 8 files Zork", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void numbersAreWrittenAsTheMemoryWritesThem(Engine engine) {
    var memory =
        new Memory(
            """
            ３ 匹 | three cats
            ３ 人 | three people
            ３ 日 | three days
            ３ 本 | three pens
            ４２ 年 | 42 years
            """);
    assertEquals("three years", memory.translate("３ 年", engine));
    assertEquals("57 days", memory.translate("５７ 日", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void turkishKeepsItsTwoLettersI(Engine engine) {
    var memory =
        new Memory(
            """
            Cancel | İptal
            Heat | Isı
            New | Yeni
            New job | Yeni iş
            New door | Yeni kapı
            Old door | Eski kapı
            Old job | Eski iş
            """);
    ModelFile file = ModelFile.EMPTY.with("part", memory.model::write);
    for (int round = 0; round < 2; round++) {
      assertEquals("İş", memory.translate("Job", engine));
      assertEquals("Eski ısı", memory.translate("Old heat", engine));
      assertEquals("YENİ KAPI", memory.translate("NEW DOOR", engine));
      StatisticalModel saved = memory.model;
      memory.model =
          file.parse("part", in -> StatisticalModel.read(in, saved.memory(), saved.aligner()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void greekKeepsItsFinalSigmaAndItsCapitalsHaveNoAccents(Engine engine) {
    String lines =
        """
        Road | Δρόμος
        Big garden | Μεγάλος κήπος
        Small garden | Μικρός κήπος
        Big wall | Μεγάλος τοίχος
        Small wall | Μικρός τοίχος
        """;
    var memory = new Memory(lines);
    assertEquals("Κήπος", memory.translate("Garden", engine));
    assertEquals("Μικρός δρόμος", memory.translate("Small road", engine));
    assertEquals("Μικρός κήπος", memory.translate("Small Garden", engine));
    assertEquals("ΜΙΚΡΟΣ ΚΗΠΟΣ", memory.translate("SMALL GARDEN", engine));
    var back = new Memory(lines.replaceAll("(.*) \\| (.*)", "$2 | $1"));
    assertEquals("SMALL GARDEN", back.translate("ΜΙΚΡΟΣ ΚΗΠΟΣ", engine));
  }

  @ParameterizedTest
  @EnumSource(names = {"EXAMPLE", "PHRASE", "HIERO"})
  void anAddedTermKeepsItsOwnCapitalInsideASentence(Engine engine) {
    Tokenizer source = GERMAN.source;
    String text =
        GERMAN
            .model
            .add(GERMAN.pairs("hatch | Luke"))
            .translate(source.tokenize("Open the hatch."), Options.of(engine), Workers.CALLER)
            .text(GERMAN.target);
    assertEquals("Öffne die Luke.", text);
  }

  @Test
  void aStatedLanguageSetsTheRulesOfCasing() {
    var memory = new Memory("Cold ice | Koud ijs\nCold water | Koud water\nHot water | Heet water");
    memory.model = memory.model.withTargetLanguage(Language.of("nl"));
    assertEquals("IJs", memory.translate("Ice", Engine.PHRASE));
  }
}
