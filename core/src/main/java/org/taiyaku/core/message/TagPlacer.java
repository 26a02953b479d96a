package org.taiyaku.core.message;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.OutputWords.Unit;
import org.taiyaku.core.message.Prose.TagPair;

/**
 * Puts pairs of tags around the translation of what they held. A pair gets the run of words with
 * the most links into it, less those that lead elsewhere. Outer pairs choose first, and a run never
 * crosses an earlier one, so the tags nest.
 */
final class TagPlacer {
  private record Run(int first, int last) {}

  private final OutputWords words;
  private final List<Unit> units;
  private final int[] innermostPair;
  private final List<Run> runs = new ArrayList<>();

  private TagPlacer(OutputWords words) {
    this.words = words;
    units = words.units();
    innermostPair = new int[units.size()];
    Arrays.fill(innermostPair, -1);
  }

  static void place(Prose source, OutputWords words) {
    var placer = new TagPlacer(words);
    source.tagPairs().forEach(pair -> placer.place(pair, source.text()));
  }

  private void place(TagPair pair, String source) {
    Run parent = pair.parent() < 0 ? new Run(0, units.size() - 1) : runs.get(pair.parent());
    if (pair.span().in(source).isBlank()) {
      int place =
          Math.max(parent.first, Math.min(parent.last, words.placeAfter(pair.span().start()) - 1));
      Unit unit = units.get(place);
      if (words.placeAfter(pair.span().start()) <= parent.first) {
        unit.before += pair.opening() + pair.closing();
      } else {
        unit.after = pair.opening() + pair.closing() + unit.after;
      }
      runs.add(new Run(place, place));
      return;
    }
    Run run = widened(bestRun(pair, parent), pair, parent, source);
    units.get(run.first).before += pair.opening();
    units.get(run.last).after = pair.closing() + units.get(run.last).after;
    Arrays.fill(innermostPair, run.first, run.last + 1, runs.size());
    runs.add(run);
  }

  private Run bestRun(TagPair pair, Run parent) {
    int[] linked =
        Arrays.stream(words.translating(pair.span()))
            .filter(place -> place >= parent.first && place <= parent.last)
            .toArray();
    if (linked.length == 0) {
      return nearestWord(pair.span(), parent);
    }
    // One word can always be taken, if need be inside the pair that has it already: a compound.
    var best = new Run(linked[0], linked[0]);
    double bestSum = 0;
    double sum = 0;
    for (int first = linked[0], place = first; place <= linked[linked.length - 1]; place++) {
      Unit unit = units.get(place);
      boolean inside = OutputWords.translates(unit, pair.span());
      // A stray word between two that belong is taken with them.
      sum += inside ? 1 : unit.sources.isEmpty() ? 0 : -0.6;
      if (innermostPair[place] != pair.parent() || sum <= 0) {
        sum = 0;
        first = place + 1;
      } else if (inside && sum > bestSum) {
        best = new Run(first, place);
        bestSum = sum;
      }
    }
    return best;
  }

  /** For words that left no link: the word after the translation of those before them. */
  private Run nearestWord(Span span, Run parent) {
    int start = Math.max(parent.first, Math.min(parent.last, words.placeAfter(span.start())));
    for (int step : new int[] {1, -1}) {
      for (int place = start; place >= parent.first && place <= parent.last; place += step) {
        if (units.get(place).isWord() || units.get(place).code != null) {
          return new Run(place, place);
        }
      }
    }
    return units.get(start).isBlank() ? new Run(parent.first, parent.first) : new Run(start, start);
  }

  /** A pair that starts or ends the source also takes the unlinked words that start or end this. */
  private Run widened(Run run, TagPair pair, Run parent, String source) {
    if (innermostPair[run.first] != pair.parent()) {
      return run;
    }
    boolean starts = pair.span().start() == 0 && areFree(parent.first, run.first, pair);
    boolean ends =
        pair.span().end() == source.length() && areFree(run.last + 1, parent.last + 1, pair);
    return new Run(starts ? parent.first : run.first, ends ? parent.last : run.last);
  }

  private boolean areFree(int from, int to, TagPair pair) {
    for (int place = from; place < to; place++) {
      if (!units.get(place).sources.isEmpty() || innermostPair[place] != pair.parent()) {
        return false;
      }
    }
    return true;
  }
}
