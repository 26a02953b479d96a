package org.taiyaku.smt.align;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Structure.Guess;

/** The default aligner: two HMMs that share one lexicon and were trained to agree. */
public record AgreementModel(JointLexicon lexicon, Hmm forward, Hmm reverse) implements PairModel {
  /** Trains on a corpus whose e side is the source. */
  public static AgreementModel train(Bitext corpus, Vocabularies vocabularies, Workers workers) {
    return new AgreementTrainer(corpus, vocabularies, workers).train();
  }

  @Override
  public Directions align(Word[] source, Word[] target) {
    return align(source, target, lexicon.matrices(source, target));
  }

  /** Aligns a pair under any lexical probabilities. */
  public Directions align(Word[] source, Word[] target, Matrices t) {
    int[] e = Word.ids(source);
    int[] f = Word.ids(target);
    return new Directions(
        Guess.mostLikely(forward.expect(f, e, t.forward, null).posteriors()),
        Guess.mostLikely(reverse.expect(e, f, t.reverse, null).posteriors()));
  }

  @Override
  public void write(ModelFile.Output out) {
    lexicon.counts().write(out);
    forward.write(out);
    reverse.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static AgreementModel read(ModelFile.Input in, Vocabularies vocabularies) {
    var counts = Lexicon.read(in);
    in.require(
        counts.rows() == vocabularies.source.size()
            && counts.columns() == vocabularies.target.size(),
        "the lexicon does not fit the vocabularies");
    return new AgreementModel(new JointLexicon(counts, vocabularies), Hmm.read(in), Hmm.read(in));
  }
}
