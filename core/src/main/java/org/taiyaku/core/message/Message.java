package org.taiyaku.core.message;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.MessageParser.Parsed;

/**
 * A segment's text, parsed into prose and code: variables, tags, an access key, and plural and
 * select branches. Any text can be parsed, in time that grows with its length. It is immutable.
 *
 * <pre>{@code
 * MessageTemplate template = Message.parse(text).into(Language.of("de"));
 * String translation =
 *     template.write(
 *         template.passages().stream()
 *             .map(prose -> prose.restore(translate(prose.text()), List.of()).text())
 *             .toList());
 * }</pre>
 */
public final class Message {
  private static final Pattern MESSAGE_FORMAT = Pattern.compile("\\{\\d+[,}]");
  private static final Pattern DOUBLED_APOSTROPHE =
      Pattern.compile("\\p{L}''\\p{L}|''\\{\\d+\\}''");
  private static final Pattern TIME_FIELD =
      Pattern.compile("%[-_0^]?[OE]?[aAbBcCdeDFhHIjklmMpPrRSTxXyYzZ]");
  private static final Pattern NO_PRINTF =
      Pattern.compile("%[-_0^]?[OE]?[bBHIkMPRTyYZ](?!\\w)|%[aA],? %");
  private static final Pattern LONG_WORD = Pattern.compile("\\p{L}{3}");

  private final String text;
  private final MessageSyntax syntax;
  private final Parsed parsed;
  private final char keyMark;
  private final List<MessageNode> nodes;
  private final Variant.All variants;
  private final boolean doublesPercent;
  private final boolean inMarkup;

  /**
   * The prose of a source beside that of its translation.
   *
   * @param impliesCount whether it is a plural branch that may put its count into words
   */
  public record ProsePair(Prose source, Prose target, boolean impliesCount) {}

  private Message(String text, MessageSyntax syntax, Parsed parsed, char keyMark) {
    this.text = text;
    this.syntax = syntax;
    this.parsed = parsed;
    this.keyMark = keyMark;
    nodes = AccessKeys.split(parsed.nodes(), keyMark);
    variants = Variant.of(nodes, text.length(), Language.UNKNOWN);
    List<Fragment> fragments = variants.asOne().fragments();
    doublesPercent =
        parsed.dialect().isPrintf()
            || (parsed.dialect() == Dialect.ANY
                && text.contains("%")
                && !parsed.faults().containsKey(MessageParser.LONE_PERCENT)
                && (text.contains("%%")
                    || Argument.in(fragments, parsed.dialect()).stream()
                        .anyMatch(Argument::isPrintf)));
    // The numbered tags of XLIFF and TMX stand in text that the file's writer escapes.
    inMarkup =
        fragments.stream()
            .anyMatch(
                code ->
                    (code.is(Role.CLOSING_TAG) && code.raw().matches("</(?!g\\d)[A-Za-z].*"))
                        || (code.is(Role.SIGN) && code.raw().startsWith("&")));
  }

  /** Parses a text whose syntax is not known. */
  public static Message parse(String text) {
    return parse(text, MessageSyntax.ANY);
  }

  /** Parses a source text. */
  public static Message parse(String text, MessageSyntax syntax) {
    Dialect dialect = syntax.dialect();
    if (dialect == Dialect.ANY
        && text.contains("''")
        && MESSAGE_FORMAT.matcher(text).find()
        && DOUBLED_APOSTROPHE.matcher(text).find()) {
      dialect = Dialect.JAVA;
    } else if (dialect == Dialect.ANY && isTimeFormat(text)) {
      dialect = Dialect.PLAIN;
    }
    Parsed parsed = MessageParser.parse(text, dialect, syntax.variables());
    boolean mayHaveKey = dialect != Dialect.GCC && (text.contains("_") || text.contains("&"));
    char keyMark = mayHaveKey ? AccessKeys.markOf(parsed.nodes(), syntax) : AccessKeys.NONE;
    return new Message(text, syntax, parsed, keyMark);
  }

  /** Each language has its own fields for "%b %e, %Y", which is why they are translated. */
  private static boolean isTimeFormat(String text) {
    if (text.indexOf('%') < 0 || !NO_PRINTF.matcher(text).find()) {
      return false;
    }
    String rest = TIME_FIELD.matcher(text).replaceAll(" ");
    return !rest.contains("%")
        && (!LONG_WORD.matcher(rest).find() || text.matches("(?s).*%[HIl][:∶.]%M.*"));
  }

  /** Parses a translation of this message, in the same syntax. */
  public Message parseTranslation(String translation) {
    Parsed translated = MessageParser.parse(translation, parsed.dialect(), syntax.variables());
    // A key is believed more readily where the other side has one.
    char mark =
        keyMark == AccessKeys.NONE ? AccessKeys.markOf(translated.nodes(), syntax) : keyMark;
    return new Message(translation, syntax, translated, mark);
  }

  /** The text as it was given. */
  public String text() {
    return text;
  }

  /** What a reader sees: of a message with branches, the text for the branches {@code other}. */
  public Prose prose() {
    return prose(
        variants.whole() ? Variant.closest(variants.variants(), Map.of()) : variants.asOne());
  }

  Prose prose(Variant variant) {
    return new Prose(variant.fragments(), context(variant));
  }

  /** The prose of each branch of a translation, beside the prose that it translates. */
  public List<ProsePair> pairProse(Message translation) {
    return new MessageComparison(this, translation).prosePairs();
  }

  /**
   * Prepares to translate the message. Each plural gets the categories of the target language, or
   * keeps its own if that is unknown.
   */
  public MessageTemplate into(Language target) {
    return new MessageTemplate(Variant.of(nodes, text.length(), target), this::context);
  }

  private Prose.Context context(Variant variant) {
    return new Prose.Context(
        parsed.dialect(),
        syntax.variables(),
        variant.count(),
        variant.category(),
        keyMark,
        doublesPercent,
        inMarkup,
        true);
  }

  /** How the code of a translation, read by {@link #parseTranslation}, differs from this one's. */
  public List<Mismatch> compare(Message translation) {
    return new MessageComparison(this, translation).mismatches();
  }

  Parsed parsed() {
    return parsed;
  }

  Variant.All variants() {
    return variants;
  }

  boolean doublesPercent() {
    return doublesPercent;
  }

  /** The {@link #text}. */
  @Override
  public String toString() {
    return text;
  }
}
