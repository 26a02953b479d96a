package org.taiyaku.core.formats.base;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Markup that stands in a text as a short word, and that goes back into its translation.
 *
 * @param word such as {@code <g1>}, {@code </g1>} or {@code <x2/>}
 * @param markup what the file has in its place
 * @param nests whether it is one end of a pair that other pairs must lie inside or outside of
 */
public record InlineCode(String word, String markup, boolean nests) {
  private static final Pattern WORD = Pattern.compile("</?g\\d+>|<x\\d+/>");

  /**
   * A translation with the source's codes put back, each exactly once and well nested. One that it
   * repeats, invents or closes too early is dropped there, and one that it lacks goes at the end.
   *
   * @param inOrder whether the codes must keep their order, and take the translation's places so
   * @param isText whether a word that is no code is text, because the source's text has it too
   * @param escape spells text as the file does
   */
  public static String restore(
      String translation,
      List<InlineCode> codes,
      boolean inOrder,
      Predicate<String> isText,
      UnaryOperator<String> escape) {
    var unused = new LinkedHashMap<String, InlineCode>();
    codes.forEach(code -> unused.put(code.word, code));
    var placer = new Placer(Map.copyOf(unused));
    Iterator<InlineCode> next = codes.iterator();
    int done = 0;
    for (Matcher word = WORD.matcher(translation); word.find(); done = word.end()) {
      placer.out.append(escape.apply(translation.substring(done, word.start())));
      InlineCode code = unused.get(word.group());
      if (code != null && !(code.closes() && unused.containsKey(code.word.replace("</", "<")))) {
        unused.remove(code.word);
        placer.place(inOrder ? next.next() : code);
      } else if (isText.test(word.group())) {
        placer.out.append(escape.apply(word.group()));
      }
    }
    placer.out.append(escape.apply(translation.substring(done)));
    unused.values().forEach(code -> placer.place(inOrder ? next.next() : code));
    return placer.out.toString();
  }

  private boolean closes() {
    return word.startsWith("</");
  }

  private static final class Placer {
    private final Map<String, InlineCode> byWord;
    private final StringBuilder out = new StringBuilder();
    private final Deque<InlineCode> awaited = new ArrayDeque<>();

    Placer(Map<String, InlineCode> byWord) {
      this.byWord = byWord;
    }

    void place(InlineCode code) {
      if (code.nests && code.closes()) {
        while (awaited.contains(code)) {
          out.append(awaited.pop().markup);
        }
        return;
      }
      out.append(code.markup);
      if (code.nests) {
        awaited.push(Objects.requireNonNull(byWord.get(code.word.replace("<", "</"))));
      }
    }
  }
}
