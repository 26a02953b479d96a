package org.taiyaku.smt.counterparts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;

/** The rules of both languages. Instances are immutable. */
public final class Counterparts {
  // A correction's links are partly guessed, and a common word would meet a rule by chance.
  private static final double MOST_TAUGHT_SHARE = 0.05;
  private static final int MOST_TAUGHT_PAIRS = 5;

  /** A rule that applies to the words {@code from} up to {@code to} of a sentence. */
  public record Demand(int from, int to, Rule rule) {}

  // By the marker's last word.
  private final Map<Integer, List<Rule>> ofSources;
  private final Map<Integer, List<Rule>> ofTargets;

  Counterparts(List<Rule> ofSources, List<Rule> ofTargets) {
    this.ofSources = byLastWord(ofSources);
    this.ofTargets = byLastWord(ofTargets);
  }

  private static Map<Integer, List<Rule>> byLastWord(List<Rule> rules) {
    return rules.stream()
        .collect(
            Collectors.groupingBy(
                rule -> rule.marker()[rule.marker().length - 1],
                LinkedHashMap::new,
                Collectors.toList()));
  }

  /**
   * These rules with what the models' corrections teach. Where a correction has none of a marker's
   * counterparts, the rarest word that the marker is linked to becomes one.
   */
  Counterparts amendedBy(Models models, Workers workers) {
    List<Example> examples = models.examples();
    var more = new IdentityHashMap<Rule, Set<Integer>>();
    for (Example example :
        workers.watched(examples.subList(models.trained().pairs, examples.size()))) {
      if (example.isCorrection) {
        untranslated(example.source, example.target)
            .forEach(
                demand ->
                    rarestLinked(
                            example,
                            demand,
                            true,
                            models.trained()::pairsWithTarget,
                            examples.size())
                        .ifPresent(
                            word ->
                                more.computeIfAbsent(demand.rule, rule -> new TreeSet<>())
                                    .add(word)));
        unfounded(example.source, example.target)
            .forEach(
                demand ->
                    rarestLinked(example, demand, false, models.index()::frequency, examples.size())
                        .ifPresent(
                            word ->
                                more.computeIfAbsent(demand.rule, rule -> new TreeSet<>())
                                    .add(word)));
      }
    }
    UnaryOperator<Rule> amend = rule -> rule.with(more.getOrDefault(rule, Set.of()));
    return more.isEmpty()
        ? this
        : new Counterparts(
            all(ofSources).stream().map(amend).toList(),
            all(ofTargets).stream().map(amend).toList());
  }

  private static Optional<Integer> rarestLinked(
      Example example, Demand demand, boolean ofSource, IntUnaryOperator frequency, int pairs) {
    var linked = new ArrayList<Integer>();
    for (int link = 0; link < example.linkCount(); link++) {
      int here = ofSource ? example.linkSource(link) : example.linkTarget(link);
      if (here >= demand.from && here < demand.to) {
        linked.add(
            ofSource
                ? example.target[example.linkTarget(link)]
                : example.source[example.linkSource(link)]);
      }
    }
    return linked.stream()
        .filter(
            word ->
                Keys.isWord(word)
                    && frequency.applyAsInt(word) <= MOST_TAUGHT_PAIRS + MOST_TAUGHT_SHARE * pairs)
        .min(Comparator.comparingInt(frequency::applyAsInt));
  }

  /** What a source asks of its translation, in order. */
  public List<Demand> demands(int[] source) {
    return demands(ofSources, source);
  }

  private static List<Demand> demands(Map<Integer, List<Rule>> rules, int[] sentence) {
    var demands = new ArrayList<Demand>();
    for (int to = 1; to <= sentence.length; to++) {
      for (Rule rule : rules.getOrDefault(sentence[to - 1], List.of())) {
        int from = to - rule.marker().length;
        if (from >= 0 && rule.appliesAt(sentence, from)) {
          demands.add(new Demand(from, to, rule));
        }
      }
    }
    return demands;
  }

  /** The demands of a source that a translation does not meet. */
  public List<Demand> untranslated(int[] source, int[] target) {
    return demands(ofSources, source).stream().filter(d -> !d.rule.isMetBy(target)).toList();
  }

  /** The markers of a translation for which the source has no counterpart. */
  public List<Demand> unfounded(int[] source, int[] target) {
    return demands(ofTargets, target).stream().filter(d -> !d.rule.isMetBy(source)).toList();
  }

  /** The rules that a translation of a source would break by a marker that ends with a word. */
  public List<Rule> against(int[] source, int word) {
    return ofTargets.getOrDefault(word, List.of()).stream()
        .filter(rule -> !rule.isMetBy(source))
        .toList();
  }

  /** Writes the rules. */
  public void write(ModelFile.Output out) {
    for (Map<Integer, List<Rule>> side : List.of(ofSources, ofTargets)) {
      List<Rule> rules = all(side);
      out.writeInt(rules.size());
      rules.forEach(rule -> rule.write(out));
    }
  }

  private static List<Rule> all(Map<Integer, List<Rule>> side) {
    return side.values().stream().flatMap(List::stream).toList();
  }

  /** Reads what {@link #write} wrote. */
  public static Counterparts read(ModelFile.Input in) {
    return new Counterparts(readRules(in), readRules(in));
  }

  private static List<Rule> readRules(ModelFile.Input in) {
    return IntStream.range(0, in.readCount(Integer.BYTES)).mapToObj(k -> Rule.read(in)).toList();
  }
}
