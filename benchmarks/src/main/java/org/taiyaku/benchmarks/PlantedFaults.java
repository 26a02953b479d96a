package org.taiyaku.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.taiyaku.Check;
import org.taiyaku.CheckOptions;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;

/**
 * Plants faults in sound translations, and prints the share that a check flags.
 *
 * <pre>
 * PlantedFaults SOURCE TARGET PERCENT                        cuts, found with no model
 * PlantedFaults SOURCE TARGET MODEL [REGEX REPLACEMENT]...   paragraphs, shifts, copies and edits
 * </pre>
 */
public final class PlantedFaults {
  private static final int PARAGRAPH = 5;
  private static final int CUT = 3;
  private static final int SHRUNK = 100;
  private static final double FALL = 0.05;

  /** Makes up for the translations that are too short to cut. */
  private static final double MORE = 1.1;

  private PlantedFaults() {}

  /** Takes the arguments above. */
  public static void main(String[] args) throws IOException {
    List<Segment> sound = Corpus.of(Path.of(args[0]), Path.of(args[1])).readAll();
    if (args[2].matches("\\d+")) {
      cuts(sound, Integer.parseInt(args[2]) / 100.0);
      return;
    }
    Taiyaku loaded = Taiyaku.load(Path.of(args[2]));
    Taiyaku model = loaded.withTokenized(loaded.wasTrainedTokenized());
    print("sound", model, sound);
    paragraphs(model, sound);
    shrinking(model, sound.subList(0, Math.min(SHRUNK, sound.size())));
    print(
        "shifted",
        model,
        IntStream.range(1, sound.size())
            .mapToObj(n -> Segment.of(sound.get(n - 1).source(), sound.get(n).target()))
            .toList());
    print(
        "copied",
        model,
        sound.stream().map(each -> Segment.of(each.source(), each.source())).toList());
    for (int n = 3; n + 1 < args.length; n += 2) {
      var edited = new ArrayList<Segment>();
      for (Segment each : sound) {
        String target = each.target().replaceFirst(args[n], args[n + 1]);
        if (!target.equals(each.target())) {
          edited.add(Segment.of(each.source(), target));
        }
      }
      print(args[n], model, edited);
    }
  }

  private static void cuts(List<Segment> sound, double share) {
    var random = new Random(1);
    var segments = new ArrayList<Segment>();
    for (Segment each : sound) {
      var words = new ArrayList<>(List.of(each.target().split(" ", 0)));
      if (random.nextDouble() < MORE * share && words.size() >= CUT + 2) {
        int start = random.nextInt(words.size() - CUT + 1);
        words.subList(start, start + CUT).clear();
        segments.add(each.withTexts(each.source(), String.join(" ", words)));
      } else {
        segments.add(each);
      }
    }
    List<Check> checks =
        Taiyaku.checkCorpus(segments, CheckOptions.DEFAULT, false, Workers.CALLER).checks();
    IntPredicate whole = n -> segments.get(n).equals(sound.get(n));
    print(
        "cut",
        IntStream.range(0, sound.size()).filter(whole.negate()).mapToObj(checks::get).toList());
    print("sound", IntStream.range(0, sound.size()).filter(whole).mapToObj(checks::get).toList());
  }

  private static void paragraphs(Taiyaku model, List<Segment> sound) {
    var random = new Random(1);
    var whole = new ArrayList<Segment>();
    var dropped = new ArrayList<Segment>();
    for (int first = 0; first + PARAGRAPH <= sound.size(); first += PARAGRAPH) {
      List<Segment> sentences = sound.subList(first, first + PARAGRAPH);
      String source = sentences.stream().map(Segment::source).collect(joining(" "));
      var targets = new ArrayList<>(sentences.stream().map(Segment::target).toList());
      whole.add(Segment.of(source, String.join(" ", targets)));
      targets.remove(random.nextInt(PARAGRAPH));
      dropped.add(Segment.of(source, String.join(" ", targets)));
    }
    print("whole paragraphs", model, whole);
    print("one sentence dropped", model, dropped);
  }

  /** Takes a translation's words away one at a time, and counts the steps that lower its score. */
  private static void shrinking(Taiyaku model, List<Segment> sound) {
    var random = new Random(1);
    int steps = 0;
    int falls = 0;
    for (Segment each : sound) {
      var words = new ArrayList<>(List.of(each.target().split(" ", 0)));
      var shorter = new ArrayList<Segment>();
      for (; !words.isEmpty(); words.remove(random.nextInt(words.size()))) {
        shorter.add(Segment.of(each.source(), String.join(" ", words)));
      }
      List<Check> checks = model.check(shorter, CheckOptions.DEFAULT, Workers.CALLER);
      for (int n = 1; n < checks.size(); n++, steps++) {
        falls += checks.get(n).score() < checks.get(n - 1).score() - FALL ? 1 : 0;
      }
    }
    System.out.println(
        "a word taken away: the score falls in " + falls + " of " + steps + " steps");
  }

  private static void print(String name, Taiyaku model, List<Segment> segments) {
    print(name, model.check(segments, CheckOptions.DEFAULT, Workers.CALLER));
  }

  private static void print(String name, List<Check> checks) {
    double each = 100.0 / checks.size();
    System.out.printf(
        Locale.ROOT,
        "%s: of %d, %.1f%% flagged and %.1f%% omissions%n",
        name,
        checks.size(),
        each * checks.stream().filter(check -> !check.findings().isEmpty()).count(),
        each * checks.stream().filter(check -> check.status() == Check.Status.OMISSION).count());
  }
}
