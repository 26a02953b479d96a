package org.taiyaku.smt.search.climb;

import java.util.List;
import java.util.function.Consumer;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.ScoredDraft;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.score.Scorer.Option;
import org.taiyaku.smt.score.TargetWord;

/** Lists the edits that each {@link Operator} can make to one draft. */
final class Neighbourhood {
  // How many of a word's candidates the compound operators try.
  private static final int FEW = 2;
  // How many target words apart the two ends of an edit may be.
  private static final int WINDOW = 10;
  private static final int SHORT_SEGMENT = 3;

  private final ScoredDraft draft;
  private final Scorer scorer;
  private final Edit edit;
  private final Consumer<Edit> visitor;
  private final int size;
  private final int[] producers;

  /** The visitor gets the same {@link Edit} object each time, and must not keep it. */
  Neighbourhood(ScoredDraft draft, Consumer<Edit> visitor) {
    this.draft = draft;
    this.visitor = visitor;
    scorer = draft.scorer;
    edit = new Edit(draft);
    size = draft.size;
    producers = new int[scorer.length];
    for (int j = 0; j < producers.length; j++) {
      producers[j] = draft.producer(j);
    }
  }

  void visit(Operator operator) {
    switch (operator) {
      case TRANSLATE_WORDS -> translateWords();
      case TRANSLATE_AND_INSERT_WORDS -> translateAndInsertWords();
      case TRANSLATE_AND_ALIGN_WORDS -> translateAndAlignWords();
      case MOVE_ALIGNMENTS -> moveAlignments();
      case SWAP_SEGMENTS -> swapSegments();
      case REMOVE_WORDS -> removeWords();
      case JOIN_WORDS -> joinWords();
      case TRANSLATE_PHRASE -> scorer.phrases.forEach(this::translatePhrase);
    }
  }

  private void offer(Edit candidate) {
    visitor.accept(candidate);
  }

  private void translateWords() {
    for (int i = draft.nextCept[0]; i < size; i = draft.nextCept[i + 1]) {
      long cept = draft.cepts[i];
      long tried = 0;
      for (long left = cept; left != 0; tried |= Long.lowestOneBit(left), left = Bits.rest(left)) {
        for (TargetWord word : scorer.candidates[Bits.first(left)]) {
          if (word != draft.words[i] && !isCandidate(word, tried)) {
            offer(edit.begin(draft, i).put(word, cept).keepFrom(i + 1));
          }
        }
      }
      if (Bits.within(cept, scorer.nullWord.allowed)) {
        for (int from = draft.runStart(i); from <= i; from++) {
          offer(edit.begin(draft, from).keepFrom(i + 1).withNulls(draft.nulls | cept));
        }
      }
      translateTwo(i, draft.nextCept[i + 1]);
    }
  }

  private boolean isCandidate(TargetWord word, long positions) {
    for (long left = positions; left != 0; left = Bits.rest(left)) {
      for (TargetWord candidate : scorer.candidates[Bits.first(left)]) {
        if (candidate == word) {
          return true;
        }
      }
    }
    return false;
  }

  private void translateTwo(int i, int k) {
    if (k == size) {
      return;
    }
    TargetWord[] firsts = scorer.candidates[Bits.first(draft.cepts[i])];
    TargetWord[] seconds = scorer.candidates[Bits.first(draft.cepts[k])];
    for (int a = 0; a < Math.min(FEW + 1, firsts.length); a++) {
      for (int b = 0; b < Math.min(FEW + 1, seconds.length); b++) {
        if (firsts[a] != draft.words[i] && seconds[b] != draft.words[k]) {
          edit.begin(draft, i).put(firsts[a], draft.cepts[i]).keep(i + 1, k);
          offer(edit.put(seconds[b], draft.cepts[k]).keepFrom(k + 1));
        }
      }
    }
  }

  private void translateAndInsertWords() {
    for (int i = 0; i < size; i++) {
      insertBeside(i, draft.words[i]);
      if (draft.cepts[i] != 0) {
        TargetWord[] words = scorer.candidates[Bits.first(draft.cepts[i])];
        for (int c = 0; c < Math.min(FEW, words.length); c++) {
          if (words[c] != draft.words[i] && words[c].accepts(draft.cepts[i])) {
            insertBeside(i, words[c]);
          }
        }
      }
    }
  }

  /** A new run takes the place of the one that is there, if the word has a cept. */
  private void insertBeside(int i, TargetWord word) {
    long cept = draft.cepts[i];
    int from = cept == 0 ? i : draft.runStart(i);
    int to = cept == 0 ? i + 1 : draft.nextCept[i + 1];
    for (TargetWord[] run : scorer.runsBefore(word)) {
      offer(edit.begin(draft, from).putRun(run).put(word, cept).keepFrom(i + 1));
      if (from < i && word == draft.words[i]) {
        offer(edit.begin(draft, i).putRun(run).keepFrom(i));
      }
    }
    for (TargetWord[] run : scorer.runsAfter(word)) {
      offer(edit.begin(draft, i).put(word, cept).putRun(run).keepFrom(to));
      if (to > i + 1 && word == draft.words[i]) {
        offer(edit.begin(draft, i + 1).putRun(run).keepFrom(i + 1));
      }
    }
  }

  private void translateAndAlignWords() {
    for (int j = 0; j < scorer.length; j++) {
      long link = Bits.of(j);
      ScoredDraft base = draft.without(link);
      int anchor = anchor(j);
      TargetWord[] words = scorer.candidates[j];
      for (int i = Math.max(0, anchor - WINDOW); i <= Math.min(base.size, anchor + WINDOW); i++) {
        for (int c = 0; c < Math.min(FEW, words.length); c++) {
          offer(edit.begin(base, i).put(words[c], link).keepFrom(i));
        }
        for (int c = 0; c < words.length && i < base.size; c++) {
          if (base.cepts[i] == 0 ? c < FEW : Bits.within(base.cepts[i], words[c].plausible)) {
            offer(edit.begin(base, i).put(words[c], base.cepts[i] | link).keepFrom(i + 1));
          }
        }
      }
    }
  }

  /** The target position of a source word, or else of the nearest one before it that has any. */
  private int anchor(int j) {
    int k = j;
    while (k > 0 && producers[k] < 0) {
      k--;
    }
    return Math.max(0, producers[k]);
  }

  private void moveAlignments() {
    for (int j = 0; j < scorer.length; j++) {
      int from = producers[j];
      for (int to = -1; to < size; to++) {
        if (to != from && Bits.has(word(to).plausible, j)) {
          relink(from, cept(from) & ~Bits.of(j), to, cept(to) | Bits.of(j));
        }
      }
      for (int k = j + 1; k < scorer.length; k++) {
        int to = producers[k];
        if (to != from && Bits.has(word(to).plausible, j) && Bits.has(word(from).plausible, k)) {
          long both = Bits.of(j) | Bits.of(k);
          relink(from, cept(from) ^ both, to, cept(to) ^ both);
        }
      }
    }
  }

  private TargetWord word(int i) {
    return i < 0 ? scorer.nullWord : draft.words[i];
  }

  private long cept(int i) {
    return i < 0 ? draft.nulls : draft.cepts[i];
  }

  /** Gives new cepts to two words, of which one may be NULL, at -1. */
  private void relink(int i, long first, int k, long second) {
    if (k < i) {
      relink(k, second, i, first);
    } else if (i < 0) {
      offer(edit.begin(draft, k).put(word(k), second).keepFrom(k + 1).withNulls(first));
    } else {
      edit.begin(draft, i).put(word(i), first).keep(i + 1, k);
      offer(edit.put(word(k), second).keepFrom(k + 1));
    }
  }

  /** Exchanges [a, b) and [c, d). Spans that do not touch must both be short. */
  private void swapSegments() {
    for (int a = 0; a < size; a++) {
      for (int d = a + 2; d <= Math.min(size, a + WINDOW + 2); d++) {
        for (int b = a + 1; b < d; b++) {
          if (Math.min(b - a, d - b) <= SHORT_SEGMENT + 1) {
            offer(edit.begin(draft, a).keep(b, d).keep(a, b).keepFrom(d));
          }
          for (int c = Math.max(b + 1, d - 2); c < d && b - a <= 2 && c - b <= SHORT_SEGMENT; c++) {
            offer(edit.begin(draft, a).keep(c, d).keep(b, c).keep(a, b).keepFrom(d));
          }
        }
      }
    }
  }

  private void removeWords() {
    for (int from = 0; from < size; from++) {
      for (int to = from + 1; to <= draft.nextCept[from]; to++) {
        offer(edit.begin(draft, from).keepFrom(to));
      }
    }
  }

  private void joinWords() {
    for (int i = draft.nextCept[0]; i < size; i = draft.nextCept[i + 1]) {
      for (int k = draft.nextCept[i + 1]; k < size; k = draft.nextCept[k + 1]) {
        long both = draft.cepts[i] | draft.cepts[k];
        if ((draft.cepts[k] & draft.words[i].plausible) != 0) {
          offer(edit.begin(draft, i).put(draft.words[i], both).keep(i + 1, k).keepFrom(k + 1));
        }
        if ((draft.cepts[i] & draft.words[k].plausible) != 0) {
          offer(edit.begin(draft, i).keep(i + 1, k).put(draft.words[k], both).keepFrom(k + 1));
        }
      }
    }
  }

  /** Puts each translation of a span wherever the old one had a word, over any idle words there. */
  private void translatePhrase(List<Option> options) {
    long span = options.get(0).span;
    ScoredDraft base = draft.without(span);
    int previous = -1;
    for (int i = 0, gap = 0; i < size; i++) {
      if ((draft.cepts[i] & span) != 0 && gap != previous) {
        int from = base.runStart(gap);
        int to = base.nextCept[gap];
        for (Option option : options) {
          offer(edit.begin(base, gap).put(option).keepFrom(gap));
          if (from < gap) {
            offer(edit.begin(base, from).put(option).keepFrom(gap));
          }
          if (gap < to) {
            offer(edit.begin(base, gap).put(option).keepFrom(to));
          }
          if (from < gap && gap < to) {
            offer(edit.begin(base, from).put(option).keepFrom(to));
          }
        }
        previous = gap;
      }
      gap += draft.cepts[i] == 0 || !Bits.within(draft.cepts[i], span) ? 1 : 0;
    }
  }
}
