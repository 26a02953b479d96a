package org.taiyaku.benchmarks.encoders;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Span;
import org.taiyaku.pretrained.encoder.Coefficients;
import org.taiyaku.pretrained.encoder.CosineScale;
import org.taiyaku.pretrained.encoder.EncodedText;
import org.taiyaku.pretrained.encoder.SoftLinks;
import org.taiyaku.pretrained.encoder.Unmatched;
import org.taiyaku.pretrained.encoder.Unmatched.SideFeature;
import org.taiyaku.pretrained.encoder.Unmatched.WordFeature;

/** Fits an encoder's scale and its three sets of coefficients to pairs with known faults. */
final class CoefficientFit {
  private static final List<SideFeature> OF_OMISSION =
      List.of(
          SideFeature.DISTANCE,
          SideFeature.LENGTH_RATIO,
          SideFeature.WORST_STRETCH,
          SideFeature.WORST_WORD);
  private static final List<SideFeature> OF_ADDITION =
      List.of(
          SideFeature.DISTANCE,
          SideFeature.EXCESS_LENGTH,
          SideFeature.WORST_STRETCH,
          SideFeature.WORST_WORD,
          SideFeature.REPETITION);
  // The share of segments that a score's meaning takes to have each fault.
  private static final double PRIOR = 0.05;
  private static final double MIN_LINKED = 0.3;

  final CosineScale scale;
  final Coefficients<WordFeature> words;
  final Coefficients<SideFeature> omission;
  final Coefficients<SideFeature> addition;
  private final Map<Sentence, EncodedText> encoded;

  CoefficientFit(List<FittingPair> examples, Map<Sentence, EncodedText> encoded) {
    this.encoded = encoded;
    List<SentencePair> sound =
        examples.stream()
            .filter(each -> each.talk().isEmpty() && each.isSound())
            .map(FittingPair::pair)
            .toList();
    scale =
        CosineScale.measure(
            sound.stream().map(pair -> of(pair.source())).toList(),
            sound.stream().map(pair -> of(pair.target())).toList());
    words = fitWords(examples);
    List<FittingPair> known = examples.stream().filter(each -> each.omission() != null).toList();
    omission =
        fitSide(
            OF_OMISSION,
            known.stream().map(FittingPair::pair).toList(),
            known.stream().map(each -> Boolean.TRUE.equals(each.omission())).toList());
    addition =
        fitSide(
            OF_ADDITION,
            examples.stream().map(each -> each.pair().reversed()).toList(),
            examples.stream().map(FittingPair::addition).toList());
  }

  double omissionScore(SentencePair pair) {
    return evidence(pair).score(words, omission).score();
  }

  double additionScore(SentencePair pair) {
    return evidence(pair.reversed()).score(words, addition).score();
  }

  private Coefficients<WordFeature> fitWords(List<FittingPair> examples) {
    var fit = new LogisticFit<>(List.of(WordFeature.values()));
    for (FittingPair example : examples) {
      Sentence source = example.pair().source();
      List<@Nullable Boolean> labels = wordLabels(example);
      Unmatched evidence = evidence(example.pair());
      for (int j = 0; j < labels.size(); j++) {
        int word = j;
        Boolean label = labels.get(j);
        if (label != null && Unmatched.isContent(source.word(j))) {
          fit.add(feature -> evidence.value(feature, word), label);
        }
      }
    }
    return fit.solve();
  }

  /** Whether each source word is omitted. After a cut, those are whose links went into the cut. */
  private List<@Nullable Boolean> wordLabels(FittingPair example) {
    Sentence source = example.pair().source();
    var labels = new ArrayList<@Nullable Boolean>();
    List<Span> omitted = example.omitted();
    FittingPair.Cut cut = example.cutFrom();
    if (omitted != null) {
      IntStream.range(0, source.size())
          .forEach(j -> labels.add(omitted.stream().anyMatch(span -> touches(span, source, j))));
    } else if (cut != null) {
      Sentence target = cut.intact().target();
      SoftLinks links = links(cut.intact());
      for (int j = 0; j < source.size(); j++) {
        double all = 0;
        double lost = 0;
        for (int i = 0; i < target.size(); i++) {
          all += links.strength(j, i);
          lost += touches(cut.removed(), target, i) ? links.strength(j, i) : 0;
        }
        labels.add(all < MIN_LINKED ? null : lost > all / 2);
      }
    }
    return labels;
  }

  /**
   * Fits the evidence on each pair's source, and moves the bias from the sample's odds to the
   * prior's.
   */
  private Coefficients<SideFeature> fitSide(
      List<SideFeature> features, List<SentencePair> pairs, List<Boolean> labels) {
    var fit = new LogisticFit<>(features);
    for (int k = 0; k < pairs.size(); k++) {
      Unmatched evidence = evidence(pairs.get(k));
      double[] scores = evidence.wordScores(words);
      fit.add(feature -> evidence.value(feature, scores), labels.get(k));
    }
    Coefficients<SideFeature> fitted = fit.solve();
    double share = labels.stream().filter(label -> label).count() / (double) labels.size();
    return new Coefficients<>(fitted.bias() + logOdds(PRIOR) - logOdds(share), fitted.weights());
  }

  private Unmatched evidence(SentencePair pair) {
    return new Unmatched(of(pair.source()), of(pair.target()), links(pair));
  }

  private SoftLinks links(SentencePair pair) {
    return SoftLinks.of(scale.closeness(of(pair.source()), of(pair.target())));
  }

  private EncodedText of(Sentence sentence) {
    return Objects.requireNonNull(encoded.get(sentence));
  }

  private static boolean touches(Span span, Sentence text, int word) {
    return span.start() < text.end(word) && text.start(word) < span.end();
  }

  private static double logOdds(double p) {
    return Math.log(p / (1 - p));
  }
}
