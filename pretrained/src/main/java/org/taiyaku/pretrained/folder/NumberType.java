package org.taiyaku.pretrained.folder;

import java.nio.ByteBuffer;

/** How a weight file stores a number, by safetensors' names. All are little-endian. */
public enum NumberType {
  /** A float. */
  F32(4),
  /** IEEE half precision: a sign, 5 bits of exponent and 10 of fraction. */
  F16(2),
  /** The upper half of a float. */
  BF16(2);

  private final int bytes;

  NumberType(int bytes) {
    this.bytes = bytes;
  }

  int bytes() {
    return bytes;
  }

  /** Fills {@code out} from the start of {@code data}. */
  void read(ByteBuffer data, float[] out) {
    if (this == F32) {
      data.asFloatBuffer().get(out);
      return;
    }
    var halves = new short[out.length];
    data.asShortBuffer().get(halves);
    for (int i = 0; i < out.length; i++) {
      out[i] = this == BF16 ? Float.intBitsToFloat(halves[i] << 16) : widen(halves[i]);
    }
  }

  private static float widen(short half) {
    int sign = (half & 0x8000) << 16;
    int magnitude = (half & 0x7fff) << 13;
    if ((half & 0x7c00) == 0x7c00) {
      return Float.intBitsToFloat(sign | 0x7f800000 | magnitude);
    }
    // The exponents' biases differ by 112. Multiplying also normalises a subnormal half.
    return Float.intBitsToFloat(sign | magnitude) * 0x1p112f;
  }
}
