package org.taiyaku.pretrained.translation;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.InputException;
import org.taiyaku.core.language.Language;

/**
 * The languages that a model translates between, and the pieces that ask it for each target.
 *
 * @param model its folder, for messages
 * @param chosen null until a model of several targets is told which to write
 */
record ModelLanguages(
    String model, Language source, List<Target> targets, @Nullable Target chosen) {
  // OPUS-MT names the standard form of a language where files name the whole family.
  private static final Map<String, String> USUAL_NAMES =
      Map.of(
          "cmn", "zh", "arb", "ar", "pes", "fa", "zsm", "ms", "swh", "sw", "lvs", "lv", "ekk", "et",
          "pob", "pt-BR");

  /**
   * A language that the model writes.
   *
   * @param prompt the pieces that go before the source
   */
  record Target(Language language, List<Integer> prompt) {}

  /** A model that has only one target needs no choice. */
  static ModelLanguages of(String model, Language source, List<Target> targets) {
    return new ModelLanguages(model, source, targets, targets.size() == 1 ? targets.get(0) : null);
  }

  /** Whether a piece is like {@code >>fra<<}, by which an OPUS-MT model is asked for French. */
  static boolean isLanguageToken(String piece) {
    return piece.length() > 4 && piece.startsWith(">>") && piece.endsWith("<<");
  }

  /** Reads a language as OPUS-MT writes it: {@code fr}, {@code fra} or {@code cmn_Hans}. */
  static Language language(String code) {
    String first = code.split("_", -1)[0];
    return Language.of(USUAL_NAMES.getOrDefault(first, first) + code.substring(first.length()));
  }

  /**
   * Reads a side of {@code tokenizer_config.json}. The converter fills that from a folder's name,
   * so it may be {@code opus-mt-tc-big-fr}, a list such as {@code de_nl}, or a family such as
   * {@code roa}. Only a code that surely stands for one language is believed.
   */
  static Language stated(String name) {
    String code = name.substring(name.lastIndexOf('-') + 1);
    Language language = code.matches("[A-Za-z]{2,3}") ? language(code) : Language.UNKNOWN;
    return language.code().length() == 2 ? language : Language.UNKNOWN;
  }

  /** The target that will do for a language: the one for its region, else the plainest. */
  Optional<Target> find(Language wanted) {
    return targets.stream()
        .filter(target -> target.language.isSameAs(wanted))
        .min(
            Comparator.<Target, Boolean>comparing(
                    target -> !target.language.region().equals(wanted.region()))
                .thenComparing(target -> target.language.tag().length()));
  }

  ModelLanguages into(Language wanted) {
    if (!wanted.isKnown() || (targets.size() == 1 && !targets.get(0).language.isKnown())) {
      return this;
    }
    Target target =
        find(wanted)
            .orElseThrow(
                () ->
                    new InputException(
                        InputException.Kind.WRONG_LANGUAGE,
                        model,
                        "the model translates into " + names() + ", not into " + wanted.name()));
    return new ModelLanguages(model, source, targets, target);
  }

  List<Integer> prompt() {
    if (chosen == null) {
      throw new InputException(
          InputException.Kind.LANGUAGE_CHOICE,
          model,
          "the model translates into " + names() + ", and one must be chosen");
    }
    return chosen.prompt;
  }

  List<Language> languages() {
    return targets.stream().map(Target::language).filter(Language::isKnown).distinct().toList();
  }

  String names() {
    return String.join(", ", languages().stream().map(Language::tag).toList());
  }
}
