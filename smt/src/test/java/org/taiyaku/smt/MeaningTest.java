package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Constraints.Term;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.StatisticalModel.Options;
import org.taiyaku.smt.StatisticalModel.TrainingOptions;
import org.taiyaku.smt.StatisticalModel.Weights;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.Decoded;
import org.taiyaku.smt.search.Search;
import org.taiyaku.smt.search.SentenceDecoder;
import org.taiyaku.smt.tune.MinimalPairs;

/** What every search must keep, in a made-up pair of languages with two negations on each side. */
class MeaningTest {
  private static final String[] NOUNS = {
    "file", "disk", "line", "page", "user", "port", "font", "menu", "link", "task", "node", "rule"
  };
  private static final String[] NOMS = {
    "fichier",
    "disque",
    "trait",
    "feuillet",
    "usager",
    "quai",
    "corps",
    "choix",
    "lien",
    "travail",
    "noeud",
    "principe"
  };
  private static final String[] STATES = {
    "open", "full", "valid", "found", "used", "ready", "known", "saved"
  };
  private static final String[] ETATS = {
    "ouvert", "plein", "valide", "trouve", "servi", "pret", "connu", "garde"
  };
  private static final List<SentencePair> PAIRS = pairs();
  private static final StatisticalModel MODEL =
      StatisticalModel.train(PAIRS, List.of(), TrainingOptions.DEFAULT, Workers.CALLER);

  /** Three states are only ever denied and the rest only affirmed, so every model expects that. */
  private static List<SentencePair> pairs() {
    var pairs = new ArrayList<SentencePair>();
    for (int n = 0; n < NOUNS.length; n++) {
      for (int s = 0; s < STATES.length; s++) {
        pairs.add(statement(n, s, isDenied(n, s)));
        if ((n + s) % 4 == 0) {
          pairs.add(
              SentencePair.ofTokens(
                  "a " + STATES[s] + " " + NOUNS[n] + " here",
                  "un " + NOMS[n] + " " + ETATS[s] + " ici"));
        }
      }
      pairs.add(SentencePair.ofTokens("no " + NOUNS[n] + " here", "aucun " + NOMS[n] + " ici"));
    }
    pairs.add(SentencePair.ofTokens("the folders", "les repertoires"));
    return pairs;
  }

  private static boolean isDenied(int noun, int state) {
    return state < 2 || (state == 2 && noun % 2 == 0);
  }

  private static SentencePair statement(int noun, int state, boolean denied) {
    return SentencePair.ofTokens(
        "in this system the " + NOUNS[noun] + (denied ? " is not " : " is ") + STATES[state],
        "dans ce systeme le "
            + NOMS[noun]
            + (denied ? " ne semble pas " : " semble ")
            + ETATS[state]);
  }

  private static String translate(
      StatisticalModel model, String text, Options options, Constraints constraints) {
    return String.join(
        " ",
        model
            .nbest(Sentence.ofTokens(text), 1, options, constraints, Workers.CALLER)
            .get(0)
            .words());
  }

  private static String translate(String text, Engine engine, Constraints constraints) {
    return translate(MODEL, text, Options.of(engine), constraints);
  }

  private static Constraints require(int start, int end, String translation) {
    return new Constraints(
        List.of(),
        List.of(new Term(start, end, List.of(Sentence.ofTokens(translation)))),
        List.of());
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "RETRIEVAL")
  void aStoredSentenceWithItsNegationChangedChangesItsTranslation(Engine engine) {
    for (int state = 0; state < STATES.length; state++) {
      boolean denied = !isDenied(state, state);
      String found =
          translate(statement(state, state, denied).source().text(), engine, Constraints.NONE);
      assertEquals(denied, found.matches(".* (ne|pas) .*"), found);
      assertTrue(found.contains(NOMS[state]) && found.contains(ETATS[state]), found);
    }
  }

  @Test
  void aReversalByAnyEngineIsFoundAndASoundTranslationIsNot() {
    SentencePair affirmed = statement(0, 0, false);
    SentencePair denied = statement(0, 0, true);
    var added = new SentencePair(affirmed.source(), denied.target());
    assertEquals(
        List.of("ne", "pas"),
        MODEL.unmatchedWords(added).stream()
            .map(f -> f.target().in(added.target().text()))
            .toList());
    var lost = new SentencePair(statement(1, 5, true).source(), statement(1, 5, false).target());
    assertEquals(
        List.of("not"),
        MODEL.unmatchedWords(lost).stream().map(f -> f.source().in(lost.source().text())).toList());
    assertEquals(List.of(), MODEL.unmatchedWords(affirmed));
    assertEquals(List.of(), MODEL.unmatchedWords(statement(1, 5, true)));
    ModelFile file = ModelFile.EMPTY.with("part", MODEL::write);
    var reread =
        file.parse("part", in -> StatisticalModel.read(in, MODEL.memory(), MODEL.aligner()));
    assertEquals(MODEL.unmatchedWords(lost), reread.unmatchedWords(lost));
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "RETRIEVAL")
  void aRequiredTermTakesThePlaceOfTheMemorysWord(Engine engine) {
    String stored = "in this system the disk is used";
    assertEquals(
        "dans ce systeme le Support Dur semble servi",
        translate(stored, engine, require(4, 5, "Support Dur")));
    assertEquals(
        "dans ce systeme le disk semble servi", translate(stored, engine, require(4, 5, "disk")));
    assertEquals(
        "dans ce systeme le lien semble servi", translate(stored, engine, require(4, 5, "lien")));
    assertEquals(
        "dans ce systeme le rouage semble servi",
        translate("in this system the cog wheel is used", engine, require(4, 6, "rouage")));
    String untuned =
        translate(
            MODEL,
            stored,
            Options.of(engine).withWeights(Weights.NOISY_CHANNEL),
            require(4, 5, "support dur"));
    assertTrue(untuned.contains("support dur") && !untuned.contains("disque"), untuned);
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "RETRIEVAL")
  void anInflectedFormKeepsATermAndBreaksABan(Engine engine) {
    assertEquals("les repertoires", translate("the folders", engine, require(1, 2, "repertoire")));
    for (String banned : List.of("repertoire", "les repertoire")) {
      var ban = new Constraints(List.of(), List.of(), List.of(Sentence.ofTokens(banned)));
      assertFalse(translate("the folders", engine, ban).contains("les repertoires"));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "RETRIEVAL")
  void aCopiedWordIsNotTranslated(Engine engine) {
    var copied = new Constraints(List.of(4), List.of(), List.of());
    String found = translate("in this system the disk is used here", engine, copied);
    assertTrue(found.contains("disk") && !found.contains("disque"), found);
  }

  @Test
  void aTermIsNotPartedWhereALongInputIsCut() {
    String text = "the disk is used ".repeat(14);
    for (int start = 25; start < 32; start++) {
      assertTrue(
          translate(text, Engine.PHRASE, require(start, start + 2, "mot rare"))
              .contains("mot rare"));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = Mode.EXCLUDE, names = "RETRIEVAL")
  void aOneWordCorrectionTakesNoOtherWordAway(Engine engine) {
    StatisticalModel model =
        MODEL.add(
            List.of(
                SentencePair.ofTokens("tracker", "traqueur"),
                SentencePair.ofTokens("disk", "plateau")));
    assertEquals(
        "un traqueur ici",
        translate(model, "a tracker here", Options.of(engine), Constraints.NONE));
    assertEquals(
        "le traqueur", translate(model, "the tracker", Options.of(engine), Constraints.NONE));
    assertEquals(List.of(), model.unmatchedWords(SentencePair.ofTokens("a disk", "un plateau")));
  }

  @Test
  void tuningOnMinimalPairsFindsWeightsThatKeepPolarity() {
    SentenceDecoder decoder = MODEL.searches().decoder();
    Search search = MODEL.searches().search(Options.of(Engine.EXAMPLE), Workers.CALLER);
    double[] lax = search.features().defaultWeights();
    Arrays.fill(lax, Feature.UNTRANSLATED.index, Feature.STALE_WORDS.index + 1, 0);
    // So small and clean a memory has little pull, so the language model is given the say.
    lax[Feature.LANGUAGE_MODEL.index] = 4;
    for (Feature guard : List.of(Feature.OMITTED, Feature.INVENTED, Feature.CONTEXT_LEXICON)) {
      lax[guard.index] = 0;
    }
    ToDoubleFunction<double[]> reversals =
        weights ->
            IntStream.range(0, STATES.length)
                .filter(
                    s ->
                        isDenied(s, s)
                            == decoder
                                .decode(
                                    statement(s, s, !isDenied(s, s)).source(),
                                    Constraints.NONE,
                                    search,
                                    weights,
                                    1,
                                    Workers.CALLER)
                                .get(0)
                                .words()
                                .stream()
                                .anyMatch(List.of("ne", "pas")::contains))
                .count();
    assertTrue(reversals.applyAsDouble(lax) > 0);
    assertEquals(
        0,
        reversals.applyAsDouble(
            new MinimalPairs(decoder, Workers.CALLER).tune(List.of(search), List.of(lax)).get(0)));
  }

  @Property(seed = "1", tries = 40)
  void anyTermIsUsedAndAnyBanIsKeptUnderTheFullScore(@ForAll long seed) {
    var random = new Random(seed);
    SentencePair pair =
        statement(
            random.nextInt(NOUNS.length), random.nextInt(STATES.length), random.nextBoolean());
    int start = random.nextInt(5);
    String term = List.of("alpha", "alpha de beta", "quai", "quai rond").get(random.nextInt(4));
    String banned = pair.target().word(pair.target().size() - 1);
    var constraints =
        new Constraints(
            List.of(),
            require(start, start + 1 + random.nextInt(2), term).required(),
            List.of(Sentence.ofTokens(banned)));
    for (Engine engine : List.of(Engine.EXAMPLE, Engine.BEAM, Engine.PHRASE, Engine.HIERO)) {
      Decoded best =
          MODEL
              .searches()
              .decode(pair.source(), constraints, 1, Options.of(engine), Workers.CALLER)
              .get(0);
      assertTrue(
          String.join(" ", best.words()).contains(term) && !best.words().contains(banned),
          engine + ": " + best.words());
      if (!engine.usesPhraseModel()) {
        assertEquals(
            Feature.dot(MODEL.searches().wordWeights(), best.features()), best.score(), 1e-6);
      }
    }
  }
}
