package org.taiyaku.core.formats.po;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.po.PoParser.Entry;
import org.taiyaku.core.formats.po.PoParser.Text;
import org.taiyaku.core.language.Language;

/** A gettext catalogue: one segment for each msgstr, plural forms included. */
final class PoFile implements Format.Template {
  private static final Pattern CHARSET =
      Pattern.compile(
          "(?i)\"(?:[^\"\\n]{0,999}\\\\n)?Content-Type:[^\\n]{0,99}?charset=([\\w.:-]+)");
  private static final Pattern HEADER = Pattern.compile("(?m)^[^#\\w]{0,9}msgid\\s+\"\"\\s+msgstr");
  private static final Pattern NEXT_ENTRY = Pattern.compile("(?m)^\\s?msgid\\b");
  private static final String NOTE = "# Taiyaku: ";
  private static final Pattern OLD_NOTE = Pattern.compile("(?:" + NOTE + ".*+\\R)?");
  private static final String TEMPLATE_CHARSET = "CHARSET";

  private static final int MIN_UTF8_EVIDENCE = 3;

  private final String file;
  private final Charset charset;
  private final String text;
  private final List<Entry> entries;
  private final boolean escapesBytes;
  private final PoHeader header;

  /** The header entry's text, if the file has one. */
  private final @Nullable Text fields;

  /** The header that a template gets when it is filled; null for any other catalogue. */
  private final @Nullable String newFields;

  /** With {@code filling}, a template is read as a new catalogue of the options' target. */
  PoFile(byte[] bytes, String file, Corpus.Options options, boolean filling) {
    this.file = file;
    Matcher declaration = declaration(new String(bytes, ISO_8859_1));
    String declared = declaration.find() ? declaration.group(1) : TEMPLATE_CHARSET;
    boolean declares = !declared.equals(TEMPLATE_CHARSET);
    charset = declares ? PoHeader.charset(declared, file) : options.charset();
    if (declares && !charset.equals(UTF_8) && isUtf8(bytes)) {
      throw new InputException(
          file,
          0,
          "its header declares " + declared + " but its text is UTF-8; write charset=UTF-8");
    }
    text = Splices.decode(bytes, charset, file, declares);
    var parser = new PoParser(text, file, charset);
    List<Entry> all = parser.entries();
    escapesBytes = parser.escapesBytes();
    fields =
        all.stream()
            .filter(PoFile::isHeader)
            .map(entry -> entry.translations().get(0))
            .findFirst()
            .orElse(null);
    String written = fields == null ? "" : fields.value();
    List<Entry> messages = all.stream().filter(entry -> !isHeader(entry)).toList();
    Language wanted = Language.of(options.to());
    boolean starts =
        filling
            && wanted.isKnown()
            && (file.endsWith(".pot") || written.contains("charset=" + TEMPLATE_CHARSET))
            && !PoHeader.namesLanguage(written)
            && messages.stream()
                .flatMap(e -> e.translations().stream())
                .allMatch(t -> t.value().isEmpty());
    newFields = starts ? PoHeader.started(written, wanted) : null;
    header = new PoHeader(newFields == null ? written : newFields, file, options);
    int forms = starts ? PluralRule.formsOf(wanted).size() : 0;
    entries = starts ? messages.stream().map(entry -> withForms(entry, forms)).toList() : messages;
  }

  /** An empty entry with a language's number of forms, each in the place of all the old ones. */
  private static Entry withForms(Entry entry, int forms) {
    List<Text> old = entry.translations();
    var place = new Text("", old.get(0).start(), old.get(old.size() - 1).end());
    return new Entry(
        entry.line(),
        entry.context(),
        entry.id(),
        entry.plural(),
        Collections.nCopies(entry.plural() == null ? 1 : forms, place),
        entry.comments());
  }

  private static boolean isHeader(Entry entry) {
    return entry.id().isEmpty() && entry.plural() == null;
  }

  Format.Template forFilling() {
    if (header.isReversed()) {
      throw LanguageChoice.reversed(file);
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
    List<String> translations = entry.translations().stream().map(Text::value).toList();
    var unit =
        new PoHeader.Unit(entry.line(), entry.context(), entry.id(), entry.plural(), translations);
    return header.segment(unit, form, entry.comments().syntax(), entry.comments().fuzzy());
  }

  private boolean isOpen(Entry entry, int form) {
    return entry.translations().get(form).value().isEmpty()
        && Targets.isMissing(segment(entry, form));
  }

  @Override
  public List<Segment> untranslated() {
    return segments(this::isOpen);
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Targets.finishedOnlyIn(output, segments());
  }

  @Override
  public byte[] filled(List<Filler.Draft> drafts) {
    var splices = new Splices(text);
    String newline = TextFile.newline(text);
    Iterator<Filler.Draft> next = drafts.iterator();
    if (newFields != null) {
      writeHeader(newFields, newline, splices);
    }
    for (Entry entry : entries) {
      var written = new LinkedHashMap<Integer, Filler.Draft>();
      for (int form = 0; form < entry.translations().size(); form++) {
        Filler.Draft draft = isOpen(entry, form) ? next.next() : Filler.Draft.of("");
        if (!draft.isBlank()) {
          written.put(form, draft);
        }
      }
      write(entry, written, newline, splices);
      if (!written.isEmpty()) {
        mark(entry, written, newline, splices);
      }
    }
    return encode(splices.apply());
  }

  private void writeHeader(String lines, String newline, Splices splices) {
    String quoted =
        lines.lines().map(line -> newline + quote(line + "\n")).collect(joining("", "\"\"", ""));
    if (fields == null) {
      int start = text.startsWith("\uFEFF") ? 1 : 0;
      splices.replace(
          start, start, "msgid \"\"" + newline + "msgstr " + quoted + newline + newline);
    } else {
      splices.replace(fields.start(), fields.end(), quoted);
    }
  }

  private void write(
      Entry entry, Map<Integer, Filler.Draft> drafts, String newline, Splices splices) {
    List<Text> places = entry.translations();
    if (newFields == null) {
      drafts.forEach(
          (form, draft) ->
              splices.replace(
                  places.get(form).start(), places.get(form).end(), quote(draft.text())));
      return;
    }
    var all = new StringBuilder();
    for (int form = 0; form < places.size(); form++) {
      all.append(form == 0 ? "" : newline + "msgstr[" + form + "] ")
          .append(quote(drafts.getOrDefault(form, Filler.Draft.of("")).text()));
    }
    splices.replace(places.get(0).start(), places.get(0).end(), all.toString());
  }

  /** Flags an entry as fuzzy. Editors show a translator's comment, and msgmerge keeps it. */
  private void mark(
      Entry entry, Map<Integer, Filler.Draft> drafts, String newline, Splices splices) {
    PoParser.Comments comments = entry.comments();
    String note =
        drafts.entrySet().stream()
            .filter(draft -> !draft.getValue().note().isEmpty())
            .map(
                draft ->
                    (entry.plural() == null ? "" : "[" + draft.getKey() + "] ")
                        + draft.getValue().note())
            .collect(joining("; "));
    Matcher old = OLD_NOTE.matcher(text).region(comments.start(), text.length());
    if (!note.isEmpty() && old.lookingAt()) {
      splices.replace(old.start(), old.end(), NOTE + note + newline);
    }
    if (!List.of(comments.flags().split("[,\\s]+", -1)).contains("fuzzy")) {
      String flag = comments.flags().isEmpty() ? "#, fuzzy" + newline : " fuzzy,";
      splices.replace(comments.flagsAt(), comments.flagsAt(), flag);
    }
  }

  /** Moves the file to UTF-8 if it is a template, or if its charset cannot hold a translation. */
  private byte[] encode(String filled) {
    Matcher declaration = declaration(filled);
    boolean declares = declaration.find();
    boolean template = declares && declaration.group(1).equals(TEMPLATE_CHARSET);
    if (!template
        && newFields == null
        && charset.canEncode()
        && charset.newEncoder().canEncode(filled)) {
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
