package org.taiyaku.formats.trees;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.taiyaku.core.InputException;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.formats.trees.TreeNode.Kind;

/** Parses JSON into a tree. Comments and trailing commas, which people add, are allowed. */
final class JsonReading {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private final JsonParser parser;
  private final String file;

  private JsonReading(JsonParser parser, String file) {
    this.parser = parser;
    this.file = file;
  }

  static TreeNode parse(TextFile file) throws IOException {
    try (JsonParser parser = FACTORY.createParser(file.text().toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new InputException(file.name(), 1, "expected a JSON object of keys and texts");
      }
      var reading = new JsonReading(parser, file.name());
      TreeNode root = reading.value(reading.offset(), 0);
      if (parser.nextToken() != null) {
        throw new InputException(file.name(), reading.line(), "more follows the JSON object");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String reason =
          e.getOriginalMessage().replaceFirst("(?s)(?: \\([^()]*\\[Source|: enable `).*", "");
      throw new InputException(
          InputException.Kind.INVALID,
          file.name(),
          at == null ? 0 : at.getLineNr(),
          "not valid JSON: " + reason,
          e);
    }
  }

  private TreeNode value(int keyStart, int depth) throws IOException {
    int start = offset();
    JsonToken token = parser.currentToken();
    if (token.isScalarValue()) {
      String text = parser.getText();
      Kind kind =
          token == JsonToken.VALUE_STRING
              ? Kind.TEXT
              : token == JsonToken.VALUE_NULL ? Kind.NULL : Kind.CONSTANT;
      int end =
          kind == Kind.TEXT
              ? (int) parser.currentLocation().getCharOffset()
              : start + text.length();
      return new TreeNode(kind, text, Map.of(), keyStart, start, end, true);
    } else if (depth == TreeNode.MAX_DEPTH) {
      throw TreeNode.tooDeep(file, line());
    }
    var children = new LinkedHashMap<String, TreeNode>();
    while (!parser.nextToken().isStructEnd()) {
      int childStart = offset();
      String key = String.valueOf(children.size());
      if (token == JsonToken.START_OBJECT) {
        key = parser.currentName();
        parser.nextToken();
      }
      children.put(key, value(childStart, depth + 1));
    }
    Kind kind = token == JsonToken.START_OBJECT ? Kind.MAP : Kind.LIST;
    return new TreeNode(kind, "", children, keyStart, start, offset() + 1, true);
  }

  private int offset() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }
}
