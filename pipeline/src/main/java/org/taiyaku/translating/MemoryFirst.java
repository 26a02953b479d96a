package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Translator;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.storage.Model;
import org.taiyaku.storage.Part;

/** Answers from the memory where that holds the very sentence, and asks an engine for the rest. */
record MemoryFirst(Model model, StatisticalModel.Weights weights, Translator engine)
    implements Translator.OfText {
  @Override
  public int defaultBeam() {
    return engine.defaultBeam();
  }

  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    List<Boolean> held =
        workers.map(requests, each -> model.get(Part.MEMORY).exactMatch(each.source()).isPresent());
    Translator retrieval =
        new StatisticalEngine(StatisticalModel.Engine.RETRIEVAL).open(model, weights);
    var results = new ArrayList<List<Hypothesis>>(Collections.nCopies(requests.size(), List.of()));
    for (boolean stored : List.of(false, true)) {
      List<Integer> places =
          IntStream.range(0, requests.size()).filter(s -> held.get(s) == stored).boxed().toList();
      if (!places.isEmpty()) {
        List<Request> some = places.stream().map(requests::get).toList();
        var found = (stored ? retrieval : engine).search(some, options, workers).iterator();
        places.forEach(s -> results.set(s, found.next()));
      }
    }
    return results;
  }
}
