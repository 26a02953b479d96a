package org.taiyaku.smt.evidence;

import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.smt.align.AgreementModel;
import org.taiyaku.smt.align.Directions;
import org.taiyaku.smt.align.Matrices;
import org.taiyaku.smt.align.Vocabularies;
import org.taiyaku.smt.align.Word;

/** Shows the default aligner's posteriors to the omission detector. */
public record AlignerEvidence(Vocabularies vocabularies, AgreementModel model)
    implements LexicalScorer {
  @Override
  public Grids posteriors(List<String> source, List<String> target) {
    return grids(
        model.align(
            look(source, vocabularies::sourceWord), look(target, vocabularies::targetWord)));
  }

  @Override
  public Grids posteriors(List<String> source, List<String> target, Grids lexicon) {
    var t = new Matrices(source.size(), target.size());
    System.arraycopy(lexicon.forward(), 0, t.forward, 0, target.size());
    System.arraycopy(lexicon.reverse(), 0, t.reverse, 0, source.size());
    return grids(
        model.align(
            look(source, vocabularies::sourceWord), look(target, vocabularies::targetWord), t));
  }

  private static Word[] look(List<String> sentence, Function<String, Word> vocabulary) {
    var words = new Word[sentence.size()];
    for (int k = 0; k < words.length; k++) {
      words[k] = vocabulary.apply(sentence.get(k));
    }
    return words;
  }

  private static Grids grids(Directions directions) {
    return new Grids(directions.forward().posteriors(), directions.reverse().posteriors());
  }
}
