package org.taiyaku.core.message;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.text.Words;

/** Which tag closes which. The pairs nest; a tag that would cross one has no partner. */
final class TagPairs {
  static final int NONE = -1;

  private final List<Fragment> fragments;
  private final int[] partners;

  TagPairs(List<Fragment> fragments) {
    this.fragments = fragments;
    partners = new int[fragments.size()];
    Arrays.fill(partners, NONE);
    var open = new ArrayDeque<Integer>();
    var openCounts = new HashMap<String, Integer>();
    for (int n = 0; n < partners.length; n++) {
      Fragment tag = fragments.get(n);
      if (tag.is(Role.OPENING_TAG)) {
        open.push(n);
        openCounts.merge(tag.name(), 1, Integer::sum);
      } else if (tag.is(Role.CLOSING_TAG) && openCounts.getOrDefault(tag.name(), 0) > 0) {
        int opener;
        do {
          opener = open.pop();
          openCounts.merge(fragments.get(opener).name(), -1, Integer::sum);
        } while (!fragments.get(opener).name().equals(tag.name()));
        partners[opener] = n;
        partners[n] = opener;
      }
    }
  }

  /** The place of the tag that closes or opens the one at this place, or {@link #NONE}. */
  int partner(int place) {
    return partners[place];
  }

  /** Whether it is a word in brackets, as in "-o &lt;file&gt;", which translators may translate. */
  boolean isBracketedWord(int place) {
    return partners[place] == NONE
        && fragments.get(place).is(Role.OPENING_TAG)
        && fragments.get(place).raw().matches("<[A-Za-z_.:-]+>");
  }

  /** The tags that a translation must keep. */
  List<Fragment> markup() {
    return where(n -> fragments.get(n).isTag() && !isBracketedWord(n));
  }

  /** The closing tags that close nothing. */
  List<Fragment> unpaired() {
    return where(n -> fragments.get(n).is(Role.CLOSING_TAG) && partners[n] == NONE);
  }

  /** The opening tags that have no more than spaces inside. */
  List<Fragment> empty() {
    return where(
        n ->
            partners[n] == n + 1
                || (partners[n] == n + 2 && Words.isBlank(fragments.get(n + 1).raw())));
  }

  private List<Fragment> where(IntPredicate wanted) {
    return IntStream.range(0, partners.length).filter(wanted).mapToObj(fragments::get).toList();
  }
}
