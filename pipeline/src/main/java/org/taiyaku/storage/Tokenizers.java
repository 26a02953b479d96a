package org.taiyaku.storage;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;
import org.taiyaku.core.message.Prose;
import org.taiyaku.core.shards.Codec;

/** The tokenisers of a language pair. */
public record Tokenizers(Tokenizer source, Tokenizer target) {
  public static final Tokenizers SPACES = new Tokenizers(Tokenizer.SPACES, Tokenizer.SPACES);

  public static final Codec<Tokenizers> CODEC =
      new Codec<>(
          in -> new Tokenizers(Tokenizer.read(in), Tokenizer.read(in)),
          (both, out) -> {
            both.source.write(out);
            both.target.write(out);
          });

  public static Tokenizers learn(List<Segment> segments, Workers workers) {
    List<Tokenizer> both =
        workers.map(
            List.<Function<Segment, String>>of(Segment::source, Segment::target),
            side -> Tokenizer.learn(segments.stream().map(side).toList(), workers));
    return new Tokenizers(both.get(0), both.get(1));
  }

  public static Tokenizers of(Model model) {
    return new Tokenizers(model.get(Part.SOURCE_TOKENIZER), model.get(Part.TARGET_TOKENIZER));
  }

  public Model addTo(Model model) {
    return model.with(Part.SOURCE_TOKENIZER, source).with(Part.TARGET_TOKENIZER, target);
  }

  public SentencePair pair(String sourceText, String targetText) {
    return new SentencePair(source.tokenize(sourceText), target.tokenize(targetText));
  }

  public List<SentencePair> pairs(List<Segment> segments, Workers workers) {
    return workers.map(segments, segment -> pair(segment.source(), segment.target()));
  }

  /** A tokeniser's words of some prose, joined where it cut a variable. */
  public static Sentence words(Prose prose, Sentence words) {
    var uncut = new BitSet();
    prose.variables().forEach(span -> uncut.set(span.start() + 1, span.end()));
    int[] bounds =
        IntStream.range(0, words.size())
            .flatMap(j -> IntStream.of(words.start(j), words.end(j)))
            .filter(at -> !uncut.get(at))
            .toArray();
    return new Sentence(prose.text(), bounds);
  }
}
