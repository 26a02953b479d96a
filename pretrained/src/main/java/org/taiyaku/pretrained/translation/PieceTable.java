package org.taiyaku.pretrained.translation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.search.PieceSpelling;
import org.taiyaku.core.text.Script;
import org.taiyaku.pretrained.folder.ModelFaults;
import org.taiyaku.pretrained.pieces.SentencePiece;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.pieces.Unigram;

/**
 * One language's pieces, under the ids that the network knows, which need not be the tokeniser's.
 */
final class PieceTable implements PieceSpelling {
  private final SentencePiece tokenizer;
  private final Map<String, Integer> ids;
  private final String[] texts;
  private final int unknown;

  /** Takes the ids that were read from {@code file}, for a network with so many embeddings. */
  PieceTable(SentencePiece tokenizer, Path file, Map<String, Integer> ids, int size) {
    this.tokenizer = tokenizer;
    this.ids = ids;
    texts = new String[size];
    Arrays.fill(texts, "");
    ids.forEach(
        (piece, id) -> {
          if (id < 0 || id >= size) {
            throw ModelFaults.damaged(file, "the network has no piece " + id);
          }
          boolean control =
              piece.equals("</s>")
                  || piece.equals("<pad>")
                  || ModelLanguages.isLanguageToken(piece);
          texts[id] = control ? "" : piece.replace(Unigram.WORD_START, " ");
        });
    unknown = ids.getOrDefault("<unk>", -1);
    if (unknown < 0) {
      throw ModelFaults.damaged(file, "the piece <unk> is missing");
    }
    texts[unknown] = String.valueOf(UNKNOWN);
  }

  /** The pieces of a text, with no end marker. */
  List<TextPiece> cut(String text) {
    return tokenizer.cut(text).stream()
        .map(
            piece ->
                new TextPiece(
                    ids.getOrDefault(tokenizer.spelling(piece, text), unknown),
                    piece.start(),
                    piece.end()))
        .toList();
  }

  boolean isUnknown(int piece) {
    return piece == unknown;
  }

  /** Whether the network can write this text, character for character. */
  boolean canSpell(String text) {
    var written = new StringBuilder();
    cut(text).forEach(piece -> written.append(texts[piece.id()]));
    return written.toString().strip().equals(text) && text.indexOf(UNKNOWN) < 0;
  }

  @Override
  public int[] spell(Sentence phrase) {
    int[] pieces = cut(phrase.text()).stream().mapToInt(TextPiece::id).toArray();
    // In the middle of a Chinese or Japanese sentence no space goes before a word.
    boolean spare =
        pieces.length > 1
            && texts[pieces[0]].equals(" ")
            && Script.of(phrase.text().codePointAt(0)).isUnspaced();
    return spare ? Arrays.copyOfRange(pieces, 1, pieces.length) : pieces;
  }

  @Override
  public String text(int piece) {
    return texts[piece];
  }
}
