package org.taiyaku.smt.align;

import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner.Method;

/** A textbook model, trained apart in each direction. */
public record TextbookPair(Textbook forward, Textbook reverse) implements PairModel {
  /** Trains one direction after the other, so that only one's cells are in memory. */
  public static TextbookPair train(Method method, Bitext corpus, Workers workers) {
    Bitext reversed = corpus.reversed();
    return switch (method) {
      case IBM1 ->
          new TextbookPair(Textbook.ibm1(corpus, workers), Textbook.ibm1(reversed, workers));
      case IBM2 ->
          new TextbookPair(Textbook.ibm2(corpus, workers), Textbook.ibm2(reversed, workers));
      case HMM -> new TextbookPair(Textbook.hmm(corpus, workers), Textbook.hmm(reversed, workers));
      case IBM3 -> withFertility(3, corpus, workers);
      case IBM4 -> withFertility(4, corpus, workers);
      case IBM5 -> withFertility(5, corpus, workers);
      case BEST -> throw new IllegalArgumentException("not a textbook model");
    };
  }

  private static TextbookPair withFertility(int model, Bitext corpus, Workers workers) {
    var classes =
        workers.map(
            List.of(corpus, corpus.reversed()),
            side -> Textbook.classes(side.f(), side.fWords(), workers));
    return new TextbookPair(
        Textbook.withFertility(model, corpus, classes.get(0), classes.get(1), workers),
        Textbook.withFertility(model, corpus.reversed(), classes.get(1), classes.get(0), workers));
  }

  @Override
  public Directions align(Word[] source, Word[] target) {
    int[] e = Word.ids(source);
    int[] f = Word.ids(target);
    return new Directions(forward.guess(f, e), reverse.guess(e, f));
  }

  @Override
  public void write(ModelFile.Output out) {
    forward.write(out);
    reverse.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static TextbookPair read(ModelFile.Input in, Method method) {
    return new TextbookPair(readDirection(in, method), readDirection(in, method));
  }

  private static Textbook readDirection(ModelFile.Input in, Method method) {
    var lexicon = Lexicon.read(in);
    Structure structure =
        switch (method) {
          case IBM1 -> new Ibm1();
          case IBM2 -> Ibm2.read(in);
          case HMM -> Hmm.read(in);
          case IBM3 -> FertilityModel.read(in, 3, lexicon.rows());
          case IBM4 -> FertilityModel.read(in, 4, lexicon.rows());
          case IBM5 -> FertilityModel.read(in, 5, lexicon.rows());
          case BEST -> throw new IllegalArgumentException("not a textbook model");
        };
    return new Textbook(lexicon, structure);
  }
}
