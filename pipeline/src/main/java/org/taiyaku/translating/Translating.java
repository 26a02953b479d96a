package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.confidence.Estimate;
import org.taiyaku.confidence.Estimator;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.message.Mismatch;
import org.taiyaku.core.message.Prose;
import org.taiyaku.core.text.Words;
import org.taiyaku.storage.LanguagePair;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Networks;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.SentenceSearch.Job;
import org.taiyaku.translating.TranslatedText.Written;

/** Takes texts to an engine sentence by sentence, and puts the results together. */
public final class Translating {
  private final Model model;
  private final Tokenizers tokenizers;
  private final Settings settings;
  private final Recall recall;
  private final SentenceSearch search;
  private final Estimator estimator;
  private final MessageSyntax syntax;
  private final Warnings warnings;
  private final PluralAgreement plurals;

  /** A text on its way: either finished already, or with sentences for the engine. */
  private record Plan(
      @Nullable TranslatedText finished, @Nullable PreparedText text, List<Job> jobs) {
    static Plan of(TranslatedText finished) {
      return new Plan(finished, null, List.of());
    }
  }

  /** Sets an engine up. */
  public Translating(Model model, Tokenizers tokenizers, EngineFactory engine, Settings settings) {
    this.model = model;
    this.tokenizers = tokenizers;
    this.settings = settings;
    boolean recalls = engine.buildsOnMemory() || (settings.memoryFirst() && model.has(Part.MEMORY));
    recall =
        new Recall(
            recalls ? Optional.of(model.get(Part.MEMORY)) : Optional.empty(),
            engine.buildsOnMemory());
    Translator translator = engine.open(model, settings);
    int beam = settings.beam().orElseGet(translator::defaultBeam);
    search =
        new SentenceSearch(
            translator,
            new Translator.SearchOptions(beam, settings.nBest(), tokenizers.target()),
            recall);
    estimator = estimator(model, engine);
    warnings = new Warnings(model, tokenizers, settings, estimator.corpus().isPresent());
    plurals =
        new PluralAgreement(
            () -> model.has(Part.MEMORY) ? model.get(Part.MEMORY).entries() : List.of(),
            tokenizers.target());
    syntax = settings.syntax().withVocabulary(word -> knows(model, word));
  }

  /** A network that was handed to the model did not learn from its corpus, and spells any word. */
  private static Estimator estimator(Model model, EngineFactory engine) {
    if (!engine.buildsOnMemory() && new Networks(model).isHandedOver()) {
      return new Estimator(Optional.empty(), word -> true);
    }
    return new Estimator(
        model.has(Part.MEMORY)
            ? Optional.of(new Estimator.Learned(model.get(Part.MEMORY), model.get(Part.ALIGNER)))
            : Optional.empty(),
        word -> knows(model, word));
  }

  private static boolean knows(Model model, String word) {
    return model.has(Part.MEMORY)
        ? model.get(Part.MEMORY).knows(word)
        : model.has(Part.ALIGNER) && model.get(Part.ALIGNER).knowsSource(word);
  }

  /** One result for each segment's source, which does not depend on the others. */
  public List<TranslatedText> translate(List<Segment> segments, Workers workers) {
    List<Segment> labelled = segments.stream().map(LanguagePair.of(model)::label).toList();
    List<Plan> plans = workers.map(labelled, this::plan);
    List<List<Hypothesis>> found =
        search.translate(plans.stream().flatMap(plan -> plan.jobs.stream()).toList(), workers);
    var firsts = new int[plans.size() + 1];
    Arrays.setAll(firsts, t -> t == 0 ? 0 : firsts[t - 1] + plans.get(t - 1).jobs.size());
    return workers.map(
        IntStream.range(0, plans.size()).boxed().toList(),
        t -> finish(labelled.get(t), plans.get(t), found.subList(firsts[t], firsts[t + 1])));
  }

  private Plan plan(Segment segment) {
    String source = segment.source();
    if (segment.hasProblem()) {
      return Plan.of(TranslatedText.untranslated(List.of("not translated: " + segment.problem())));
    } else if (Words.isBlank(source)) {
      return Plan.of(TranslatedText.untranslated(List.of()));
    }
    LanguagePair languages = LanguagePair.of(List.of(segment));
    var terms =
        new GlossaryConstraints(
            settings.glossary().between(languages.source(), languages.target()),
            tokenizers.target());
    Optional<Hypothesis> stored =
        recall
            .whole(segment, tokenizers.target())
            .filter(
                found ->
                    heedsTerms(segment, found.sentence().text(), terms)
                        && suitsSyntax(segment, found.sentence().text()));
    boolean raw = tokenizers.source() != Tokenizer.SPACES;
    if (stored.isPresent()) {
      var written = new Written(stored.orElseThrow().text().orElseThrow(), 0);
      return Plan.of(
          new TranslatedText(
              List.of(written),
              stored.stream().toList(),
              List.of(),
              warnings.ofStored(segment, written.text())));
    }
    PreparedText text =
        raw
            ? PreparedText.of(parse(segment), languages.target(), tokenizers.source(), recall)
            : PreparedText.ofTokens(Sentence.ofTokens(source), recall);
    List<PreparedText.Item> items = text.items();
    if (!items.stream().map(item -> item.request().source()).allMatch(Layout::fits)) {
      return Plan.of(
          TranslatedText.untranslated(
              List.of(
                  "not translated: a sentence has more than " + Sentence.MAX_WORDS + " words")));
    }
    var jobs = new ArrayList<Job>();
    for (PreparedText.Item item : items) {
      Segment.Metadata about =
          item.category().isEmpty()
              ? segment.metadata()
              : segment.metadata().withPlural(new Segment.Plural(item.category(), List.of()));
      String count = about.plural().equals(Segment.Plural.NONE) ? "" : item.count();
      jobs.add(new Job(item.request(), about, count, languages, terms));
    }
    return new Plan(null, text, jobs);
  }

  private Message parse(Segment segment) {
    String flag = segment.metadata().syntax();
    return Message.parse(segment.source(), flag.isEmpty() ? syntax : syntax.withFlag(flag));
  }

  /** Tags and access keys must not hide a term, on either side. */
  private boolean heedsTerms(Segment segment, String stored, GlossaryConstraints terms) {
    if (terms.terminology().isEmpty()) {
      return true;
    }
    Message message = parse(segment);
    return message.pairProse(message.parseTranslation(stored)).stream()
        .allMatch(pair -> terms.areHeeded(pair.source().text(), pair.target().text()));
  }

  /** A translation that was stored for another syntax or plural form can break this message. */
  private boolean suitsSyntax(Segment segment, String stored) {
    if (segment.metadata().syntax().isEmpty()) {
      return true;
    }
    Message message = parse(segment);
    boolean plural = !segment.metadata().plural().equals(Segment.Plural.NONE);
    return message.compare(message.parseTranslation(stored)).stream()
        .filter(
            mismatch -> !(segment.impliesCount() && mismatch.kind() == Mismatch.Kind.MISSING_COUNT))
        .filter(mismatch -> !(plural && mismatch.kind() == Mismatch.Kind.EXTRA_COUNT))
        .noneMatch(Mismatch::breaksMessage);
  }

  /** Gives a plural form's translations their endings, and says where those are not known. */
  private List<Hypothesis> agreeing(Job job, List<Hypothesis> found, Set<String> faults) {
    if (job.count().isEmpty()) {
      return found;
    }
    Language language = job.languages().target();
    var agreeing = new ArrayList<Hypothesis>();
    for (Hypothesis each : found) {
      Optional<Hypothesis> inflected =
          plurals.agree(each, job.count(), job.about().plural().category(), language);
      if (inflected.isEmpty() && agreeing.isEmpty() && PluralAgreement.hasMoreForms(language)) {
        faults.add("the words after the count may have the wrong plural endings");
      }
      agreeing.add(inflected.orElse(each));
    }
    return agreeing;
  }

  private TranslatedText finish(Segment segment, Plan plan, List<List<Hypothesis>> found) {
    PreparedText text = plan.text;
    if (text == null) {
      return Objects.requireNonNull(plan.finished);
    }
    var faults = new LinkedHashSet<String>();
    List<List<Hypothesis>> lists =
        IntStream.range(0, found.size())
            .mapToObj(s -> agreeing(plan.jobs.get(s), found.get(s), faults))
            .toList();
    List<List<Hypothesis>> variants = Variants.of(lists, settings.nBest());
    List<Hypothesis> best = variants.get(0);
    var nBest = new LinkedHashMap<String, Written>();
    for (List<Hypothesis> variant : variants) {
      Prose.Restored restored = text.write(variant, tokenizers.target(), this::links);
      faults.addAll(nBest.isEmpty() ? restored.repairs() : List.of());
      nBest.putIfAbsent(
          restored.text(),
          new Written(restored.text(), variant.stream().mapToDouble(Hypothesis::score).sum()));
    }
    faults.addAll(warnings.of(segment, nBest.keySet().iterator().next()));
    var estimates = new ArrayList<Estimate>();
    for (int s = 0; s < best.size(); s++) {
      if (best.get(s).origin() != Hypothesis.Origin.MEMORY) {
        Sentence source = plan.jobs.get(s).request().source();
        estimates.add(estimator.estimate(source, best.get(s)));
        // The usual translations are judged before a plural form's endings change them.
        faults.addAll(warnings.of(plan.jobs.get(s), found.get(s).get(0)));
      }
    }
    return new TranslatedText(List.copyOf(nBest.values()), best, estimates, List.copyOf(faults));
  }

  private List<WordLink> links(SentencePair pair) {
    return model.has(Part.ALIGNER) ? model.get(Part.ALIGNER).links(pair) : List.of();
  }
}
