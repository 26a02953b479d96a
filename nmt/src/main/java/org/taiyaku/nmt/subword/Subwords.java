package org.taiyaku.nmt.subword;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.search.PieceSpelling;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.core.text.Words;

/**
 * The pieces that one language's words are spelled with. A common word is one piece and a rare word
 * a few. A word that cannot be spelled, or a rare one that translations copy (a number, a
 * placeholder, an identifier), is the single piece {@link #COPY}.
 */
public final class Subwords implements PieceSpelling {
  /** Ends every sentence, and stands before its first word. */
  public static final int END = 0;

  /** Stands for a word that is carried over from the other language. */
  public static final int COPY = 1;

  static final int RESERVED = 2;
  // A piece that starts a word is spelled with a space in front, which no word starts with.
  static final String WORD_START = " ";
  private static final int MAX_SPELLED_CHARS = 64;
  private static final int MAX_PIECES_IN_WORD = 12;

  private final Vocabulary vocabulary;

  /**
   * A sentence as pieces.
   *
   * @param pieces ending in {@link #END}
   * @param wordOf the word that each piece belongs to; for the end marker, the number of words
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  public record Encoded(List<String> words, int[] pieces, int[] wordOf) {}

  Subwords(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Reads what {@link #write} wrote. */
  public static Subwords read(ModelFile.Input in) {
    var subwords = new Subwords(new Vocabulary(RESERVED, in.readStrings()));
    in.require(
        IntStream.range(RESERVED, subwords.size()).noneMatch(id -> subwords.letters(id).isEmpty()),
        "an empty piece");
    return subwords;
  }

  /** Writes the pieces. */
  public void write(ModelFile.Output out) {
    out.writeStrings(vocabulary.words());
  }

  /** The number of pieces, markers included. */
  public int size() {
    return vocabulary.size();
  }

  /** Whether a piece carries on the word before it. */
  public boolean continuesWord(int piece) {
    return piece >= RESERVED && !vocabulary.word(piece).startsWith(WORD_START);
  }

  @Override
  public String text(int piece) {
    return piece == END ? "" : piece == COPY ? WORD_START + UNKNOWN : vocabulary.word(piece);
  }

  @Override
  public int[] spell(Sentence phrase) {
    return phrase.words().stream().flatMapToInt(word -> Arrays.stream(spellWord(word))).toArray();
  }

  /** Whether a word is written as {@link #COPY}. */
  public boolean isCopied(String word) {
    return spellWord(word)[0] == COPY;
  }

  /** The characters of a piece that is not a marker. */
  public String letters(int piece) {
    return vocabulary.word(piece).substring(continuesWord(piece) ? 0 : WORD_START.length());
  }

  /** Spells a sentence. */
  public Encoded encode(List<String> words) {
    var pieces = IntStream.builder();
    var wordOf = IntStream.builder();
    for (int w = 0; w < words.size(); w++) {
      for (int piece : spellWord(words.get(w))) {
        pieces.add(piece);
        wordOf.add(w);
      }
    }
    return new Encoded(
        words, pieces.add(END).build().toArray(), wordOf.add(words.size()).build().toArray());
  }

  private int[] spellWord(String word) {
    int whole = vocabulary.id(WORD_START + word);
    if (whole != Vocabulary.ABSENT) {
      return new int[] {whole};
    }
    List<String> pieces =
        isSpelled(word)
            ? fewestPieces(word, piece -> vocabulary.id(piece) != Vocabulary.ABSENT)
            : List.of();
    return pieces.isEmpty() || pieces.size() > MAX_PIECES_IN_WORD
        ? new int[] {COPY}
        : pieces.stream().mapToInt(vocabulary::id).toArray();
  }

  /** Whether a word that is not a piece itself should be cut into pieces. */
  static boolean isSpelled(String word) {
    return word.length() <= MAX_SPELLED_CHARS && !Words.isVerbatim(word);
  }

  /** The shortest spelling of a word, with the longest pieces first; empty if there is none. */
  static List<String> fewestPieces(String word, Predicate<String> isPiece) {
    int length = word.length();
    // From position i, the rest of the word takes count[i] pieces, of which the first ends at
    // next[i].
    var count = new int[length + 1];
    var next = new int[length + 1];
    Arrays.fill(count, 0, length, length + 1);
    for (int from = length - 1; from >= 0; from--) {
      for (int to = length; to > from; to--) {
        if (count[to] + 1 < count[from] && isPiece.test(piece(word, from, to))) {
          count[from] = count[to] + 1;
          next[from] = to;
        }
      }
    }
    return count[0] > length
        ? List.of()
        : IntStream.iterate(0, from -> from < length, from -> next[from])
            .mapToObj(from -> piece(word, from, next[from]))
            .toList();
  }

  static String piece(String word, int from, int to) {
    return from == 0 ? WORD_START + word.substring(0, to) : word.substring(from, to);
  }
}
