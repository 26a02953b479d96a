package org.taiyaku;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.training.UsablePairs;

/** The aligner over a corpus's records. Each that gets no links gets a warning with its line. */
final class Aligning {
  private Aligning() {}

  /** The links of the trained aligner, symmetrised as asked or as trained, and of an encoder. */
  static List<Alignment> align(
      Model model,
      List<SentencePair> pairs,
      Aligner.@Nullable Symmetrization how,
      Workers workers) {
    if (!model.has(Part.GIVEN_ENCODER)) {
      return trainedLinks(model, pairs, how, workers);
    }
    List<Alignment> encoded =
        model.get(Part.GIVEN_ENCODER).links(pairs, workers).stream().map(Alignment::of).toList();
    if (!model.has(Part.ALIGNER) && how == null) {
      return encoded;
    }
    List<Alignment> trained = trainedLinks(model, pairs, how, workers);
    return IntStream.range(0, pairs.size())
        .mapToObj(i -> JoinedLinks.of(trained.get(i), encoded.get(i)))
        .toList();
  }

  private static List<Alignment> trainedLinks(
      Model model,
      List<SentencePair> pairs,
      Aligner.@Nullable Symmetrization how,
      Workers workers) {
    if (!model.has(Part.ALIGNER)) {
      throw new InputException(
          InputException.Kind.UNSUPPORTED,
          how == null
              ? "a model that only translates cannot align"
              : "only a trained aligner has two directions to symmetrise");
    }
    Aligner aligner = model.get(Part.ALIGNER);
    return aligner.alignAll(pairs, how == null ? aligner.options().symmetrization() : how, workers);
  }

  static List<AlignedPair> describe(
      List<Segment> segments,
      List<SentencePair> pairs,
      List<Alignment> alignments,
      Workers workers) {
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      UsablePairs.fault(segment, pairs.get(i))
          .ifPresent(why -> workers.progress().warn(segment.location() + ": not aligned: " + why));
    }
    return IntStream.range(0, pairs.size())
        .mapToObj(i -> new AlignedPair(pairs.get(i), alignments.get(i)))
        .toList();
  }
}
