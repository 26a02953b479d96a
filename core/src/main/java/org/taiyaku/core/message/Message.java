package org.taiyaku.core.message;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.MessageParser.Parsed;
import org.taiyaku.core.message.Mismatch.Kind;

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
  private static final Pattern NO_PRINTF = Pattern.compile("%[-_0^]?[OE]?[aAbBHIklMpPRSTXyYzZ]");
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
    doublesPercent =
        parsed.dialect().isPrintf()
            || (parsed.dialect() == Dialect.ANY
                && text.contains("%")
                && !parsed.faults().containsKey(MessageParser.LONE_PERCENT)
                && (text.contains("%%") || arguments().stream().anyMatch(Argument::isPrintf)));
    // The numbered tags of XLIFF and TMX stand in text that the file's writer escapes.
    inMarkup =
        fragments().stream()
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
    return prose(Variant.closest(comparable(), Map.of()));
  }

  private Prose prose(Variant variant) {
    return new Prose(variant.fragments(), context(variant));
  }

  /** The prose of each branch of a translation, beside the prose that it translates. */
  public List<ProsePair> pairProse(Message translation) {
    List<Variant> targets = translation.comparable();
    return targets.stream()
        .map(
            target ->
                new ProsePair(
                    prose(target.source(comparable(), targets)),
                    translation.prose(target),
                    !impliedCounts(target).isEmpty()))
        .toList();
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
        keyMark,
        doublesPercent,
        inMarkup,
        true);
  }

  /** How the code of a translation, read by {@link #parseTranslation}, differs from this one's. */
  public List<Mismatch> compare(Message translation) {
    var found = new LinkedHashSet<Mismatch>();
    translation
        .parsed
        .faults()
        .forEach(
            (fault, place) -> {
              boolean matters = !fault.equals(MessageParser.LONE_PERCENT) || doublesPercent;
              if (matters && !parsed.faults().containsKey(fault)) {
                found.add(new Mismatch(Kind.SYNTAX, null, place, fault));
              }
            });
    if (translation.parsed.dialect() == Dialect.ANY && parsed.dialect() != Dialect.ANY) {
      // A broken plural has no variables to compare.
      return List.copyOf(found);
    }
    boolean byBranch = variants.whole() && translation.variants.whole();
    List<Variant> sources = byBranch ? variants.variants() : List.of(asOne());
    List<Variant> targets =
        byBranch ? translation.variants.variants() : List.of(translation.asOne());
    Set<String> available = new HashSet<>(arguments().stream().map(Argument::key).toList());
    sources.forEach(
        source -> source.keys().keySet().forEach(name -> available.add("{" + name.strip() + "}")));
    for (Variant target : targets) {
      found.addAll(
          CodeComparison.of(
              target.source(sources, targets).fragments(),
              target.fragments(),
              parsed.dialect(),
              impliedCounts(target),
              available));
    }
    // The branches of the two sides may differ in number, and so may their tags.
    found.removeIf(mismatch -> !byBranch && mismatch.kind() == Kind.TAG);
    found.addAll(compareBranches(translation));
    Span key = keySpan();
    Span translatedKey = translation.keySpan();
    if ((key == null) != (translatedKey == null)) {
      String reason = key == null ? "an access key was added" : "the access key is missing";
      found.add(new Mismatch(Kind.ACCESS_KEY, key, translatedKey, reason));
    }
    if (text.startsWith("\n") != translation.text.startsWith("\n")) {
      found.add(
          new Mismatch(Kind.LINE_BREAK, null, null, "only one side starts with a line break"));
    }
    if (text.endsWith("\n") != translation.text.endsWith("\n")) {
      found.add(new Mismatch(Kind.LINE_BREAK, null, null, "only one side ends with a line break"));
    }
    return List.copyOf(found);
  }

  /** A select's keys come from the program, so a key that was translated is never taken. */
  private List<Mismatch> compareBranches(Message translation) {
    var found = new ArrayList<Mismatch>();
    Set<Map.Entry<String, String>> wanted = choices();
    Set<String> arguments = wanted.stream().map(Map.Entry::getKey).collect(toSet());
    Set<Map.Entry<String, String>> given = translation.choices();
    var reasons = new LinkedHashSet<String>();
    for (var choice : given) {
      String name = choice.getKey();
      if (!arguments.isEmpty() && !arguments.contains(name) && !text.contains("{" + name)) {
        reasons.add("the source has no argument " + name);
      } else if (arguments.contains(name)
          && !wanted.contains(choice)
          && !choice.getValue().matches("zero|one|two|few|many|other|=.*")
          && translation.parsed.faults().isEmpty()) {
        reasons.add("the source has no branch " + choice.getValue());
      }
    }
    reasons.forEach(reason -> found.add(new Mismatch(Kind.SYNTAX, null, null, reason)));
    return found;
  }

  private Set<Map.Entry<String, String>> choices() {
    var choices = new LinkedHashSet<Map.Entry<String, String>>();
    variants
        .variants()
        .forEach(
            variant ->
                variant.keys().forEach((name, key) -> choices.add(Map.entry(name.strip(), key))));
    return choices;
  }

  private static Set<String> impliedCounts(Variant variant) {
    return variant.keys().entrySet().stream()
        .filter(choice -> choice.getValue().matches("zero|one|two|=.*"))
        .map(choice -> "{" + choice.getKey().strip() + "}")
        .collect(toSet());
  }

  /** The variants, or all the text as one if they are only its pieces. */
  private List<Variant> comparable() {
    return variants.whole() ? variants.variants() : List.of(asOne());
  }

  private Variant asOne() {
    return new Variant("", Map.of(), fragments(), "");
  }

  private List<Fragment> fragments() {
    return variants.variants().stream().flatMap(variant -> variant.fragments().stream()).toList();
  }

  private List<Argument> arguments() {
    return Argument.in(fragments(), parsed.dialect());
  }

  private @Nullable Span keySpan() {
    return fragments().stream()
        .filter(code -> code.is(Role.KEY_MARK))
        .map(Fragment::span)
        .findFirst()
        .orElse(null);
  }

  /** The {@link #text}. */
  @Override
  public String toString() {
    return text;
  }
}
