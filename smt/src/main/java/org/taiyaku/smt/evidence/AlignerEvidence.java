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
    int m = target.size();
    var t = new Matrices(source.size(), m);
    for (int j = 0; j < m; j++) {
      t.targetNull[j] = lexicon.forward()[j][0];
    }
    for (int i = 0; i < source.size(); i++) {
      t.sourceNull[i] = lexicon.reverse()[i][0];
      System.arraycopy(lexicon.reverse()[i], 1, t.reverse, i * m, m);
      for (int j = 0; j < m; j++) {
        t.forward[i * m + j] = lexicon.forward()[j][i + 1];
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
