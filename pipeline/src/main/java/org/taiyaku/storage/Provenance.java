package org.taiyaku.storage;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.ModelFile;

/** How a model was made, as labelled lines. It holds no date, so equal runs give equal files. */
public record Provenance(Map<String, String> entries) {
  public static final String VERSION = "0.2.0";
  public static final Provenance EMPTY = new Provenance(Map.of());

  public Provenance with(String label, Object value) {
    var more = new LinkedHashMap<>(entries);
    more.put(label, value.toString());
    return new Provenance(Collections.unmodifiableMap(more));
  }

  public static Provenance read(ModelFile.Input in) {
    List<String> labels = in.readStrings();
    List<String> values = in.readStrings();
    in.require(labels.size() == values.size(), "a label without a value");
    var entries = new LinkedHashMap<String, String>();
    for (int i = 0; i < labels.size(); i++) {
      entries.put(labels.get(i), values.get(i));
    }
    return new Provenance(Collections.unmodifiableMap(entries));
  }

  public void write(ModelFile.Output out) {
    out.writeStrings(List.copyOf(entries.keySet()));
    out.writeStrings(List.copyOf(entries.values()));
  }
}
