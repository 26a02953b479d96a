package org.taiyaku.smt.model;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Sentences;
import org.taiyaku.core.text.Words;

/** How the memory's translations use capitals and digits. Turns {@link Keys} back into words. */
public final class Casing {
  private static final Language TURKISH = Language.of("tr");
  // The share of words with a dotless ı that shows a language to be cased as Turkish is.
  private static final double DOTLESS_SHARE = 0.02;
  private static final int WORDS_TO_GUESS_FROM = 1000;

  /** Something that the memory's translations may or may not do as a rule. */
  private enum Habit {
    CAPITAL_WHERE_THE_SOURCE_HAS_ONE,
    CAPITAL_WHERE_THE_SOURCE_HAS_NONE,
    CAPITAL_WHERE_THE_SOURCE_HAS_NO_CASE,
    CAPITAL_AFTER_A_STOP,
    WIDE_DIGITS
  }

  /** Nothing learned. */
  static final Casing EMPTY =
      new Casing(Map.of(), new int[Habit.values().length], Language.UNKNOWN);

  // The usual spelling within a sentence, where it is not the folded one.
  private final Map<String, String> spellings;
  // For each habit, the cases for it less the cases against.
  private final int[] votes;

  // Whose rules of casing to follow.
  private final Language language;

  private Casing(Map<String, String> spellings, int[] votes, Language language) {
    this.language = language;
    this.spellings = spellings;
    this.votes = votes;
  }

  /** The same habits under the rules of a language. If it is unknown, the words decide. */
  public Casing in(Language target) {
    return target.isKnown() ? new Casing(spellings, votes, target) : this;
  }

  private static Language guess(Keys keys) {
    List<String> words =
        IntStream.range(0, keys.targetSize())
            .filter(Keys::isWord)
            .limit(WORDS_TO_GUESS_FROM)
            .mapToObj(keys::targetWord)
            .toList();
    long dotless = words.stream().filter(word -> word.indexOf('ı') >= 0).count();
    return dotless > DOTLESS_SHARE * words.size() ? TURKISH : Language.UNKNOWN;
  }

  /** Learns from more pairs. Only words with ids from {@code firstNew} up get a spelling. */
  Casing extend(List<SentencePair> pairs, List<Example> examples, Keys keys, int firstNew) {
    Language rules = language.isKnown() ? language : guess(keys);
    var counts = new HashMap<Integer, Map<String, Integer>>();
    for (int k = 0; k < pairs.size(); k++) {
      List<String> words = pairs.get(k).target().words();
      for (int i = 0; i < words.size(); i++) {
        int id = examples.get(k).target[i];
        if (id >= firstNew) {
          // A word may owe its capital to starting the sentence.
          boolean mayOwe = startsSentence(words, i) && !isTerm(pairs.get(k));
          String word = mayOwe ? uncapitalise(words.get(i), rules) : words.get(i);
          counts
              .computeIfAbsent(id, x -> new TreeMap<>())
              .merge(word, word.equals(words.get(i)) ? 1 : 0, Integer::sum);
        }
      }
    }
    var more = new HashMap<String, String>();
    counts.forEach(
        (id, forms) -> {
          String usual =
              forms.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
          if (!usual.equals(keys.targetWord(id))) {
            more.put(keys.targetWord(id), usual);
          }
        });
    if (!more.isEmpty()) {
      more.putAll(spellings);
    }
    var result = new Casing(more.isEmpty() ? spellings : more, votes.clone(), rules);
    for (int k = 0; k < pairs.size(); k++) {
      result.vote(pairs.get(k), examples.get(k), keys);
    }
    return result;
  }

  /** One word for a source in small letters is no sentence, so a capital is the word's own. */
  private static boolean isTerm(SentencePair pair) {
    return pair.target().size() == 1
        && pair.source().size() > 0
        && Character.isLowerCase(pair.source().word(0).codePointAt(0));
  }

  @SuppressWarnings("EnumOrdinal") // The habits index a stored array.
  private void vote(SentencePair pair, Example example, Keys keys) {
    List<String> words = pair.target().words();
    for (int i = 0; i < words.size(); i++) {
      int first = words.get(i).codePointAt(0);
      if (Character.isDigit(first)) {
        votes[Habit.WIDE_DIGITS.ordinal()] += isWide(first) ? 1 : -1;
      } else if (Keys.isWord(example.target[i])
          && startsSentence(words, i)
          && Character.isLowerCase(usual(keys.targetWord(example.target[i])).codePointAt(0))) {
        votes[habitAt(words, i, pair.source()).ordinal()] += Character.isLowerCase(first) ? -1 : 1;
      }
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private boolean has(Habit habit) {
    int vote = votes[habit.ordinal()];
    return vote > 0 || (vote == 0 && habit == Habit.CAPITAL_WHERE_THE_SOURCE_HAS_ONE && isCased());
  }

  private boolean isCased() {
    for (int vote : votes) {
      if (vote < 0) {
        return !spellings.isEmpty();
      }
    }
    return true;
  }

  /** The usual spelling of a folded word within a sentence. */
  public String usual(String folded) {
    return spellings.getOrDefault(folded, folded);
  }

  /** A source word as a translation copies it. */
  public String copy(Sentence source, int j) {
    String word = source.surface(j);
    return isWide(word.codePointAt(0)) && Words.isNumber(word) && !has(Habit.WIDE_DIGITS)
        ? Normalizer.normalize(word, Normalizer.Form.NFKC)
        : word;
  }

  /** Gives capitals to the words that start sentences. Settled words stay as they are. */
  public List<String> capitalise(List<String> words, List<Boolean> settled, Sentence source) {
    var result = new ArrayList<>(words);
    boolean shouted = isShouted(source) && has(Habit.CAPITAL_WHERE_THE_SOURCE_HAS_ONE);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (shouted && !settled.get(i)) {
        result.set(i, language.upper(word));
      } else if (!settled.get(i)
          && startsSentence(words, i)
          && word.equals(language.lower(word))
          && has(habitAt(words, i, source))) {
        result.set(i, language.capitalise(word));
      }
    }
    return result;
  }

  /** Whether a word comes first or after a stop, not counting quotation marks and the like. */
  public static boolean startsSentence(List<String> words, int i) {
    int before = lastWordOrStop(words, i);
    return before < 0 || Sentences.isStop(words.get(before));
  }

  private static int lastWordOrStop(List<String> words, int i) {
    int before = i - 1;
    while (before >= 0 && !Sentences.isStop(words.get(before)) && isMark(words.get(before))) {
      before--;
    }
    return before;
  }

  private static boolean isMark(String word) {
    return !Character.isLetterOrDigit(word.codePointAt(0))
        && (Words.isPunctuation(word) || (word.startsWith("<") && Words.isPlaceholder(word)));
  }

  private static Habit habitAt(List<String> words, int i, Sentence source) {
    if (lastWordOrStop(words, i) >= 0) {
      return Habit.CAPITAL_AFTER_A_STOP;
    }
    int j = 0;
    while (j + 1 < source.size() && isMark(source.word(j))) {
      j++;
    }
    int first = source.word(j).codePointAt(0);
    if (Character.isUpperCase(first) && !Keys.isCapitals(source.word(j))) {
      return Habit.CAPITAL_WHERE_THE_SOURCE_HAS_ONE;
    }
    return Character.isLowerCase(first)
        ? Habit.CAPITAL_WHERE_THE_SOURCE_HAS_NONE
        : Habit.CAPITAL_WHERE_THE_SOURCE_HAS_NO_CASE;
  }

  /** Whether several words are in capitals, and none is in small letters or a caseless script. */
  public static boolean isShouted(Sentence sentence) {
    int capitals = 0;
    for (int j = 0; j < sentence.size(); j++) {
      String word = sentence.surface(j);
      if (word.codePoints().anyMatch(c -> Character.isLetter(c) && !Character.isUpperCase(c))
          && !Words.isPlaceholder(word)) {
        return false;
      }
      capitals += Keys.isCapitals(word) && !Words.isVerbatim(word) ? 1 : 0;
    }
    return capitals > 1;
  }

  /** A word in small letters, if starting a sentence is all that gives it capitals. */
  private static String uncapitalise(String word, Language rules) {
    String lower = rules.lower(word);
    return !Words.isPlaceholder(word) && rules.capitalise(lower).equals(word) ? lower : word;
  }

  private static boolean isWide(int digit) {
    return digit >= '０' && digit <= '９';
  }

  void write(ModelFile.Output out) {
    out.writeStrings(spellings.values().stream().sorted().toList());
    out.writeInts(votes);
  }

  static Casing read(ModelFile.Input in, Keys keys) {
    var spellings = new HashMap<String, String>();
    for (String word : in.readStrings()) {
      in.require(!word.isEmpty(), "an empty word");
      // A spelling that is its own key is never stored. So this one was learned from a capital I,
      // which folds to i.
      boolean isFromCapital = word.charAt(0) == 'ı' && word.equals(Keys.fold(word));
      spellings.put(isFromCapital ? 'i' + word.substring(1) : Keys.fold(word), word);
    }
    int[] votes = in.readInts();
    in.require(votes.length == Habit.values().length, "unknown habits of casing");
    return new Casing(spellings, votes, guess(keys));
  }
}
