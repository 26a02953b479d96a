package org.taiyaku.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordLink;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Aligner;

/**
 * Makes a corpus of any size from the short pairs of a tokenised one: {@code GrowingCorpus SOURCE
 * TARGET PAIRS OUT.tsv}. Words that translate each other are replaced by terms from an endless
 * list, which starts with the corpus's own and goes on with coined ones. The draws follow a power
 * law, so the vocabulary grows as the corpus's size to the power 2/3. Every hundredth translation
 * loses two words. A smaller corpus is the start of a larger one.
 */
public final class GrowingCorpus {
  private static final int SHORTEST = 4;
  private static final int LONGEST = 7;
  private static final int DAMAGED_EVERY = 100;
  private static final int CUT_WORDS = 2;

  /** The commonest terms are grammar, and stay where they are. */
  private static final int GRAMMAR = 20;

  /** Three draws in ten are of the first so many terms. */
  private static final double COMMON_TERMS = 500;

  private record Term(String source, String target) {}

  private record Template(SentencePair pair, List<WordLink> slots) {
    Term term(WordLink link) {
      return new Term(pair.source().word(link.source()), pair.target().word(link.target()));
    }
  }

  private GrowingCorpus() {}

  public static void main(String[] args) throws IOException {
    List<SentencePair> pairs =
        Corpus.of(Path.of(args[0]), Path.of(args[1])).readAll().stream()
            .map(segment -> SentencePair.ofTokens(segment.source(), segment.target()))
            .filter(pair -> isShort(pair.source()) && isShort(pair.target()))
            .distinct()
            .toList();
    Aligner aligner = Aligner.train(pairs, Aligner.Options.DEFAULT, Workers.CALLER);
    List<Template> linked =
        pairs.stream().map(pair -> new Template(pair, sureLinks(aligner, pair))).toList();
    List<Term> ranked = byFrequency(linked);
    List<Term> grammar = ranked.subList(0, GRAMMAR);
    List<Template> templates =
        linked.stream()
            .map(each -> withoutSlots(each, grammar))
            .filter(each -> each.slots.size() >= 2)
            .toList();
    List<Term> terms = ranked.subList(GRAMMAR, ranked.size());
    var random = new SplittableRandom(1);
    try (var out = Files.newBufferedWriter(Path.of(args[3]))) {
      for (long line = 1; line <= Long.parseLong(args[2]); line++) {
        Template template = templates.get(random.nextInt(templates.size()));
        out.write(fill(template, terms, line % DAMAGED_EVERY == 0, random));
      }
    }
  }

  private static boolean isShort(Sentence sentence) {
    return sentence.size() >= SHORTEST && sentence.size() <= LONGEST;
  }

  private static List<WordLink> sureLinks(Aligner aligner, SentencePair pair) {
    return aligner.links(pair).stream()
        .filter(link -> link.confidence() > 0.9)
        .filter(link -> pair.source().word(link.source()).matches("\\p{L}{3,}"))
        .toList();
  }

  private static List<Term> byFrequency(List<Template> templates) {
    var counts = new HashMap<Term, Integer>();
    templates.forEach(
        each -> each.slots.forEach(link -> counts.merge(each.term(link), 1, Integer::sum)));
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<Term, Integer>comparingByValue()
                .reversed()
                .thenComparing(entry -> entry.getKey().toString()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Template withoutSlots(Template template, Collection<Term> fixed) {
    return new Template(
        template.pair,
        template.slots.stream().filter(link -> !fixed.contains(template.term(link))).toList());
  }

  /** A line of TSV, in which two of the template's slots have new terms. */
  private static String fill(
      Template template, List<Term> terms, boolean damaged, SplittableRandom random) {
    var source = new ArrayList<>(template.pair.source().words());
    var target = new ArrayList<>(template.pair.target().words());
    var slots = new ArrayList<>(template.slots);
    for (int n = 0; n < 2; n++) {
      WordLink slot = slots.remove(random.nextInt(slots.size()));
      long rank = (long) (COMMON_TERMS * (Math.pow(1 - random.nextDouble(), -2) - 1));
      Term term =
          rank < terms.size() ? terms.get((int) rank) : new Term(coin(rank), coin(-1 - rank));
      source.set(slot.source(), term.source);
      target.set(slot.target(), term.target);
    }
    if (damaged) {
      int start = random.nextInt(target.size() - CUT_WORDS);
      target.subList(start, start + CUT_WORDS).clear();
    }
    return String.join(" ", source) + "\t" + String.join(" ", target) + "\n";
  }

  private static String coin(long seed) {
    var random = new SplittableRandom(seed);
    var word = new StringBuilder();
    for (int syllables = 3 + random.nextInt(2); syllables > 0; syllables--) {
      word.append("bcdfghjklmnprstvwz".charAt(random.nextInt(18)));
      word.append("aeiou".charAt(random.nextInt(5)));
    }
    return word.toString();
  }
}
