package org.taiyaku;

import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.OmissionDetector;
import org.taiyaku.smt.Aligner;
import org.taiyaku.smt.Alignment;
import org.taiyaku.storage.DetectorModels;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.training.Training;
import org.taiyaku.training.UsablePairs;

/** The aligner over a corpus's records. Each that gets no links gets a warning with its line. */
final class Aligning {
  private Aligning() {}

  static List<AlignedPair> learnAndAlign(
      List<Segment> segments, Aligner.Options options, boolean tokenized, Workers workers) {
    Tokenizers tokenizers = tokenized ? Tokenizers.SPACES : Tokenizers.learn(segments, workers);
    List<SentencePair> pairs = tokenizers.pairs(segments, workers);
    UsablePairs.count(segments, pairs);
    return describe(
        segments, pairs, Aligner.trainAndAlign(pairs, options, workers).alignments(), workers);
  }

  static Model train(
      List<Segment> segments,
      Aligner.Options options,
      boolean tokenized,
      long seed,
      Workers workers) {
    Tokenizers learned = Tokenizers.learn(segments, workers);
    List<SentencePair> pairs = (tokenized ? Tokenizers.SPACES : learned).pairs(segments, workers);
    Provenance provenance =
        Training.describe(segments, UsablePairs.count(segments, pairs), tokenized);
    Model model =
        learned.addTo(Model.EMPTY).with(Part.ALIGNER, Aligner.train(pairs, options, workers));
    if (options.method() == Aligner.Method.BEST) {
      var models = DetectorModels.of(model, OmissionDetector.Score.LEXICAL);
      provenance = provenance.with("seed", seed);
      model =
          model.with(Part.DETECTOR, OmissionDetector.fit(models, pairs, List.of(), seed, workers));
    }
    return model.with(
        Part.PROVENANCE,
        provenance.with("aligner", options.method() + ", " + options.symmetrization()));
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
