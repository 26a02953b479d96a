package org.taiyaku.storage;

import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.StatisticalModel;

/**
 * What a model knows of the pretrained network that it was trained over.
 *
 * @param name where to find it: a name on the hub, or a folder
 * @param checksum the SHA-256 of its weights
 * @param decoder the statistical engine whose drafts compete with it
 * @param trust how much agreeing with that engine counts for
 */
public record Base(String name, String checksum, StatisticalModel.Engine decoder, double trust) {
  static Base read(ModelFile.Input in) {
    var base =
        new Base(
            in.readString(),
            in.readString(),
            StatisticalModel.Engine.valueOf(in.readString()),
            in.readDouble());
    in.require(base.trust >= 0 && Double.isFinite(base.trust), "an impossible trust in the memory");
    return base;
  }

  void write(ModelFile.Output out) {
    out.writeString(name);
    out.writeString(checksum);
    out.writeString(decoder.name());
    out.writeDouble(trust);
  }
}
