package org.taiyaku.rerank.detect;

import static org.taiyaku.rerank.counts.AgreedLinks.UNIT;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.counts.Token.Kind;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LabelledPair.Fate;

/**
 * Makes omissions in a complete pair. A slip of the hand breaks the translation's grammar, but a
 * machine omits fluently, so the kinds are varied and some leave the translation untouched.
 */
final class OmissionMaker {
  private static final int ATTEMPTS = 6;

  private final TokenPair pair;
  private final AgreedLinks links;

  /** For each source word, its odds of being the one that is dropped. */
  private final double[] odds;

  private final SplittableRandom random;

  OmissionMaker(TokenPair pair, AgreedLinks links, double[] odds, SplittableRandom random) {
    this.pair = pair;
    this.links = links;
    this.odds = odds;
    this.random = random;
  }

  /**
   * An omission of any kind, or null if none could be made.
   *
   * @param others gives source sentences to borrow words from
   */
  @Nullable LabelledPair any(Supplier<Token[]> others) {
    return attempt(() -> random.nextInt(10) == 0 ? addToSource(others.get()) : cut());
  }

  /** Only the kind that is most like a machine's. A network would notice a spliced source. */
  @Nullable LabelledPair ofMeaning() {
    return attempt(() -> dropSourceSpan().mend());
  }

  private LabelledPair cut() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> dropSourceSpan().mend();
      case 2, 3 -> dropSourceSpan();
      case 4 -> truncate();
      default -> dropTargetSpan();
    };
  }

  private static @Nullable LabelledPair attempt(Supplier<LabelledPair> maker) {
    return Stream.generate(maker)
        .limit(ATTEMPTS)
        .filter(OmissionMaker::isUseful)
        .findFirst()
        .orElse(null);
  }

  private static boolean isUseful(LabelledPair example) {

    Token[] source = example.pair().source;
    for (int j = 0; j < source.length && source.length <= Sentence.MAX_WORDS; j++) {
      if (example.fates()[j] == Fate.OMITTED && source[j].kind() != Kind.PUNCTUATION) {
        return true;
      }
    }
    return false;
  }

  /** Mostly a word or a few, growing with this chance at each step, and sometimes a clause. */
  private int spanLength(int words, double onward) {
    int length = 1;
    while (random.nextDouble() < onward) {
      length++;
    }
    length = random.nextInt(8) == 0 ? 1 + random.nextInt(words) : length;
    return Math.max(1, Math.min(words - 1, length));
  }

  /** Marks a run of source words around a content word. */
  boolean[] sourceSpan() {
    int words = pair.source.length;
    int centre = 0;
    double rest = random.nextDouble() * Arrays.stream(odds).sum() - odds[0];
    while (rest > 0 && centre + 1 < words) {
      rest -= odds[++centre];
    }
    int length = spanLength(words, 0.4);
    int start = Math.max(0, Math.min(words - length, centre - random.nextInt(length)));
    return span(words, start, start + length);
  }

  /** Removes what translates some source words, and the unlinked words that hang on it. */
  LabelledPair dropSourceSpan() {
    boolean[] dropped = sourceSpan();
    int[] partners = links.partnersOfTargets(pair.target.length);
    var removed = new boolean[partners.length];
    boolean tidy = random.nextBoolean();
    for (int i = partners.length - 1; i >= 0; i--) {
      removed[i] =
          partners[i] >= 0
              ? dropped[partners[i]]
              : tidy && i + 1 < removed.length && removed[i + 1];
    }
    return remove(removed);
  }

  LabelledPair dropTargetSpan() {
    int words = pair.target.length;
    int length = spanLength(words, 0.6);
    int start = random.nextInt(words - length + 1);
    return remove(span(words, start, start + length));
  }

  /** Stops early, perhaps before the first word, and often keeps the full stop. */
  LabelledPair truncate() {
    int words = pair.target.length;
    boolean keepsStop = pair.target[words - 1].kind() == Kind.PUNCTUATION && random.nextBoolean();
    int start = Math.max(random.nextInt(words), random.nextInt(words));
    return remove(span(words, start, keepsStop ? words - 1 : words));
  }

  /** Puts some of another sentence into the source, or all of it before or after. */
  LabelledPair addToSource(Token[] other) {
    Token[] source = pair.source;
    boolean whole = random.nextInt(6) == 0;
    int length = whole ? other.length : spanLength(other.length, 0.6);
    int from = random.nextInt(other.length - length + 1);
    int at = whole ? source.length * random.nextInt(2) : random.nextInt(source.length + 1);
    Token[] longer = Arrays.copyOf(source, source.length + length);
    System.arraycopy(other, from, longer, at, length);
    System.arraycopy(source, at, longer, at + length, source.length - at);
    LabelledPair example = LabelledPair.complete(new TokenPair(longer, pair.target));
    for (int j = at; j < at + length; j++) {
      boolean unclear =
          longer[j].countIn(source) > 0
              || (longer[j].kind().isGrammar() && longer[j].kind() != Kind.PUNCTUATION);
      example.fates()[j] = unclear ? Fate.UNKNOWN : Fate.OMITTED;
    }
    return example;
  }

  private static boolean[] span(int words, int start, int end) {
    var marks = new boolean[words];
    Arrays.fill(marks, start, Math.max(start, end), true);
    return marks;
  }

  /** A source word is omitted if it loses most of its links. One that had none may go with it. */
  private LabelledPair remove(boolean[] removed) {
    int[] had = links.ofSources(pair.source.length);
    var lost = new int[had.length];
    for (int k = 0; k < links.size(); k++) {
      lost[links.source(k)] += removed[links.target(k)] ? links.weight(k) : 0;
    }
    var fates = new Fate[had.length];
    for (int j = 0; j < fates.length; j++) {
      if (had[j] < UNIT / 4) {
        fates[j] = Fate.UNKNOWN;
      } else if (3 * lost[j] >= 2 * had[j]) {
        fates[j] = Fate.OMITTED;
      } else {
        fates[j] = 4 * lost[j] <= had[j] ? Fate.KEPT : Fate.UNKNOWN;
      }
    }
    var cuts = new BitSet();
    for (int i = 0, kept = 0; i < removed.length; i++) {
      if (removed[i]) {
        cuts.set(kept);
      } else {
        kept++;
      }
    }
    return new LabelledPair(
        new TokenPair(pair.source, without(pair.target, removed)), fates, cuts, false);
  }

  static Token[] without(Token[] sentence, boolean[] removed) {
    var kept = new Token[sentence.length];
    int size = 0;
    for (int k = 0; k < sentence.length; k++) {
      if (!removed[k]) {
        kept[size++] = sentence[k];
      }
    }
    return Arrays.copyOf(kept, size);
  }
}
