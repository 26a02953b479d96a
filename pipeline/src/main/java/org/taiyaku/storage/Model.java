package org.taiyaku.storage;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;

/** A model's components. One that came from a file is parsed when it is first needed. */
public final class Model {
  public static final Model EMPTY = new Model(Map.of());

  private final Map<String, Slot> slots;

  /** Holds a part's bytes or its value, never both, so that a loaded model is in memory once. */
  private static final class Slot {
    private Supplier<ModelFile> stored;
    private @Nullable Object value;

    Slot(Supplier<ModelFile> stored) {
      this.stored = stored;
    }

    synchronized <T> Slot set(Part<T> part, T newValue) {
      value = newValue;
      stored = () -> ModelFile.EMPTY.with(part.name(), out -> part.writer().accept(newValue, out));
      return this;
    }

    @SuppressWarnings("unchecked") // Each name belongs to one Part, and so to one type.
    synchronized <T> T get(Part<T> part, Model model) {
      if (value == null) {
        set(part, stored.get().parse(part.name(), in -> part.reader().apply(in, model)));
      }
      return (T) Objects.requireNonNull(value);
    }

    synchronized ModelFile toFile() {
      return stored.get();
    }
  }

  private Model(Map<String, Slot> slots) {
    if (slots.containsKey(Part.DETECTOR.name())) {
      // Formats 1 and 2 lack this part, which is learned on first use if it is empty.
      slots.putIfAbsent(
          Part.NORMS.name(), new Slot(() -> ModelFile.EMPTY.with(Part.NORMS.name(), out -> {})));
    }
    this.slots = slots;
  }

  public static Model of(ModelFile file) {
    var slots = new LinkedHashMap<String, Slot>();
    for (String name : file.parts()) {
      ModelFile alone = file.only(name);
      slots.put(name, new Slot(() -> alone));
    }
    return new Model(slots);
  }

  public ModelFile toFile() {
    return parts().stream()
        .map(slots::get)
        .map(Slot::toFile)
        .reduce(ModelFile.EMPTY, ModelFile::withAll);
  }

  public List<String> parts() {
    return slots.keySet().stream().filter(Part::isSaved).toList();
  }

  public boolean has(Part<?> part) {
    return slots.containsKey(part.name());
  }

  /** Refuses a task that needs a part which this model was trained without. */
  public void require(Part<?> part, String task) {
    if (!has(part) && has(Part.GIVEN_ENCODER) && !has(Part.ALIGNER)) {
      throw new InputException(
          InputException.Kind.UNSUPPORTED,
          "an encoder checks, aligns and pairs, but cannot " + task);
    } else if (!has(part)) {
      throw new InputException(InputException.Kind.MISSING_PART, "this model cannot " + task);
    }
  }

  public <T> T get(Part<T> part) {
    Slot slot = slots.get(part.name());
    if (slot == null) {
      throw new InputException("the model has no part '" + part.name() + "'");
    }
    return slot.get(part, this);
  }

  public <T> Model with(Part<T> part, T value) {
    var more = new LinkedHashMap<>(slots);
    more.put(part.name(), new Slot(() -> ModelFile.EMPTY).set(part, value));
    return new Model(more);
  }
}
