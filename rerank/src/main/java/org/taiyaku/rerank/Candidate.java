package org.taiyaku.rerank;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.Mismatch;

/** A member of an n-best list, with its ATN-P and BT-P for each source word. */
public final class Candidate {
  private final Sentence source;
  private final Hypothesis hypothesis;
  private final int faults;
  private final double[] atn;
  private final double[] bt;

  /**
   * A candidate that was not translated back, so that its BT-P is zero. So is its ATN-P, if the
   * engine has no attention.
   */
  public Candidate(Sentence source, Hypothesis hypothesis) {
    this(
        source,
        hypothesis,
        keepsCode(source.words(), hypothesis.words()) ? 0 : 1,
        new double[source.size()]);
  }

  private static boolean keepsCode(List<String> source, List<String> translation) {
    Message message = Message.parse(String.join(" ", source));
    return message.compare(message.parseTranslation(String.join(" ", translation))).stream()
        .allMatch(mismatch -> mismatch.kind() == Mismatch.Kind.ACCESS_KEY);
  }

  private Candidate(Sentence source, Hypothesis hypothesis, int faults, double[] bt) {
    this.source = source;
    this.hypothesis = hypothesis;
    this.faults = faults;
    this.bt = bt;
    double[] attention = hypothesis.attention();
    atn = attention.length == 0 ? new double[source.size()] : OmissionScores.atn(attention);
    if (atn.length != source.size() || bt.length != source.size()) {
      throw new IllegalArgumentException("each source word needs one score");
    }
  }

  /** The candidates of each source's n-best list. */
  public static List<List<Candidate>> ofLists(
      List<Sentence> sources, List<List<Hypothesis>> lists) {
    return IntStream.range(0, sources.size())
        .mapToObj(s -> lists.get(s).stream().map(h -> new Candidate(sources.get(s), h)).toList())
        .toList();
  }

  /** Adds what a back translation thought of each source word. */
  public Candidate withBackTranslation(double[] sourceLogProbabilities) {
    return new Candidate(source, hypothesis, faults, OmissionScores.bt(sourceLogProbabilities));
  }

  /** Translates every member of each list back, by forced decoding, in one batch. */
  public static List<List<Candidate>> backTranslate(
      List<List<Candidate>> lists, Translator backward, Workers workers) {
    List<SentencePair> reversed =
        lists.stream().flatMap(List::stream).map(each -> each.pair().reversed()).toList();
    Iterator<Hypothesis> back = backward.scorePairs(reversed, workers).iterator();
    var candidates = new ArrayList<List<Candidate>>();
    for (List<Candidate> list : lists) {
      var scored = new ArrayList<Candidate>();
      for (Candidate candidate : list) {
        scored.add(candidate.withBackTranslation(back.next().wordLogProbabilities()));
      }
      candidates.add(List.copyOf(scored));
    }
    return List.copyOf(candidates);
  }

  /** The same with one more fault that no score makes up for. */
  public Candidate withFault() {
    return new Candidate(source, hypothesis, faults + 1, bt);
  }

  /** The source and its translation. */
  public SentencePair pair() {
    return new SentencePair(source, hypothesis.sentence());
  }

  /** The translation. */
  public Hypothesis hypothesis() {
    return hypothesis;
  }

  /** How many faults no score makes up for, such as a broken format string. */
  public int faults() {
    return faults;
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
