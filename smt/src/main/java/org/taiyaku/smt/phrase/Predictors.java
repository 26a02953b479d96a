package org.taiyaku.smt.phrase;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Models;

/** The phrase-based decoder's models that see further than a phrase and its neighbours. */
public record Predictors(WordOrder order, WordChoice choice, ClassModel classes) {
  // Bounds the time that training takes, and the models' size.
  private static final int MOST_WORDS = 2_000_000;

  /** Learns from the examples that training saw, so that added pairs change nothing. */
  public static Predictors train(Models models, Workers workers) {
    Models.Trained trained = models.trained();
    List<Example> sample = shuffledSample(models.examples().subList(0, trained.pairs));
    return new Predictors(
        WordOrder.train(sample, trained.channel::fClass, workers),
        WordChoice.train(sample, models.keys().targetSize(), workers),
        ClassModel.train(sample, trained.channel::eClass, workers));
  }

  private static List<Example> shuffledSample(List<Example> examples) {
    var shuffled = new ArrayList<>(examples);
    Collections.shuffle(shuffled, new Random(1));
    int taken = 0;
    for (int words = 0; taken < shuffled.size() && words < MOST_WORDS; taken++) {
      words += shuffled.get(taken).source.length + shuffled.get(taken).target.length;
    }
    return shuffled.subList(0, taken);
  }

  /** Writes the models. */
  public void write(ModelFile.Output out) {
    order.write(out);
    choice.write(out);
    classes.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static Predictors read(ModelFile.Input in) {
    return new Predictors(WordOrder.read(in), WordChoice.read(in), ClassModel.read(in));
  }
}
