package org.taiyaku.check;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.check.pairing.Band;
import org.taiyaku.check.pairing.Group;
import org.taiyaku.check.pairing.GroupEvidence;
import org.taiyaku.check.pairing.GroupSearch;
import org.taiyaku.check.pairing.LengthEvidence;
import org.taiyaku.check.pairing.MeaningEvidence;
import org.taiyaku.check.pairing.Partners;
import org.taiyaku.check.pairing.Stems;
import org.taiyaku.check.pairing.WordEvidence;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Workers;
import org.taiyaku.core.pretrained.SentenceEncoder;

/**
 * Finds which sentences of a text and its translation belong together. It goes by their lengths and
 * shared words, learns a lexicon from what it found, and looks again. Instances are immutable.
 */
public final class SentencePairer {
  /** Uses nothing but the two texts. */
  public static final SentencePairer DEFAULT = new SentencePairer(word -> List.of(), null);

  private static final int PASSES = 3;

  private final Function<String, ? extends Collection<String>> dictionary;
  private final @Nullable SentenceEncoder encoder;

  private SentencePairer(
      Function<String, ? extends Collection<String>> dictionary,
      @Nullable SentenceEncoder encoder) {
    this.dictionary = dictionary;
    this.encoder = encoder;
  }

  /** Also uses the likely translations of each source word. */
  public SentencePairer withDictionary(Function<String, ? extends Collection<String>> dictionary) {
    return new SentencePairer(dictionary, encoder);
  }

  /** Also uses the sentences' meanings. */
  public SentencePairer withEncoder(SentenceEncoder encoder) {
    return new SentencePairer(dictionary, encoder);
  }

  /** Groups that hold every sentence once, in order. Time and memory grow linearly. */
  public List<SentenceGroup> pair(List<Sentence> source, List<Sentence> target, Workers workers) {
    var sourceStems = new Stems(workers.watched(source));
    var targetStems = new Stems(workers.watched(target));
    GroupEvidence meaning =
        encoder == null || source.isEmpty() || target.isEmpty()
            ? group -> 0
            : new MeaningEvidence(
                source, encoder.embed(source, workers), target, encoder.embed(target, workers));
    GroupEvidence evidence = meaning;
    List<Group> groups = List.of();
    for (int pass = 0; pass < PASSES; pass++) {
      workers.progress().update("Pairing sentences", pass, PASSES);
      List<Group> paired = groups.stream().filter(Group::isPaired).toList();
      var partners = new Partners(sourceStems, targetStems, dictionary, paired);
      evidence =
          meaning
              .plus(new LengthEvidence(source, target, paired))
              .plus(new WordEvidence(partners, paired));
      groups =
          GroupSearch.best(
              Band.along(partners.anchors(), source.size(), target.size()), evidence, workers);
    }
    return describe(groups, evidence);
  }

  private static List<SentenceGroup> describe(List<Group> groups, GroupEvidence evidence) {
    return groups.stream()
        .map(
            group ->
                new SentenceGroup(
                    IntStream.range(group.sourceStart(), group.sourceEnd()).boxed().toList(),
                    IntStream.range(group.targetStart(), group.targetEnd()).boxed().toList(),
                    group.isPaired() ? 1 / (1 + Math.exp(-evidence.logRatio(group))) : 0))
        .toList();
  }
}
