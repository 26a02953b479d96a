package org.taiyaku.training;

import java.util.List;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.TranslationMemory.Entry;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Tokenizers;

/** Changes a trained model's memory. Each method returns a new model, which shares its data. */
public record Maintenance(Model model, Tokenizers tokenizers, Workers workers) {
  /** Refuses a model that has no memory. */
  public Maintenance {
    model.require(Part.MEMORY, "search or change stored pairs");
  }

  public Model add(List<Segment> corrections) {
    return with(statistical().addEntries(entries(corrections), workers));
  }

  public Model replace(List<Segment> corrections) {
    return with(statistical().replaceEntries(entries(corrections), workers));
  }

  public Model remove(List<Segment> unwanted) {
    LanguagePair.of(model).requireOf(unwanted);
    // What could not be read has no translation, and would stand for every translation.
    return with(statistical().removeEntries(unwanted.stream().filter(this::isReadable).toList()));
  }

  private boolean isReadable(Segment segment) {
    if (segment.hasProblem()) {
      workers.progress().warn(segment.location() + ": skipped: " + segment.problem());
    }
    return !segment.hasProblem();
  }

  /** The corrections that a model has, oldest first. */
  public static List<Segment> corrections(Model model) {
    return model.has(Part.MEMORY) ? model.get(Part.MEMORY).corrections() : List.of();
  }

  /**
   * Refuses to move an older model's corrections into a model of other or unknown languages, unless
   * the older one only stood in for it.
   */
  public static void requireCorrectionsSuit(
      Model older, LanguagePair languages, Provenance provenance) {
    int count = corrections(older).size();
    LanguagePair before = LanguagePair.of(older);
    boolean standsIn = Interim.isOf(older, provenance) && !before.conflictsWith(languages);
    if (count > 0 && !before.isSameAs(languages) && !standsIn) {
      throw new InputException(
          InputException.Kind.WOULD_LOSE_WORK,
          (count == 1 ? "a correction" : count + " corrections")
              + " would be lost: the older model translates "
              + before
              + ", and the new one "
              + languages);
    }
  }

  private List<Entry> entries(List<Segment> segments) {
    LanguagePair.of(model).requireOf(segments);
    return UsablePairs.select(segments, tokenizers, workers);
  }

  private StatisticalModel statistical() {
    return model.get(Part.STATISTICAL);
  }

  private Model with(StatisticalModel changed) {
    int size = changed.memory().entries().size();
    return model
        .with(Part.MEMORY, changed.memory())
        .with(Part.STATISTICAL, changed)
        .with(Part.PROVENANCE, model.get(Part.PROVENANCE).with("pairs in the memory", size));
  }
}
