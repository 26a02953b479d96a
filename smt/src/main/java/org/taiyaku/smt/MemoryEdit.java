package org.taiyaku.smt;

import static org.taiyaku.smt.memory.EntryTable.canonical;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Metadata;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.smt.TranslationMemory.Entry;

/**
 * What maintaining a memory does to it: some entries go, and others come at its end.
 *
 * @param removed the numbers of the entries that go
 */
record MemoryEdit(BitSet removed, List<Entry> added) {
  /** What makes two entries the same. An empty id is the same as any. */
  private record Identity(String source, String target, String context, Plural plural, String id) {
    static Identity of(Segment entry, String id) {
      Metadata about = entry.metadata();
      return new Identity(
          canonical(entry.source()),
          canonical(entry.target()),
          about.context(),
          about.plural(),
          id);
    }
  }

  /** Adds corrections. Each takes the place of the entries that are the same, stored or added. */
  static MemoryEdit adding(TranslationMemory memory, List<Entry> corrections) {
    List<Segment> stored = memory.entries();
    List<Integer> related = related(memory, corrections.stream().map(Entry::segment).toList());
    var latest = new HashMap<Identity, Segment>();
    related.forEach(number -> remember(stored.get(number), latest));
    var completed = new ArrayList<Entry>();
    for (Entry correction : corrections) {
      Segment segment = completed(correction.segment(), latest);
      remember(segment, latest);
      completed.add(new Entry(segment, correction.pairs()));
    }
    var taken = new HashSet<Identity>();
    var added = new ArrayList<Entry>();
    for (int n = completed.size() - 1; n >= 0; n--) {
      Segment segment = completed.get(n).segment();
      if (taken.add(Identity.of(segment, segment.id()))) {
        taken.add(Identity.of(segment, ""));
        added.add(completed.get(n));
      }
    }
    Collections.reverse(added);
    var removed = new BitSet();
    for (int number : related) {
      Segment entry = stored.get(number);
      removed.set(number, taken.contains(Identity.of(entry, entry.id())));
    }
    return new MemoryEdit(removed, added);
  }

  private static void remember(Segment entry, Map<Identity, Segment> latest) {
    latest.put(Identity.of(entry, entry.id()), entry);
    latest.put(Identity.of(entry, ""), entry);
  }

  /** A pair that is added again with no id or author keeps those that it had. */
  private static Segment completed(Segment correction, Map<Identity, Segment> latest) {
    Segment same = latest.getOrDefault(Identity.of(correction, correction.id()), correction);
    Metadata about = correction.metadata().withCorrection(true);
    if ((about.author() + about.date() + about.origin()).isEmpty()) {
      Metadata known = same.metadata();
      about = about.withProvenance(known.author(), known.date(), known.origin());
    }
    return correction.withId(same.id()).withMetadata(about);
  }

  /** Removes what the corrections at the end of a memory, so many of them, outrank. */
  static MemoryEdit removingOutranked(TranslationMemory memory, int latest) {
    List<Segment> stored = memory.entries();
    int firstNew = stored.size() - latest;
    var removed = new BitSet();
    var isOutranked = new HashMap<Identity, Boolean>();
    for (int number : related(memory, stored.subList(firstNew, stored.size()))) {
      Segment entry = stored.get(number);
      if (number < firstNew
          && isOutranked.computeIfAbsent(
              Identity.of(entry.withTexts(entry.source(), ""), entry.id()),
              place -> memory.choose(entry).orElseThrow() >= firstNew)) {
        removed.set(number);
      }
    }
    return new MemoryEdit(removed, List.of());
  }

  /** Removes the entries that agree with a segment in all that it gives but its id. */
  static MemoryEdit removing(TranslationMemory memory, List<Segment> segments) {
    Set<Identity> unwanted =
        segments.stream().map(segment -> Identity.of(segment, "")).collect(Collectors.toSet());
    var removed = new BitSet();
    for (int number : related(memory, segments)) {
      Identity entry = Identity.of(memory.entries().get(number), "");
      for (String target : List.of(entry.target, "")) {
        for (String context : List.of(entry.context, "")) {
          for (Plural plural : List.of(entry.plural, Plural.NONE)) {
            if (unwanted.contains(new Identity(entry.source, target, context, plural, ""))) {
              removed.set(number);
            }
          }
        }
      }
    }
    return new MemoryEdit(removed, List.of());
  }

  /** The numbers of the entries that share a source with one of some segments. */
  private static List<Integer> related(TranslationMemory memory, List<Segment> segments) {
    return segments.stream()
        .map(segment -> canonical(segment.source()))
        .distinct()
        .flatMap(source -> memory.withSource(source).stream())
        .toList();
  }
}
