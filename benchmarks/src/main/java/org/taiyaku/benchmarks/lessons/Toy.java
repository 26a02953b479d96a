package org.taiyaku.benchmarks.lessons;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.taiyaku.Taiyaku;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.smt.StatisticalModel;

/** The guide's toy model, with its file open so that pictures can reach its parts. */
record Toy(Taiyaku model, ModelFile file) {
  /** A sentence that the phrasebook lacks. */
  static final String SOURCE = "雨が降っているので、タクシーで美術館に行きます。";

  static final String COMPLETE = "Because it is raining, I will go to the art museum by taxi.";
  static final String PARTIAL = "Because it is raining, I will go to the art museum.";

  private static final Map<String, String> GLOSSES =
      Map.ofEntries(
          Map.entry("雨", "rain"),
          Map.entry("降っ", "fall"),
          Map.entry("タクシー", "taxi"),
          Map.entry("美術館", "art museum"),
          Map.entry("に", "to"),
          Map.entry("行き", "go"),
          Map.entry("明日", "tomorrow"),
          Map.entry("家族", "family"),
          Map.entry("と", "with"),
          Map.entry("横浜", "Yokohama"));

  static Toy of(Taiyaku model) throws IOException {
    var bytes = new ByteArrayOutputStream();
    model.save(bytes);
    return new Toy(model, ModelFile.read(new ByteArrayInputStream(bytes.toByteArray()), "toy"));
  }

  /** A Japanese word, after its meaning if it has one of its own. */
  static String glossed(String word) {
    return GLOSSES.containsKey(word) ? "(" + GLOSSES.get(word) + ") " + word : word;
  }

  Tokenizer source() {
    return file.parse("source-tokenizer", Tokenizer::read);
  }

  Tokenizer target() {
    return file.parse("target-tokenizer", Tokenizer::read);
  }

  StatisticalModel statistical() {
    return file.parse(
        "statistical", in -> StatisticalModel.read(in, model.memory(), model.aligner()));
  }
}
