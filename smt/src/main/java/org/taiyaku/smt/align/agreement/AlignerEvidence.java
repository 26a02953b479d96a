package org.taiyaku.smt.align.agreement;

import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.LexicalScorer;
import org.taiyaku.smt.align.Directions;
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
    int l = target.size();
    var t = new Matrices(source.size(), l);
    for (int i = 0; i < l; i++) {
      t.targetNull[i] = lexicon.forward()[i][0];
    }
    for (int j = 0; j < source.size(); j++) {
      t.sourceNull[j] = lexicon.reverse()[j][0];
      System.arraycopy(lexicon.reverse()[j], 1, t.reverse, j * l, l);
      for (int i = 0; i < l; i++) {
        t.forward[j * l + i] = lexicon.forward()[i][j + 1];
      }
    }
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
