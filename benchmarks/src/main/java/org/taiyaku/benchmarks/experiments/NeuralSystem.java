package org.taiyaku.benchmarks.experiments;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.Candidate;
import org.taiyaku.rerank.Reranker;

/** A network's n-best lists, searched once and reranked in every way with development weights. */
final class NeuralSystem {
  private static final int BEAM = 20;
  private static final int REWARD_STEPS = 30;
  private static final double REWARD_STEP = 0.1;

  private final Translator forward;
  private final Translator backward;
  private final List<SentencePair> development;
  private final Workers workers;
  private final Map<List<String>, List<Candidate>> searched = new HashMap<>();

  NeuralSystem(
      Translator forward, Translator backward, List<SentencePair> development, Workers workers) {
    this.forward = forward;
    this.backward = backward;
    this.development = development;
    this.workers = workers;
  }

  /** The n-best list of each pair's source. */
  List<List<Candidate>> lists(List<SentencePair> pairs) {
    List<List<String>> sources = sources(pairs);
    List<List<String>> fresh =
        sources.stream().distinct().filter(source -> !searched.containsKey(source)).toList();
    List<List<Candidate>> found = backTranslate(fresh, forward.translate(fresh, BEAM, workers));
    IntStream.range(0, fresh.size()).forEach(s -> searched.put(fresh.get(s), found.get(s)));
    return sources.stream().map(source -> searched.getOrDefault(source, List.of())).toList();
  }

  private List<List<Candidate>> backTranslate(
      List<List<String>> sources, List<List<Hypothesis>> lists) {
    List<Sentence> sentences = sources.stream().map(Sentence::ofWords).toList();
    return Candidate.backTranslate(Candidate.ofLists(sentences, lists), backward, workers);
  }

  /** For each pair its own target, force-decoded both ways, and then the n-best list. */
  List<List<Candidate>> listsHeadedByTarget(List<SentencePair> pairs) {
    List<List<String>> sources = sources(pairs);
    var given = forward.score(sources, targets(pairs), workers).stream().map(List::of).toList();
    List<List<Candidate>> heads = backTranslate(sources, given);
    List<List<Candidate>> own = lists(pairs);
    var joined = new ArrayList<List<Candidate>>();
    for (int s = 0; s < pairs.size(); s++) {
      joined.add(new ArrayList<>(heads.get(s)));
      joined.get(s).addAll(own.get(s));
    }
    return joined;
  }

  Reranker reranker(Reranker.Mode mode) {
    return Reranker.tune(mode, lists(development), targets(development)).reranker();
  }

  SystemOutput reranked(String name, Reranker.Mode mode, List<SentencePair> pairs) {
    return choose(name, pairs, reranker(mode)::score);
  }

  /** The bonus for each output word, from 0.1 to 3, that gives the best development BLEU. */
  double lengthReward() {
    return IntStream.rangeClosed(1, REWARD_STEPS)
        .mapToObj(
            step ->
                Map.entry(step * REWARD_STEP, rewarded("", step * REWARD_STEP, development).bleu()))
        .max(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  SystemOutput rewarded(String name, double reward, List<SentencePair> pairs) {
    return choose(
        name, pairs, c -> c.hypothesis().logProbability() + reward * c.hypothesis().words().size());
  }

  private SystemOutput choose(
      String name, List<SentencePair> pairs, ToDoubleFunction<Candidate> score) {
    return new SystemOutput(
        name,
        pairs,
        lists(pairs).stream()
            .map(list -> Collections.max(list, Comparator.comparingDouble(score)))
            .map(best -> best.hypothesis().words())
            .toList());
  }

  private static List<List<String>> sources(List<SentencePair> pairs) {
    return pairs.stream().map(pair -> pair.source().words()).toList();
  }

  private static List<List<String>> targets(List<SentencePair> pairs) {
    return pairs.stream().map(pair -> pair.target().words()).toList();
  }
}
