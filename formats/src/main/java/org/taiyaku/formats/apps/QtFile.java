package org.taiyaku.formats.apps;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Filler.Draft;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.base.Splices;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.xml.Xml;
import org.taiyaku.core.formats.xml.Xml.Element;
import org.taiyaku.core.formats.xml.XmlSource;
import org.taiyaku.core.formats.xml.XmlText;
import org.taiyaku.core.language.Language;

/** A Qt translation source: one segment for each message, or for each of its plural forms. */
final class QtFile implements Format.Template {
  private static final String NOTE = "Taiyaku: ";

  /** {@code holder} is the translation element, or one of its numerusform. */
  private record Form(Element message, Element translation, Element holder, Segment segment) {}

  private final InputFile file;
  private final XmlSource xml;
  private final List<Plural> plurals;
  private final List<Form> forms = new ArrayList<>();

  QtFile(byte[] bytes, InputFile file) throws IOException {
    this.file = file;
    xml = XmlSource.read(bytes, file.name());
    xml.root().require("TS", file.name());
    plurals = pluralsOf(language());
    Segment.Metadata languages =
        Segment.Metadata.NONE.withLanguages(
            Language.of(xml.root().get("sourcelanguage")).tag(), language().tag());
    for (Element context : xml.root().children("context")) {
      for (Element message : context.children("message")) {
        String comment = text(message.child("comment"));
        String name = text(context.child("name")) + (comment.isEmpty() ? "" : "|" + comment);
        add(message, languages.withContext(name).withSyntax("qt"));
      }
    }
  }

  Language language() {
    return Language.of(xml.root().get("language"));
  }

  /** Qt has CLDR's order, but that Latvian's zero comes last. */
  private static List<Plural> pluralsOf(Language language) {
    var plurals = new ArrayList<>(PluralRule.formsOf(language).values());
    Collections.rotate(plurals, language.code().equals("lv") ? -1 : 0);
    return plurals;
  }

  private void add(Element message, Segment.Metadata metadata) {
    Element translation = message.child("translation");
    if (translation == null || List.of("vanished", "obsolete").contains(translation.get("type"))) {
      return;
    }
    String id = message.get("id").isEmpty() ? metadata.context() : message.get("id");
    List<Element> holders = translation.children("numerusform");
    for (int n = 0; n < Math.max(1, holders.size()); n++) {
      Element holder = holders.isEmpty() ? translation : holders.get(n);
      Plural plural =
          holders.size() == plurals.size() ? plurals.get(n) : new Plural("other", List.of());
      Segment segment =
          Segment.of(
                  file.name(),
                  message.line(),
                  holders.isEmpty() ? id : id + "[" + n + "]",
                  text(message.child("source")),
                  text(holder))
              .withReview(translation.get("type").equals("unfinished"))
              .withMetadata(holders.isEmpty() ? metadata : metadata.withPlural(plural));
      forms.add(new Form(message, translation, holder, segment));
    }
  }

  /**
   * Of a translation's variants the first is the longest. A byte element is a control character.
   */
  private static String text(@Nullable Element element) {
    if (element == null || element.child("lengthvariant") != null) {
      return element == null ? "" : text(element.child("lengthvariant"));
    }
    var text = new StringBuilder();
    for (Xml.Node node : element.content()) {
      if (node instanceof Xml.Text plain) {
        text.append(plain.value());
      } else if (node instanceof Element code
          && code.get("value").matches("x\\p{XDigit}{1,4}|[1-9]\\d{0,3}")) {
        text.appendCodePoint(Integer.decode(code.get("value").replace('x', '#')));
      }
    }
    return text.toString();
  }

  List<Segment> segments() {
    Stream<Segment> all = forms.stream().map(Form::segment);
    return (isReversed() ? all.map(Segment::reversed) : all)
        .map(LanguageChoice.chosen(file.options()))
        .toList();
  }

  private boolean isReversed() {
    return LanguageChoice.isReversed(file.name(), language().tag(), file.options());
  }

  /** The same messages for another language, with its number of plural forms. */
  byte[] turnedTo(Language language, boolean afresh) {
    var splices = new Splices(xml.text());
    xml.set(xml.root(), splices, "language", language.tag().replace('-', '_'));
    int count = pluralsOf(language).size();
    for (Element message :
        xml.root().descendants().filter(e -> e.name().equals("message")).toList()) {
      Element translation = message.child("translation");
      if (translation == null || !(afresh || translation.text().isBlank())) {
        continue;
      }
      String indent = xml.lineStart(translation);
      String slots = (indent + "    <numerusform></numerusform>").repeat(count) + indent;
      String type =
          List.of("vanished", "obsolete").contains(translation.get("type"))
              ? translation.get("type")
              : "unfinished";
      splices.replace(
          xml.span(translation).start(),
          xml.span(translation).end(),
          "<translation type=\""
              + type
              + "\">"
              + (message.get("numerus").equals("yes") ? slots : "")
              + "</translation>");
    }
    return splices.apply().getBytes(xml.charset());
  }

  private List<Form> open() {
    if (isReversed()) {
      throw LanguageChoice.reversed(file.name());
    }
    return forms.stream().filter(form -> Targets.isMissing(form.segment)).toList();
  }

  @Override
  public List<Segment> untranslated() {
    return open().stream().map(Form::segment).toList();
  }

  @Override
  public byte[] filled(List<Draft> drafts) {
    var splices = new Splices(xml.text());
    var marked = new HashSet<Integer>();
    Targets.drafted(open(), drafts)
        .forEach(
            (form, draft) -> {
              String tag = XmlSource.with(xml.startTag(form.translation), "type", "unfinished");
              String content = XmlText.content(draft.text(), xml.charset());
              XmlSource.Span span = xml.span(form.translation);
              boolean first = marked.add(form.message.number());
              if (first) {
                note(form, draft, splices);
              }
              if (form.holder.number() == form.translation.number()) {
                splices.replace(
                    span.start(), span.end(), tag + content + xml.endTag(form.translation));
                return;
              } else if (first) {
                splices.replace(span.start(), span.inside(), tag);
              }
              xml.setContent(form.holder, content, splices);
            });
    return splices.apply().getBytes(xml.charset());
  }

  /** Linguist shows a translator's comment. One that a person wrote stays. */
  private void note(Form form, Draft draft, Splices splices) {
    Element old = form.message.child("translatorcomment");
    String note = XmlText.content(NOTE + draft.note(), xml.charset());
    int at = xml.span(form.translation).start();
    if (!draft.note().isEmpty() && old == null) {
      splices.replace(
          at,
          at,
          "<translatorcomment>" + note + "</translatorcomment>" + xml.lineStart(form.translation));
    } else if (!draft.note().isEmpty() && old != null && old.text().startsWith(NOTE)) {
      xml.setContent(old, note, splices);
    }
  }

  @Override
  public boolean marksForReview() {
    return true;
  }

  @Override
  public List<Segment> lostFrom(InputFile output) throws IOException {
    return Targets.finishedOnlyIn(output, segments());
  }
}
