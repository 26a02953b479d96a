package org.taiyaku.core.formats.po;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageTags;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.Translations;
import org.taiyaku.core.formats.po.PoParser.Entry;
import org.taiyaku.core.formats.po.PoParser.Text;
import org.taiyaku.core.text.Words;

/** A gettext catalogue: one segment for each msgstr, plural forms included. */
final class PoFile implements Format.Template {
  private static final Pattern CHARSET =
      Pattern.compile(
          "(?i)\"(?:[^\"\\n]{0,999}\\\\n)?Content-Type:[^\\n]{0,99}?charset=([\\w.:-]+)");
  private static final Pattern HEADER = Pattern.compile("(?m)^[^#\\w]{0,9}msgid\\s+\"\"\\s+msgstr");
  private static final Pattern NEXT_ENTRY = Pattern.compile("(?m)^\\s?msgid\\b");
  private static final Pattern LANGUAGE = Pattern.compile("(?m)^Language: *([\\w-]+)");
  private static final String TEMPLATE_CHARSET = "CHARSET";

  private static final int MIN_UTF8_EVIDENCE = 3;

  private final String file;
  private final Charset charset;
  private final String text;
  private final List<Entry> entries;
  private final boolean escapesBytes;
  private final PluralRule plurals;
  private final String language;
  private final boolean reversed;

  PoFile(byte[] bytes, String file, Corpus.Options options) {
    this.file = file;
    Matcher declaration = declaration(new String(bytes, ISO_8859_1));
    String declared = declaration.find() ? declaration.group(1) : TEMPLATE_CHARSET;
    boolean declares = !declared.equals(TEMPLATE_CHARSET);
    try {
      charset = declares ? Charset.forName(declared) : options.charset();
    } catch (IllegalArgumentException e) {
      throw new InputException(
          Kind.INVALID, file, 0, "its header declares an unknown charset, " + declared, e);
    }
    if (declares && !charset.equals(UTF_8) && isUtf8(bytes)) {
      throw new InputException(
          file,
          0,
          "its header declares " + declared + " but its text is UTF-8; write charset=UTF-8");
    }
    text = Splices.decode(bytes, charset, file, declares);
    var parser = new PoParser(text, file, charset);
    List<Entry> all = parser.entries();
    entries = all.stream().filter(entry -> !isHeader(entry)).toList();
    escapesBytes = parser.escapesBytes();
    String header =
        all.stream()
            .filter(PoFile::isHeader)
            .map(entry -> entry.translations().get(0).value())
            .findFirst()
            .orElse("");
    Matcher named = LANGUAGE.matcher(header);
    language = named.find() ? LanguageTags.tag(named.group(1)) : "";
    plurals = PluralRule.of(header, language);
    reversed = isReversed(options);
  }

  private static boolean isHeader(Entry entry) {
    return entry.id().isEmpty() && entry.plural() == null;
  }

  /** A catalogue names only its target language. Asked for as the source, it turns the pairs. */
  private boolean isReversed(Corpus.Options options) {
    if (language.isEmpty()) {
      return false;
    }
    String from = LanguageTags.tag(options.from());
    String to = LanguageTags.tag(options.to());
    if (LanguageTags.related(language, from) && !LanguageTags.related(language, to)) {
      return true;
    } else if (!to.isEmpty() && !LanguageTags.related(language, to)) {
      throw LanguageTags.unclear(file, "there is no translation into " + to, List.of(language));
    }
    return false;
  }

  Format.Template forFilling() {
    if (reversed) {
      throw LanguageTags.reversed(file);
    }
    return this;
  }

  /** Any bytes decode in a one-byte charset, so a stale header would give nonsense silently. */
  private static boolean isUtf8(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf(0xfffd) < 0 && bytes.length - text.length() >= MIN_UTF8_EVIDENCE;
  }

  /** A matcher for the charset, confined to the header entry. */
  private static Matcher declaration(String text) {
    Matcher header = HEADER.matcher(text);
    int start = header.find() ? header.end() : text.length();
    Matcher next = NEXT_ENTRY.matcher(text);
    return CHARSET.matcher(text).region(start, next.find(start) ? next.start() : text.length());
  }

  List<Segment> segments() {
    return segments((entry, form) -> true);
  }

  private List<Segment> segments(BiPredicate<Entry, Integer> wanted) {
    var segments = new ArrayList<Segment>();
    for (Entry entry : entries) {
      for (int form = 0; form < entry.translations().size(); form++) {
        if (wanted.test(entry, form)) {
          segments.add(segment(entry, form));
        }
      }
    }
    return segments;
  }

  private Segment segment(Entry entry, int form) {
    Segment.Plural plural =
        entry.plural() == null
            ? Segment.Plural.NONE
            : plurals.form(form, entry.translations().size());
    String id = entry.context() + (entry.plural() == null ? "" : "[" + form + "]");
    Segment segment =
        Segment.of(
                file, entry.line(), id, source(entry, form), entry.translations().get(form).value())
            .withReview(entry.fuzzy())
            .withMetadata(
                Segment.Metadata.NONE
                    .withContext(entry.context())
                    .withPlural(plural)
                    .withSyntax(entry.syntax())
                    .withLanguages("", LanguageTags.canonical(language)));
    return reversed ? segment.reversed() : segment;
  }

  /** The only form of a language without plurals translates the plural. */
  private static String source(Entry entry, int form) {
    String plural = entry.plural();
    return plural == null || (form == 0 && entry.translations().size() > 1) ? entry.id() : plural;
  }

  private static boolean isOpen(Entry entry, int form) {
    return entry.translations().get(form).value().isEmpty() && !Words.isBlank(source(entry, form));
  }

  @Override
  public List<Segment> untranslated() {
    return segments(PoFile::isOpen);
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Translations.finishedOnlyIn(output, segments());
  }

  @Override
  public byte[] filled(List<Filler.Draft> drafts) {
    var splices = new Splices(text);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    Iterator<Filler.Draft> next = drafts.iterator();
    for (Entry entry : entries) {
      boolean changed = false;
      for (int form = 0; form < entry.translations().size(); form++) {
        String translation = isOpen(entry, form) ? next.next().text() : "";
        if (!Words.isBlank(translation)) {
          Text empty = entry.translations().get(form);
          splices.replace(empty.start(), empty.end(), quote(translation));
          changed = true;
        }
      }
      if (changed && !entry.fuzzy()) {
        String flag = entry.hasFlags() ? " fuzzy," : "#, fuzzy" + newline;
        splices.replace(entry.flagsAt(), entry.flagsAt(), flag);
      }
    }
    return encode(splices.apply());
  }

  /** Moves the file to UTF-8 if it is a template, or if its charset cannot hold a translation. */
  private byte[] encode(String filled) {
    Matcher declaration = declaration(filled);
    boolean declares = declaration.find();
    boolean template = declares && declaration.group(1).equals(TEMPLATE_CHARSET);
    if (!template && charset.canEncode() && charset.newEncoder().canEncode(filled)) {
      return filled.getBytes(charset);
    } else if (!charset.equals(UTF_8) && (escapesBytes || !declares)) {
      throw new InputException(
          file, 0, "a translation does not fit " + charset + "; convert the file to UTF-8 first");
    }
    var splices = new Splices(filled);
    if (declares) {
      splices.replace(declaration.start(1), declaration.end(1), UTF_8.name());
    }
    return splices.apply().getBytes(UTF_8);
  }

  /** NUL, EOT and half a surrogate pair are left out, because gettext cannot hold them. */
  private static String quote(String value) {
    var quoted = new StringBuilder("\"");
    for (int c : value.codePoints().toArray()) {
      int escape = PoParser.ESCAPED.indexOf(c);
      if (escape >= 0) {
        quoted.append('\\').append(PoParser.ESCAPE_LETTERS.charAt(escape));
      } else if (c >= ' ' && Character.getType(c) != Character.SURROGATE) {
        quoted.appendCodePoint(c);
      } else if (c < ' ' && c != 0 && c != 4) {
        quoted.append(String.format(Locale.ROOT, "\\%03o", c));
      }
    }
    return quoted.append('"').toString();
  }
}
