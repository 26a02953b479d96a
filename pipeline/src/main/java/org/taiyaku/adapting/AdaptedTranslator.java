package org.taiyaku.adapting;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Constraints.Hint;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Metric;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.TranslationMemory;
import org.taiyaku.smt.TranslationMemory.Match;

/**
 * A network that starts from the user's examples, with no gradient step.
 *
 * @param base the network
 * @param decoder a statistical engine over the memory
 * @param memory the examples
 * @param aligner links their words
 * @param trust how much agreeing with the decoder counts for, as {@link #tune} finds it
 */
public record AdaptedTranslator(
    Translator base,
    Translator decoder,
    TranslationMemory memory,
    WordAligner aligner,
    double trust)
    implements Translator.OfText {
  /** The trust when there are no pairs to tune on. */
  public static final double USUAL_TRUST = 16;

  // A tie goes to the earliest.
  private static final List<Double> TRUSTS = List.of(USUAL_TRUST, 8.0, 32.0, 4.0, 64.0);
  private static final int EXAMPLES = 16;
  private static final int DRAFTS = 4;

  /**
   * The result of tuning.
   *
   * @param trust the best
   * @param bleu what it scored
   */
  public record Tuned(double trust, double bleu) {}

  @Override
  public int defaultBeam() {
    return base.defaultBeam();
  }

  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    return contests(requests, options, workers).stream()
        .map(contest -> contest.ranked(trust).stream().limit(options.count()).toList())
        .toList();
  }

  /** Chooses the trust by BLEU, on pairs that the memory lacks. */
  public Tuned tune(List<SentencePair> pairs, Tokenizer target, Workers workers) {
    List<Request> requests =
        pairs.stream().map(pair -> withPlaceholdersCopied(pair.source())).toList();
    List<Contest> contests =
        contests(requests, new SearchOptions(defaultBeam(), 1, target), workers);
    var best = new Tuned(USUAL_TRUST, 0);
    for (double candidate : TRUSTS) {
      var sums = new long[Metric.BLEU.statisticsSize()];
      for (int s = 0; s < contests.size(); s++) {
        List<String> winner = contests.get(s).ranked(candidate).get(0).words();
        Metric.add(sums, Metric.BLEU.statistics(winner, List.of(pairs.get(s).target().words())));
      }
      if (Metric.BLEU.score(sums) > best.bleu) {
        best = new Tuned(candidate, Metric.BLEU.score(sums));
      }
    }
    return best;
  }

  private static Request withPlaceholdersCopied(Sentence source) {
    List<Integer> copied =
        IntStream.range(0, source.size())
            .filter(j -> Words.isPlaceholder(source.word(j)))
            .boxed()
            .toList();
    return new Request(source, new Constraints(copied, List.of(), List.of()));
  }

  private List<Contest> contests(List<Request> requests, SearchOptions options, Workers workers) {
    List<List<Match>> examples =
        workers.map(requests, each -> memory.search(each.source(), EXAMPLES));
    List<List<Hypothesis>> drafts = drafts(requests, options.target(), workers);
    List<Request> steered =
        workers.map(
            IntStream.range(0, requests.size()).boxed().toList(),
            s -> steered(requests.get(s), examples.get(s), drafts.get(s).get(0).sentence()));
    int width = Math.max(options.beam(), options.count());
    List<List<Hypothesis>> found =
        base.search(steered, new SearchOptions(width, width, options.target()), workers);
    var contests = new ArrayList<Contest>();
    for (int s = 0; s < requests.size(); s++) {
      List<Match> closest = examples.get(s).stream().limit(1).toList();
      List<String> explanation =
          closest.stream()
              .map(
                  each ->
                      "steered by examples such as: "
                          + each.pair().source()
                          + " = "
                          + each.pair().target())
              .toList();
      // The decoder's come first, so that of two twins the one that can explain its steps is kept.
      var candidates = new ArrayList<>(drafts.get(s));
      found.get(s).forEach(each -> candidates.add(each.withExplanation(explanation)));
      double similarity = closest.stream().mapToDouble(Match::score).reduce(0, Math::max);
      contests.add(new Contest(candidates, drafts.get(s).get(0).words(), similarity));
    }
    return contests;
  }

  /** The decoder's best few, as the network scores them. */
  private List<List<Hypothesis>> drafts(List<Request> requests, Tokenizer target, Workers workers) {
    List<List<Hypothesis>> lists =
        decoder.search(requests, new SearchOptions(decoder.defaultBeam(), DRAFTS, target), workers);
    var pairs = new ArrayList<SentencePair>();
    for (int s = 0; s < requests.size(); s++) {
      Sentence source = requests.get(s).source();
      for (Hypothesis draft : lists.get(s)) {
        String text = draft.text().orElseGet(() -> target.join(draft.words(), source));
        pairs.add(new SentencePair(source, target.tokenize(text)));
      }
    }
    Iterator<Hypothesis> scored = base.scorePairs(pairs, workers).iterator();
    return lists.stream()
        .map(
            list ->
                list.stream()
                    .map(draft -> scored.next().withExplanation(draft.explanation()))
                    .toList())
        .toList();
  }

  private Request steered(Request request, List<Match> examples, Sentence draft) {
    var from = new ExampleHints(memory, aligner);
    var hints = new ArrayList<Hint>(from.ofDraft(request.source(), draft));
    examples.forEach(example -> hints.addAll(from.ofExample(request.source(), example)));
    return new Request(request.source(), request.constraints().withHints(hints));
  }
}
