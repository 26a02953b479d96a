package org.taiyaku.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.zip.CRC32C;
import org.taiyaku.core.Segment;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Provenance;

/**
 * Marks the model that training hands out before its networks, and tells which corpus it awaits
 * them from. So its corrections can pass to the finished model even if no language is known.
 */
public final class Interim {
  private static final String MARK = "interim";
  private static final String CHECKSUM = "corpus checksum";

  private Interim() {}

  static Model marked(Model model) {
    return model.with(
        Part.PROVENANCE, model.get(Part.PROVENANCE).with(MARK, "the networks are yet to come"));
  }

  /** A provenance that tells one corpus from another. */
  public static Provenance withChecksum(Provenance provenance, List<Segment> corpus) {
    var checksum = new CRC32C();
    for (Segment segment : corpus) {
      checksum.update((segment.source() + '\0' + segment.target() + '\0').getBytes(UTF_8));
    }
    return provenance.with(CHECKSUM, Long.toHexString(checksum.getValue()));
  }

  public static boolean is(Model model) {
    return model.get(Part.PROVENANCE).entries().containsKey(MARK);
  }

  /** Whether a model is an interim one, from the corpus that a provenance describes. */
  public static boolean isOf(Model model, Provenance other) {
    String checksum = model.get(Part.PROVENANCE).entries().getOrDefault(CHECKSUM, "");
    return is(model) && checksum.equals(other.entries().get(CHECKSUM));
  }
}
