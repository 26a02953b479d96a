package org.taiyaku.rerank;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;

/** A member of an n-best list, with its ATN-P and BT-P for each source word. */
public final class Candidate {
  private final Hypothesis hypothesis;
  private final double[] atn;
  private final double[] bt;

  /** Takes the hypothesis's attention, and what a back translation thought of each source word. */
  public Candidate(Hypothesis hypothesis, double[] sourceLogProbabilities) {
    this.hypothesis = hypothesis;
    atn = OmissionScores.atn(hypothesis.attention());
    bt = OmissionScores.bt(sourceLogProbabilities);
    if (atn.length != bt.length) {
      throw new IllegalArgumentException("attention and back translation differ in length");
    }
  }

  /** A candidate that was not translated back. Its BT-P is zero. */
  public Candidate(Hypothesis hypothesis) {
    this(hypothesis, new double[hypothesis.attention().length]);
  }

  /** Translates every member of each source's list back, by forced decoding, in one batch. */
  public static List<List<Candidate>> backTranslate(
      List<List<String>> sources,
      List<List<Hypothesis>> lists,
      Translator backward,
      Workers workers) {
    var translations = new ArrayList<List<String>>();
    var originals = new ArrayList<List<String>>();
    for (int s = 0; s < sources.size(); s++) {
      for (Hypothesis hypothesis : lists.get(s)) {
        translations.add(hypothesis.words());
        originals.add(sources.get(s));
      }
    }
    Iterator<Hypothesis> back = backward.score(translations, originals, workers).iterator();
    var candidates = new ArrayList<List<Candidate>>();
    for (List<Hypothesis> list : lists) {
      var scored = new ArrayList<Candidate>();
      for (Hypothesis hypothesis : list) {
        scored.add(new Candidate(hypothesis, back.next().wordLogProbabilities()));
      }
      candidates.add(List.copyOf(scored));
    }
    return List.copyOf(candidates);
  }

  /** The translation. */
  public Hypothesis hypothesis() {
    return hypothesis;
  }

  /** ATN-P for each source word. */
  public double[] atn() {
    return atn.clone();
  }

  /** BT-P for each source word. */
  public double[] bt() {
    return bt.clone();
  }
}
