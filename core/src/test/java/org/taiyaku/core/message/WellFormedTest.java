package org.taiyaku.core.message;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.text.MessageFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.language.Language;

/** Whatever an engine does to the prose, the program that reads the message must accept it. */
class WellFormedTest {
  private static final Tokenizer PLAIN = Tokenizer.learn(List.of());
  private static final Pattern VALUE = Pattern.compile("@@\\w|7\\d");
  private static final List<String> JUNK =
      List.of("l'eau", "'", "%", "{", "}", "#", "%s", "{9}", "<b>", "&", "<", "字");

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String words(Random random, String... choices) {
    return random
        .ints(1 + random.nextInt(6))
        .mapToObj(n -> pick(random, List.of(choices)))
        .collect(joining(" "));
  }

  /** Shuffles, drops, repeats and adds words, and links them at random. */
  private static String mangled(String source, String flag, Random random) {
    Language target = Language.of(pick(random, List.of("ru", "ja", "ar", "")));
    Message message = Message.parse(source, MessageSyntax.of(flag));
    MessageTemplate template = message.into(target);
    var translations = new ArrayList<String>();
    for (Prose prose : template.passages()) {
      var sentence = PLAIN.tokenize(prose.text());
      var words = new ArrayList<>(sentence.words());
      words.add(pick(random, words));
      words.add(pick(random, JUNK));
      Collections.shuffle(words, random);
      words.set(0, "mot");
      var text = new StringBuilder();
      var links = new ArrayList<Prose.Link>();
      for (String word : words) {
        int j = random.nextInt(sentence.size());
        var place = new Span(text.length(), text.length() + word.length());
        links.add(new Prose.Link(new Span(sentence.start(j), sentence.end(j)), place));
        text.append(word).append(random.nextInt(4) == 0 ? "" : " ");
      }
      String restored = prose.restore(text.toString(), links).text();
      translations.add(restored);
    }
    String written = template.write(translations);
    List<Mismatch> mismatches = message.compare(message.parseTranslation(written));
    assertEquals(
        List.of(),
        mismatches.stream().filter(Mismatch::breaksMessage).toList(),
        mismatches + " in " + written);
    return written;
  }

  private static List<String> values(String printed) {
    return VALUE.matcher(printed).results().map(MatchResult::group).distinct().sorted().toList();
  }

  @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 100)
  void printf(@ForAll long seed) {
    var random = new Random(seed);
    String source = words(random, "go", "%s", "%,d", "% d", "%%", "it's", "<b>%s</b>");
    var arguments = new ArrayList<Object>();
    Pattern.compile("%[ ,]?[sd%]")
        .matcher(source)
        .results()
        .map(MatchResult::group)
        .filter(directive -> !directive.equals("%%"))
        .forEach(
            d ->
                arguments.add(
                    d.endsWith("s") ? "@@" + arguments.size() : (Object) (70 + arguments.size())));
    assertEquals(
        values(String.format(source, arguments.toArray())),
        values(String.format(mangled(source, "java-printf", random), arguments.toArray())));
  }

  @Property(seed = "2", shrinking = ShrinkingMode.OFF, tries = 100)
  void messageFormat(@ForAll long seed) {
    var random = new Random(seed);
    String source =
        words(random, "go", "{0}", "{1}", "it''s", "''{0}''", "'{'", "{2,choice,0#no|1<{2} x}");
    Object[] arguments = {"@@a", "@@b", 72};
    assertEquals(
        values(MessageFormat.format(source, arguments)),
        values(MessageFormat.format(mangled(source, "java", random), arguments)));
  }

  private static String icu(Random random, int depth) {
    String plain = words(random, "go", "{a}", "{b}", "it's", "#", "<b>x</b>");
    if (depth == 0) {
      return plain;
    }
    String header =
        pick(random, List.of("{n, plural, one", "{m, plural, offset:1 =0", "{k, select, x"));
    String selection =
        header
            + " {"
            + icu(random, random.nextInt(depth))
            + "} other {"
            + icu(random, depth - 1)
            + "}}";
    return plain + " " + selection + " " + icu(random, random.nextInt(depth));
  }

  @Property(seed = "3", shrinking = ShrinkingMode.OFF, tries = 50)
  void icuMessages(@ForAll long seed) {
    var random = new Random(seed);
    String source = icu(random, 1 + random.nextInt(2));
    Map<String, Object> arguments = Map.of("a", "@@a", "b", "@@b", "n", 75, "m", 78, "k", "x");
    assertEquals(
        values(com.ibm.icu.text.MessageFormat.format(source, arguments)),
        values(com.ibm.icu.text.MessageFormat.format(mangled(source, "", random), arguments)));
  }

  private static String markup(Random random, int depth) {
    String plain = words(random, "go", "on", "&amp;", "<br/>", "{x}");
    String tag = pick(random, List.of("b", "i", "p"));
    return depth == 0
        ? plain
        : markup(random, random.nextInt(depth))
            + " <"
            + tag
            + ">"
            + markup(random, depth - 1)
            + "</"
            + tag
            + ">"
            + plain;
  }

  private static int elements(String markup) throws Exception {
    byte[] xml = ("<r>" + markup + "</r>").getBytes(StandardCharsets.UTF_8);
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml))
        .getElementsByTagName("*")
        .getLength();
  }

  @Property(seed = "4", shrinking = ShrinkingMode.OFF, tries = 50)
  void xml(@ForAll long seed) throws Exception {
    var random = new Random(seed);
    String source = markup(random, 1 + random.nextInt(3));
    assertEquals(elements(source), elements(mangled(source, "", random)));
  }
}
