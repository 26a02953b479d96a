package org.taiyaku.core.formats.xml;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.xml.Xml.Element;

/** Reads a TermBase eXchange file: TBX 2, whose root is martif, or TBX 3. */
public final class Tbx {
  private static final Set<String> ENTRIES = Set.of("termEntry", "conceptEntry");
  private static final Set<String> LANGUAGES = Set.of("langSet", "langSec");
  private static final Set<String> TERM_GROUPS = Set.of("tig", "termGrp", "termSec");
  private static final Set<String> STATUSES =
      Set.of("administrativeStatus", "normativeAuthorization", "usageStatus", "status");
  private static final Set<String> NEED_FOR_TRANSLATION =
      Set.of("translatable", "Translation needed");

  /**
   * One term of an entry.
   *
   * @param language as the file writes it
   * @param status as the file writes it, such as {@code deprecatedTerm-admn-sts}; or empty
   * @param translatable false if the entry says that it is not to be translated
   */
  public record TbxTerm(String language, String text, String status, boolean translatable) {}

  private Tbx() {}

  /** The terms of each entry. */
  public static List<List<TbxTerm>> entries(InputFile file) throws IOException {
    Element root;
    try (XmlReader reader = XmlReader.open(file)) {
      root = reader.rest().root();
    }
    if (!root.name().equals("martif") && !root.name().equals("tbx")) {
      throw new InputException(
          file.name(), root.line(), "expected TBX, but found <" + root.name() + ">");
    }
    return named(root, ENTRIES).stream().map(Tbx::terms).toList();
  }

  private static List<TbxTerm> terms(Element entry) {
    boolean translatable =
        !entry.get("weblate-flags").contains("read-only")
            && !note(entry, NEED_FOR_TRANSLATION).matches("(?i)no|false");
    var terms = new ArrayList<TbxTerm>();
    for (Element language : named(entry, LANGUAGES)) {
      for (Element group : named(language, TERM_GROUPS)) {
        Element term = group.child("term");
        if (term != null) {
          String tag = language.first("xml:lang", "lang");
          terms.add(new TbxTerm(tag, term.text(), note(group, STATUSES), translatable));
        }
      }
    }
    return terms;
  }

  /** The text of the first note of one of these types, be the type an attribute or its name. */
  private static String note(Element within, Set<String> types) {
    for (Element child : within.children()) {
      boolean wanted =
          types.contains(child.get("type")) || types.contains(child.name().replace(":", ""));
      String text = wanted ? child.text().strip() : note(child, types);
      if (!text.isEmpty()) {
        return text;
      }
    }
    return "";
  }

  private static List<Element> named(Element within, Set<String> names) {
    var found = new ArrayList<Element>();
    for (Element child : within.children()) {
      found.addAll(names.contains(child.name()) ? List.of(child) : named(child, names));
    }
    return found;
  }
}
