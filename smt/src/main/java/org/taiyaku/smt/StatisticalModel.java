package org.taiyaku.smt;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Finding;
import org.taiyaku.core.InputException;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.smt.TranslationMemory.Entry;
import org.taiyaku.smt.TranslationMemory.Match;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.Decoded;
import org.taiyaku.smt.search.UnmatchedWords;

/**
 * Translates by repairing the closest stored examples, under IBM Model 4 and a language model
 * (Watanabe and Sumita 2003). The decoders that the paper compares with share its models and its
 * score, and a phrase-based decoder draws on them too. Instances are immutable and thread-safe.
 */
public final class StatisticalModel {

  private static final int DEFAULT_CLIMBS = 5;
  private static final int DEFAULT_BEAM = 40;

  /** A way to search for a translation. Each returns an exact match as it is stored. */
  public enum Engine {
    /** Climbs from the translations of the closest examples. */
    EXAMPLE,
    /** Returns the closest example's translation unrepaired, with its numbers and placeholders. */
    RETRIEVAL,
    /** Climbs from a word-for-word gloss. */
    GREEDY,
    /** Builds the translation from left to right, word by word. */
    BEAM,
    /** Climbs from stored phrases put end to end (Marcu 2001). */
    SEEDED,
    /** Builds the translation from left to right out of stored phrases, under its own score. */
    PHRASE,
    /** Parses the input with stored phrases that have gaps (Chiang 2007), under its own score. */
    HIERO;

    /** Whether the engine needs the model's {@link PhraseModel}. */
    public boolean usesPhraseModel() {
      return this == PHRASE || this == HIERO;
    }

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The weights of the log-linear score. */
  public enum Weights {
    /** Those that training chose. */
    TUNED,
    /** The paper's: log P(e) + log P(f, a | e) and nothing else; or its phrase-based form. */
    NOISY_CHANNEL;

    /** The name on the command line. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * How to train.
   *
   * @param order the order of the language model
   */
  public record TrainingOptions(int order) {
    /** A 4-gram model. */
    public static final TrainingOptions DEFAULT = new TrainingOptions(4);

    /** Checks the range. */
    public TrainingOptions {
      NgramModel.requireOrder(order);
    }
  }

  /**
   * How to translate.
   *
   * @param engine the search
   * @param weights the score
   * @param climbs the most starts that the example engine climbs from
   * @param beam the prefixes that the beam and phrase engines keep for each number of covered
   *     words, or a third of the translations that the hiero engine tries for each span
   */
  public record Options(Engine engine, Weights weights, int climbs, int beam) {
    /** The greatest {@link #beam}, and the longest n-best list. */
    public static final int MAX_WIDTH = 10_000;

    /** The example engine with tuned weights. */
    public static final Options DEFAULT = of(Engine.EXAMPLE);

    /** Checks the ranges. */
    public Options {
      requireWidth(climbs, "the number of climbs");
      requireWidth(beam, "the beam");
    }

    /** An engine with tuned weights and its default effort. */
    public static Options of(Engine engine) {
      return new Options(engine, Weights.TUNED, DEFAULT_CLIMBS, DEFAULT_BEAM);
    }

    /** These options with other weights. */
    public Options withWeights(Weights weights) {
      return new Options(engine, weights, climbs, beam);
    }

    /** These options with another number of climbs. */
    public Options withClimbs(int climbs) {
      return new Options(engine, weights, climbs, beam);
    }

    /** These options with another beam. */
    public Options withBeam(int beam) {
      return new Options(engine, weights, climbs, beam);
    }
  }

  private final TranslationMemory memory;
  private final Aligner aligner;
  private final TunedSearches searches;
  private final Map<Engine, Double> developmentBleu;

  StatisticalModel(
      TranslationMemory memory,
      Aligner aligner,
      TunedSearches searches,
      Map<Engine, Double> developmentBleu) {
    this.memory = memory;
    this.aligner = aligner;
    this.searches = searches;
    this.developmentBleu = Collections.unmodifiableMap(developmentBleu);
  }

  /**
   * Learns from a corpus and tunes the weights on a development set, which is not stored. With
   * fewer than 20 development pairs the weights keep their defaults. Pairs with an empty or
   * overlong side are skipped.
   *
   * @throws InputException if that leaves no training pairs
   */
  public static StatisticalModel train(
      List<SentencePair> training,
      List<SentencePair> development,
      TrainingOptions options,
      Workers workers) {
    return StatisticalTraining.train(training, development, options, workers);
  }

  /** Translates with the example engine. */
  public StatisticalTranslation translate(Sentence source) {
    return translate(source, Options.DEFAULT, Workers.CALLER);
  }

  /**
   * Translates one sentence, on the calling thread. The workers can cancel it.
   *
   * @throws InputException if the sentence has more than {@link Sentence#MAX_WORDS} words
   */
  public StatisticalTranslation translate(Sentence source, Options options, Workers workers) {
    return nbest(source, 1, options, workers).get(0);
  }

  /**
   * From one to {@code count} different translations. The first is what {@link #translate} gives.
   * An exact match has no rivals, and retrieval ranks by closeness; otherwise scores fall.
   */
  public List<StatisticalTranslation> nbest(
      Sentence source, int count, Options options, Workers workers) {
    return nbest(source, count, options, Constraints.NONE, workers);
  }

  /**
   * The same within some constraints, of which hints are not used. An exact match that breaks a
   * term is repaired like any other example. The retrieval engine repairs nothing.
   */
  public List<StatisticalTranslation> nbest(
      Sentence source, int count, Options options, Constraints constraints, Workers workers) {
    requireWidth(count, "the number of translations");
    workers.checkCancelled();
    if (source.isEmpty()) {
      return List.of(
          new StatisticalTranslation(
              source, List.of(), false, 0, Optional.empty(), List.of(), Alignment.EMPTY));
    }
    double[] weights = searches.wordWeights(options.weights);
    Optional<Match> exact =
        memory
            .exactMatch(source, index -> searches.decoder().scoreStored(source, index, weights))
            .filter(
                match ->
                    options.engine == Engine.RETRIEVAL
                        || searches.decoder().keepsTerms(source, constraints, match.index()));
    var seen = new HashSet<List<String>>();
    if (exact.isPresent() || options.engine == Engine.RETRIEVAL) {
      return exact.map(List::of).orElseGet(() -> memory.search(source, count)).stream()
          .filter(match -> seen.add(match.pair().target().words()))
          .map(match -> stored(source, match, weights, workers))
          .toList();
    }
    return searches.decode(source, constraints, count, options, workers).stream()
        .map(decoded -> describe(source, decoded))
        .filter(translation -> seen.add(translation.words()))
        .toList();
  }

  /**
   * The words of a pair that may reverse its meaning: those that the memory nearly always gives a
   * counterpart, such as negations, that have none here, and in which the source differs from a
   * close stored one. The translation may come from anywhere. A source's word is an omission and a
   * translation's an addition, and the score is how reliable the memory's habit is.
   */
  public List<Finding> unmatchedWords(SentencePair pair) {
    return pair.isUsable() ? UnmatchedWords.in(pair, searches.decoder()) : List.of();
  }

  private StatisticalTranslation stored(
      Sentence source, Match match, double[] weights, Workers workers) {
    workers.checkCancelled();
    return new StatisticalTranslation(
        source,
        match.pair().target().words(),
        true,
        searches.decoder().scoreStored(source, match.index(), weights),
        Optional.of(match),
        List.of(),
        Alignment.EMPTY);
  }

  StatisticalTranslation describe(Sentence source, Decoded decoded) {
    return new StatisticalTranslation(
        source,
        decoded.words(),
        false,
        decoded.score(),
        decoded.example().stream().mapToObj(index -> memory.compare(source, index)).findFirst(),
        decoded.steps().stream()
            .map(
                s ->
                    new StatisticalTranslation.Step(
                        s.action(), s.from(), s.to(), s.words(), s.score(), s.depth()))
            .toList(),
        Alignment.of(decoded.links()));
  }

  private static void requireWidth(int value, String name) {
    if (value < 1 || value > Options.MAX_WIDTH) {
      throw new IllegalArgumentException(name + " must be from 1 to " + Options.MAX_WIDTH);
    }
  }

  /**
   * Returns a model that uses corrected pairs at once, with no retraining, and shares this one's
   * data. A correction wins as an exact match, and its wording is preferred in near matches.
   */
  public StatisticalModel add(List<SentencePair> corrected) {
    return add(corrected, Workers.CALLER);
  }

  /** The same, with threads to align the pairs, and cancellation. */
  public StatisticalModel add(List<SentencePair> corrected, Workers workers) {
    return addEntries(Entry.ofEach(workers.watched(corrected)), workers);
  }

  /** The same for entries with metadata. One that is stored already is not stored twice. */
  public StatisticalModel addEntries(List<Entry> corrections, Workers workers) {
    return edited(MemoryEdit.adding(memory, corrections), true, workers);
  }

  /** Like {@link #addEntries}, and removes the entries that the corrections outrank. */
  public StatisticalModel replaceEntries(List<Entry> corrections, Workers workers) {
    MemoryEdit adding = MemoryEdit.adding(memory, corrections);
    StatisticalModel larger = edited(adding, true, workers);
    return larger.edited(
        MemoryEdit.removingOutranked(larger.memory, adding.added().size()), false, workers);
  }

  /**
   * Returns a model without the entries that have the source of one of these segments, and its
   * translation, context and plural form where it gives them. What training learned from them about
   * single words and their order stays.
   *
   * @throws InputException if no pair would be left
   */
  public StatisticalModel removeEntries(List<Segment> unwanted) {
    StatisticalModel smaller = edited(MemoryEdit.removing(memory, unwanted), false, Workers.CALLER);
    if (smaller.memory.size() == 0) {
      throw new InputException("that would remove every pair, and a memory cannot be empty");
    }
    return smaller;
  }

  /** Like {@link #add}, for pairs that rank with the rest, such as those held out for tuning. */
  public StatisticalModel extend(List<SentencePair> more) {
    return edited(new MemoryEdit(new BitSet(), Entry.ofEach(more)), false, Workers.CALLER);
  }

  /**
   * This model with the entries that its pairs were made from, in the order to keep them in.
   * Between them they must have each stored pair once. Those marked as corrections become so.
   */
  public StatisticalModel withEntries(List<Entry> entries, Workers workers) {
    return new StatisticalModel(memory.withEntries(entries), aligner, searches, developmentBleu)
        .addEntries(
            entries.stream().filter(entry -> entry.segment().metadata().correction()).toList(),
            workers);
  }

  private StatisticalModel edited(MemoryEdit edit, boolean asCorrections, Workers workers) {
    if (edit.removed().isEmpty() && edit.added().isEmpty()) {
      return this;
    }
    TranslationMemory changed = memory.edited(edit);
    Models kept = searches.decoder().models().without(memory.pairsOf(edit.removed()));
    List<SentencePair> added = changed.pairs().subList(kept.examples().size(), changed.size());
    Models models = kept.add(workers.watched(added), aligner.links(added, workers), asCorrections);
    var decoder = searches.decoder().with(models, changed.pairs());
    return new StatisticalModel(changed, aligner, searches.with(decoder), developmentBleu);
  }

  /**
   * What the phrase and hiero engines need beyond this model. A model that was read without it
   * learns it from the memory when it is first needed, which takes some seconds, and gives it
   * default weights.
   */
  public PhraseModel phraseModel(Workers workers) {
    return searches.phraseModel(workers);
  }

  /** This model with the {@link #phraseModel} that was stored beside it. */
  public StatisticalModel withPhraseModel(PhraseModel phrases) {
    return new StatisticalModel(memory, aligner, searches.with(phrases), developmentBleu);
  }

  /**
   * This model with its translations cased by the rules of a language, as Dutch writes IJ. Without
   * one, Turkish is known by its letters. The choice is not saved.
   */
  public StatisticalModel withTargetLanguage(Language target) {
    return new StatisticalModel(
        memory, aligner, searches.with(searches.decoder().into(target)), developmentBleu);
  }

  TunedSearches searches() {
    return searches;
  }

  /** The stored pairs. */
  public TranslationMemory memory() {
    return memory;
  }

  /** The default aligner, as trained on this model's corpus. */
  public Aligner aligner() {
    return aligner;
  }

  /**
   * The BLEU of the example, retrieval and phrase engines, from 0 to 100, over the development
   * set's cased words, if any.
   */
  public Map<Engine, Double> developmentBleu() {
    return developmentBleu;
  }

  /** The tuned weight of each feature, by name. The {@link #phraseModel} has its own. */
  public Map<String, Double> weights() {
    return Feature.ALL.named(searches.wordWeights());
  }

  /**
   * Writes the model without its {@link #memory}, {@link #aligner} and {@link #phraseModel}, which
   * are stored apart.
   */
  public void write(ModelFile.Output out) {
    StatisticalStorage.write(this, out);
  }

  /** Reads what {@link #write} wrote. A feature that the model predates gets no weight. */
  public static StatisticalModel read(
      ModelFile.Input in, TranslationMemory memory, Aligner aligner) {
    return StatisticalStorage.read(in, memory, aligner);
  }
}
