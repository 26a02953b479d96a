package org.taiyaku.smt.score;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.smt.counterparts.Counterparts;
import org.taiyaku.smt.counterparts.Counterparts.Demand;
import org.taiyaku.smt.counterparts.Rule;
import org.taiyaku.smt.lm.NgramTrie;
import org.taiyaku.smt.model.Keys;

/**
 * What the translation of one piece must and must not say, wherever it says it: the {@link
 * Counterparts} that the memory has taught, and the caller's {@link Terms}. These look only at the
 * words, so no choice of links can get round them. A set of obligations is a bit for each.
 */
public final class Obligations {
  // An example is close if it scores this much and nearly as much as the closest, or if it differs
  // in one run of few words.
  private static final double NEARLY = 0.05;
  private static final double CLOSE = 0.7;
  private static final int FEW = 3;
  private static final double CREDIBLE = 0.1;

  /**
   * Something that must be said.
   *
   * @param anchor the source word by whose translation it should have been
   * @param feature what counts it if it is not
   */
  record Obligation(int anchor, Feature feature, double strength) {}

  /**
   * Something that must not be said: a word, or that word after another.
   *
   * @param previous the other, or {@code ABSENT}
   */
  record Offence(int previous, Feature feature, double strength) {}

  /** The terms' first, in order. */
  final List<Obligation> all = new ArrayList<>();

  private final Terms terms;
  private final Counterparts counterparts;
  private final int[] source;
  private final boolean sourceEchoes;
  // The counterparts, last word first, and for each node the obligations that it meets.
  private final NgramTrie endings = new NgramTrie(128);
  private final List<Long> meets = new ArrayList<>(List.of(0L));
  private final PreparedPiece input;
  private final List<Retrieved> close;
  // How often the input gives reason to say each of the terms' uncommon words.
  private final Map<Integer, Integer> limits = new HashMap<>();
  // Each word that has been asked about is a node, which is its place in the list.
  private final NgramTrie judged = new NgramTrie(256);
  private final List<Offence[]> offences = new ArrayList<>(Collections.singleton(new Offence[0]));

  /** The piece must already know its evidence, its terms and its likelihoods. */
  Obligations(PreparedPiece input, Counterparts counterparts) {
    this.input = input;
    this.counterparts = counterparts;
    source = input.ids;
    terms = input.terms;
    close = input.evidence.examples.stream().filter(this::isClose).toList();
    sourceEchoes = IntStream.rangeClosed(1, source.length).anyMatch(to -> isEcho(source, 0, to));
    terms.required.forEach(this::require);
    for (Demand demand : counterparts.demands(source)) {
      int last = demand.to() - 1;
      boolean isFree = terms.at(demand.from()) == null && terms.at(last) == null;
      if (isFree && all.size() < Long.SIZE) {
        int anchor =
            input.likelihood(last, Keys.NULL) < input.likelihood(demand.from(), Keys.NULL)
                ? last
                : demand.from();
        demand.rule().counterparts().forEach(words -> addEnding(words, Bits.of(all.size())));
        Feature feature = isChange(demand) ? Feature.IGNORED_CHANGES : Feature.UNTRANSLATED;
        all.add(new Obligation(anchor, feature, demand.rule().strength()));
      }
    }
  }

  private void require(Terms.Required term) {
    all.add(new Obligation(term.from(), Feature.BROKEN_TERMS, 1));
    term.prescribed().stream()
        .flatMapToInt(rendering -> Arrays.stream(rendering.ids()))
        .filter(word -> Keys.isWord(word) && input.isUncommon(word))
        .forEach(word -> limits.computeIfAbsent(word, this::limit));
  }

  private int limit(int word) {
    long outside =
        IntStream.range(0, source.length)
            .filter(j -> terms.at(j) == null && input.likelihood(j, word) >= CREDIBLE)
            .count();
    return (int) outside
        + terms.required.stream()
            .mapToInt(
                term ->
                    term.prescribed().stream()
                        .mapToInt(r -> forms(word, r.ids(), 0, r.ids().length))
                        .max()
                        .orElse(0))
            .sum();
  }

  private int forms(int word, int[] ids, int from, int to) {
    return (int) Arrays.stream(ids, from, to).filter(id -> terms.isFormOf(id, word)).count();
  }

  /** Whether the last of some words ends a forbidden run, or says a term's word once too often. */
  boolean breaksTerms(int[] ids, int from, int to) {
    for (Map.Entry<Integer, Integer> limit : limits.entrySet()) {
      if (terms.isFormOf(ids[to - 1], limit.getKey())
          && forms(limit.getKey(), ids, from, to) > limit.getValue()) {
        return true;
      }
    }
    return terms.forbidsEnd(ids, from, to);
  }

  private boolean isClose(Retrieved example) {
    double best = input.evidence.examples.get(0).similarity;
    return example.similarity >= Math.max(CLOSE, best - NEARLY)
        || example.differsInOnePlace(source, FEW);
  }

  /** Whether a close example has neither a marker nor a counterpart. */
  public boolean isChange(Demand demand) {
    return close.stream()
        .anyMatch(
            retrieved ->
                !Bits.within(Bits.range(demand.from(), demand.to()), retrieved.matchedInput())
                    && !demand.rule().isMetBy(retrieved.example.target));
  }

  /** Whether a close example had a reason for an unfounded word, and the input brings no other. */
  public boolean isStale(Rule rule, int word) {
    return close.stream()
        .anyMatch(
            retrieved ->
                (rule.isMetBy(retrieved.example.source) || retrieved.hasForALostWord(word))
                    && IntStream.range(0, source.length)
                        .noneMatch(
                            j ->
                                !Bits.has(retrieved.matchedInput(), j)
                                    && input.likelihood(j, word) >= CREDIBLE));
  }

  private void addEnding(int[] words, long obligation) {
    int node = ROOT;
    for (int i = words.length - 1; i >= 0; i--) {
      node = endings.add(node, words[i]);
      if (node == meets.size()) {
        meets.add(0L);
      }
    }
    meets.set(node, meets.get(node) | obligation);
  }

  /** The obligations that the last of the words from {@code from} up to {@code to} meets. */
  public long metByLast(int[] ids, int from, int to) {
    long met = 0;
    for (int i = to - 1, node = ROOT;
        i >= from && (node = endings.find(node, ids[i])) != ABSENT;
        i--) {
      met |= meets.get(node);
    }
    for (int k = 0; k < terms.required.size(); k++) {
      met |= terms.endsWith(terms.required.get(k), ids, from, to) ? Bits.of(k) : 0;
    }
    return met;
  }

  /** The terms that those words are in the middle of saying. */
  public long begun(int[] ids, int from, int to) {
    long begun = 0;
    for (int k = 0; k < terms.required.size(); k++) {
      begun |= terms.endsWithin(terms.required.get(k), ids, from, to) ? Bits.of(k) : 0;
    }
    return begun;
  }

  /** The strongest offence of a word after another, or by itself if that is {@code ABSENT}. */
  @Nullable Offence offence(int previous, int word) {
    int node = judged.add(ROOT, word);
    if (node == offences.size()) {
      offences.add(findOffences(word));
    }
    for (Offence offence : offences.get(node)) {
      if (offence.previous == previous) {
        return offence;
      }
    }
    return null;
  }

  private Offence[] findOffences(int word) {
    return counterparts.against(source, word).stream()
        .filter(rule -> !terms.isRequired(word))
        .map(
            rule ->
                new Offence(
                    rule.marker().length == 1 ? ABSENT : rule.marker()[0],
                    isStale(rule, word) ? Feature.STALE_WORDS : Feature.UNFOUNDED,
                    rule.strength()))
        .sorted(
            Comparator.comparing((Offence offence) -> offence.feature != Feature.STALE_WORDS)
                .thenComparingDouble(offence -> -offence.strength))
        .toArray(Offence[]::new);
  }

  /** Whether the last of some words is one of the {@link Feature#ECHOES}. */
  boolean echoes(int[] ids, int from, int to) {
    return !sourceEchoes && isEcho(ids, from, to);
  }

  private static boolean isEcho(int[] ids, int from, int to) {
    int before = to - 2;
    while (before >= from && (ids[before] == Keys.OPEN || ids[before] == Keys.CLOSE)) {
      before--;
    }
    return before >= from
        && before < to - 2
        && ids[before] == ids[to - 1]
        && Keys.isWord(ids[before]);
  }
}
