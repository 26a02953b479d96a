package org.taiyaku.core.language;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.taiyaku.core.text.Script;

/**
 * What a text's script, letters and common words say of its language. It needs no model, and knows
 * 30 languages by their words and some 20 more by their script. A few words often say nothing.
 */
public final class LanguageEvidence {
  private static final Pattern WORD =
      Pattern.compile("[" + Script.CJK + "]|\\p{L}[\\p{L}\\p{M}&&[^" + Script.CJK + "]]*+");
  private static final int MAX_WORDS = 20_000;
  // In common words: how far another language must lead for a text not to be in the expected one.
  private static final double LEAD = 1.5;
  private static final double LEAD_OF_A_RELATIVE = 4;
  // Running text has more common words than this. Less is a language that has no list here.
  private static final double MIN_EVIDENCE_PER_WORD = 0.12;

  private final List<String> words = new ArrayList<>();
  private final List<String> copied = new ArrayList<>();
  private final Map<UnicodeScript, Integer> letters = new EnumMap<>(UnicodeScript.class);

  private LanguageEvidence(String text, Set<String> ignored) {
    for (String word :
        WORD.matcher(text).results().limit(MAX_WORDS).map(MatchResult::group).toList()) {
      String small = Language.UNKNOWN.lower(word);
      if (ignored.contains(small)) {
        copied.add(small);
      } else {
        UnicodeScript script = UnicodeScript.of(word.codePointAt(0));
        // An ideograph says about as much as three letters.
        letters.merge(script, script == UnicodeScript.HAN ? 3 : word.length(), Integer::sum);
        // A name may be of any language.
        if (small.equals(word) || words.isEmpty() || isCommonWord(small, Language.UNKNOWN)) {
          words.add(small);
        }
      }
    }
  }

  /** The evidence of a text's prose. */
  public static LanguageEvidence of(String text) {
    return new LanguageEvidence(text, Set.of());
  }

  /** The evidence of a translation's words, but for those that it copied from its source. */
  public static LanguageEvidence of(String translation, String source) {
    var copied = new HashSet<String>();
    WORD.matcher(source)
        .results()
        .forEach(word -> copied.add(Language.UNKNOWN.lower(word.group())));
    return new LanguageEvidence(translation, copied);
  }

  /** Whether a word in small letters is among a language's commonest; any's, if it is unknown. */
  public static boolean isCommonWord(String word, Language language) {
    List<LanguageProfile> profiles = profile(language).map(List::of).orElse(LanguageProfile.ALL);
    return profiles.stream().anyMatch(profile -> profile.words().contains(word));
  }

  /** The language that the text is in, or {@link Language#UNKNOWN} if none stands out. */
  public Language language() {
    UnicodeScript script = mainScript();
    List<LanguageProfile> ranked = ranked(script);
    if (ranked.isEmpty()) {
      return WritingSystems.likeliest(script);
    }
    double best = score(ranked.get(0));
    boolean clear =
        best >= score(ranked.get(1)) + 1 && best >= MIN_EVIDENCE_PER_WORD * words.size();
    return clear ? ranked.get(0).language() : Language.UNKNOWN;
  }

  /** Of some languages, the one that fits best; {@link Language#UNKNOWN} if none does, or two. */
  public Language languageAmong(Collection<Language> candidates) {
    UnicodeScript script = mainScript();
    List<Language> ranked =
        candidates.stream()
            .filter(language -> WritingSystems.of(language).contains(script))
            .sorted(Comparator.comparingDouble((Language language) -> -score(language)))
            .toList();
    boolean tied =
        ranked.stream()
            .anyMatch(
                other ->
                    other.conflictsWith(ranked.get(0)) && score(other) == score(ranked.get(0)));
    return ranked.isEmpty() || tied ? Language.UNKNOWN : ranked.get(0);
  }

  /**
   * Empty if the text may be in the expected language. Otherwise the language that it is clearly
   * in, which is {@link Language#UNKNOWN} if only its script is clear.
   */
  public Optional<Language> otherThan(Language expected) {
    Set<UnicodeScript> scripts = WritingSystems.of(expected);
    UnicodeScript script = mainScript();
    Optional<LanguageProfile> own = profile(expected).filter(profile -> profile.script() == script);
    if (own.isPresent() && scripts.contains(script)) {
      return rivalOf(own.orElseThrow());
    }
    return !scripts.isEmpty() && isOutside(scripts) ? Optional.of(language()) : Optional.empty();
  }

  private boolean isOutside(Set<UnicodeScript> scripts) {
    UnicodeScript script = mainScript();
    int own = scripts.stream().mapToInt(this::letters).sum();
    if (scripts.contains(script)) {
      // Japanese and Korean cannot go on for long in ideographs alone.
      return script == UnicodeScript.HAN
          && scripts.size() > 1
          && own == letters(script)
          && (own >= 45 || (own >= 15 && words.stream().anyMatch("的了是这们个无没吗请"::contains)));
    } else if (script == UnicodeScript.LATIN) {
      // Names and terms are often left in Latin letters, so it takes a phrase.
      return own == 0
          && copied.stream()
              .noneMatch(word -> scripts.contains(UnicodeScript.of(word.codePointAt(0))))
          && words.size() > 1
          && (letters(script) >= 16 || score(ranked(script).get(0)) >= 1);
    }
    boolean kanaInChinese = script == UnicodeScript.HIRAGANA && scripts.contains(UnicodeScript.HAN);
    return letters(script) >= 4 && (5 * own <= letters(script) || kanaInChinese);
  }

  /** A language of the same script that fits clearly better. */
  private Optional<Language> rivalOf(LanguageProfile own) {
    LanguageProfile best = ranked(own.script()).get(0);
    // What a translation shares with its source may yet be words of its own language.
    double score = score(own) + 0.5 * copied.stream().filter(own.words()::contains).count();
    double lead =
        best.group().equals(own.group()) ? LEAD_OF_A_RELATIVE : score > 0 ? LEAD + 0.5 : LEAD;
    boolean clear = score(best) >= score + lead && score(best) >= Math.max(1.5 * score, 1);
    return clear ? Optional.of(best.language()) : Optional.empty();
  }

  private int letters(UnicodeScript script) {
    return letters.getOrDefault(script, 0);
  }

  /** The script with the most letters. Japanese counts as hiragana, however many kanji it has. */
  private UnicodeScript mainScript() {
    var counts = new EnumMap<>(letters);
    int kana = letters(UnicodeScript.HIRAGANA) + letters(UnicodeScript.KATAKANA);
    if (20 * kana > letters(UnicodeScript.HAN)) {
      counts.put(UnicodeScript.HIRAGANA, 2 * kana + letters(UnicodeScript.HAN));
    }
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(UnicodeScript.UNKNOWN);
  }

  private List<LanguageProfile> ranked(UnicodeScript script) {
    var scores = new HashMap<Language, Double>();
    return LanguageProfile.ALL.stream()
        .filter(profile -> profile.script() == script)
        .sorted(
            Comparator.comparingDouble(
                p -> -scores.computeIfAbsent(p.language(), language -> score(p))))
        .toList();
  }

  private double score(Language language) {
    boolean byScript =
        language.isSameAs(WritingSystems.likeliest(mainScript())) && ranked(mainScript()).isEmpty();
    return byScript ? 1 : profile(language).map(this::score).orElse(0.0);
  }

  private double score(LanguageProfile profile) {
    double sum = 0;
    for (String word : words) {
      sum += profile.evidence(word);
    }
    return sum;
  }

  private static Optional<LanguageProfile> profile(Language language) {
    return LanguageProfile.ALL.stream()
        .filter(profile -> profile.language().isSameAs(language))
        .findFirst();
  }
}
