package org.taiyaku.benchmarks.encoders;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;

/** Damages sound pairs as weak translators do: by cutting, replacing and repeating words. */
final class SyntheticFaults {
  private static final int MIN_WORDS = 4;
  private static final int MAX_WORDS = 45;
  private static final double MAX_SHARE = 0.6;
  private static final double SHARE_AT_THE_END = 0.3;

  private final Random random;
  private final Tokenizer tokenizer;

  SyntheticFaults(long seed, Tokenizer tokenizer) {
    this.random = new Random(seed);
    this.tokenizer = tokenizer;
  }

  /** Draws some pairs, turns half of them round, and gives each intact and damaged in two ways. */
  List<FittingPair> from(List<SentencePair> corpus, int count) {
    var pairs =
        new ArrayList<>(
            corpus.stream().filter(pair -> fits(pair.source()) && fits(pair.target())).toList());
    Collections.shuffle(pairs, random);
    var made = new ArrayList<FittingPair>();
    for (int k = 0; k < Math.min(count, pairs.size() - 1); k++) {
      boolean turned = random.nextBoolean();
      SentencePair pair = turned ? pairs.get(k).reversed() : pairs.get(k);
      SentencePair stranger = turned ? pairs.get(k + 1).reversed() : pairs.get(k + 1);
      made.add(new FittingPair(pair, "", false, false, List.of(), null));
      made.add(FittingPair.synthetic(pair.reversed(), false, false));
      // A cut from the target is an omission, and the same pair turned round has an addition.
      Span cut = span(pair.target(), 0.08);
      SentencePair shorter = replaced(pair, cut, "");
      made.add(new FittingPair(shorter, "", true, false, null, new FittingPair.Cut(pair, cut)));
      made.add(FittingPair.synthetic(shorter.reversed(), false, true));
      made.add(invented(pair, stranger.target()));
    }
    return made;
  }

  private FittingPair invented(SentencePair pair, Sentence stranger) {
    Span span = span(pair.target(), 0.25);
    double kind = random.nextDouble();
    if (kind < 0.55) {
      return FittingPair.synthetic(
          replaced(pair, span, span(stranger, 0.25).in(stranger.text())), null, true);
    } else if (kind < 0.75) {
      return FittingPair.synthetic(new SentencePair(pair.source(), stranger), true, true);
    }
    String repeated = (span.in(pair.target().text()) + " ").repeat(2 + random.nextInt(3));
    return FittingPair.synthetic(replaced(pair, span, repeated.strip()), false, true);
  }

  /** Some words in a row, with at least four letters' worth among them if that can be found. */
  private Span span(Sentence text, double minShare) {
    for (int attempt = 0; ; attempt++) {
      int words =
          Math.max(1, (int) Math.round(text.size() * random.nextDouble(minShare, MAX_SHARE)));
      int first =
          random.nextDouble() < SHARE_AT_THE_END
              ? text.size() - 1 - words
              : random.nextInt(text.size() - words + 1);
      var span = new Span(text.start(first), text.end(first + words - 1));
      int letters =
          span.in(text.text())
              .codePoints()
              .filter(Character::isLetterOrDigit)
              .map(c -> Character.isIdeographic(c) ? 3 : 1)
              .sum();
      if (letters >= 4 || attempt == 20) {
        return span;
      }
    }
  }

  private SentencePair replaced(SentencePair pair, Span span, String words) {
    String text = pair.target().text();
    return new SentencePair(
        pair.source(),
        tokenizer.tokenize(text.substring(0, span.start()) + words + text.substring(span.end())));
  }

  private static boolean fits(Sentence text) {
    return text.size() >= MIN_WORDS && text.size() <= MAX_WORDS;
  }
}
