package org.taiyaku.pretrained.translation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.pieces.TracedText;
import org.taiyaku.pretrained.transformer.SourceAttention;
import org.taiyaku.pretrained.translation.StandIns.StandIn;

/** Turns the pieces that a search found into text and words. */
final class WrittenText {
  private final SourcePieces source;
  private final Prefix path;
  private final List<Prefix> steps;
  // The pieces' offsets are into the text as the network wrote it, with its stand-ins.
  private final List<TextPiece> pieces = new ArrayList<>();
  private final TracedText restored;
  // For the place of each stand-in in the network's text, the source word that it stands for.
  private final Map<Integer, Integer> copies = new HashMap<>();

  WrittenText(SourcePieces source, StandIns standIns, Prefix path, PieceTable table) {
    this.source = source;
    this.path = path;
    steps = path.steps();
    var text = new StringBuilder();
    var used = new HashSet<Integer>();
    for (int i = 0; i < steps.size() - 1; i++) {
      Prefix step = steps.get(i);
      int start = text.length();
      text.append(
          table.isUnknown(step.piece())
              ? source.unknown(SourceAttention.ofPiece(steps, i), used)
              : table.text(step.piece()));
      pieces.add(new TextPiece(step.piece(), start, text.length()));
    }
    restored = restore(text.toString().stripTrailing(), standIns);
  }

  private TracedText restore(String text, StandIns standIns) {
    TracedText.Rewriter out = TracedText.of(text).rewrite();
    for (int at = text.length() - text.stripLeading().length(); at < text.length(); ) {
      Optional<StandIn> found = standIns.at(text, at);
      int end = at + found.map(each -> each.name().length()).orElse(1);
      if (found.isPresent()) {
        copies.put(at, found.get().first());
        out.replace(at, end, found.get().text());
      } else if (!standIns.isAddedSpace(text, at) && !text.startsWith("  ", at)) {
        out.keep(at, end);
      }
      at = end;
    }
    return out.done();
  }

  /** The translation in the tokeniser's words, each linked to the source word that it came from. */
  Hypothesis hypothesis(Tokenizer tokenizer) {
    Sentence target = tokenizer.tokenize(restored.text());
    List<Span> written =
        IntStream.range(0, target.size())
            .mapToObj(i -> restored.piece(0, target.start(i), target.end(i)))
            .map(range -> new Span(range.start(), range.end()))
            .toList();
    var cover = new WordCover(pieces, target.size(), written::get);
    var links = new Integer[target.size()];
    Arrays.fill(links, -1);
    // Backwards, so that a word's first piece has the last say.
    for (int p = pieces.size() - 1; p >= 0; p--) {
      if (cover.coversAWord(p)) {
        links[cover.word(p)] = source.mostAttended(SourceAttention.ofPiece(steps, p));
      }
    }
    Arrays.setAll(links, i -> copies.getOrDefault(written.get(i).start(), links[i]));
    return describe(source, path, target, cover).withLinks(List.of(links));
  }

  /** A word's log-probability is the sum over its pieces. */
  static Hypothesis describe(SourcePieces source, Prefix path, Sentence target, WordCover cover) {
    List<Prefix> steps = path.steps();
    double[] byPiece = steps.stream().mapToDouble(Prefix::logProbability).toArray();
    // A network's log-probabilities favour short translations, so lists are ranked by the mean for
    // each piece, as these models' makers do. The source's length puts that back into nats.
    double score = path.score() / steps.size() * (source.length() + 1);
    return new Hypothesis(
            target.words(),
            path.total(),
            cover.sums(byPiece),
            source.attention(path),
            path.truncated())
        .withText(target.text())
        .withScore(score);
  }
}
