package org.taiyaku.smt.align.agreement;

import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.CellSums;
import org.taiyaku.smt.align.CorpusPass;
import org.taiyaku.smt.align.ExpectedCounts;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

/** The E step: one shard's pairs, with the links and jumps that the last iteration expected. */
final class LinkedShard {
  /** The rows of the {@link #counts} that hold the jumps of each direction. */
  static final int FORWARD_JUMPS = -1;

  static final int REVERSE_JUMPS = -2;

  static final Codec<LinkedShard> CODEC = new Codec<>(LinkedShard::read, LinkedShard::write);

  private static final CellSums NO_JUMPS = new CellSums.Builder().build(1).get(0);

  private final Bitext corpus;

  /** One for each pair, or none before the first iteration. */
  private final LinkCounts[] links;

  private final CellSums jumps;

  LinkedShard(Bitext corpus) {
    this(corpus, new LinkCounts[0], NO_JUMPS);
  }

  private LinkedShard(Bitext corpus, LinkCounts[] links, CellSums jumps) {
    this.corpus = corpus;
    this.links = links;
    this.jumps = jumps;
  }

  LinkedShard expectByModel1(
      AgreementModel model, Vocabularies words, String stage, Workers workers) {
    var next = new LinkCounts[corpus.size()];
    CorpusPass.run(
        stage,
        next.length,
        workers,
        () ->
            pair -> {
              Candidates found = candidates(pair, model.lexicon(), words);
              next[pair] =
                  LinkCounts.geometricMean(found, found.forward.model1(), found.reverse.model1());
            });
    return new LinkedShard(corpus, next, NO_JUMPS);
  }

  LinkedShard expectByHmm(AgreementModel model, Vocabularies words, String stage, Workers workers) {
    var next = new LinkCounts[corpus.size()];
    var forward = new CorpusPass.ThreadCounts(model.forward().countSize());
    var reverse = new CorpusPass.ThreadCounts(model.reverse().countSize());
    CorpusPass.run(
        stage,
        next.length,
        workers,
        () -> {
          ExpectedCounts forwardCounts = forward.take();
          ExpectedCounts reverseCounts = reverse.take();
          var edges = new Trellis.Edges();
          return pair -> next[pair] = hmm(pair, model, words, forwardCounts, reverseCounts, edges);
        });
    var sums = new CellSums.Builder();
    forward.sum().forEach((index, count) -> sums.add(FORWARD_JUMPS, index, count));
    reverse.sum().forEach((index, count) -> sums.add(REVERSE_JUMPS, index, count));
    return new LinkedShard(corpus, next, sums.build(1).get(0));
  }

  private LinkCounts hmm(
      int pair,
      AgreementModel model,
      Vocabularies words,
      ExpectedCounts forwardCounts,
      ExpectedCounts reverseCounts,
      Trellis.Edges edges) {
    int[] f = corpus.f()[pair];
    int[] e = corpus.e()[pair];
    Candidates found = candidates(pair, model.lexicon(), words);
    var ahead = new Trellis(model.forward(), found.forward, e, f, edges);
    float[] forwardPosteriors = ahead.posteriors(found.forward.t);
    ahead.count(forwardCounts);
    var back = new Trellis(model.reverse(), found.reverse, f, e, edges);
    float[] reversePosteriors = back.posteriors(found.reverse.t);
    back.count(reverseCounts);
    return LinkCounts.product(found, forwardPosteriors, reversePosteriors);
  }

  /** Only the first iteration looks at all of a pair's cells. */
  private Candidates candidates(int pair, JointLexicon lexicon, Vocabularies words) {
    Word[] f = words.source(corpus.f()[pair]);
    Word[] e = words.target(corpus.e()[pair]);
    return links.length == 0
        ? Candidates.select(lexicon.matrices(f, e))
        : lexicon.rescore(f, e, links[pair]);
  }

  /** The shard's part of the lexicon, with a row for each f and 0 for NULL, and of the jumps. */
  List<CellSums> counts(int groups, Workers workers) {
    var sums = new CellSums.Builder();
    var ofSources = new ExpectedCounts(corpus.fWords());
    var ofTargets = new ExpectedCounts(corpus.eWords());
    for (int pair = 0; pair < links.length; pair++) {
      if (pair % 4096 == 0) {
        workers.checkCancelled();
      }
      links[pair].addTo(sums, corpus.f()[pair], corpus.e()[pair], ofSources, ofTargets);
    }
    ofSources.forEach((f, count) -> sums.add(f, 0, count));
    ofTargets.forEach((e, count) -> sums.add(0, e, count));
    sums.addAll(jumps);
    return sums.build(groups);
  }

  private void write(ModelFile.Output out) {
    Bitext.CODEC.writer().write(corpus, out);
    LinkCounts.write(links, out);
    CellSums.CODEC.writer().write(jumps, out);
  }

  private static LinkedShard read(ModelFile.Input in) {
    return new LinkedShard(
        Bitext.CODEC.reader().read(in), LinkCounts.read(in), CellSums.CODEC.reader().read(in));
  }
}
