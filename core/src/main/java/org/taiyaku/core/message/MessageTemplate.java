package org.taiyaku.core.message;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.Argument.Numbering;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.text.Tags;
import org.taiyaku.core.text.Words;

/**
 * A message as passages to translate, and the code and white space that stay around them. Most
 * messages are one passage; each plural or select branch and each HTML paragraph is another.
 */
public final class MessageTemplate {
  private static final int MAX_INLINE_DEPTH = 16;

  private final List<Prose> passages = new ArrayList<>();
  // What stands before each passage, and after the last.
  private final List<StringBuilder> frame = new ArrayList<>(List.of(new StringBuilder()));

  MessageTemplate(Variant.All all, Function<Variant, Prose.Context> contexts) {
    for (Variant variant : all.variants()) {
      keep(variant.opening());
      cutAtBlocks(variant.fragments(), contexts.apply(variant));
    }
    keep(all.closing());
  }

  /** What there is to translate. A message of only tags and spaces has nothing. */
  public List<Prose> passages() {
    return List.copyOf(passages);
  }

  /** The translated message, given the {@link Prose#restore}d translation of each passage. */
  public String write(List<String> translations) {
    if (translations.size() != passages.size()) {
      throw new IllegalArgumentException(
          translations.size() + " translations for " + passages.size() + " passages");
    }
    var text = new StringBuilder(frame.get(0));
    for (int n = 0; n < translations.size(); n++) {
      text.append(translations.get(n)).append(frame.get(n + 1));
    }
    return text.toString();
  }

  private void cutAtBlocks(List<Fragment> fragments, Prose.Context context) {
    long ordered = countOrdered(fragments, context);
    boolean[] fixed = fixedTags(fragments, context, ordered > 1);
    for (int start = 0, end = 0; end <= fragments.size(); end++) {
      if (end == fragments.size() || fixed[end]) {
        List<Fragment> run = fragments.subList(start, end);
        // Directives must all have numbers or none, and a passage can number only its own.
        addPassage(run, countOrdered(run, context) == ordered ? context : context.unnumbered());
        keep(end < fragments.size() ? fragments.get(end).raw() : "");
        start = end + 1;
      }
    }
  }

  private static long countOrdered(List<Fragment> fragments, Prose.Context context) {
    return Argument.in(fragments, context.dialect()).stream()
        .filter(argument -> argument.numbering() == Numbering.BY_PLACE)
        .count();
  }

  /**
   * Marks the tags that words cannot move past: blocks, a tag with a directive that must keep its
   * place among others, and the tags around those.
   */
  private static boolean[] fixedTags(
      List<Fragment> fragments, Prose.Context context, boolean ordered) {
    var pairs = new TagPairs(fragments);
    var fixed = new boolean[fragments.size()];
    var open = new ArrayDeque<Integer>();
    int lastFixed = -1;
    for (int n = 0; n < fixed.length; n++) {
      Fragment tag = fragments.get(n);
      int partner = pairs.partner(n);
      if (tag.isTag() && partner != TagPairs.NONE && partner < n) {
        open.pop();
        fixed[partner] |= lastFixed >= partner;
        fixed[n] = fixed[partner];
      } else if (tag.isTag()) {
        fixed[n] =
            (ordered && countOrdered(List.of(tag), context) > 0)
                || (partner > n && (Tags.isBlock(tag.name()) || open.size() >= MAX_INLINE_DEPTH));
        if (partner > n) {
          open.push(n);
        }
      }
      lastFixed = fixed[n] ? n : lastFixed;
    }
    return fixed;
  }

  /** Keeps the spaces and tags around the whole run, and makes a passage of the rest. */
  private void addPassage(List<Fragment> run, Prose.Context context) {
    var pairs = new TagPairs(run);
    int start = 0;
    int end = run.size();
    while (start < end) {
      if (isBlank(run.get(start))) {
        start++;
      } else if (isBlank(run.get(end - 1))) {
        end--;
      } else if (pairs.partner(start) == end - 1) {
        start++;
        end--;
      } else {
        break;
      }
    }
    run.subList(0, start).forEach(code -> keep(code.raw()));
    var inner = new ArrayList<>(run.subList(start, end));
    if (Words.isBlank(new Prose(inner, context).text())) {
      inner.forEach(code -> keep(code.raw()));
    } else {
      Fragment first = inner.get(0);
      int leading = first.is(Role.TEXT) ? first.raw().indexOf(Words.strip(first.raw())) : 0;
      keep(first.raw().substring(0, leading));
      inner.set(0, part(first, leading, first.raw().length()));
      Fragment last = inner.get(inner.size() - 1);
      String kept = last.is(Role.TEXT) ? Words.strip(last.raw()) : last.raw();
      int trailing = last.raw().indexOf(kept) + kept.length();
      inner.set(inner.size() - 1, part(last, 0, trailing));
      passages.add(new Prose(inner, context));
      frame.add(new StringBuilder(last.raw().substring(trailing)));
    }
    run.subList(end, run.size()).forEach(code -> keep(code.raw()));
  }

  private static boolean isBlank(Fragment fragment) {
    return fragment.is(Role.TEXT) && Words.isBlank(fragment.raw());
  }

  private static Fragment part(Fragment text, int start, int end) {
    if (end - start == text.raw().length()) {
      return text;
    }
    String raw = text.raw().substring(start, end);
    int offset = text.span().start();
    return new Fragment(Role.TEXT, new Span(offset + start, offset + end), raw, raw, "");
  }

  private void keep(String code) {
    frame.get(frame.size() - 1).append(code);
  }
}
