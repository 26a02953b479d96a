package org.taiyaku.smt.counterparts;

import java.util.List;
import java.util.function.Function;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Lazy;
import org.taiyaku.smt.model.Models;

/**
 * A model's rules: those that training learned, as its corrections amend them. A model that was
 * saved without rules learns them when they are first needed.
 */
public final class CounterpartSource {
  private final Function<Workers, Counterparts> trained;
  private final Models models;
  private final Lazy<Counterparts> amended = new Lazy<>();

  private CounterpartSource(Function<Workers, Counterparts> trained, Models models) {
    this.trained = trained;
    this.models = models;
  }

  /** The rules of the pairs that the models were trained on. */
  public static CounterpartSource learning(Models models) {
    var learned = new Lazy<Counterparts>();
    List<Example> seen = models.examples().subList(0, models.trained().pairs);
    return new CounterpartSource(
        workers -> learned.get(() -> CounterpartLearner.learn(seen, workers), workers), models);
  }

  /** The same rules, for models with other examples. */
  public CounterpartSource with(Models changed) {
    return new CounterpartSource(trained, changed);
  }

  /** The rules. */
  public Counterparts get(Workers workers) {
    return amended.get(() -> trained.apply(workers).amendedBy(models, workers), workers);
  }

  /** Writes what training learned. */
  public void write(ModelFile.Output out) {
    trained.apply(Workers.CALLER).write(out);
  }

  /** Reads what {@link #write} wrote, which formats 1 and 2 end without. */
  public static CounterpartSource read(ModelFile.Input in, Models models) {
    if (!in.hasMore()) {
      return learning(models);
    }
    Counterparts stored = Counterparts.read(in);
    return new CounterpartSource(workers -> stored, models);
  }
}
