package org.taiyaku.smt.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.memory.IntRows;

/** A stored pair as {@link Keys}, with its word links. Callers must not change the arrays. */
public final class Example {
  /** What {@link #strongestLinks} gives for a word with no link. */
  public static final int UNLINKED = -1;

  private static final int SHIFT = 16;

  /** The pair's place in the translation memory. */
  public final int index;

  /** The source's ids. */
  public final int[] source;

  /** The target's ids. */
  public final int[] target;

  /** Whether a user added the pair as a correction. */
  public final boolean isCorrection;

  // In order of source word, and for each source word the strongest first.
  private final int[] links;

  Example(int index, int[] source, int[] target, int[] links, boolean isCorrection) {
    this.index = index;
    this.source = source;
    this.target = target;
    this.links = links;
    this.isCorrection = isCorrection;
  }

  static int link(int source, int target) {
    return (source << SHIFT) | target;
  }

  /** The number of links. */
  public int linkCount() {
    return links.length;
  }

  /** A link's source position. */
  public int linkSource(int link) {
    return links[link] >>> SHIFT;
  }

  /** A link's target position. */
  public int linkTarget(int link) {
    return links[link] & ((1 << SHIFT) - 1);
  }

  /** For each source position from {@code from} up to {@code to}, its best target position. */
  public int[] strongestLinks(int from, int to) {
    var targets = new int[to - from];
    Arrays.fill(targets, UNLINKED);
    for (int link = links.length - 1; link >= 0 && linkSource(link) >= from; link--) {
      if (linkSource(link) < to) {
        targets[linkSource(link) - from] = linkTarget(link);
      }
    }
    return targets;
  }

  /** A span of the source beside a span of the target, with the links between them. */
  public Example slice(int sourceFrom, int sourceTo, int targetFrom, int targetTo) {
    int[] inside =
        IntStream.range(0, links.length)
            .filter(k -> linkSource(k) >= sourceFrom && linkSource(k) < sourceTo)
            .filter(k -> linkTarget(k) >= targetFrom && linkTarget(k) < targetTo)
            .map(k -> link(linkSource(k) - sourceFrom, linkTarget(k) - targetFrom))
            .toArray();
    return new Example(
        index,
        Arrays.copyOfRange(source, sourceFrom, sourceTo),
        Arrays.copyOfRange(target, targetFrom, targetTo),
        inside,
        isCorrection);
  }

  /** The same pair at another place in the memory. */
  Example movedTo(int otherIndex) {
    return new Example(otherIndex, source, target, links, isCorrection);
  }

  static void write(ModelFile.Output out, List<Example> examples) {
    IntRows.write(out, examples.stream().map(example -> example.source).toList());
    IntRows.write(out, examples.stream().map(example -> example.target).toList());
    IntRows.write(out, examples.stream().map(example -> example.links).toList());
  }

  static List<Example> read(ModelFile.Input in, Keys keys, IntPredicate isCorrection) {
    int[][] sources = IntRows.read(in, Keys.PLACEHOLDER, keys.sourceSize());
    int[][] targets = IntRows.read(in, Keys.PLACEHOLDER, keys.targetSize());
    int[][] links = IntRows.read(in, 0, Integer.MAX_VALUE);
    var examples = new ArrayList<Example>(sources.length);
    for (int k = 0; k < sources.length; k++) {
      examples.add(
          new Example(k, sources[k], targets[k], links[k], isCorrection.test(k)).sound(in));
    }
    return examples;
  }

  /** Formats 1 and 2 have the examples one after another. */
  static List<Example> readOneByOne(
      ModelFile.Input in, int count, Keys keys, IntPredicate isCorrection) {
    var examples = new ArrayList<Example>(count);
    for (int k = 0; k < count; k++) {
      var example =
          new Example(k, in.readInts(), in.readInts(), in.readInts(), isCorrection.test(k));
      in.require(
          IntRows.areWithin(example.source, Keys.PLACEHOLDER, keys.sourceSize())
              && IntRows.areWithin(example.target, Keys.PLACEHOLDER, keys.targetSize()),
          "an impossible word");
      examples.add(example.sound(in));
    }
    return examples;
  }

  private Example sound(ModelFile.Input in) {
    for (int k = 0; k < links.length; k++) {
      in.require(
          linkSource(k) < source.length
              && linkTarget(k) < target.length
              && (k == 0 || linkSource(k) >= linkSource(k - 1)),
          "a link is out of place");
    }
    return this;
  }
}
