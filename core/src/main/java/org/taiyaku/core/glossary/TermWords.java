package org.taiyaku.core.glossary;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Span;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.WordForms;
import org.taiyaku.core.text.Words;
import org.taiyaku.core.tokens.WordScanner;

/**
 * A term or a text as the words that are compared. In a script without spaces each character is
 * one, so that no segmenter's choices matter. Hyphens are left out: e-mail is e mail. So is a final
 * full stop.
 */
record TermWords(String text, List<String> written, List<String> plain, List<Span> spans) {
  static TermWords of(String text) {
    int[] bounds = WordScanner.scan(text, run -> IntStream.rangeClosed(1, run.length()).toArray());
    var written = new ArrayList<String>();
    var spans = new ArrayList<Span>();
    for (int n = 0; n < bounds.length; n += 2) {
      var span = new Span(bounds[n], bounds[n + 1]);
      String word = span.in(text).replace('’', '\'');
      boolean finalStop = word.equals(".") && n + 2 == bounds.length;
      if (!finalStop
          && !(word.length() == 1
              && ("-‐‑・".contains(word) || Words.isInvisible(word.charAt(0))))) {
        written.add(word);
        spans.add(span);
      }
    }
    return new TermWords(text, written, written.stream().map(WordForms::plain).toList(), spans);
  }

  int size() {
    return written.size();
  }

  boolean isUnspaced(int word) {
    return Script.of(written.get(word).codePointAt(0)).isUnspaced();
  }

  Span span(int first, int last) {
    return new Span(spans.get(first).start(), spans.get(last).end());
  }
}
