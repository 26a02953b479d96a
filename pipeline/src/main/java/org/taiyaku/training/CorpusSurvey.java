package org.taiyaku.training;

import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.shards.Shards;
import org.taiyaku.core.shards.TextCodecs;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Provenance;
import org.taiyaku.storage.Tokenizers;

/**
 * What one look through a corpus in shards tells.
 *
 * @param firsts the first segment, and the first to name each other pair of languages
 */
public record CorpusSurvey(long segments, long characters, List<Segment> firsts) {
  /** A tokeniser takes no more than a few million characters of either side. */
  private static final long TOKENIZER_CHARACTERS = 16_000_000;

  private static final Codec<CorpusSurvey> CODEC =
      new Codec<>(
          in ->
              new CorpusSurvey(in.readLong(), in.readLong(), TextCodecs.SEGMENTS.reader().read(in)),
          (survey, out) -> {
            out.writeLong(survey.segments);
            out.writeLong(survey.characters);
            TextCodecs.SEGMENTS.writer().write(survey.firsts, out);
          });

  public static CorpusSurvey of(Shards<List<Segment>> corpus) {
    List<CorpusSurvey> shards =
        corpus.map((shard, index, workers) -> ofShard(shard)).collect(CODEC);
    return new CorpusSurvey(
        shards.stream().mapToLong(CorpusSurvey::segments).sum(),
        shards.stream().mapToLong(CorpusSurvey::characters).sum(),
        firsts(shards.stream().flatMap(shard -> shard.firsts.stream()).toList()));
  }

  private static CorpusSurvey ofShard(List<Segment> shard) {
    return new CorpusSurvey(
        shard.size(),
        shard.stream().mapToLong(each -> each.source().length() + each.target().length()).sum(),
        firsts(shard));
  }

  private static List<Segment> firsts(List<Segment> segments) {
    var seen = new HashSet<List<String>>();
    return segments.stream()
        .filter(
            each ->
                seen.add(
                    List.of(each.metadata().sourceLanguage(), each.metadata().targetLanguage())))
        .toList();
  }

  /** What the corpus says of itself. */
  public LanguagePair languages() {
    return LanguagePair.of(firsts);
  }

  /** Learns from an even sample of the corpus, which is all of a small one. */
  public Tokenizers learnTokenizers(Shards<List<Segment>> corpus, Workers workers) {
    long stride = 1 + characters / TOKENIZER_CHARACTERS;
    List<List<Segment>> samples =
        corpus
            .map(
                (shard, index, own) ->
                    IntStream.range(0, shard.size())
                        .filter(n -> (n + index) % stride == 0)
                        .mapToObj(shard::get)
                        .toList())
            .collect(TextCodecs.SEGMENTS);
    return Tokenizers.learn(samples.stream().flatMap(List::stream).toList(), workers);
  }

  /** The provenance that every model starts with. */
  public Provenance describe(long usable, boolean tokenized) {
    return Training.describe(firsts.isEmpty() ? List.of(Segment.of("", "")) : firsts, 0, tokenized)
        .with("pairs", usable + " of " + segments);
  }
}
