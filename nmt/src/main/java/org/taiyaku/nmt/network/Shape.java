package org.taiyaku.nmt.network;

import org.taiyaku.core.ModelFile;
import org.taiyaku.nmt.coverage.Coverage;

/** The sizes of a network. */
public record Shape(
    int sourcePieces, int targetPieces, int embedding, int hidden, int readout, Coverage coverage) {
  /** The largest embedding, hidden or readout size. */
  public static final int MAX_SIZE = 8192;

  /** Checks the sizes. */
  public Shape {
    if (Math.min(embedding, Math.min(hidden, readout)) < 1
        || Math.max(embedding, Math.max(hidden, readout)) > MAX_SIZE) {
      throw new IllegalArgumentException("layer sizes must be from 1 to " + MAX_SIZE);
    }
  }

  /** A network without coverage. */
  public Shape(int sourcePieces, int targetPieces, int embedding, int hidden, int readout) {
    this(sourcePieces, targetPieces, embedding, hidden, readout, Coverage.NONE);
  }

  /** The same sizes with another kind of coverage. */
  public Shape with(Coverage other) {
    return new Shape(sourcePieces, targetPieces, embedding, hidden, readout, other);
  }

  /** The length of a source position's coverage. */
  public int coverageSize() {
    return switch (coverage) {
      case NONE -> 0;
      case LINGUISTIC -> 1;
      case NEURAL -> (hidden + 7) / 8;
    };
  }

  /** Reads the sizes that {@link #write} wrote. */
  public static Shape read(ModelFile.Input in) {
    return new Shape(in.readInt(), in.readInt(), in.readInt(), in.readInt(), in.readInt());
  }

  /** Writes the five sizes. */
  public void write(ModelFile.Output out) {
    for (int size : new int[] {sourcePieces, targetPieces, embedding, hidden, readout}) {
      out.writeInt(size);
    }
  }

  /** The matrix that scores target pieces. Where sizes allow, it is the embedding itself. */
  public Weight output() {
    return embedding == readout ? Weight.TARGET_EMBEDDING : Weight.OUTPUT;
  }

  /** Embeddings are stored at the scale of an output layer, and enlarged by this when looked up. */
  public float embeddingScale() {
    return (float) Math.sqrt(embedding) / 2;
  }
}
