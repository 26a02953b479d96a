package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Translator.Request;
import org.taiyaku.core.Workers;
import org.taiyaku.core.text.Words;
import org.taiyaku.storage.LanguagePair;

/**
 * Finds the n-best list of each sentence: in the memory, or else from the engine; and from the
 * engine under the glossary's constraints if that result breaks them. Searching freely first lets a
 * term keep the inflection or the compound that the engine gave it.
 *
 * @param translator the engine
 * @param options how it searches
 * @param recall what the memory answers
 */
record SentenceSearch(Translator translator, Translator.SearchOptions options, Recall recall) {
  private static final Pattern SIGN = Pattern.compile("%%|[%‰°℃\\p{Sc}]");

  /**
   * A sentence with what its segment says of it.
   *
   * @param about its context and plural form
   * @param count its word for the count, if it is a plural form that shows one; or else empty
   */
  record Job(
      Request request,
      Segment.Metadata about,
      String count,
      LanguagePair languages,
      GlossaryConstraints terms) {
    /** One word in capitals is more often an acronym. */
    boolean isShouted() {
      return Capitals.shoutedWords(request.source()) > 1;
    }
  }

  List<List<Hypothesis>> translate(List<Job> jobs, Workers workers) {
    var lists = new ArrayList<>(workers.map(jobs, this::recalled));
    search(jobs, lists, s -> lists.get(s).isEmpty(), Job::request, workers);
    List<Boolean> heeded =
        workers.map(
            IntStream.range(0, jobs.size()).boxed().toList(),
            s ->
                jobs.get(s)
                    .terms
                    .areHeeded(jobs.get(s).request.source().text(), lists.get(s).get(0)));
    search(
        jobs,
        lists,
        s -> !heeded.get(s),
        job -> job.terms.imposeOn(job.request, recall.engineBuildsOnIt()),
        workers);
    return lists;
  }

  private List<Hypothesis> recalled(Job job) {
    return recall
        .sentence(job.request.source(), job.about, job.languages.target(), options.target())
        .stream()
        .toList();
  }

  /** Replaces the lists of the chosen jobs with the engine's, in one batch. */
  private void search(
      List<Job> jobs,
      List<List<Hypothesis>> lists,
      IntPredicate chosen,
      Function<Job, Request> ask,
      Workers workers) {
    List<Integer> places = IntStream.range(0, jobs.size()).filter(chosen).boxed().toList();
    if (places.isEmpty()) {
      return;
    }
    List<Request> requests =
        workers.map(places, s -> asEnginesKnowIt(ask.apply(jobs.get(s)), jobs.get(s)));
    List<List<Hypothesis>> found = translator.search(requests, options, workers);
    if (found.size() != requests.size() || found.stream().anyMatch(List::isEmpty)) {
      throw new IllegalStateException(
          "a translator must give at least one translation of each sentence");
    }
    for (int n = 0; n < places.size(); n++) {
      Job job = jobs.get(places.get(n));
      lists.set(
          places.get(n),
          job.isShouted()
              ? found.get(n).stream().map(each -> inCapitals(each, job)).toList()
              : found.get(n));
    }
  }

  private Request asEnginesKnowIt(Request request, Job job) {
    Sentence source = request.source();
    Constraints given = request.constraints();
    // A decoder drops a sign as it would any rare mark. A network may rightly spell it out.
    IntStream signs =
        IntStream.range(0, recall.engineBuildsOnIt() ? source.size() : 0)
            .filter(j -> isSignOfNumber(source, j))
            .filter(
                j ->
                    given.required().stream()
                        .noneMatch(term -> term.start() <= j && j < term.end()));
    List<Integer> copied =
        Stream.concat(given.copied().stream(), signs.boxed()).distinct().sorted().toList();
    return new Request(
        job.isShouted() ? Capitals.lower(source, job.languages.source()) : source,
        new Constraints(copied, given.required(), given.forbidden()));
  }

  private static boolean isSignOfNumber(Sentence source, int j) {
    return SIGN.matcher(source.word(j)).matches()
        && IntStream.of(j - 1, j + 1)
            .filter(k -> k >= 0 && k < source.size())
            .mapToObj(source::word)
            .anyMatch(word -> Words.isNumber(word) || Words.isPlaceholder(word));
  }

  private Hypothesis inCapitals(Hypothesis found, Job job) {
    String text =
        found.text().orElseGet(() -> options.target().join(found.words(), job.request.source()));
    return found.respelled(Capitals.upper(found.withText(text).sentence(), job.languages.target()));
  }
}
