package org.taiyaku.rerank.counts;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;

class CountTableTest {
  @Test
  void keysThatAllCollideAreRefusedBeforeTheyTakeQuadraticTime() {
    long[] keys = LongStream.rangeClosed(1, 200_000).map(n -> n << 32).toArray();
    var file =
        ModelFile.EMPTY.with(
            "t",
            out -> {
              out.writeLongs(keys);
              out.writeLongs(new long[keys.length]);
            });
    assertThrows(InputException.class, () -> file.parse("t", in -> CountTable.read(in, 1)));
  }
}
