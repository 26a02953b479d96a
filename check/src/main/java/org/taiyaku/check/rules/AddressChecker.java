package org.taiyaku.check.rules;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.taiyaku.core.Finding;
import org.taiyaku.core.Span;
import org.taiyaku.core.text.Syntax;

/**
 * Finds web and mail addresses that were lost or changed. An added one is no fault: translators
 * often give their own.
 */
final class AddressChecker implements RuleChecker {
  private static final double SCORE = 0.9;
  // smb://server/file and name@example.com are there to be translated.
  private static final Pattern SAMPLE =
      Pattern.compile("\\w+://[^./]*+(?:/.*)?|.*@(?:example|domain)\\..*");

  @Override
  public List<Finding> check(ParsedSegment parsed) {
    String source = parsed.segment().source();
    String target = parsed.segment().target();
    List<Span> wanted = addressesIn(source);
    if (wanted.isEmpty()) {
      return List.of();
    }
    var others = new ArrayDeque<>(addressesIn(target));
    Set<String> given = others.stream().map(span -> key(span.in(target))).collect(toSet());
    Set<String> original = wanted.stream().map(span -> key(span.in(source))).collect(toSet());
    others.removeIf(span -> original.contains(key(span.in(target))));
    var findings = new ArrayList<Finding>();
    for (Span span : wanted) {
      String address = span.in(source);
      if (!given.contains(key(address)) && !SAMPLE.matcher(address).matches()) {
        Span other = others.poll();
        String reason = address + (other == null ? " is missing" : " became " + other.in(target));
        findings.add(new Finding(Finding.Kind.NUMBER, SCORE, span, other, reason));
      }
    }
    return findings;
  }

  /** The addresses of a text, less the punctuation after them. */
  static List<Span> addressesIn(String text) {
    if (!text.contains("://") && !text.contains("@") && !text.contains("www.")) {
      return List.of();
    }
    var spans = new ArrayList<Span>();
    for (var address = Syntax.ADDRESS.matcher(text); address.find(); ) {
      int end = address.end();
      while (".,;:!?".indexOf(text.charAt(end - 1)) >= 0) {
        end--;
      }
      spans.add(new Span(address.start(), end));
    }
    return spans;
  }

  private static String key(String address) {
    return address.toLowerCase(Locale.ROOT).replaceAll("^https?://|/$", "");
  }
}
