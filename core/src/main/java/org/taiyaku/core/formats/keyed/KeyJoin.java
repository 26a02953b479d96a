package org.taiyaku.core.formats.keyed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.core.formats.base.PluralRule;
import org.taiyaku.core.formats.keyed.Bundle.Entry;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Words;

/**
 * The one place where two bundles are joined. Every key of the source gives a segment, or one for
 * each plural form that the target has or that its language needs. Other keys are passed over.
 */
public final class KeyJoin {
  private static final String OTHER = "other";

  private final Bundle source;
  private final Bundle target;
  private final List<String> pluralKeys;
  private final Language from;
  private final Language to;
  private final Map<String, Plural> forms;
  private final List<Segment> segments = new ArrayList<>();

  private KeyJoin(
      Bundle source, Bundle target, List<String> pluralKeys, Language from, Language to) {
    this.source = source;
    this.target = target;
    this.pluralKeys = pluralKeys;
    this.from = from;
    this.to = to;
    forms = PluralRule.formsOf(to);
  }

  /**
   * The segments, in the source's order. Each one's id is the key that its target has or will have.
   *
   * @param pluralKeys the ways in which a key names a plural form, with * for the category: "_*"
   */
  public static List<Segment> of(
      Bundle source, Bundle target, List<String> pluralKeys, Language from, Language to) {
    var join = new KeyJoin(source, target, pluralKeys, from, to);
    var done = new HashSet<Plurals>();
    source
        .entries()
        .forEach(
            (key, entry) -> {
              Plurals message = join.pluralsOf(key);
              if (message == null) {
                join.addSingle(key, entry);
              } else if (done.add(message)) {
                join.addForms(message);
              }
            });
    return join.segments;
  }

  /** A message with plural forms, whose keys are its stem and then the pattern. */
  private record Plurals(String stem, String pattern) {
    String key(String category) {
      return stem + pattern.replace("*", category);
    }

    List<String> categoriesIn(Bundle bundle) {
      return PluralRule.CATEGORIES.stream()
          .filter(c -> bundle.entries().containsKey(key(c)))
          .toList();
    }
  }

  /** A lone reason_other is an ordinary key, unless the source's language has only that form. */
  private @Nullable Plurals pluralsOf(String key) {
    for (String pattern : pluralKeys) {
      for (String category : PluralRule.CATEGORIES) {
        String suffix = pattern.replace("*", category);
        if (key.endsWith(suffix)) {
          var message = new Plurals(key.substring(0, key.length() - suffix.length()), pattern);
          List<String> present = message.categoriesIn(source);
          boolean explicit = pattern.startsWith("[") || from.pluralCategories().size() == 1;
          return present.contains(OTHER) && (explicit || present.size() > 1) ? message : null;
        }
      }
    }
    return null;
  }

  /** A translation may need plural forms where its source has one text. */
  private void addSingle(String key, Entry entry) {
    for (String pattern : target.entries().containsKey(key) ? List.<String>of() : pluralKeys) {
      var message = new Plurals(key, pattern);
      if (target.entries().containsKey(message.key(OTHER))
          && !source.entries().containsKey(message.key(OTHER))) {
        message.categoriesIn(target).forEach(c -> add(message.key(c), key, entry, form(c)));
        return;
      }
    }
    add(key, key, entry, Plural.NONE);
  }

  private void addForms(Plurals message) {
    Entry other = Objects.requireNonNull(source.entries().get(message.key(OTHER)));
    List<String> present = message.categoriesIn(target);
    if (present.isEmpty()
        && target.entries().containsKey(message.stem)
        && !source.entries().containsKey(message.stem)) {
      add(message.stem, message.stem, other, form(OTHER));
      return;
    }
    var wanted = new HashSet<>(present);
    wanted.add(OTHER);
    if (to.isKnown()) {
      wanted.addAll(forms.keySet());
    }
    if (present.isEmpty()) {
      // A source's "zero" is a text of its own, such as "No files", in any language.
      message.categoriesIn(source).stream()
          .filter(c -> !to.isKnown() || c.equals("zero"))
          .forEach(wanted::add);
    }
    for (String category : PluralRule.CATEGORIES) {
      if (wanted.contains(category)) {
        add(
            message.key(category),
            message.stem,
            sourceOf(message, category, other),
            form(category));
      }
    }
  }

  private Entry sourceOf(Plurals message, String category, Entry other) {
    Entry same = source.entries().getOrDefault(message.key(category), other);
    return switch (category) {
      case "one" ->
          PluralRule.takesSingular(form(category), same.text(), other.text()) ? same : other;
      case "zero" -> form(category).impliesCount() ? same : other;
      default -> same;
    };
  }

  /** A form that the language's rule never chooses can still be asked for by its count. */
  private Plural form(String category) {
    int count = PluralRule.CATEGORIES.indexOf(category);
    return forms.getOrDefault(
        category, new Plural(category, count <= 2 ? List.of(count) : List.of()));
  }

  /** A language may part thousands by a space, or by nothing, where the source has a comma. */
  private static boolean isBlankOnPurpose(Entry translation, Entry original) {
    return translation.text().isEmpty()
        ? original.text().codePoints().noneMatch(Character::isLetter)
        : Words.isBlank(translation.text());
  }

  /** A key that the target lacks is located in the source. */
  private void add(String key, String context, Entry original, Plural form) {
    Entry translation = target.entries().get(key);
    if (translation == null ? target.holdsOther(key) : isBlankOnPurpose(translation, original)) {
      return;
    }
    Segment segment =
        translation == null
            ? Segment.of(source.file(), original.line(), key, original.text(), "")
            : Segment.of(
                    target.file(), translation.line(), key, original.text(), translation.text())
                .withReview(translation.needsReview());
    segments.add(
        segment.withMetadata(
            Segment.Metadata.NONE
                .withContext(context)
                .withPlural(form)
                .withSyntax(original.syntax())
                .withLanguages(from.tag(), to.tag())));
  }
}
