package org.taiyaku.smt.align;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.shards.Codec;

/**
 * Parallel sentences as word ids. No sentence is empty, and the arrays are shared, not copied.
 *
 * @param fWords the number of ids on the f side, NULL included
 * @param eWords the same for the e side
 */
@SuppressWarnings("ArrayRecordComponent") // A corpus is never compared or copied.
public record Bitext(int[][] f, int[][] e, int fWords, int eWords) {
  public static final Codec<Bitext> CODEC =
      new Codec<>(
          in -> new Bitext(readSentences(in), readSentences(in), in.readInt(), in.readInt()),
          (corpus, out) -> {
            write(corpus.f, out);
            write(corpus.e, out);
            out.writeInt(corpus.fWords);
            out.writeInt(corpus.eWords);
          });

  /** The pairs of several corpora that have the same ids. */
  public static Bitext concat(List<Bitext> parts) {
    return new Bitext(
        parts.stream().flatMap(part -> Arrays.stream(part.f)).toArray(int[][]::new),
        parts.stream().flatMap(part -> Arrays.stream(part.e)).toArray(int[][]::new),
        parts.get(0).fWords,
        parts.get(0).eWords);
  }

  /** One pair in every {@code stride}, from a first that an offset chooses. */
  public Bitext everyNth(long stride, int offset) {
    int[] chosen = IntStream.range(0, size()).filter(n -> (n + offset) % stride == 0).toArray();
    return new Bitext(
        Arrays.stream(chosen).mapToObj(n -> f[n]).toArray(int[][]::new),
        Arrays.stream(chosen).mapToObj(n -> e[n]).toArray(int[][]::new),
        fWords,
        eWords);
  }

  /** The number of pairs. */
  public int size() {
    return f.length;
  }

  /** The same corpus with f producing e. */
  public Bitext reversed() {
    return new Bitext(e, f, eWords, fWords);
  }

  /** How often each id occurs. */
  public static int[] frequencies(int[][] sentences, int words) {
    var frequencies = new int[words];
    for (int[] sentence : sentences) {
      for (int word : sentence) {
        frequencies[word]++;
      }
    }
    return frequencies;
  }

  static void write(int[][] sentences, ModelFile.Output out) {
    out.writeInt(sentences.length);
    for (int[] sentence : sentences) {
      out.writeInts(sentence);
    }
  }

  static int[][] readSentences(ModelFile.Input in) {
    var sentences = new int[in.readCount(Integer.BYTES)][];
    Arrays.setAll(sentences, n -> in.readInts());
    return sentences;
  }
}
