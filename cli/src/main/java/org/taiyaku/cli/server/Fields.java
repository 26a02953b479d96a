package org.taiyaku.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields of a request, whether it sent JSON or a form. */
record Fields(JsonObject json) {
  static final int MAX_BODY_BYTES = 1 << 20;
  static final int MAX_TEXTS = 1000;

  private static final Pattern BOUNDARY =
      Pattern.compile("(?i)^multipart/form-data.*boundary=\"?([^\";]+)");
  private static final Pattern PART_NAME = Pattern.compile("; *+name=\"([^\"]*)\"");
  private static final Gson STRICT = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  static Fields of(HttpExchange exchange) throws IOException {
    String type = header(exchange, "Content-Type");
    String declared = header(exchange, "Content-Length");
    boolean declaredTooLarge = !declared.isEmpty() && Long.parseLong(declared) > MAX_BODY_BYTES;
    byte[] body =
        declaredTooLarge ? new byte[0] : exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (declaredTooLarge || body.length > MAX_BODY_BYTES) {
      throw new Refusal(Refusal.TOO_LARGE, "A request may have " + MAX_BODY_BYTES + " bytes");
    }
    Matcher multipart = BOUNDARY.matcher(type);
    if (multipart.find()) {
      return new Fields(parseParts(utf8(body), multipart.group(1)));
    }
    String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    // curl -d calls everything a form, and no form's first field starts with a brace.
    boolean isJson =
        type.toLowerCase(Locale.ROOT).contains("json") || (body.length > 0 && body[0] == '{');
    return new Fields(
        isJson
            ? parseJson(utf8(body))
            : parseForm(query + "&" + new String(body, StandardCharsets.ISO_8859_1)));
  }

  static String header(HttpExchange exchange, String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  private static String utf8(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Refusal.invalid("the text is not UTF-8");
    }
  }

  private static JsonObject parseJson(String body) {
    try {
      return Objects.requireNonNullElse(STRICT.fromJson(body, JsonObject.class), new JsonObject());
    } catch (JsonParseException e) {
      throw Refusal.invalid("the body is not a JSON object");
    }
  }

  /** What a browser's FormData and curl -F send. */
  private static JsonObject parseParts(String body, String boundary) {
    var json = new JsonObject();
    for (String part : body.split(Pattern.quote("\r\n--" + boundary), -1)) {
      String[] headAndValue = part.split("\r\n\r\n", 2);
      Matcher name = PART_NAME.matcher(headAndValue[0]);
      if (headAndValue.length == 2 && name.find()) {
        json.addProperty(name.group(1), headAndValue[1]);
      }
    }
    return json;
  }

  /** Takes one byte to a character, so that bytes which are not UTF-8 are refused, not replaced. */
  private static JsonObject parseForm(String form) {
    var json = new JsonObject();
    for (String field : form.split("&", -1)) {
      String[] parts = field.split("=", 2);
      if (parts.length == 2) {
        try {
          json.addProperty(
              parts[0],
              utf8(
                  URLDecoder.decode(parts[1], StandardCharsets.ISO_8859_1)
                      .getBytes(StandardCharsets.ISO_8859_1)));
        } catch (IllegalArgumentException e) {
          throw Refusal.invalid("a % in a form must be written %25");
        }
      }
    }
    return json;
  }

  boolean has(String name) {
    return json.has(name) && !json.get(name).isJsonNull();
  }

  String text(String name, String otherwise) {
    return has(name) ? text(name, json.get(name)) : otherwise;
  }

  private static String text(String name, JsonElement value) {
    if (!value.isJsonPrimitive()) {
      throw Refusal.invalid(name + " must be a string");
    }
    return value.getAsString();
  }

  String required(String name) {
    String value = text(name, "");
    if (value.isEmpty()) {
      throw missing(name);
    }
    return value;
  }

  private static Refusal missing(String name) {
    return Refusal.invalid("missing " + name + " parameter");
  }

  int number(String name, int otherwise, int least, int most) {
    String value = text(name, String.valueOf(otherwise));
    if (!value.matches("\\d{1,9}")
        || Integer.parseInt(value) < least
        || Integer.parseInt(value) > most) {
      throw Refusal.invalid(name + " must be a whole number from " + least + " to " + most);
    }
    return Integer.parseInt(value);
  }

  /** Whether the request is a batch, whose reply has an array wherever one text's has a value. */
  boolean isBatch() {
    return has("q") && json.get("q").isJsonArray();
  }

  /** The one text of {@code q}, or its batch. */
  List<String> texts() {
    List<String> texts = isBatch() || !text("q", "").isEmpty() ? texts("q") : List.of();
    if (texts.isEmpty()) {
      throw missing("q");
    } else if (texts.size() > MAX_TEXTS) {
      throw Refusal.invalid(
          "request (" + texts.size() + ") exceeds text limit (" + MAX_TEXTS + ")");
    }
    return texts;
  }

  /** A field with one value, which may be empty, for each text of {@code q}. */
  List<String> beside(String name) {
    if (!has(name)) {
      throw missing(name);
    } else if (texts(name).size() != texts().size()) {
      throw Refusal.invalid("q and " + name + " must have equally many texts");
    }
    return texts(name);
  }

  private List<String> texts(String name) {
    JsonElement value = json.get(name);
    List<JsonElement> values =
        value.isJsonArray() ? value.getAsJsonArray().asList() : List.of(value);
    return values.stream().map(each -> text(name, each)).toList();
  }
}
