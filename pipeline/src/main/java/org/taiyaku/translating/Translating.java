package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;
import org.taiyaku.storage.Tokenizers;
import org.taiyaku.translating.TranslatedText.Written;

/** Takes texts to an engine sentence by sentence, and puts the results together. */
public final class Translating {
  private final Tokenizers tokenizers;
  private final Translator translator;
  private final Translator.SearchOptions search;
  private final StoredTexts memory;

  /** Sets an engine up. */
  public Translating(Model model, Tokenizers tokenizers, EngineFactory engine, Settings settings) {
    this.tokenizers = tokenizers;
    translator = engine.open(model, settings);
    int beam = settings.beam().orElseGet(translator::defaultBeam);
    search = new Translator.SearchOptions(beam, settings.nBest(), tokenizers.target());
    boolean usesMemory =
        engine.buildsOnMemory() || (settings.memoryFirst() && model.has(Part.MEMORY));
    memory = new StoredTexts(model, engine.buildsOnMemory(), usesMemory);
  }

  /** One result for each text, which does not depend on the others. */
  public List<TranslatedText> translate(List<String> texts, Workers workers) {
    boolean raw = tokenizers.source() != Tokenizer.SPACES;
    List<Layout> layouts =
        workers.map(texts, text -> new Layout(tokenizers.source().tokenize(text), raw, memory));
    List<Translator.Request> requests =
        layouts.stream()
            .filter(Translating::fits)
            .flatMap(layout -> layout.sentences().stream())
            .map(Translator.Request::of)
            .toList();
    List<List<Hypothesis>> found =
        requests.isEmpty() ? List.of() : translator.search(requests, search, workers);
    var results = new ArrayList<TranslatedText>();
    int first = 0;
    for (Layout layout : layouts) {
      int end = first + (fits(layout) ? layout.sentences().size() : 0);
      results.add(
          end == first ? untranslated(layout.text()) : assemble(layout, found.subList(first, end)));
      first = end;
    }
    return results;
  }

  private static boolean fits(Layout layout) {
    return layout.sentences().stream().allMatch(Layout::fits);
  }

  private static TranslatedText untranslated(Sentence text) {
    String refusal = "not translated: a sentence has more than " + Sentence.MAX_WORDS + " words";
    return new TranslatedText(List.of(), List.of(), text.isEmpty() ? List.of() : List.of(refusal));
  }

  private TranslatedText assemble(Layout layout, List<List<Hypothesis>> lists) {
    List<Hypothesis> best = lists.stream().map(list -> list.get(0)).toList();
    var warnings = new ArrayList<String>();
    if (best.stream().anyMatch(Hypothesis::truncated)) {
      warnings.add("the translation reached its length cap and may be cut short");
    }
    warnings.addAll(
        PlaceholdersAndNumbers.faults(
            layout.sentences().stream().flatMap(each -> each.words().stream()).toList(),
            best.stream().flatMap(each -> each.words().stream()).toList()));
    return new TranslatedText(alternatives(layout, best, lists), best, warnings);
  }

  /** The best of each sentence, then the variants that differ from it in one sentence. */
  private List<Written> alternatives(
      Layout layout, List<Hypothesis> best, List<List<Hypothesis>> lists) {
    record Variant(int sentence, int rank, double loss) {}
    var variants = new ArrayList<Variant>();
    for (int s = 0; s < lists.size(); s++) {
      double loss = 0;
      for (int rank = 1; rank < lists.get(s).size(); rank++) {
        // Never less than the rank before, so that each engine's own order is kept.
        loss = Math.max(loss, best.get(s).score() - lists.get(s).get(rank).score());
        variants.add(new Variant(s, rank, loss));
      }
    }
    variants.sort(Comparator.comparingDouble(Variant::loss));
    var alternatives = new ArrayList<>(List.of(write(layout, best)));
    for (Variant variant : variants.subList(0, Math.min(variants.size(), search.count() - 1))) {
      var changed = new ArrayList<>(best);
      changed.set(variant.sentence, lists.get(variant.sentence).get(variant.rank));
      alternatives.add(write(layout, changed));
    }
    return alternatives;
  }

  private Written write(Layout layout, List<Hypothesis> sentences) {
    return new Written(
        layout.write(sentences, tokenizers.target()),
        sentences.stream().mapToDouble(Hypothesis::score).sum());
  }
}
