package org.taiyaku.cli.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.io.UpdateLock;

/**
 * Writes one training's models so that no correction is lost. The interim model goes to the output
 * or, if an older model is there, beside it. Either file may be corrected while training goes on.
 */
public final class TrainedFiles {
  /** Replaces a file by a model. */
  @FunctionalInterface
  public interface Saver {
    void save(Taiyaku model, Path path) throws IOException;
  }

  private final Path output;
  private final Path beside;
  private final Saver saver;
  private final Workers workers;
  // The files whose corrections are to be kept.
  private final Set<Path> kept = new HashSet<>();
  // The older model's corrections, as the one beside it was given them.
  private final Set<List<String>> lent = new HashSet<>();

  /** With {@code force}, what the files hold now is dropped. */
  public TrainedFiles(Path output, boolean force, Saver saver, Workers workers) {
    this.output = output;
    this.saver = saver;
    this.workers = workers;
    beside = beside(output);
    kept.addAll(force ? List.of() : List.of(output, beside));
  }

  /** Where the interim model goes if an older model is at the output. */
  public static Path beside(Path output) {
    return Path.of(output + ".interim");
  }

  /** Refuses, before hours of work, to replace what the new model could not take over. */
  public Corpus thatLosesNothing(Corpus corpus, boolean hasMemory) throws IOException {
    if (at(beside).filter(model -> !model.isInterim()).isPresent()) {
      throw OlderModel.loss(beside, "training needs this name, and a finished model has it");
    }
    Corpus read = corpus;
    for (Path path : List.of(output, beside)) {
      Optional<Taiyaku> older = corrected(path);
      if (older.isPresent() && !hasMemory) {
        throw OlderModel.loss(
            path, "it has corrections, and a neural model has no memory for them");
      } else if (older.isPresent()) {
        List<Segment> segments = read.readAll(workers);
        try {
          older.get().requireCorrectionsSuit(segments);
        } catch (InputException e) {
          throw OlderModel.loss(path, e.getMessage() + "; export them first");
        }
        read = Corpus.of(segments);
      }
    }
    return read;
  }

  /** Writes the interim model, and replaces nothing but one from the same corpus. */
  @SuppressWarnings("try") // The locks are only held.
  public void saveInterim(Taiyaku interim) throws IOException {
    Path path;
    try (var first = UpdateLock.on(output);
        var second = UpdateLock.on(beside)) {
      boolean isFree =
          !Files.exists(output)
              || (Files.isRegularFile(output) && Files.size(output) == 0)
              || at(output).filter(older -> older.isInterimOf(interim)).isPresent();
      path = isFree ? output : beside;
      save(interim, path);
    }
    kept.add(path);
    workers
        .progress()
        .note("Wrote " + path + " without its networks. It can be used while they are trained.");
  }

  /** Writes the finished model. */
  @SuppressWarnings("try") // The locks are only held.
  public void saveFinished(Taiyaku trained) throws IOException {
    try (var first = UpdateLock.on(output);
        var second = UpdateLock.on(beside)) {
      int count = save(trained, output);
      if (count > 0) {
        String corrections = count + (count == 1 ? " correction." : " corrections.");
        workers.progress().note("Kept the older model's " + corrections);
      }
    }
  }

  /**
   * Returns the number of corrections that it carried over. The files are read again, since some
   * may have been added during training.
   */
  private int save(Taiyaku trained, Path path) throws IOException {
    Optional<Taiyaku> older = corrected(output);
    Optional<Taiyaku> interim = corrected(beside);
    List<Segment> ofOlder = older.map(Taiyaku::corrections).orElse(List.of());
    ofOlder.forEach(correction -> lent.add(texts(correction)));
    // What was since removed from the older model must not come back through the copies.
    List<Segment> ofInterim =
        interim.map(Taiyaku::corrections).orElse(List.of()).stream()
            .filter(correction -> !lent.contains(texts(correction)))
            .toList();
    Taiyaku whole;
    try {
      whole = older.map(model -> trained.withCorrectionsOf(model, workers)).orElse(trained);
      whole = ofInterim.isEmpty() ? whole : whole.add(ofInterim, workers);
    } catch (InputException e) {
      throw setAside(trained, e);
    }
    saver.save(whole, path);
    if (path.equals(output)) {
      Files.deleteIfExists(beside);
    }
    return ofOlder.size() + ofInterim.size();
  }

  private static List<String> texts(Segment segment) {
    return List.of(segment.source(), segment.target());
  }

  /** Neither the late corrections nor the hours of training may be lost. */
  private InputException setAside(Taiyaku trained, InputException refusal) throws IOException {
    Path aside = Files.createTempFile(output.toAbsolutePath().getParent(), "trained-", ".taiyaku");
    saver.save(trained, aside);
    return new InputException(
        Kind.INVALID,
        output.toString(),
        0,
        "corrections came during training that the new model cannot take, so it is in " + aside,
        refusal);
  }

  private Optional<Taiyaku> corrected(Path path) throws IOException {
    return at(path).filter(model -> !model.corrections().isEmpty());
  }

  private Optional<Taiyaku> at(Path path) throws IOException {
    return kept.contains(path) ? OlderModel.at(path) : Optional.empty();
  }
}
