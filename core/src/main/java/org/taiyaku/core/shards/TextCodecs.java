package org.taiyaku.core.shards;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Metadata;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;

/** The codecs of a shard of text. */
public final class TextCodecs {
  /** For segments, with all that their file said of them. */
  public static final Codec<List<Segment>> SEGMENTS =
      new Codec<>(TextCodecs::readSegments, TextCodecs::writeSegments);

  /** For texts with their words marked. */
  public static final Codec<List<SentencePair>> PAIRS =
      new Codec<SentencePair>(
              in -> new SentencePair(readSentence(in), readSentence(in)),
              (pair, out) -> {
                write(pair.source(), out);
                write(pair.target(), out);
              })
          .list();

  private TextCodecs() {}

  /** What neighbouring segments mostly share, and so is written only where it changes. */
  private record Setting(String file, Segment.State state, String problem, Metadata metadata) {
    static final Setting FIRST = new Setting("", Segment.State.TRANSLATED, "", Metadata.NONE);

    void write(ModelFile.Output out) {
      out.writeString(file);
      out.writeString(state.name());
      out.writeString(problem);
      out.writeString(metadata.context());
      out.writeString(metadata.plural().category());
      out.writeInts(metadata.plural().counts().stream().mapToInt(count -> count).toArray());
      out.writeString(metadata.syntax());
      out.writeString(metadata.sourceLanguage());
      out.writeString(metadata.targetLanguage());
      out.writeString(metadata.author());
      out.writeString(metadata.date());
      out.writeString(metadata.origin());
      out.writeInt(metadata.correction() ? 1 : 0);
    }

    static Setting read(ModelFile.Input in) {
      return new Setting(
          in.readString(),
          Segment.State.valueOf(in.readString()),
          in.readString(),
          new Metadata(
              in.readString(),
              new Segment.Plural(in.readString(), Arrays.stream(in.readInts()).boxed().toList()),
              in.readString(),
              in.readString(),
              in.readString(),
              in.readString(),
              in.readString(),
              in.readString(),
              in.readInt() != 0));
    }
  }

  private static void writeSegments(List<Segment> segments, ModelFile.Output out) {
    out.writeInt(segments.size());
    Setting last = Setting.FIRST;
    for (Segment segment : segments) {
      var setting =
          new Setting(segment.file(), segment.state(), segment.problem(), segment.metadata());
      boolean changes = !setting.equals(last);
      out.writeInt(changes ? 1 : 0);
      if (changes) {
        setting.write(out);
        last = setting;
      }
      out.writeLong(segment.line());
      out.writeString(segment.id());
      out.writeString(segment.source());
      out.writeString(segment.target());
    }
  }

  private static List<Segment> readSegments(ModelFile.Input in) {
    var segments = new ArrayList<Segment>();
    Setting setting = Setting.FIRST;
    for (int left = in.readInt(); left > 0; left--) {
      setting = in.readInt() == 0 ? setting : Setting.read(in);
      segments.add(
          new Segment(
              setting.file,
              in.readLong(),
              in.readString(),
              in.readString(),
              in.readString(),
              setting.state,
              setting.problem,
              setting.metadata));
    }
    return segments;
  }

  private static void write(Sentence sentence, ModelFile.Output out) {
    var bounds = new int[2 * sentence.size()];
    Arrays.setAll(bounds, k -> k % 2 == 0 ? sentence.start(k / 2) : sentence.end(k / 2));
    out.writeString(sentence.text());
    out.writeInts(bounds);
  }

  private static Sentence readSentence(ModelFile.Input in) {
    return new Sentence(in.readString(), in.readInts());
  }
}
