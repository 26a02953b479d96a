package org.taiyaku.smt.score;

import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.taiyaku.smt.lm.NgramTrie;

/**
 * The target n-grams that the memory expects for one input: those that translate its phrases, and
 * those that the closest examples have where they match it (compare Zhang et al. 2018). As features
 * they make editing what an example had right cost something, yet the score still depends only on
 * the translation and not on where a decoder started. Every suffix of an n-gram here is here too.
 */
final class NgramEvidence {
  static final int ORDER = 4;

  // A phrase seen once is not certain.
  private static final double UNSEEN_OCCURRENCES = 1;

  private static final double CLOSENESS_POWER = 2;
  // A share s enters the score as log(1 + scale · s).
  private static final double PHRASE_SCALE = 10;
  private static final double VOTE_SCALE = 5;

  // A phrase expects an n-gram that this share of its translations have.
  private static final double EXPECTED = 0.1;

  private static final class Ngram {
    final int length;
    int lastWitness = -1;
    int occurrences;
    double phraseShare;
    double vote;
    double closest;
    double closestCorrection;
    int mostInOneExample = 1;
    // Phrases that expect the n-gram and do not overlap, and where the last of them ends.
    int separatePhrases;
    int lastPhraseEnd;

    Ngram(int length) {
      this.length = length;
    }
  }

  private final NgramTrie trie = new NgramTrie(1024);
  private final List<Ngram> ngrams = new ArrayList<>(List.of(new Ngram(0)));
  // Searches read these two most, so they lie apart from the counts.
  private int[] suffixes = new int[1024];
  // For each n-gram, a bit for each word that extends it: most misses need no hash probe.
  private long[] followers = new long[1024];
  private final IntPredicate isNew;
  private int witness;

  /** The test tells which target words were added after training. */
  NgramEvidence(IntPredicate isNew) {
    this.isNew = isNew;
  }

  /**
   * Counts what the occurrences of a span of the input were translated with. Spans come in order.
   */
  void addPhrase(int from, int to, List<CoveredWords> occurrences) {
    witness++;
    double total = occurrences.size() + UNSEEN_OCCURRENCES;
    for (CoveredWords occurrence : occurrences) {
      forEachNgram(
          occurrence,
          i -> true,
          ngram -> {
            ngram.occurrences = ngram.lastWitness == witness ? ngram.occurrences + 1 : 1;
            ngram.lastWitness = witness;
            ngram.phraseShare = Math.max(ngram.phraseShare, Math.min(1, ngram.occurrences / total));
            if (ngram.occurrences >= EXPECTED * total) {
              boolean isSeparate = from >= ngram.lastPhraseEnd;
              ngram.separatePhrases += isSeparate ? 1 : 0;
              ngram.lastPhraseEnd = isSeparate ? to : Math.min(to, ngram.lastPhraseEnd);
            }
          });
    }
  }

  /** Lets an example vote. The votes of all examples sum to 1. */
  void addExample(Retrieved retrieved, double vote) {
    witness++;
    double closeness = Math.pow(retrieved.similarity, CLOSENESS_POWER);
    forEachNgram(
        new CoveredWords(retrieved.example, retrieved::isMatched),
        retrieved::speaksFor,
        ngram -> {
          ngram.occurrences = ngram.lastWitness == witness ? ngram.occurrences + 1 : 1;
          ngram.mostInOneExample = Math.max(ngram.mostInOneExample, ngram.occurrences);
          ngram.vote += ngram.lastWitness == witness ? 0 : vote;
          ngram.lastWitness = witness;
          ngram.closest = Math.max(ngram.closest, closeness);
          if (retrieved.example.isCorrection) {
            ngram.closestCorrection = Math.max(ngram.closestCorrection, closeness);
          }
        });
  }

  private void forEachNgram(CoveredWords coverage, IntPredicate counts, Consumer<Ngram> action) {
    // ending[n] is the n-gram that ends at the previous word.
    var ending = new int[ORDER + 1];
    int run = 0;
    for (int i = coverage.from(); i < coverage.to(); i++) {
      run = coverage.covers(i) && counts.test(i) ? run + 1 : 0;
      int context = ROOT;
      int suffix = ROOT;
      for (int n = 1; n <= Math.min(run, ORDER); n++) {
        int node = trie.add(context, coverage.word(i));
        if (node == ngrams.size()) {
          ngrams.add(new Ngram(n));
          if (node == suffixes.length) {
            suffixes = Arrays.copyOf(suffixes, 2 * node);
            followers = Arrays.copyOf(followers, 2 * node);
          }
          suffixes[node] = suffix;
          followers[context] |= 1L << coverage.word(i);
        }
        action.accept(ngrams.get(node));
        context = ending[n];
        ending[n] = node;
        suffix = node;
      }
    }
  }

  /** The greatest share of any phrase's translations that has a word. */
  double phraseShare(int word) {
    int node = trie.find(ROOT, word);
    return node == ABSENT ? 0 : ngrams.get(node).phraseShare;
  }

  /** The number of nodes. */
  int size() {
    return ngrams.size();
  }

  /** The node of some words, or {@code ABSENT}. */
  int find(int[] words, int from, int to) {
    int node = ROOT;
    for (int i = from; i < to && node != ABSENT; i++) {
      node = trie.find(node, words[i]);
    }
    return node;
  }

  /** The longest n-gram that ends with a word, given the longest that ends just before it. */
  int next(int node, int word) {
    for (int at = node; ; at = suffix(at)) {
      int found = ((followers[at] >>> word) & 1) == 0 ? ABSENT : trie.find(at, word);
      if (found != ABSENT || at == ROOT) {
        return Math.max(found, ROOT);
      }
    }
  }

  /** An n-gram without its first word. It has a lower number. */
  int suffix(int node) {
    return suffixes[node];
  }

  /** An n-gram without its last word. */
  int parent(int node) {
    return trie.parent(node);
  }

  int lastWord(int node) {
    return trie.word(node);
  }

  /** How often an n-gram may count. Without a limit, saying a likely thing twice would pay. */
  int limit(int node) {
    Ngram ngram = ngrams.get(node);
    return ngram.length == 1
        ? Integer.MAX_VALUE
        : Math.max(ngram.mostInOneExample, ngram.separatePhrases);
  }

  /** Adds the features of one n-gram. */
  void addFeatures(int node, double[] values) {
    Ngram ngram = ngrams.get(node);
    values[Feature.PHRASE_1.index + ngram.length - 1] +=
        Math.log(1 + PHRASE_SCALE * ngram.phraseShare);
    values[Feature.VOTE_1.index + ngram.length - 1] += Math.log(1 + VOTE_SCALE * ngram.vote);
    if (ngram.length == 1) {
      values[Feature.KEPT_WORDS.index] += ngram.closest;
    } else {
      values[Feature.KEPT_NGRAMS.index] += ngram.closest;
      values[Feature.CORRECTION.index] += ngram.closestCorrection;
    }
    if (ngram.length == 2 && isNew.test(lastWord(node)) && isNew.test(lastWord(parent(node)))) {
      values[Feature.NEW_TERM.index]++;
    }
  }
}
