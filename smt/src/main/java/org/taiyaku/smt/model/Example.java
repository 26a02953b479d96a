package org.taiyaku.smt.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;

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

  void write(ModelFile.Output out) {
    out.writeInts(source);
    out.writeInts(target);
    out.writeInts(links);
  }

  static Example read(ModelFile.Input in, int index, Keys keys, boolean isCorrection) {
    int[] source = readIds(in, keys.sourceSize());
    int[] target = readIds(in, keys.targetSize());
    var example = new Example(index, source, target, in.readInts(), isCorrection);
    for (int k = 0; k < example.linkCount(); k++) {
      in.require(
          example.linkSource(k) < source.length
              && example.linkTarget(k) < target.length
              && (k == 0 || example.linkSource(k) >= example.linkSource(k - 1)),
          "a link is out of place");
    }
    return example;
  }

  private static int[] readIds(ModelFile.Input in, int size) {
    int[] ids = in.readInts();
    for (int id : ids) {
      in.require(id >= Keys.PLACEHOLDER && id < size, "an impossible word");
    }
    return ids;
  }
}
