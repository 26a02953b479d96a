package org.taiyaku.smt.align.agreement;

import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CorpusPass;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

/**
 * Trains both directions at once, counting a link only as far as they agree on it (Liang et al.
 * 2006). Each link is judged with its own count left out of the lexicon, as in a collapsed sampler,
 * so that a rare word cannot keep a wrong link merely because it had it before.
 */
final class AgreementTrainer {
  private static final int MODEL_1_ITERATIONS = 2;
  private static final int HMM_ITERATIONS = 5;

  private final Bitext corpus;
  private final Vocabularies vocabularies;
  private final Workers workers;
  private final LinkCounts[] links;
  private JointLexicon lexicon;
  private Jumps forward;
  private Jumps reverse;

  AgreementTrainer(Bitext corpus, Vocabularies vocabularies, Workers workers) {
    this.corpus = corpus;
    this.vocabularies = vocabularies;
    this.workers = workers;
    links = new LinkCounts[corpus.size()];
    lexicon = new JointLexicon(Association.counts(corpus, workers), vocabularies);
    forward = Jumps.start(vocabularies.source, vocabularies.target);
    reverse = Jumps.start(vocabularies.target, vocabularies.source);
  }

  AgreementModel train() {
    for (int n = 1; n <= MODEL_1_ITERATIONS; n++) {
      CorpusPass.run("Model 1, iteration " + n, links.length, workers, () -> this::model1);
      lexicon = new JointLexicon(LinkCounts.sum(links, corpus), vocabularies);
    }
    for (int n = 1; n <= HMM_ITERATIONS; n++) {
      var forwardShards = new CorpusPass.Shards(forward.countSize());
      var reverseShards = new CorpusPass.Shards(reverse.countSize());
      CorpusPass.run(
          "HMM, iteration " + n,
          links.length,
          workers,
          () -> {
            ExpectedCounts forwardCounts = forwardShards.take();
            ExpectedCounts reverseCounts = reverseShards.take();
            var edges = new Trellis.Edges();
            return pair -> hmm(pair, forwardCounts, reverseCounts, edges);
          });
      lexicon = new JointLexicon(LinkCounts.sum(links, corpus), vocabularies);
      forward = forward.maximise(forwardShards.sum());
      reverse = reverse.maximise(reverseShards.sum());
    }
    return new AgreementModel(lexicon, forward, reverse);
  }

  /** Only the first iteration looks at all of a pair's cells. */
  private Candidates candidates(int pair) {
    Word[] f = vocabularies.source(corpus.f()[pair]);
    Word[] e = vocabularies.target(corpus.e()[pair]);
    return links[pair] == null
        ? Candidates.select(lexicon.matrices(f, e))
        : lexicon.rescore(f, e, links[pair]);
  }

  private void model1(int pair) {
    Candidates found = candidates(pair);
    links[pair] = LinkCounts.geometricMean(found, found.forward.model1(), found.reverse.model1());
  }

  private void hmm(
      int pair, ExpectedCounts forwardCounts, ExpectedCounts reverseCounts, Trellis.Edges edges) {
    int[] f = corpus.f()[pair];
    int[] e = corpus.e()[pair];
    Candidates found = candidates(pair);
    var ahead = new Trellis(forward, found.forward, e, f, edges);
    float[] forwardPosteriors = ahead.posteriors(found.forward.t);
    ahead.count(forwardCounts);
    var back = new Trellis(reverse, found.reverse, f, e, edges);
    float[] reversePosteriors = back.posteriors(found.reverse.t);
    back.count(reverseCounts);
    links[pair] = LinkCounts.product(found, forwardPosteriors, reversePosteriors);
  }
}
