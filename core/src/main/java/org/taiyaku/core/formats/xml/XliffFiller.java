package org.taiyaku.core.formats.xml;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Filler;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageTags;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.Translations;
import org.taiyaku.core.formats.xml.Inline.Code;
import org.taiyaku.core.formats.xml.Inline.Role;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.text.Words;

/** Writes translations into an XLIFF file's own text. */
final class XliffFiller implements Format.Template {
  private static final Pattern CODE = Pattern.compile("</?g\\d+>|<x\\d+/>");

  private final Element root;
  private final boolean version2;
  private final String language;
  private final CharsetEncoder encoder;
  private final String text;
  private final XmlSource source;
  private final List<Xliff.Unit> units;
  private final List<Xliff.Unit> open;

  XliffFiller(InputFile input) throws IOException {
    String file = input.name();
    Corpus.Options options = input.options();
    byte[] bytes = input.bytes();
    Xml xml = Xml.parse(bytes, file);
    root = xml.root();
    var xliff = new Xliff(root, file, options);
    if (xliff.isReversed()) {
      throw LanguageTags.reversed(file);
    }
    if (!xml.charset().canEncode()) {
      throw input.unsupported(xml.charset() + " cannot be written; use UTF-8");
    }
    encoder = xml.charset().newEncoder();
    text = Splices.decode(bytes, encoder.charset(), file, true);
    source = new XmlSource(text);
    if (source.elements() != xml.elements()) {
      throw input.unsupported("its entities hold elements, so it cannot be filled");
    }
    units = xliff.units();
    open = units.stream().filter(unit -> isOpen(unit.segment())).toList();
    version2 = root.get("version").startsWith("2");
    // XLIFF 2 requires a target language once there are targets; "und" is BCP 47 for unknown.
    language = options.to().matches("[\\w-]+") ? options.to().replace('_', '-') : "und";
  }

  private static boolean isOpen(Segment segment) {
    return segment.state() == Segment.State.UNTRANSLATED && !Words.isBlank(segment.source());
  }

  @Override
  public List<Segment> untranslated() {
    return open.stream().map(Xliff.Unit::segment).toList();
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Translations.finishedOnlyIn(output, units.stream().map(Xliff.Unit::segment).toList());
  }

  @Override
  public byte[] filled(List<Filler.Draft> drafts) {
    var splices = new Splices(text);
    var contents = new HashMap<Integer, String>(); // by the number of the source element
    for (int i = 0; i < open.size(); i++) {
      if (!drafts.get(i).isBlank()) {
        contents.put(
            open.get(i).source().number(), markup(drafts.get(i).text(), open.get(i).source()));
      }
    }
    var byHolder =
        units.stream()
            .collect(groupingBy(unit -> unit.holder().number(), LinkedHashMap::new, toList()));
    for (List<Xliff.Unit> parts : byHolder.values()) {
      if (parts.stream().anyMatch(part -> contents.containsKey(part.source().number()))) {
        write(parts, contents, splices);
      }
    }
    if (!contents.isEmpty() && version2 && root.get("trgLang").isEmpty()) {
      replaceStartTag(root, XmlSource.with(source.startTag(root), "trgLang", language), splices);
    }
    return splices.apply().getBytes(encoder.charset());
  }

  private void write(List<Xliff.Unit> parts, Map<Integer, String> contents, Splices splices) {
    Element holder = parts.get(0).holder();
    Element original = Objects.requireNonNull(holder.child("source"));
    Element old = holder.child("target");
    String name = source.span(original).name().replaceFirst("source$", "target");
    String tag = old == null ? "<" + name + ">" : source.startTag(old);
    if (original.get("xml:space").equals("preserve")) {
      tag = XmlSource.with(tag, "xml:space", "preserve");
    }
    if (version2) {
      String marked = XmlSource.with(source.startTag(holder), "state", "translated");
      replaceStartTag(holder, XmlSource.with(marked, "subState", "taiyaku:needs-review"), splices);
    } else {
      tag = XmlSource.with(tag, "state", "needs-review-translation");
      if (holder.get("approved").equals("yes")) {
        replaceStartTag(holder, XmlSource.with(source.startTag(holder), "approved", "no"), splices);
      }
    }
    String content =
        contents.containsKey(original.number())
            ? contents.get(original.number())
            : segmented(parts, contents);
    if (old != null) {
      XmlSource.Span span = source.span(old);
      splices.replace(span.start(), span.end(), tag + content + source.endTag(old));
    } else {
      int at = source.span(Objects.requireNonNullElse(holder.child("seg-source"), original)).end();
      splices.replace(at, at, source.indent(original) + tag + content + "</" + name + ">");
    }
  }

  /** The target with its empty segments filled or, if it has no markers, seg-source's layout. */
  private String segmented(List<Xliff.Unit> parts, Map<Integer, String> contents) {
    boolean fresh = parts.get(0).target() == null;
    Element layout =
        Objects.requireNonNull(parts.get(0).holder().child(fresh ? "seg-source" : "target"));
    int offset = source.span(layout).inside();
    var inside = new Splices(text.substring(offset, source.span(layout).close()));
    for (Xliff.Unit part : parts) {
      String content = contents.getOrDefault(part.source().number(), "");
      if (fresh || !content.isEmpty()) {
        Element marker = Objects.requireNonNullElse(part.target(), part.source());
        XmlSource.Span span = source.span(marker);
        inside.replace(
            span.start() - offset,
            span.end() - offset,
            source.startTag(marker) + content + source.endTag(marker));
      }
    }
    return inside.apply();
  }

  private void replaceStartTag(Element element, String tag, Splices splices) {
    splices.replace(source.span(element).start(), source.span(element).inside(), tag);
  }

  /**
   * Puts the source's codes back, each exactly once and well nested. One that the translation
   * repeats, invents or closes too early is dropped there, and one that it lacks goes at the end.
   */
  private String markup(String translation, Element original) {
    Inline inline = Inline.of(original);
    var numbers = new HashMap<String, Integer>();
    var unused = new LinkedHashMap<String, Code>();
    inline.codes().forEach(code -> unused.put(code.word(numbers), code));
    var xml = new StringBuilder();
    var wrappers = new ArrayDeque<Code>();
    int done = 0;
    for (Matcher word = CODE.matcher(translation); word.find(); done = word.end()) {
      escape(translation.substring(done, word.start()), xml);
      Code code = unused.get(word.group());
      boolean early = unused.containsKey(word.group().replace("</", "<"));
      if (code != null && !(code.role() == Role.CLOSE && early)) {
        unused.remove(word.group());
        place(code, wrappers, xml);
      } else if (inline.texts().stream().anyMatch(part -> part.contains(word.group()))) {
        escape(word.group(), xml);
      }
    }
    escape(translation.substring(done), xml);
    unused.values().forEach(code -> place(code, wrappers, xml));
    return xml.toString();
  }

  private void place(Code code, ArrayDeque<Code> wrappers, StringBuilder xml) {
    Element element = Objects.requireNonNull(code.element());
    if (!code.wraps()) {
      xml.append(source.whole(element));
    } else if (code.role() == Role.OPEN) {
      xml.append(source.startTag(element));
      wrappers.push(code);
    } else {
      while (wrappers.stream().anyMatch(outer -> outer.key().equals(code.key()))) {
        xml.append(source.endTag(Objects.requireNonNull(wrappers.pop().element())));
      }
    }
  }

  /** XML 1.0 cannot hold most control characters: XLIFF 2 has cp for them, and 1.2 gets a space. */
  private void escape(String plain, StringBuilder xml) {
    for (int c : plain.codePoints().toArray()) {
      boolean legal =
          c < ' '
              ? c == '\t' || c == '\n' || c == '\r'
              : Character.getType(c) != Character.SURROGATE && c != 0xfffe && c != 0xffff;
      if (!legal) {
        String prefix = source.span(root).name().replaceFirst("xliff$", "");
        xml.append(version2 ? String.format(Locale.ROOT, "<%scp hex=\"%04X\"/>", prefix, c) : " ");
      } else if (c == '<' || c == '>' || c == '&') {
        xml.append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
      } else if (c == '\r'
          || (c >= 0x7f && c < 0xa0)
          || !encoder.canEncode(Character.toString(c))) {
        xml.append("&#").append(c).append(';');
      } else {
        xml.appendCodePoint(c);
      }
    }
  }
}
