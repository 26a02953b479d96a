package org.taiyaku.smt.search.hiero;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Alignment;
import org.taiyaku.smt.memory.SentenceIndex;
import org.taiyaku.smt.memory.SentenceIndex.Occurrences;
import org.taiyaku.smt.memory.SentenceIndex.Place;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.score.Scorer;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.search.ToyDecoders;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;

class RuleTableTest {
  private static final List<SentencePair> PAIRS =
      List.of(
          SentencePair.ofTokens("a no b", "y of x"),
          SentencePair.ofTokens("c no d", "w of z"),
          SentencePair.ofTokens("c no b", "z has y"),
          SentencePair.ofTokens("ne a pas", "not x"),
          SentencePair.ofTokens("ne c d pas", "not z w"),
          // The word in the gap shares its translation with one outside it.
          SentencePair.ofTokens("ne b pas", "never"));
  private static final SentenceDecoder MEMORY =
      ToyDecoders.decoder(
          PAIRS,
          Stream.of(
                  "0-2 1-1 2-0",
                  "0-2 1-1 2-0",
                  "0-0 1-1 2-2",
                  "0-0 1-1 2-0",
                  "0-0 1-1 2-2 3-0",
                  "0-0 1-0 2-0")
              .map(links -> Alignment.parse(links, "", 1))
              .toList());

  private static Scorer scorer(SentenceDecoder decoder, List<String> words) {
    return ToyDecoders.scorer(decoder, words, 0, Feature.ALL.defaultWeights());
  }

  /** The rules with gaps, by their spelling. */
  private static Map<String, SynchronousRule> rules(SentenceDecoder decoder, String input) {
    List<String> words = List.of(input.split(" ", -1));
    Scorer scorer = scorer(decoder, words);
    return RuleTable.of(scorer, 10, Workers.CALLER).stream()
        .filter(rule -> rule.kind() == Kind.GAPPED)
        .collect(toMap(rule -> sourceSide(rule, words) + " > " + targetSide(rule, scorer), r -> r));
  }

  private static String sourceSide(SynchronousRule rule, List<String> words) {
    SourcePattern source = rule.source();
    String inner =
        IntStream.range(Bits.first(source.words()), Bits.end(source.words()))
            .mapToObj(j -> Bits.has(source.words(), j) ? words.get(j) : "X")
            .collect(joining(" "))
            .replaceAll("X( X)+", "X");
    return (source.opensWithGap() ? "X " : "") + inner + (source.closesWithGap() ? " X" : "");
  }

  private static String targetSide(SynchronousRule rule, Scorer scorer) {
    return rule.target().stream()
        .flatMap(
            symbol ->
                symbol instanceof Run run
                    ? Arrays.stream(run.phrase().words)
                        .map(word -> scorer.input.models.keys().targetWord(word.id))
                    : Stream.of(symbol.toString()))
        .collect(joining(" "));
  }

  @Test
  void theRulesEqualAWorkedExample() {
    Map<String, SynchronousRule> rules = rules(MEMORY, "d no a");
    // "X1 has X2" keeps its gaps at their ends, which a join does as well.
    assertEquals(
        List.of("X no > of X1", "X no X > X2 of X1", "no X > X1 of"),
        rules.keySet().stream().sorted().toList());
    SynchronousRule both = rules.get("X no X > X2 of X1");
    int of = ((Run) both.target().get(1)).phrase().words[0].id;
    Scorer scorer = scorer(MEMORY, List.of("d", "no", "a"));
    // "no" occurs three times and "of" twice, both times in this rule.
    assertEquals(
        (2 + 2 * scorer.input.inverse(1, of)) / (3 + 2),
        Math.exp(both.features().get(HieroFeature.GAPPED_DIRECT)),
        1e-3);
    assertEquals(
        (2 + 2 * Math.exp(scorer.input.logT(1, of))) / (2 + 2),
        Math.exp(both.features().get(HieroFeature.GAPPED_CHANNEL)),
        1e-3);
    assertEquals(1, both.features().get(HieroFeature.REORDERING_RULES));
  }

  @Test
  void aWordMayTranslateBothSidesOfAGapButNotWhatIsInIt() {
    Map<String, SynchronousRule> rules = rules(MEMORY, "ne d a c pas");
    var not = (Run) rules.get("ne X pas > not X1").target().get(0);
    assertEquals(0b10001, not.phrase().cepts[0]);
    assertTrue(rules.keySet().stream().noneMatch(rule -> rule.contains("never")));
  }

  @Test
  void aCorrectionGivesItsRulesAtOnce() {
    var added = SentencePair.ofTokens("a no d", "w from x");
    var corrected =
        new SentenceDecoder(
            MEMORY
                .models()
                .add(
                    List.of(added),
                    List.of(Alignment.parse("0-2 1-1 2-0", "", 1).wordLinks()),
                    true),
            Stream.concat(PAIRS.stream(), Stream.of(added)).toList());
    assertFalse(rules(MEMORY, "b no c").containsKey("X no X > X2 from X1"));
    assertTrue(rules(corrected, "b no c").containsKey("X no X > X2 from X1"));
  }

  @Property(seed = "1", tries = 20)
  void theAnchorsFindEachMatchOnce(@ForAll long seed) {
    var random = new Random(seed);
    int[] input = random.ints(7, 0, 4).toArray();
    int[] stored = random.ints(12, 0, 4).toArray();
    int limit = 4 + random.nextInt(4);
    SentenceIndex index = new SentenceIndex(6).add(List.of(stored));
    List<List<Occurrences>> occurrences =
        IntStream.range(0, input.length).mapToObj(j -> index.occurrences(input, j, 100)).toList();
    var matcher = new PatternMatcher(input, occurrences, limit);
    var found = new ArrayList<String>();
    for (int from = 0; from < input.length; from++) {
      for (int n = 1; n <= Math.min(4, occurrences.get(from).size()); n++) {
        for (Place place : occurrences.get(from).get(n - 1).sample()) {
          matcher.matchAround(
              Bits.range(from, from + n),
              stored,
              place.position(),
              match -> found.add(match.words() + " " + (match.stored() << match.base())));
        }
      }
    }
    var expected = new ArrayList<String>();
    for (long words = 1; words < 1 << input.length; words++) {
      List<String> pattern = symbols(input, words, limit);
      for (long places = 1; !pattern.isEmpty() && places < 1 << stored.length; places++) {
        if (Long.bitCount(places) == Long.bitCount(words)
            && pattern.equals(symbols(stored, places, PatternMatcher.LONGEST_STORED))) {
          expected.add(words + " " + places);
        }
      }
    }
    assertEquals(expected.stream().sorted().toList(), found.stream().sorted().toList());
  }

  /** Some words with a mark for each gap between them; none if no rule could be made of them. */
  private static List<String> symbols(int[] ids, long positions, int limit) {
    var symbols = new ArrayList<String>();
    for (int j = Bits.first(positions); j < Bits.end(positions); j++) {
      if (Bits.has(positions, j) || Bits.has(positions, j - 1)) {
        symbols.add(Bits.has(positions, j) ? String.valueOf(ids[j]) : "X");
      }
    }
    boolean fits =
        Bits.end(positions) - Bits.first(positions) <= limit
            && symbols.size() + (symbols.contains("X") ? 0 : 1) <= PatternMatcher.MOST_SYMBOLS;
    return fits ? symbols : List.of();
  }
}
