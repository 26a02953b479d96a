package org.taiyaku.pretrained.pieces;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * BERT's way to cut a word: the longest piece that starts it, then the longest that continues it,
 * and so on. A word that cannot be covered is unknown as a whole.
 */
final class WordPiece {
  private final Map<String, Integer> ids;
  private final String continuation;
  private final int unknown;
  private final int maxCharacters;

  /**
   * Takes the pieces in the order of their ids; those within a word start with "##" or the like.
   */
  WordPiece(List<String> pieces, String continuation, int unknown, int maxCharacters) {
    this.ids = new HashMap<>(2 * pieces.size());
    this.continuation = continuation;
    this.unknown = unknown;
    this.maxCharacters = maxCharacters;
    for (int id = 0; id < pieces.size(); id++) {
      ids.put(pieces.get(id), id);
    }
  }

  List<TextPiece> cut(TracedText word) {
    String text = word.text();
    var pieces = new ArrayList<TextPiece>();
    boolean covered = text.codePointCount(0, text.length()) <= maxCharacters;
    for (int from = 0, to; covered && from < text.length(); from = to) {
      covered = false;
      for (to = text.length(); to > from; to--) {
        Integer id = ids.get((from == 0 ? "" : continuation) + text.substring(from, to));
        if (id != null) {
          pieces.add(word.piece(id, from, to));
          covered = true;
          break;
        }
      }
    }
    return covered ? pieces : List.of(word.piece(unknown, 0, text.length()));
  }
}
