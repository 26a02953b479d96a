package org.taiyaku.pretrained.translation;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.transformer.SourceAttention;

/** A source as the network reads it, which turns attention to pieces into attention to words. */
final class SourcePieces {
  private final Sentence sentence;
  private final List<TextPiece> pieces;
  private final PieceTable table;
  private final WordCover cover;
  private final int promptLength;
  private final int[] ids;

  /** Takes the sentence's pieces, with offsets into its text. */
  SourcePieces(
      Sentence sentence, List<TextPiece> pieces, List<Integer> prompt, NetworkPieces vocabularies) {
    this.sentence = sentence;
    this.pieces = pieces;
    table = vocabularies.source();
    cover = WordCover.of(pieces, sentence);
    promptLength = prompt.size();
    ids =
        Stream.of(
                prompt.stream(),
                pieces.stream().map(TextPiece::id),
                Stream.of(vocabularies.sourceEnd()))
            .flatMapToInt(part -> part.mapToInt(Integer::intValue))
            .toArray();
  }

  /** The prompt, the sentence and the end marker. */
  int[] ids() {
    return ids;
  }

  /** The number of the sentence's own pieces. */
  int length() {
    return pieces.size();
  }

  /** For each word, the mean over its pieces of {@code Σ_i α_ij}. */
  double[] attention(Prefix path) {
    float[] received = SourceAttention.inAllSteps(path);
    return cover.means(
        IntStream.range(0, length()).mapToDouble(j -> received[promptLength + j]).toArray(), 1);
  }

  /** The word that a piece attended to most, or −1 if there is none. */
  int mostAttended(float[] attention) {
    int best = -1;
    for (int j = 0; j < pieces.size(); j++) {
      if (cover.coversAWord(j)
          && (best < 0 || attention[promptLength + j] > attention[promptLength + best])) {
        best = j;
      }
    }
    return best < 0 ? -1 : cover.word(best);
  }

  /**
   * What the network meant by writing the unknown piece: the source's unknown characters that it
   * attended to most, preferring some that are not yet {@code used}. Empty if the source has none.
   */
  String unknown(float[] attention, Set<Integer> used) {
    return IntStream.range(0, pieces.size())
        .filter(j -> table.isUnknown(pieces.get(j).id()))
        .boxed()
        .max(
            Comparator.<Integer, Boolean>comparing(j -> !used.contains(j))
                .thenComparingDouble(j -> attention[promptLength + j]))
        .map(
            j -> {
              used.add(j);
              return sentence.text().substring(pieces.get(j).start(), pieces.get(j).end());
            })
        .orElse("");
  }
}
