package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.taiyaku.cli.demo.Phrasebook;

/** A directory with a part of the demo's phrasebook in it, as a TSV file. */
record Workspace(Path directory) {
  static final String SOURCE = "明日は家族と京都に行きます。";
  static final String COMPLETE = "I will go to Kyoto with my family tomorrow.";
  static final String PARTIAL = "I will go to Kyoto tomorrow.";

  Path file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text, UTF_8);
  }

  Path file(String name, byte[] bytes) throws IOException {
    return Files.write(directory.resolve(name), bytes);
  }

  /** The given lines come first, so that a test knows their numbers. */
  Path corpus(String name, String... first) throws IOException {
    var lines = new ArrayList<>(List.of(first));
    Phrasebook.pairs().entrySet().stream()
        .filter(pair -> !pair.getKey().equals(SOURCE))
        .limit(900)
        .forEach(pair -> lines.add(pair.getKey() + "\t" + pair.getValue()));
    return file(name, String.join("\n", lines) + "\n");
  }
}
