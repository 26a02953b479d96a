package org.taiyaku.pretrained.folder;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.taiyaku.core.InputException;

/** A JSON object from a model's file. A value that is missing or of the wrong type is a fault. */
public final class JsonSettings {
  // The largest published tokenizer.json has about half of this.
  private static final long MAX_BYTES = 64 << 20;

  private final Path file;
  private final JsonObject object;

  /** Reads a stream of JSON. */
  @FunctionalInterface
  public interface Parser<T> {
    /** Consumes one value. */
    T parse(JsonReader in) throws IOException;
  }

  /** Takes an object that was read from {@code file}. */
  public JsonSettings(Path file, JsonObject object) {
    this.file = file;
    this.object = object;
  }

  /** Reads a small file whole. */
  public static JsonSettings read(Path file) {
    return new JsonSettings(file, stream(file, in -> JsonParser.parseReader(in).getAsJsonObject()));
  }

  /** Reads a file that is too large to hold as a tree, such as a vocabulary. */
  public static <T> T stream(Path file, Parser<T> parser) {
    try (var in = new JsonReader(Files.newBufferedReader(file))) {
      if (Files.size(file) > MAX_BYTES) {
        throw ModelFaults.unsupported(file, "a JSON file of over " + (MAX_BYTES >> 20) + " MB");
      }
      return parser.parse(in);
    } catch (MalformedJsonException
        | EOFException
        | CharacterCodingException
        | JsonParseException
        | IllegalStateException
        | NumberFormatException e) {
      throw ModelFaults.damaged(
          file, "the file is cut short, or is not the JSON that it should be");
    } catch (IOException e) {
      throw ModelFaults.unreadable(file, e);
    }
  }

  /** Whether the key has a value other than null. */
  public boolean has(String key) {
    return object.has(key) && !object.get(key).isJsonNull();
  }

  /** The keys, in the file's order. */
  public Set<String> keys() {
    return object.keySet();
  }

  /** A whole number. */
  public int integer(String key) {
    return get(key, value -> value.getAsBigDecimal().intValueExact());
  }

  /** A whole number, or a default. */
  public int integer(String key, int otherwise) {
    return has(key) ? integer(key) : otherwise;
  }

  /** A whole number of at least 1. Check it against a tensor before allocating by it. */
  public int size(String key) {
    if (integer(key) < 1) {
      throw damaged(key + " is " + integer(key));
    }
    return integer(key);
  }

  /** A number, or a default. */
  public double number(String key, double otherwise) {
    return has(key) ? get(key, JsonElement::getAsDouble) : otherwise;
  }

  /** A truth value, or a default. */
  public boolean flag(String key, boolean otherwise) {
    return has(key) ? get(key, JsonElement::getAsBoolean) : otherwise;
  }

  /** A string. */
  public String text(String key) {
    return get(key, JsonElement::getAsString);
  }

  /** A string, or a default. */
  public String text(String key, String otherwise) {
    return has(key) ? text(key) : otherwise;
  }

  /** An object within this one. */
  public JsonSettings child(String key) {
    return get(key, value -> new JsonSettings(file, value.getAsJsonObject()));
  }

  /** An array of objects. */
  public List<JsonSettings> children(String key) {
    return list(key, value -> new JsonSettings(file, value.getAsJsonObject()));
  }

  /** An array of anything. */
  public <T> List<T> list(String key, Function<JsonElement, T> element) {
    return get(key, value -> value.getAsJsonArray().asList().stream().map(element).toList());
  }

  /** The fault of a value that cannot be right. */
  public InputException damaged(String problem) {
    return ModelFaults.damaged(file, problem);
  }

  /** The fault of a value that this module cannot run. */
  public InputException unsupported(String what) {
    return ModelFaults.unsupported(file, what);
  }

  private <T> T get(String key, Function<JsonElement, T> convert) {
    if (!has(key)) {
      throw damaged(key + " is missing");
    }
    try {
      return convert.apply(object.get(key));
    } catch (IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException
        | ArithmeticException e) {
      throw damaged(key + " has the wrong kind of value");
    }
  }
}
