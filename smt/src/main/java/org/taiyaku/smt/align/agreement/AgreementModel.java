package org.taiyaku.smt.align.agreement;

import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Directions;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.NumberedCorpus;
import org.taiyaku.smt.align.OneWayLinks;
import org.taiyaku.smt.align.PairModel;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

/** The default aligner: two HMMs that share one lexicon and were trained to agree. */
public final class AgreementModel implements PairModel {
  // The share of a word's links that makes a translation a usual one.
  private static final double OFTEN = 0.15;

  private final JointLexicon lexicon;
  private final Jumps forward;
  private final Jumps reverse;

  AgreementModel(JointLexicon lexicon, Jumps forward, Jumps reverse) {
    this.lexicon = lexicon;
    this.forward = forward;
    this.reverse = reverse;
  }

  /** Trains on a corpus whose f side is the source. */
  public static AgreementModel train(NumberedCorpus corpus, Workers workers) {
    return AgreementTrainer.train(corpus, AgreementTrainer.Limits.USUAL, workers);
  }

  Jumps forward() {
    return forward;
  }

  Jumps reverse() {
    return reverse;
  }

  /** The lexicon of both directions. */
  JointLexicon lexicon() {
    return lexicon;
  }

  @Override
  public Directions align(Word[] source, Word[] target) {
    return align(source, target, lexicon.matrices(source, target));
  }

  /** Aligns a pair under any lexical probabilities. */
  public Directions align(Word[] source, Word[] target, Matrices t) {
    int[] f = Word.ids(source);
    int[] e = Word.ids(target);
    var candidates = Candidates.select(t);
    return new Directions(
        guess(forward, candidates.forward, e, f), guess(reverse, candidates.reverse, f, e));
  }

  /** An HMM knows nothing of fertility, so a second pass charges for what the first reused. */
  private static OneWayLinks guess(Jumps jumps, Emissions links, int[] f, int[] e) {
    var trellis = new Trellis(jumps, links, f, e, new Trellis.Edges());
    return links.guess(trellis.posteriors(links.chargedForReuse(trellis.posteriors(links.t))));
  }

  @Override
  public IntStream translationsOf(Word source) {
    var counts = lexicon.counts();
    double least = OFTEN * Math.max(1, lexicon.source().linked(source));
    return source.id() < 0
        ? IntStream.empty()
        : IntStream.range(counts.start(source.id()), counts.end(source.id()))
            .filter(slot -> counts.column(slot) > 0 && counts.count(slot) >= least)
            .map(counts::column);
  }

  @Override
  public void write(ModelFile.Output out) {
    lexicon.counts().write(out);
    forward.write(out);
    reverse.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static AgreementModel read(ModelFile.Input in, Vocabularies vocabularies) {
    var counts = LexicalTable.read(in);
    in.require(
        counts.rows() == vocabularies.source.size()
            && counts.columns() == vocabularies.target.size(),
        "the lexicon does not fit the vocabularies");
    var lexicon = new JointLexicon(counts, vocabularies);
    return new AgreementModel(lexicon, Jumps.read(in), Jumps.read(in));
  }
}
