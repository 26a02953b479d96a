package org.taiyaku.translating;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Translator;
import org.taiyaku.core.glossary.Terminology;

/**
 * A glossary as an engine's constraints.
 *
 * @param terminology the terms for this direction
 * @param target finds the words of their translations
 */
record GlossaryConstraints(Terminology terminology, Tokenizer target) {
  /** Whether a translation has each required term in some form, and no forbidden one. */
  boolean areHeeded(String source, Hypothesis translation) {
    return terminology.isEmpty()
        || areHeeded(
            source,
            translation
                .text()
                .orElseGet(() -> target.join(translation.words(), Sentence.ofTokens(""))));
  }

  /** The same for the prose of a translation. */
  boolean areHeeded(String source, String text) {
    List<Terminology.Match> matches = terminology.find(source);
    return terminology.unused(matches, text).isEmpty()
        && terminology.forbiddenIn(matches, text).isEmpty();
  }

  /**
   * Adds a sentence's terms to its constraints.
   *
   * @param replacesWords whether the engine puts a term's translation in place of its words. A term
   *     that is only a part of a word would then cost the rest of that word, and is left free.
   */
  Translator.Request imposeOn(Translator.Request request, boolean replacesWords) {
    Sentence source = request.source();
    List<Integer> copied = request.constraints().copied();
    var required = new ArrayList<Constraints.Term>();
    var forbidden = new LinkedHashSet<>(terminology.forbiddenEverywhere());
    int free = 0;
    for (Terminology.Match match : terminology.find(source.text())) {
      forbidden.addAll(match.forbidden());
      List<Integer> words =
          IntStream.range(free, source.size())
              .filter(
                  j -> source.start(j) < match.span().end() && source.end(j) > match.span().start())
              .boxed()
              .toList();
      if (!match.required().isEmpty()
          && !words.isEmpty()
          && Collections.disjoint(words, copied)
          && !(match.inCompound() && replacesWords)) {
        free = words.get(words.size() - 1) + 1;
        required.add(new Constraints.Term(words.get(0), free, tokenize(match.required().stream())));
      }
    }
    return new Translator.Request(
        source, new Constraints(copied, required, tokenize(forbidden.stream())));
  }

  private List<Sentence> tokenize(Stream<String> texts) {
    return texts.map(target::tokenize).toList();
  }
}
