package org.taiyaku.rerank.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.rerank.counts.AgreedLinks;
import org.taiyaku.rerank.counts.Token;
import org.taiyaku.rerank.counts.TokenPair;
import org.taiyaku.rerank.detect.LabelledPair.Fate;

/**
 * Makes omissions that read as a machine's do. The translator is given a source with some words
 * hidden, and its fluent output is set beside the whole source. The reference tells which words
 * came through.
 */
final class MachineOmissions {
  /** A pair that no model was trained on, with its links and content words. */
  @SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
  record Reference(TokenPair pair, AgreedLinks links, boolean[] content, double[] fragility) {
    OmissionMaker damage(SplittableRandom random) {
      return new OmissionMaker(pair, links, fragility, random);
    }
  }

  private MachineOmissions() {}

  /** For each reference, a translation with an omission and one without, where that is clear. */
  static List<LabelledPair> of(
      List<Reference> references,
      Translator forward,
      Tokenizer target,
      SplittableRandom random,
      Workers workers) {
    var hidden = new ArrayList<boolean[]>();
    var inputs = new ArrayList<Translator.Request>();
    for (Reference reference : references) {
      Token[] source = reference.pair().source;
      for (boolean[] mask :
          List.of(new boolean[source.length], reference.damage(random).sourceSpan())) {
        hidden.add(mask);
        inputs.add(Translator.Request.of(TokenPair.sentence(OmissionMaker.without(source, mask))));
      }
    }
    List<List<Hypothesis>> outputs =
        forward.search(inputs, new Translator.SearchOptions(1, 1, target), workers);
    var examples = new ArrayList<LabelledPair>();
    for (int k = 0; k < inputs.size(); k++) {
      Reference reference = references.get(k / 2);
      TokenPair output = reference.pair().withTarget(outputs.get(k).get(0).sentence());
      LabelledPair example = label(reference, output, hidden.get(k));
      if (example.hasOmission() || isComplete(example, reference)) {
        examples.add(example);
      }
    }
    return examples;
  }

  /**
   * A word is kept if the output has what the reference links it to. If not, it is omitted when the
   * translator never saw it; otherwise the output may just have other words for it.
   */
  static LabelledPair label(Reference reference, TokenPair output, boolean[] hidden) {
    TokenPair pair = reference.pair();
    LabelledPair example = LabelledPair.complete(output);

    int[] partners = reference.links().partnersOfSources(pair.source.length);
    for (int j = 0; j < partners.length; j++) {
      long wanted = TokenPair.at(pair.target, partners[j]).stem();
      if (Arrays.stream(example.pair().target).noneMatch(token -> token.stem() == wanted)) {

        example.fates()[j] = hidden[j] && reference.content()[j] ? Fate.OMITTED : Fate.UNKNOWN;
      }
    }
    return example;
  }

  private static boolean isComplete(LabelledPair example, Reference reference) {
    int[] partners = reference.links().partnersOfSources(example.fates().length);
    for (int j = 0; j < partners.length; j++) {
      if (reference.content()[j] && partners[j] >= 0 && example.fates()[j] != Fate.KEPT) {
        return false;
      }
    }
    return true;
  }
}
