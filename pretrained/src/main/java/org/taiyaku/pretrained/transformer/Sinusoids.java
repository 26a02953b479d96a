package org.taiyaku.pretrained.transformer;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.taiyaku.core.tensor.Tensors;

/**
 * Marian's input: {@code scale × embedding + position}. With the angles {@code p / 10000^(2u / d)},
 * the first half of position p's vector holds their sines and the second half their cosines.
 */
final class Sinusoids implements Positions {
  private final float scale;
  private final Map<Integer, float[]> vectors = new ConcurrentHashMap<>();

  Sinusoids(float scale) {
    this.scale = scale;
  }

  @Override
  public void mark(int position, float[] embedding) {
    Tensors.scale(scale, embedding);
    Tensors.add(vectors.computeIfAbsent(position, p -> vector(p, embedding.length)), embedding);
  }

  private static float[] vector(int position, int width) {
    var vector = new float[width];
    int sines = (width + 1) / 2;
    for (int u = 0; u < width; u++) {
      double angle = position / StrictMath.pow(10000, 2.0 * (u % sines) / width);
      vector[u] = (float) (u < sines ? StrictMath.sin(angle) : StrictMath.cos(angle));
    }
    return vector;
  }
}
