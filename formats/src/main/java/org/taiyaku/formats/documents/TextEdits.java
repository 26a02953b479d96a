package org.taiyaku.formats.documents;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.taiyaku.core.formats.base.Splices;

/** A text's blocks, each with the range that its translation replaces. */
final class TextEdits {
  private record Place(int start, int end, UnaryOperator<String> finish) {}

  private final String text;
  private final Map<Block, Place> places = new LinkedHashMap<>();

  TextEdits(String text) {
    this.text = text;
  }

  /** Keeps a block if it has letters. */
  void add(Block block, int start, int end) {
    add(block, start, end, UnaryOperator.identity());
  }

  /** The same, with a last step that is applied to its translation's whole markup. */
  void add(Block block, int start, int end, UnaryOperator<String> finish) {
    if (block.hasLetters()) {
      places.put(block, new Place(start, end, finish));
    }
  }

  List<Block> blocks() {
    return List.copyOf(places.keySet());
  }

  /** The text with those of these translations that are of its blocks. */
  String with(Map<Block, String> translations) {
    var splices = new Splices(text);
    places.forEach(
        (block, place) -> {
          String translation = translations.get(block);
          if (translation != null) {
            splices.replace(place.start, place.end, place.finish.apply(block.markup(translation)));
          }
        });
    return splices.apply();
  }
}
