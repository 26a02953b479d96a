package org.taiyaku.smt.align.ibm;

import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.align.Bitext;
import org.taiyaku.smt.align.Directions;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.align.PairModel;
import org.taiyaku.smt.align.Word;

/**
 * An IBM model or the HMM, trained apart in each direction.
 *
 * @param forward the source produces the target: Brown's equations with f and e exchanged
 * @param reverse the target e produces the source f, as the equations are written
 */
public record IbmAligner(IbmDirection forward, IbmDirection reverse) implements PairModel {
  /** Trains one direction after the other, so that only one's word pairs are in memory. */
  public static IbmAligner train(IbmStage last, Bitext corpus, Workers workers) {
    Bitext turned = corpus.reversed();
    return switch (last) {
      case MODEL_1 ->
          new IbmAligner(IbmDirection.ibm1(turned, workers), IbmDirection.ibm1(corpus, workers));
      case MODEL_2 ->
          new IbmAligner(IbmDirection.ibm2(turned, workers), IbmDirection.ibm2(corpus, workers));
      case HMM ->
          new IbmAligner(IbmDirection.hmm(turned, workers), IbmDirection.hmm(corpus, workers));
      case MODEL_3 -> withFertility(3, corpus, workers);
      case MODEL_4 -> withFertility(4, corpus, workers);
      case MODEL_5 -> withFertility(5, corpus, workers);
    };
  }

  private static IbmAligner withFertility(int model, Bitext corpus, Workers workers) {
    Bitext turned = corpus.reversed();
    var classes =
        workers.map(
            List.of(corpus, turned),
            side -> IbmDirection.classes(side.f(), side.fWords(), workers));
    return new IbmAligner(
        IbmDirection.withFertility(model, turned, classes.get(1), classes.get(0), workers),
        IbmDirection.withFertility(model, corpus, classes.get(0), classes.get(1), workers));
  }

  @Override
  public Directions align(Word[] source, Word[] target) {
    int[] f = Word.ids(source);
    int[] e = Word.ids(target);
    return new Directions(forward.guess(e, f), reverse.guess(f, e));
  }

  @Override
  public void write(ModelFile.Output out) {
    forward.write(out);
    reverse.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static IbmAligner read(ModelFile.Input in, IbmStage last) {
    return new IbmAligner(readDirection(in, last), readDirection(in, last));
  }

  private static IbmDirection readDirection(ModelFile.Input in, IbmStage last) {
    var lexicon = LexicalTable.read(in);
    AlignmentModel model =
        switch (last) {
          case MODEL_1 -> new Ibm1();
          case MODEL_2 -> Ibm2.read(in);
          case HMM -> Hmm.read(in);
          case MODEL_3 -> FertilityModel.read(in, 3, lexicon.rows());
          case MODEL_4 -> FertilityModel.read(in, 4, lexicon.rows());
          case MODEL_5 -> FertilityModel.read(in, 5, lexicon.rows());
        };
    return new IbmDirection(lexicon, model);
  }
}
