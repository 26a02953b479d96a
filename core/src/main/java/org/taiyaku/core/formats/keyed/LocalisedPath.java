package org.taiyaku.core.formats.keyed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.language.Language;

/**
 * A path that names a language by some platform's convention: {@code de.json}, {@code
 * values-de/strings.xml}, {@code de.lproj/Main.strings}, {@code de/guide.md}, {@code intl_de.arb}.
 *
 * @param before what comes before the language
 * @param language the language
 * @param after what comes after it
 * @param base the path of the same file with no language, which holds the source on some platforms
 */
public record LocalisedPath(String before, Language language, String after, String base) {
  // Most three-letter codes, such as "app" and "min", are likelier to be words.
  private static final String TAG =
      "(?<tag>(?:[a-z]{2}|ast|ceb|ckb|dsb|fil|fur|gsw|haw|hsb|kab|kok|mai|nds|sat|szl|tzm|yue)"
          + "(?:[-_+][A-Z][a-z]{3})?(?:[-_+](?:r?[A-Z]{2}|\\d{3})|-[a-z]{2})?(?:@[a-z]+)?)";
  private static final String FILE = "/[^/]+";

  /** The pattern's groups are what comes before, the tag, and what comes after. */
  private record Convention(Pattern pattern, String base) {
    Convention(String before, String after, String base) {
      this(Pattern.compile("(?<before>" + before + ")" + TAG + "(?<after>" + after + ")"), base);
    }
  }

  // The surest come first: en/user_id.json is English, not Indonesian.
  private static final List<Convention> CONVENTIONS =
      List.of(
          new Convention(
              "(?<stem>.*/values)-(?:b\\+)?", "(?:-[^/]+)?(?<file>" + FILE + ")", "${stem}${file}"),
          new Convention(".*/", "\\.lproj" + FILE, "${before}Base${after}"),
          new Convention(".*/", "\\.[^/]+", "${before}default${after}"),
          new Convention(".*/", "/(?<rest>(?:[^/]+/){0,3}[^/]+)", "${before}${rest}"),
          new Convention("(?<stem>.*/[^/]+?)[._-]", "(?:\\.i18n)?\\.[^./]+", "${stem}${after}"));

  /** Every way to read a path, the surest first. */
  private static List<LocalisedPath> readings(Path path) {
    String name = "/" + path.toAbsolutePath().normalize().toString().replace('\\', '/');
    var readings = new ArrayList<LocalisedPath>();
    for (Convention convention : CONVENTIONS) {
      Matcher parts = convention.pattern.matcher(name);
      Language language = parts.matches() ? Language.of(parts.group("tag")) : Language.UNKNOWN;
      if (language.isKnown()) {
        String before = parts.group("before").substring(1);
        String after = parts.group("after");
        var base = new StringBuilder();
        parts.appendReplacement(base, convention.base);
        readings.add(new LocalisedPath(before, language, after, base.substring(1)));
      }
    }
    return readings;
  }

  /**
   * The language by which a path differs from its partner's. A name such as output_mt.json says
   * nothing unless the partner's is like it.
   */
  public static Language language(Path path, Path partner) {
    List<LocalisedPath> others = readings(partner);
    Set<String> stems = new HashSet<>(Set.of(String.valueOf(partner.getFileName())));
    others.forEach(other -> stems.add(other.baseName()));
    return readings(path).stream()
        .filter(one -> others.stream().noneMatch(one::isSamePlace))
        .filter(one -> stems.contains(one.baseName()) || one.isUnmistakable())
        .map(LocalisedPath::language)
        .findFirst()
        .orElse(Language.UNKNOWN);
  }

  /** The language that a path names. */
  public static Language language(Path path) {
    return readings(path).stream()
        .map(LocalisedPath::language)
        .findFirst()
        .orElse(Language.UNKNOWN);
  }

  private String baseName() {
    return base.substring(base.lastIndexOf('/') + 1);
  }

  /** Among translators, mt.json is likelier to be a machine's output than Maltese. */
  private boolean isUnmistakable() {
    return before.endsWith("/values-")
        || (before.endsWith("/") && after.startsWith(".") && !language.code().equals("mt"));
  }

  private boolean isSamePlace(LocalisedPath other) {
    return language.equals(other.language)
        && before.equals(other.before)
        && after.charAt(0) == other.after.charAt(0);
  }

  /**
   * The existing file that a file translates: the one in the source language, or the one with no
   * language, or the English one. Null if there is none, or if the file is itself the source.
   */
  public static @Nullable Path sourceOf(Path path, Language from) {
    for (LocalisedPath reading : readings(path)) {
      for (Path candidate : reading.sources(from)) {
        if (Files.isRegularFile(candidate)) {
          Path whole = path.toAbsolutePath().normalize();
          // Beside a file with no language, an English one is the same text over again.
          boolean isSource =
              candidate.equals(whole) || (reading.language.tag().equals("en") && !from.isKnown());
          return isSource
              ? null
              : path.resolveSibling(whole.resolveSibling("").relativize(candidate)).normalize();
        }
      }
    }
    return null;
  }

  private List<Path> sources(Language from) {
    List<String> tags =
        from.isKnown() && !from.tag().equals("en")
            ? List.of(from.tag(), from.code())
            : List.of("en", "en-US", "en-GB");
    var names = new ArrayList<String>();
    for (String tag : tags) {
      Stream.of(tag, tag.replace('-', '_'), tag.replace("-", "-r"), tag.toLowerCase(Locale.ROOT))
          .forEach(spelling -> names.add(before + spelling + after));
    }
    names.add(tags.contains("en") ? 0 : names.size(), base);
    return names.stream().distinct().map(Path::of).toList();
  }
}
