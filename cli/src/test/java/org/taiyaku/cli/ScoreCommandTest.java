package org.taiyaku.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreCommandTest {
  @Test
  void aBaselineIsScoredAndCompared(@TempDir Path directory) throws IOException {
    var files = new Workspace(directory);
    Path right = files.file("right", "a b c d\n".repeat(5));
    Path wrong = files.file("wrong", "a b c x\n".repeat(5) + "\n");
    List<String> lines =
        Run.of("score", right, right, "--baseline", wrong, "--metric", "wer").lines();
    assertTrue(lines.get(0).startsWith("WER = 0.00"), lines.get(0));
    assertTrue(lines.get(1).startsWith("baseline WER = 25.00"), lines.get(1));
    assertEquals("difference = -25.00 95% interval = [-25.00, -25.00] p = 0.001", lines.get(2));

    Run.of("score", right, right, "--baseline", files.file("short", "a\n"))
        .assertFails(1, "short has 1 lines");
    Run.of("score", right, right, "--baseline", wrong, "--metric", "aer").assertFails(2, "links");
  }
}
