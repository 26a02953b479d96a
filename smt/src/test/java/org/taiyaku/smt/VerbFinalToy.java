package org.taiyaku.smt;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.taiyaku.core.SentencePair;

/**
 * A made-up pair of languages. The source puts its verb last and marks roles with particles; the
 * target puts its verb second, has articles, and turns its adjectives round.
 */
public final class VerbFinalToy {
  private VerbFinalToy() {}

  /** Random pairs over {@code words} nouns, verbs and adjectives. */
  public static List<SentencePair> pairs(long seed, int count, int words) {
    var random = new Random(seed);
    return Stream.generate(() -> pair(random, words)).limit(count).toList();
  }

  private static SentencePair pair(Random random, int words) {
    var source = new ArrayList<String>();
    var target = new ArrayList<String>();
    noun(random, words, source, target);
    source.add("ga");
    char verb = letter(random, words);
    target.add("does" + verb);
    noun(random, words, source, target);
    source.add("wo");
    if (random.nextInt(3) == 0) {
      String copied = random.nextBoolean() ? "%s" : String.valueOf(random.nextInt(1000));
      source.addAll(List.of(copied, "de"));
      target.addAll(List.of("at", copied));
    }
    source.addAll(List.of("suru" + verb, "。"));
    target.add(".");
    return SentencePair.ofTokens(String.join(" ", source), String.join(" ", target));
  }

  private static void noun(Random random, int words, List<String> source, List<String> target) {
    char noun = letter(random, words);
    target.addAll(List.of("the", "thing" + noun));
    if (random.nextBoolean()) {
      char adjective = letter(random, words);
      source.add("iro" + adjective);
      target.add("hue" + adjective);
    }
    source.add("mono" + noun);
  }

  private static char letter(Random random, int words) {
    return (char) ('a' + random.nextInt(words));
  }
}
