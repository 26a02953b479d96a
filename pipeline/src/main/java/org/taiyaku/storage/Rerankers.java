package org.taiyaku.storage;

import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.rerank.Reranker;

/** The weights that tuning chose for each way of reranking. */
public record Rerankers(Reranker atn, Reranker bt, Reranker both) {
  private static final double MAX_WEIGHT = 1e6;

  public Reranker forMode(Reranker.Mode mode) {
    return switch (mode) {
      case NONE -> new Reranker(0, 0);
      case ATN -> atn;
      case BT -> bt;
      case BOTH -> both;
    };
  }

  public static Rerankers read(ModelFile.Input in) {
    return new Rerankers(readOne(in), readOne(in), readOne(in));
  }

  private static Reranker readOne(ModelFile.Input in) {
    var reranker = new Reranker(in.readDouble(), in.readDouble());
    in.require(reranker.gamma() + reranker.lambda() < MAX_WEIGHT, "an impossible weight");
    return reranker;
  }

  public void write(ModelFile.Output out) {
    for (Reranker reranker : List.of(atn, bt, both)) {
      out.writeDouble(reranker.gamma());
      out.writeDouble(reranker.lambda());
    }
  }
}
