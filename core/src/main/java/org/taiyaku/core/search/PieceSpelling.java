package org.taiyaku.core.search;

import org.taiyaku.core.Sentence;

/** How a network writes its target language in pieces. */
public interface PieceSpelling {
  /** In a piece's text, stands for whatever the network cannot spell. */
  char UNKNOWN = '\uFFFC';

  /** The pieces of a run of words, without an end marker. */
  int[] spell(Sentence phrase);

  /** A piece's characters, after a space if it starts a word. The end marker has none. */
  String text(int piece);
}
