package org.taiyaku.check;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Completeness;
import org.taiyaku.core.Completeness.Side;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.message.Prose;

/** The words that a reader of a segment sees, or of one of its plural or select branches. */
record PlainPair(Prose source, Prose target, SentencePair words) {
  private static final Pattern TIME_FIELDS = Pattern.compile("(?:%[-_0]?[A-Za-z][-/:.]?)++");

  static List<PlainPair> of(
      Segment segment, MessageSyntax syntax, Tokenizer ofSource, Tokenizer ofTarget) {
    String flag = segment.metadata().syntax();
    Message message =
        Message.parse(segment.source(), flag.isEmpty() ? syntax : syntax.withFlag(flag));
    return message.pairProse(message.parseTranslation(segment.target())).stream()
        .map(
            pair -> {
              Sentence source = ofSource.tokenize(pair.source().text());
              if (segment.impliesCount() || pair.impliesCount()) {
                source = withoutCount(source, pair.source(), pair.target());
              }
              return new PlainPair(
                  pair.source(),
                  pair.target(),
                  new SentencePair(source, ofTarget.tokenize(pair.target().text())));
            })
        .toList();
  }

  /** A singular may put its count into words, as "%d file" does in "un fichier". */
  private static Sentence withoutCount(Sentence words, Prose source, Prose target) {
    List<Span> gone =
        source.variables().stream()
            .filter(span -> !target.text().contains(span.in(source.text())))
            .toList();
    int[] bounds =
        IntStream.range(0, words.size())
            .filter(j -> !touches(gone, words, j))
            .flatMap(j -> IntStream.of(words.start(j), words.end(j)))
            .toArray();
    return new Sentence(words.text(), bounds);
  }

  /** The scores, with no variable among the words to report: the rules know whether one is lost. */
  Completeness withoutCode(Completeness scores) {
    return new Completeness(
        withoutCode(scores.omission(), words.source(), source),
        withoutCode(scores.addition(), words.target(), target),
        scores.judged());
  }

  private static Side withoutCode(Side side, Sentence text, Prose prose) {
    List<Span> variables = prose.variables();
    var content = new boolean[text.size()];
    for (int k = 0; k < content.length; k++) {
      // The fields of "%m/%d" are no variables, because each language picks its own.
      content[k] =
          side.content()[k]
              && !touches(variables, text, k)
              && !TIME_FIELDS.matcher(text.word(k)).matches();
    }
    return new Side(side.score(), side.words(), content);
  }

  private static boolean touches(List<Span> spans, Sentence text, int word) {
    return spans.stream()
        .anyMatch(span -> span.start() < text.end(word) && text.start(word) < span.end());
  }

  /** A finding in these words, with its spans moved to the segment's own text. */
  Finding inSegment(Finding found) {
    return new Finding(
        found.kind(),
        found.score(),
        origin(source, found.source()),
        origin(target, found.target()),
        found.reason());
  }

  /** Where a source word is in the segment's own text. */
  Span sourceWord(int j) {
    return source.origin(new Span(words.source().start(j), words.source().end(j)));
  }

  private static @Nullable Span origin(Prose prose, @Nullable Span span) {
    return span == null ? null : prose.origin(span);
  }
}
