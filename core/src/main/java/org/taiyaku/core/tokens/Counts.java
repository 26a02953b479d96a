package org.taiyaku.core.tokens;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.ModelFile;

/** Saves and loads tables of counted strings. */
final class Counts {
  private Counts() {}

  static void write(ModelFile.Output out, Map<String, Integer> counts) {
    List<String> keys = counts.keySet().stream().sorted().toList();
    out.writeStrings(keys);
    out.writeInts(keys.stream().mapToInt(key -> counts.getOrDefault(key, 0)).toArray());
  }

  static Map<String, Integer> read(ModelFile.Input in) {
    List<String> keys = in.readStrings();
    int[] values = in.readInts();
    in.require(keys.size() == values.length, "a count for each string");
    var counts = new HashMap<String, Integer>();
    for (int i = 0; i < values.length; i++) {
      in.require(values[i] > 0, "counts are positive");
      counts.put(keys.get(i), values[i]);
    }
    return counts;
  }
}
