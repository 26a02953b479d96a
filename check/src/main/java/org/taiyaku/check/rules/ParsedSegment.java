package org.taiyaku.check.rules;

import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Span;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.Message.ProsePair;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.message.Prose;

/**
 * A segment as the rules read it.
 *
 * @param prose one pair, or one for each branch of a plural or select
 */
record ParsedSegment(
    Segment segment,
    Message source,
    Message target,
    List<ProsePair> prose,
    Language sourceLanguage,
    Language targetLanguage) {
  static ParsedSegment of(Segment segment, MessageSyntax syntax, Language from, Language to) {
    String flag = segment.metadata().syntax();
    Message source =
        Message.parse(segment.source(), flag.isEmpty() ? syntax : syntax.withFlag(flag));
    Message target = source.parseTranslation(segment.target());
    return new ParsedSegment(segment, source, target, source.pairProse(target), from, to);
  }

  /** The prose with spaces in place of its variables and addresses, so that offsets still hold. */
  static String withoutCode(Prose prose) {
    char[] text = prose.text().toCharArray();
    for (Span code : prose.code()) {
      Arrays.fill(text, code.start(), code.end(), ' ');
    }
    for (Span address : AddressChecker.addressesIn(prose.text())) {
      Arrays.fill(text, address.start(), address.end(), ' ');
    }
    return new String(text);
  }
}
