package org.taiyaku.smt.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.align.LexicalTable;
import org.taiyaku.smt.counterparts.Counterparts;
import org.taiyaku.smt.model.Example;
import org.taiyaku.smt.model.Keys;
import org.taiyaku.smt.model.Models;

/**
 * One piece of source text and all that is known about it before weights come in: what each word
 * may become, and the probabilities of its links.
 */
public final class PreparedPiece {
  /** The most words in a piece, so that a set of positions fits in a long. */
  public static final int MAX_WORDS = 48;

  private static final int CANDIDATES = 8;
  private static final double LEAST_CANDIDATE = 0.005;
  // A number or identifier is never the translation of a word that gives it less.
  private static final double LEAST_FOR_VERBATIM = 0.1;
  // Stands in for the probability of a link that was added after training.
  private static final double UNTRAINED = 0.3;
  // Above these probabilities, a link omits nothing and a word invents nothing.
  private static final double CREDIBLE_LINK = 0.1;
  private static final double CREDIBLE_WORD = 0.3;

  // How much a word's importance rises for being seldom dropped, and falls for being often dropped.
  private static final double HABIT = 0.3;
  private static final double LEAST_DISPLACED = 0.02;
  private static final double UNCOMMON = 0.25;
  private static final double FLOOR = 1e-4;
  private static final double LOG_FLOOR = Math.log(FLOOR);

  public final Models models;
  public final Evidence evidence;
  public final int[] ids;
  public final int length;
  public final boolean opensSentence;
  public final boolean closesSentence;

  /** The words that must come out in the order in which they went in. */
  public final long ordered;

  /** Punctuation and tags. */
  final long fences;

  final Enclosures enclosures;

  /** What the caller asks. */
  public final Terms terms;

  /** What must and must not be said. */
  public final Obligations obligations;

  // For each word, the term that says what it must become.
  private final Terms.@Nullable Required[] claims;
  // What the memory would have said in the terms' places.
  private final Set<Integer> displaced = new HashSet<>();
  // The words that may become only their candidates, and never NULL.
  private final long restricted;
  // But a term may have fewer words than its source, so only the first of those needs a link.
  private final long spareInTerms;
  private final double[] importance;
  private final List<List<Integer>> candidates = new ArrayList<>();

  public PreparedPiece(
      Models models,
      List<String> words,
      int[] ids,
      Enclosures enclosures,
      List<Retrieved> examples,
      Counterparts counterparts,
      Terms terms,
      boolean opensSentence,
      boolean closesSentence) {
    this.models = models;
    this.ids = ids;
    this.terms = terms;
    this.opensSentence = opensSentence;
    this.closesSentence = closesSentence;
    length = ids.length;
    evidence = new Evidence(models, ids, examples);
    this.enclosures = enclosures;
    claims = new Terms.Required[length];
    for (int j = 0; j < length; j++) {
      Terms.Required term = terms.at(j);
      boolean staysACopy =
          Keys.isCopy(ids[j])
              && term != null
              && (ids[j] < Keys.NUMBER || terms.probability(term, ids[j]) > 0);
      claims[j] = staysACopy ? null : term;
    }
    findDisplaced();
    obligations = new Obligations(this, counterparts);
    importance = new double[length];
    long inOrder = 0;
    long marks = 0;
    long strict = 0;
    for (int j = 0; j < length; j++) {
      String word = words.get(j);
      boolean isTag = ids[j] == Keys.OPEN || ids[j] == Keys.CLOSE;
      boolean isStrict =
          Keys.isCopy(ids[j])
              || claims[j] != null
              || Words.isVerbatim(word)
              || (models.trained().isNewSource(ids[j]) && likelihood(j, Keys.NULL) < 0.5);
      importance[j] =
          Math.max(
              0,
              rarity(models.index().frequency(ids[j])) + HABIT * (1 - 2 * inverse(j, Keys.NULL)));
      inOrder |= Keys.keepsItsOrder(word) ? Bits.of(j) : 0;
      marks |= isTag || Words.isPunctuation(word) ? Bits.of(j) : 0;
      strict |= isStrict ? Bits.of(j) : 0;
      candidates.add(findCandidates(j, word, isStrict ? LEAST_FOR_VERBATIM : LEAST_CANDIDATE));
    }
    ordered = inOrder;
    fences = marks;
    restricted = strict;
    spareInTerms =
        IntStream.range(1, length)
            .filter(j -> claims[j] != null && terms.joins(j))
            .mapToLong(Bits::of)
            .sum();
  }

  /**
   * An example's old word must not stay beside the term, unless it has another source or may be
   * there for grammar's sake.
   */
  private void findDisplaced() {
    for (int j = 0; j < length; j++) {
      for (int word : claims[j] == null ? List.<Integer>of() : evidence.links.targets(j)) {
        if (Keys.isWord(word)
            && evidence.links.probability(j, word) >= LEAST_DISPLACED
            && (isUncommon(word) || isUsualTranslationOfTerm(j, word))
            && support(word) < CREDIBLE_LINK) {
          displaced.add(word);
        }
      }
    }
  }

  /** A longer term may hold a word such as "of", whose translation is needed elsewhere too. */
  private boolean isUsualTranslationOfTerm(int j, int word) {
    return !terms.joins(j) && !terms.joins(j + 1) && evidence.links.probability(j, word) >= 0.5;
  }

  /** Whether a target word is too rare to be there for grammar's sake. */
  boolean isUncommon(int word) {
    return rarity(models.trained().pairsWithTarget(word)) >= UNCOMMON;
  }

  /** Whether a word breaks the {@link #terms} by itself. */
  boolean isBanned(int word) {
    return terms.forbids(word) || (!displaced.isEmpty() && displaced.contains(word));
  }

  /** A term's words, and the forms of them that the memory has for this source word. */
  private List<Integer> termCandidates(int j, Terms.Required term) {
    return Stream.concat(
            term.offered().stream().flatMap(offer -> Arrays.stream(offer.ids()).boxed()),
            evidence.links.targets(j).stream())
        .distinct()
        .filter(word -> Keys.isWord(word) && likelihood(j, word) > 0)
        .sorted(Comparator.comparingDouble(word -> -likelihood(j, word)))
        .toList();
  }

  private List<Integer> findCandidates(int j, String spelling, double least) {
    Terms.Required term = claims[j];
    List<Integer> ofTerm = term == null ? List.of() : termCandidates(j, term);
    if (!ofTerm.isEmpty()) {
      return ofTerm;
    } else if (Keys.isCopy(ids[j])) {
      return List.of(ids[j]);
    }
    var found = new LinkedHashSet<>(evidence.links.targets(j));
    LexicalTable inverse = models.trained().inverse;
    if (!models.trained().isNewSource(ids[j])) {
      for (int slot = inverse.start(ids[j]); slot < inverse.end(ids[j]); slot++) {
        if (inverse.value(slot) >= least) {
          found.add(inverse.column(slot));
        }
      }
    }
    boolean isNumber = Words.isNumber(spelling);
    record Candidate(int word, double likelihood) {}
    List<Integer> best =
        found.stream()
            .filter(
                word ->
                    Keys.isWord(word)
                        && !isBanned(word)
                        && (!isNumber || spellsNumber(j, spelling, word)))
            .map(word -> new Candidate(word, likelihood(j, word)))
            .filter(c -> c.likelihood >= (isVerbatim(c.word) ? LEAST_FOR_VERBATIM : least))
            .sorted(Comparator.comparingDouble(c -> -c.likelihood))
            .limit(CANDIDATES)
            .map(Candidate::word)
            .toList();
    return best.isEmpty() ? List.of(isNumber ? Keys.NUMBER : Keys.NAME) : best;
  }

  /** Whether a word is the same number, or one that often stands for it, and not just beside it. */
  private boolean spellsNumber(int j, String number, int word) {
    String spelling = models.keys().targetWord(word);
    return Words.isNumber(spelling)
        ? Keys.spelling(spelling).equals(Keys.spelling(number))
        : logT(j, word) >= Math.log(LEAST_FOR_VERBATIM);
  }

  /** The likeliest translations of a word, best first. One that has none is copied. */
  List<Integer> candidates(int j) {
    return candidates.get(j);
  }

  /** Whether a target word may stand in a translation with fertility zero. */
  boolean mayBeInserted(int word) {
    return Keys.isWord(word) && (!isVerbatim(word) || terms.isRequired(word));
  }

  private boolean isVerbatim(int word) {
    return models.keys().isVerbatimTarget(word);
  }

  /** The source words that a target word, or NULL, may produce. */
  long allowed(int word) {
    if (word == Keys.NULL) {
      return (Bits.range(0, length) & ~restricted) | spareInTerms;
    }
    long allowed = mayBeInserted(word) ? Bits.range(0, length) & ~restricted : 0;
    for (long left = Bits.range(0, length) & ~allowed; left != 0; left = Bits.rest(left)) {
      allowed |= candidates(Bits.first(left)).contains(word) ? Long.lowestOneBit(left) : 0;
    }
    return allowed;
  }

  /** Whether some cepts have the {@link #ordered} words in their order. */
  public boolean keepsOrder(long[] cepts) {
    long seen = 0;
    for (long cept : cepts) {
      long mine = cept & ordered;
      if (mine != 0 && mine < seen) {
        return false;
      }
      seen |= mine;
    }
    return true;
  }

  /** Whether an example differs only in case or in what is copied, and keeps to the terms. */
  public boolean isAnsweredBy(Example example) {
    return Arrays.equals(example.source, ids) && terms.areKeptBy(example.target);
  }

  /**
   * Each way to write each term, as a translation of its span. Those of a span are side by side.
   */
  public List<Evidence.StoredPhrase> termPhrases() {
    return terms.phrases(ids);
  }

  /** Model 4's Viterbi alignment as cepts: NULL's, and then one for each target word. */
  public long[] viterbiCepts(int[] target) {
    int[] links = models.trained().channel.align(ids, target);
    var cepts = new long[target.length + 1];
    for (int j = 0; j < links.length; j++) {
      cepts[links[j]] |= Bits.of(j);
    }
    return cepts;
  }

  /** log t(f | e). */
  public double logT(int j, int word) {
    double trained = models.trained().channel.logT(ids[j], word);
    return isUntrained(j, word) ? Math.max(trained, Math.log(UNTRAINED)) : trained;
  }

  /** p(e | f). */
  public double inverse(int j, int word) {
    if (Keys.isCopy(word)) {
      return word == ids[j] ? 1 : 0;
    }
    double trained = models.trained().inverse.get(ids[j], word);
    return isUntrained(j, word) ? Math.max(trained, UNTRAINED) : trained;
  }

  private boolean isUntrained(int j, int word) {
    Terms.Required term = claims[j];
    return term == null ? evidence.links.isUntrained(j, word) : terms.probability(term, word) > 0;
  }

  /** p(e | f and its neighbours), smoothed with p(e | f). */
  public double likelihood(int j, int word) {
    if (Keys.isCopy(word)) {
      return inverse(j, word);
    }
    double learned = 0.8 * evidence.links.probability(j, word) + 0.2 * inverse(j, word);
    Terms.Required term = claims[j];
    if (term == null || word == Keys.NULL) {
      return learned;
    }
    double prescribed = terms.probability(term, word);
    return prescribed == 0 ? 0 : Math.max(learned, prescribed);
  }

  /**
   * How much of a source word's meaning is lost if it is linked to a word: {@link Feature#OMITTED}.
   */
  double omitted(int j, int word) {
    double kept = word == Keys.NULL ? 0 : Math.min(1, likelihood(j, word) / CREDIBLE_LINK);
    return importance[j] * (1 - kept);
  }

  /** A target word's best {@link #likelihood} from any source word. */
  double support(int word) {
    double support = 0;
    for (int j = 0; j < length; j++) {
      support = Math.max(support, likelihood(j, word));
    }
    return support;
  }

  /** How much a word says that the input gives no reason for: {@link Feature#INVENTED}. */
  double invented(int word, double support) {
    double reason = Math.max(support, evidence.ngrams.phraseShare(word));
    return rarity(models.trained().pairsWithTarget(word)) * Math.max(0, 1 - reason / CREDIBLE_WORD);
  }

  /** The inverse document frequency, from 0 to 1. */
  private double rarity(int pairs) {
    double all = models.examples().size() + 1.0;
    return Math.log(all / Math.max(1, pairs)) / Math.log(all);
  }

  public static double log(double probability) {
    return probability == 0 ? LOG_FLOOR : Math.log(probability + FLOOR);
  }

  /** The {@link Feature#JUMP} from a centre, counted from 1, to a head, counted from 0. */
  static int jump(int centre, int head) {
    return Math.min(Math.abs(head - centre), 8);
  }

  /** The {@link Feature#FENCES} between the same two. */
  int fencesBetween(int centre, int head) {
    return Long.bitCount(fences & (Bits.range(centre, head) | Bits.range(head + 1, centre - 1)));
  }
}
