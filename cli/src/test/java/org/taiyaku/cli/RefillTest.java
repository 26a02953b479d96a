package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A catalogue that is trained on, emptied and filled comes back. The text is model-written. */
class RefillTest {
  record Catalogue(String language, String rule, String verb, String noun, List<String> forms) {
    String text() {
      var text = new StringBuilder("msgid \"\"\nmsgstr \"\"\n");
      text.append("\"Content-Type: text/plain; charset=UTF-8\\n\"\n");
      text.append("\"Language: " + language + "\\n\"\n");
      text.append("\"Plural-Forms: nplurals=" + forms.size() + "; plural=" + rule + ";\\n\"\n\n");
      text.append("msgctxt \"verb\"\nmsgid \"Copy\"\nmsgstr \"" + verb + "\"\n\n");
      text.append("msgctxt \"noun\"\nmsgid \"Copy\"\nmsgstr \"" + noun + "\"\n\n");
      text.append("msgid \"_Copy\"\nmsgstr \"" + verb + " (_C)\"\n\n");
      for (String context : List.of("", "short")) {
        text.append(context.isEmpty() ? "" : "msgctxt \"" + context + "\"\n");
        text.append("msgid \"One page\"\nmsgid_plural \"%d pages\"\n");
        for (int n = 0; n < forms.size(); n++) {
          text.append(
              "msgstr[" + n + "] \"" + forms.get(n) + (context.isEmpty() ? "." : "") + "\"\n");
        }
        text.append('\n');
      }
      return text.toString();
    }
  }

  static Stream<Catalogue> catalogues() {
    return Stream.of(
        new Catalogue(
            "ru",
            "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2",
            "Копировать",
            "Копия",
            List.of("%d страница", "%d страницы", "%d страниц")),
        new Catalogue(
            "ar",
            "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5",
            "انسخ",
            "نسخة",
            List.of("لا صفحات", "صفحة واحدة", "صفحتان", "%d صفحات", "%d صفحةً", "%d صفحة")),
        new Catalogue(
            "sl",
            "n%100==1 ? 1 : n%100==2 ? 2 : n%100==3 || n%100==4 ? 3 : 0",
            "Kopiraj",
            "Kopija",
            List.of("strani: %d", "%d stran", "%d strani", "%d strani, nekaj")),
        new Catalogue("ja", "0", "コピーする", "複製", List.of("%d ページ")));
  }

  private static List<String> translations(String catalogue) {
    return catalogue.lines().filter(line -> line.startsWith("msgstr")).toList();
  }

  @ParameterizedTest
  @MethodSource("catalogues")
  void everyContextAndPluralFormComesBack(Catalogue catalogue, @TempDir Path directory)
      throws IOException {
    var files = new Workspace(directory);
    Path model = directory.resolve("model");
    Path filled = directory.resolve("filled.po");
    Path empty =
        files.file("empty.po", catalogue.text().replaceAll("(?m)^(msgstr\\S*) .*", "$1 \"\""));
    Path whole = files.file("whole.po", catalogue.text());
    Run.of("train", whole, "-o", model, "--engine", "statistical", "--threads", 1).lines();
    Run.of("translate", "-m", model, empty, "-o", filled).lines();
    assertEquals(translations(catalogue.text()), translations(Files.readString(filled)));
  }
}
