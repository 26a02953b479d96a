package org.taiyaku.pretrained.pieces;

import static org.taiyaku.pretrained.pieces.Unigram.WORD_START;

import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.taiyaku.pretrained.folder.JsonSettings;

/** The steps of {@code tokenizer.json} that split a text into runs which no piece may cross. */
final class Splitters {
  private static final Pattern BETWEEN_SPACES = Pattern.compile("\\P{IsWhite_Space}+");
  private static final Pattern WORD_OR_MARK =
      Pattern.compile("[\\p{P}\\p{Punct}]|[^\\p{P}\\p{Punct}\\p{IsWhite_Space}]+");
  private static final Pattern MARKED_WORD = Pattern.compile("▁[^▁]*|[^▁]+");
  private static final Pattern SPACE = Pattern.compile(" ");

  private Splitters() {}

  static Function<TracedText, Stream<TracedText>> read(JsonSettings step) {
    return switch (step.text("type")) {
      case "Sequence" ->
          step.children("pretokenizers").stream()
              .map(Splitters::read)
              .reduce(Stream::of, (first, second) -> text -> first.apply(text).flatMap(second));
      case "WhitespaceSplit" -> text -> matches(BETWEEN_SPACES, text);
      case "BertPreTokenizer" -> text -> matches(WORD_OR_MARK, text);
      case "Metaspace" -> metaspace(step);
      default -> throw step.unsupported("the pre-tokeniser " + step.text("type"));
    };
  }

  /** Writes spaces as a mark, and starts a run at each. */
  private static Function<TracedText, Stream<TracedText>> metaspace(JsonSettings step) {
    if (!step.text("replacement").equals(WORD_START) || !step.flag("split", true)) {
      throw step.unsupported("this form of Metaspace");
    }
    boolean marksFirst =
        step.flag("add_prefix_space", true) && !step.text("prepend_scheme", "").equals("never");
    return Normalizers.replacing(true, SPACE, space -> WORD_START)
        .andThen(text -> matches(MARKED_WORD, marksFirst ? marked(text) : text));
  }

  private static TracedText marked(TracedText run) {
    return run.text().isEmpty() || run.text().startsWith(WORD_START)
        ? run
        : run.rewrite().replace(0, 0, WORD_START).keep(0, run.text().length()).done();
  }

  private static Stream<TracedText> matches(Pattern pattern, TracedText input) {
    return pattern
        .matcher(input.text())
        .results()
        .map(match -> input.rewrite().keep(match.start(), match.end()).done());
  }
}
