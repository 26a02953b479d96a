package org.taiyaku.check.completeness;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.SentencePair;

class LengthNormTest {
  private final Random random = new Random(1);

  /** Translations that are a fifth longer than their sources, and then by each row's factor. */
  private List<SentencePair> corpus(int rows, IntToDoubleFunction factor) {
    return IntStream.range(0, rows)
        .mapToObj(
            row -> {
              int letters = 20 + random.nextInt(120);
              double ratio =
                  1.2 * Math.exp(0.1 * random.nextGaussian()) * factor.applyAsDouble(row);
              return SentencePair.ofTokens(
                  "f".repeat(letters), "e".repeat((int) Math.round(ratio * letters)));
            })
        .toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.5, 1, 1.7})
  void halfAFileCutOrPaddedDoesNotMoveTheNorm(double factor) {
    LengthNorm norm =
        LengthNorm.learn(
            corpus(1000, row -> row % 2 == 0 ? 1 : factor * (0.75 + random.nextDouble() / 2)));
    assertEquals(1.2, norm.ratio(), 0.04);
    assertTrue(norm.spread() < 1, norm.toString());
  }

  @Test
  void aFileThatIsCutThroughoutIsNotBelieved() {
    assertTrue(LengthNorm.learn(corpus(300, row -> 0.25)).ratio() > 0.6);
  }

  @Test
  void noPairsTeachNothing() {
    assertEquals(LengthNorm.ANY, LengthNorm.learn(List.of()));
  }

  @Test
  void theRowsAfterALostLineAreFound() {
    List<SentencePair> sound = corpus(101, row -> 1);
    assertArrayEquals(new int[101], ShiftedRows.offsets(sound, LengthNorm.learn(sound)));
    List<SentencePair> shifted =
        IntStream.range(0, 100)
            .mapToObj(
                row ->
                    new SentencePair(
                        sound.get(row).source(), sound.get(row < 20 ? row : row + 1).target()))
            .toList();
    int[] offsets = ShiftedRows.offsets(shifted, LengthNorm.learn(shifted));
    for (int row = 0; row < offsets.length; row++) {
      assertTrue(Math.abs(row - 20) < 3 || offsets[row] == (row < 20 ? 0 : 1), "row " + row);
    }
  }
}
