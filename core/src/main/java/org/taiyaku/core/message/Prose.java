package org.taiyaku.core.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.text.Tags;
import org.taiyaku.core.text.Words;

/**
 * Some of a message as engines and detectors see it: without paired tags, access key, escapes and
 * invisible marks. Each variable is one word, such as {@code %s} or {@code {name}}. It is
 * immutable.
 */
public final class Prose {
  /**
   * Says that some of a translation translates some of the prose.
   *
   * @param source a word of {@link #text}
   * @param target a word of the translation
   */
  public record Link(Span source, Span target) {}

  /**
   * A translation with its code back in it.
   *
   * @param repairs what the translation had wrong, in words for a reviewer; mostly empty
   */
  public record Restored(String text, List<String> repairs) {
    /** Copies the list. */
    public Restored {
      repairs = List.copyOf(repairs);
    }
  }

  /**
   * How text must be written where the prose stands.
   *
   * @param count the argument that {@code #} stands for, or empty
   * @param category the plural category of the branch, or empty
   * @param inMarkup whether the message has paired tags or entities, so that &amp; is escaped
   * @param mayNumber whether the prose has all the directives that go by their place
   */
  record Context(
      Dialect dialect,
      List<Pattern> variables,
      String count,
      String category,
      char keyMark,
      boolean doublesPercent,
      boolean inMarkup,
      boolean mayNumber) {
    Context unnumbered() {
      return new Context(
          dialect, variables, count, category, keyMark, doublesPercent, inMarkup, false);
    }
  }

  /** Code that is a word of the prose. One that is {@code optional} may be translated. */
  record CodeWord(Fragment code, Span span, boolean optional) {}

  /** A pair of tags that was taken out from around a span. Its parent comes earlier, or is −1. */
  record TagPair(String opening, String closing, Span span, int parent) {}

  private final List<Fragment> fragments;
  private final Context context;
  private final String text;
  private final int[] starts;
  private final int[] ends;
  private final List<CodeWord> codeWords = new ArrayList<>();
  private final List<TagPair> tagPairs = new ArrayList<>();
  private int keyOffset = -1;
  private int keyLetter;

  Prose(List<Fragment> fragments, Context context) {
    this.fragments = fragments;
    this.context = context;
    var pairs = new TagPairs(fragments);
    var open = new ArrayDeque<Integer>();
    var writer = new Writer();
    for (int n = 0; n < fragments.size(); n++) {
      Fragment code = fragments.get(n);
      int at = writer.text.length();
      if (pairs.partner(n) > n) {
        // Neither <li>One</li><li>Two</li> nor <b>One</b><i>Two</i> is one word.
        writer.pass(
            Tags.isBlock(code.name()) || (n > 0 && fragments.get(n - 1).is(Role.CLOSING_TAG)));
        String closing = fragments.get(pairs.partner(n)).raw();
        tagPairs.add(
            new TagPair(
                code.raw(), closing, new Span(at, at), open.isEmpty() ? -1 : open.element()));
        open.push(tagPairs.size() - 1);
      } else if (pairs.partner(n) != TagPairs.NONE) {
        writer.pass(Tags.isBlock(code.name()));
        TagPair pair = tagPairs.get(open.element());
        tagPairs.set(
            open.pop(),
            new TagPair(pair.opening, pair.closing, new Span(pair.span.start(), at), pair.parent));
      } else if (code.is(Role.KEY_MARK)) {
        // The key of 文件(_F) is in the mark, and is no part of the prose.
        boolean appended = code.raw().length() > 1;
        keyOffset = appended ? 0 : at;
        keyLetter =
            appended
                ? code.raw().charAt(code.raw().length() - 2)
                : n + 1 < fragments.size() ? fragments.get(n + 1).raw().codePointAt(0) : 'A';
      } else {
        writer.write(code);
        if (!code.is(Role.TEXT) && !code.is(Role.INVISIBLE)) {
          int end = writer.text.length();
          boolean optional = code.is(Role.SIGN) || pairs.isBracketedWord(n);
          codeWords.add(new CodeWord(code, new Span(end - code.shown().length(), end), optional));
        }
      }
    }
    text = writer.text.toString();
    starts = writer.starts.build().toArray();
    ends = writer.ends.build().toArray();
  }

  /** The prose. */
  public String text() {
    return text;
  }

  /** Where the words are that a translation must copy: variables, and tags that stand alone. */
  public List<Span> variables() {
    return codeWords.stream().filter(word -> !word.optional).map(CodeWord::span).toList();
  }

  /** The category of the ICU plural branch that this is, such as {@code few}; or empty. */
  public String pluralCategory() {
    return context.category;
  }

  /** Where the count is, if this is a plural form: the one variable that can be taken for it. */
  public Optional<Span> count() {
    List<CodeWord> all = codeWords.stream().filter(word -> !word.optional).toList();
    return Stream.<Predicate<Fragment>>of(
            code ->
                code.is(Role.COUNT)
                    || code.raw().matches("\\{+" + Pattern.quote(context.count) + "[,}].*"),
            code ->
                Argument.in(List.of(code), context.dialect).stream()
                    .anyMatch(Argument::isSurelyCount),
            code -> true)
        .map(test -> all.stream().filter(word -> test.test(word.code)).toList())
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0).span)
        .findFirst();
  }

  /** Where all the code is that stands as words: the {@link #variables}, entities and the like. */
  public List<Span> code() {
    return codeWords.stream().map(CodeWord::span).toList();
  }

  /** The part of the message's own text that a part of the prose came from. */
  public Span origin(Span span) {
    if (span.start() == span.end()) {
      int at =
          span.start() < starts.length
              ? starts[span.start()]
              : starts.length == 0 ? 0 : ends[ends.length - 1];
      return new Span(at, at);
    }
    return new Span(starts[span.start()], ends[span.end() - 1]);
  }

  /** Whether {@link #restore} has tags or an access key to place, and so gains by links. */
  public boolean needsLinks() {
    return !tagPairs.isEmpty() || keyOffset >= 0;
  }

  /**
   * Puts the code back into a translation of {@link #text}. The result is well formed and has the
   * source's variables, whatever the translation had; but a blank translation stays blank.
   *
   * @param links where the words went; with none, they are taken to have kept their order
   */
  public Restored restore(String translation, List<Link> links) {
    return Words.isBlank(translation)
        ? new Restored("", List.of())
        : Restorer.restore(
            this, Words.strip(translation), translation.indexOf(Words.strip(translation)), links);
  }

  List<Fragment> fragments() {
    return fragments;
  }

  Context context() {
    return context;
  }

  List<CodeWord> codeWords() {
    return codeWords;
  }

  List<TagPair> tagPairs() {
    return tagPairs;
  }

  /** Where the access key is, or −1. */
  int keyOffset() {
    return keyOffset;
  }

  int keyLetter() {
    return keyLetter;
  }

  /** The {@link #text}. */
  @Override
  public String toString() {
    return text;
  }

  /** Writes the prose, and where each of its characters came from. */
  private static final class Writer {
    final StringBuilder text = new StringBuilder();
    final IntStream.Builder starts = IntStream.builder();
    final IntStream.Builder ends = IntStream.builder();
    private boolean afterTag;
    private boolean endsWord;

    void pass(boolean separatesWords) {
      afterTag = true;
      endsWord |= separatesWords;
    }

    void write(Fragment code) {
      String shown = code.shown();
      if (shown.isEmpty()) {
        return;
      }
      int start = code.span().start();
      boolean afterSpace = text.isEmpty() || Words.isSpace(text.charAt(text.length() - 1));
      if (endsWord && !afterSpace && Character.isLetterOrDigit(shown.charAt(0))) {
        append(' ', start, start);
      }
      boolean asWritten = shown.equals(code.raw());
      // Taking out the tag of "a <b> b" would leave two spaces.
      for (int k = afterTag && afterSpace && shown.charAt(0) == ' ' ? 1 : 0;
          k < shown.length();
          k++) {
        append(
            shown.charAt(k),
            asWritten ? start + k : start,
            asWritten ? start + k + 1 : code.span().end());
      }
      afterTag = false;
      endsWord = false;
    }

    private void append(char c, int start, int end) {
      text.append(c);
      starts.add(start);
      ends.add(end);
    }
  }
}
