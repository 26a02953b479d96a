package org.taiyaku.pretrained.pieces;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.ModelFaults;

/**
 * The tokeniser that a {@code tokenizer.json} describes: normalise, split into runs, and cut each
 * run by WordPiece or Unigram. Text stays text: "[SEP]" or "&lt;/s&gt;" in it is spelled out, and
 * does not become the control piece of that name.
 */
public final class PieceTokenizer {
  private static final int MAX_WORD_CHARACTERS = 1000;

  private final List<String> vocabulary;
  private final Function<TracedText, TracedText> normalizer;
  private final Function<TracedText, Stream<TracedText>> splitter;
  private final Function<TracedText, List<TextPiece>> cutter;
  private final int unknown;
  private final List<Integer> opening = new ArrayList<>();
  private final List<Integer> closing = new ArrayList<>();

  private PieceTokenizer(Path file, JsonSettings root, List<String> vocabulary, double[] scores) {
    this.vocabulary = List.copyOf(vocabulary);
    normalizer =
        root.has("normalizer") ? Normalizers.read(file, root.child("normalizer")) : text -> text;
    JsonSettings model = root.child("model");
    // Older files do not name their model.
    String type =
        model.text(
            "type", model.has("merges") ? "BPE" : model.has("unk_id") ? "Unigram" : "WordPiece");
    if (type.equals("Unigram") && !model.flag("byte_fallback", false) && scores.length == size()) {
      unknown = checked(root, model.integer("unk_id"));
      cutter = new Unigram(vocabulary, scores, unknown, controls(root)::get)::cut;
    } else if (type.equals("WordPiece")) {
      unknown = checked(root, vocabulary.indexOf(model.text("unk_token")));
      int limit = Math.min(MAX_WORD_CHARACTERS, model.size("max_input_chars_per_word"));
      cutter =
          new WordPiece(vocabulary, model.text("continuing_subword_prefix"), unknown, limit)::cut;
    } else {
      throw root.unsupported("this tokeniser of the type " + type);
    }
    splitter = Splitters.read(root.child("pre_tokenizer"));
    readFrame(root.child("post_processor"));
  }

  /** Reads the file. The vocabulary is streamed, since as a tree it would take 100 MB. */
  public static PieceTokenizer read(Path file) {
    var vocabulary = new ArrayList<String>();
    var scores = DoubleStream.builder();
    JsonObject root = JsonSettings.stream(file, in -> readObject(file, in, vocabulary, scores));
    return new PieceTokenizer(
        file, new JsonSettings(file, root), vocabulary, scores.build().toArray());
  }

  /** The pieces of a text, with no control piece before or after them. */
  public List<TextPiece> cut(String text) {
    return splitter
        .apply(normalizer.apply(TracedText.of(text)))
        .flatMap(run -> cutter.apply(run).stream())
        .toList();
  }

  /** The ids that the network reads: those of the pieces, between the model's control pieces. */
  public int[] framed(List<TextPiece> pieces) {
    return Stream.of(opening.stream(), pieces.stream().map(TextPiece::id), closing.stream())
        .flatMapToInt(ids -> ids.mapToInt(Integer::intValue))
        .toArray();
  }

  /** How many control pieces {@link #framed} puts first. */
  public int openingLength() {
    return opening.size();
  }

  /** The id of a piece that the vocabulary cannot spell. */
  public int unknown() {
    return unknown;
  }

  /** The number of pieces. Every id is lower. */
  public int size() {
    return vocabulary.size();
  }

  /** A piece as the vocabulary writes it. */
  public String spelling(int id) {
    return vocabulary.get(id);
  }

  private static JsonObject readObject(
      Path file, JsonReader in, List<String> vocabulary, DoubleStream.Builder scores)
      throws IOException {
    var object = new JsonObject();
    for (in.beginObject(); in.hasNext(); ) {
      String key = in.nextName();
      if (key.equals("model")) {
        object.add(key, readObject(file, in, vocabulary, scores));
      } else if (!key.equals("vocab")) {
        object.add(key, JsonParser.parseReader(in));
      } else if (in.peek() == JsonToken.BEGIN_ARRAY) {
        for (in.beginArray(); in.hasNext(); in.endArray()) {
          in.beginArray();
          vocabulary.add(in.nextString());
          scores.add(in.nextDouble());
        }
        in.endArray();
      } else {
        vocabulary.addAll(readNumberedPieces(file, in));
      }
    }
    in.endObject();
    return object;
  }

  /** Reads {@code {"piece": id, ...}}. An id that is skipped gets an empty piece. */
  private static List<String> readNumberedPieces(Path file, JsonReader in) throws IOException {
    var pieces = new ArrayList<String>();
    var builder = IntStream.builder();
    for (in.beginObject(); in.hasNext(); ) {
      pieces.add(in.nextName());
      builder.add(in.nextInt());
    }
    in.endObject();
    int[] ids = builder.build().toArray();
    var byId = new ArrayList<String>();
    for (int k = 0; k < ids.length; k++) {
      if (ids[k] < 0 || ids[k] > 2 * ids.length) {
        throw ModelFaults.damaged(file, "one of " + ids.length + " pieces has the id " + ids[k]);
      }
      while (byId.size() <= ids[k]) {
        byId.add("");
      }
      byId.set(ids[k], pieces.get(k));
    }
    return byId;
  }

  private BitSet controls(JsonSettings root) {
    var controls = new BitSet();
    for (JsonSettings added : root.children("added_tokens")) {
      if (added.flag("special", false) && added.integer("id") < size()) {
        controls.set(checked(root, added.integer("id")));
      }
    }
    return controls;
  }

  private void readFrame(JsonSettings processor) {
    switch (processor.text("type")) {
      case "TemplateProcessing" -> {
        List<Integer> side = opening;
        for (JsonSettings part : processor.children("single")) {
          if (part.has("Sequence")) {
            side = closing;
            continue;
          }
          String name = part.child("SpecialToken").text("id");
          for (int id :
              processor.child("special_tokens").child(name).list("ids", JsonElement::getAsInt)) {
            side.add(checked(processor, id));
          }
        }
      }
      case "BertProcessing", "RobertaProcessing" -> {
        opening.add(idOf(processor, "cls"));
        closing.add(idOf(processor, "sep"));
      }
      default -> throw processor.unsupported("the post-processor " + processor.text("type"));
    }
  }

  /** The id of a control piece that is given as {@code [spelling, id]}. */
  private int idOf(JsonSettings processor, String role) {
    List<String> given = processor.list(role, JsonElement::getAsString);
    return checked(processor, given.isEmpty() ? -1 : vocabulary.indexOf(given.get(0)));
  }

  private int checked(JsonSettings settings, int id) {
    if (id < 0 || id >= size()) {
      throw settings.damaged("a control piece is not in the vocabulary");
    }
    return id;
  }
}
