package org.taiyaku.smt.model;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Syntax;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.core.text.Words;
import org.taiyaku.smt.lm.NgramModel;
import org.taiyaku.smt.memory.WordIds;

/**
 * The ids that the models see in place of words. Case is folded, and a word that translations copy
 * becomes the id of its kind, the same on both sides. So what is learned about one number or
 * placeholder holds for them all, and an unknown word has a place in the models too.
 */
public final class Keys {
  /** The id of the word that produces the source words that have no counterpart. */
  public static final int NULL = 0;

  /** The kind of format directives, variables and quoted code. */
  public static final int PLACEHOLDER = NgramModel.RESERVED;

  /** The kind of opening tags. */
  public static final int OPEN = PLACEHOLDER + 1;

  /** The kind of closing tags. */
  public static final int CLOSE = OPEN + 1;

  /** The kind of numbers. */
  public static final int NUMBER = CLOSE + 1;

  /** The kind of identifiers, rare names and unknown words. */
  public static final int NAME = NUMBER + 1;

  private static final int RESERVED = NAME + 1;

  /** No words. */
  public static final Keys EMPTY = new Keys(new WordIds(RESERVED), new WordIds(RESERVED));

  // A plain word that is always copied is a name only if it is this rare.
  private static final int RARE = 2;

  private static final String GREEK_VOWELS = "αεηιουω";
  private static final String ACCENTED_GREEK_VOWELS = "άέήίόύώ";
  private static final int LONGEST_GREEK_WORD = 40;

  private final WordIds sourceWords;
  private final WordIds targetWords;

  private Keys(WordIds sourceWords, WordIds targetWords) {
    this.sourceWords = sourceWords;
    this.targetWords = targetWords;
  }

  /** Whether an id stands for a copied word. */
  public static boolean isCopy(int id) {
    return id >= PLACEHOLDER && id < RESERVED;
  }

  /** Whether an id stands for a word with a spelling of its own. */
  public static boolean isWord(int id) {
    return id >= RESERVED;
  }

  /** Whether a word is a placeholder that would break or change meaning if it passed another. */
  public static boolean keepsItsOrder(String word) {
    return hasPlaceholder(word)
        && Syntax.placeholdersIn(word).stream()
            .anyMatch(
                part ->
                    part.startsWith("<")
                        || part.equals("{}")
                        || (part.equals(word) && kind(word) != PLACEHOLDER)
                        || part.matches("%[^$({<>%]*[A-Za-z@]"));
  }

  /** Text that came tokenised may have a placeholder inside a longer word, as in "(%s)". */
  static boolean hasPlaceholder(String word) {
    for (int i = 0; i < word.length(); i++) {
      if ("%{<&".indexOf(word.charAt(i)) >= 0) {
        return Words.isPlaceholder(word) || !Syntax.placeholdersIn(word).isEmpty();
      }
    }
    return false;
  }

  /** Folds case, except in a word of capitals: the keyword ORDER is not the noun. */
  public static String fold(String word) {
    return isCapitals(word) || hasPlaceholder(word) ? word : Words.fold(word);
  }

  static boolean isCapitals(String word) {
    int capitals = 0;
    for (int i = 0; i < word.length(); i++) {
      if (Character.isLowerCase(word.charAt(i))) {
        return false;
      }
      capitals += Character.isUpperCase(word.charAt(i)) ? 1 : 0;
    }
    return capitals > 1;
  }

  /** A form in which a word equals its copy, whatever their case or width. */
  public static String spelling(String word) {
    return Words.fold(Words.normalise(word, Normalizer.Form.NFKC));
  }

  private static int kind(String word) {
    if (!Words.isPlaceholder(word)) {
      return hasPlaceholder(word) ? PLACEHOLDER : Words.isNumber(word) ? NUMBER : NAME;
    }
    return PairedMarks.closes(word) ? CLOSE : PairedMarks.opens(word) ? OPEN : PLACEHOLDER;
  }

  /** Returns keys that also know the words of these pairs. Old ids stay as they are. */
  Keys extend(List<SentencePair> pairs, boolean areCorrections) {
    var spellings = new HashMap<String, String>();
    var seenAndCopied = new LinkedHashMap<String, int[]>();
    for (SentencePair pair : pairs) {
      Set<String> target =
          pair.target().words().stream()
              .map(word -> spellings.computeIfAbsent(word, Keys::spelling))
              .collect(Collectors.toSet());
      for (String word : pair.source().words()) {
        int[] counts = seenAndCopied.computeIfAbsent(fold(word), key -> new int[2]);
        counts[0]++;
        counts[1] += target.contains(spellings.computeIfAbsent(word, Keys::spelling)) ? 1 : 0;
      }
    }
    WordIds.Extension sources = sourceWords.extend();
    seenAndCopied.forEach(
        (word, counts) -> {
          if (isTranslated(word, counts[0], counts[1], areCorrections)) {
            sources.add(word);
          }
        });
    var known = new Keys(sources.build(), targetWords);
    WordIds.Extension targets = targetWords.extend();
    for (SentencePair pair : pairs) {
      int[] ids = known.target(pair, known.stored(pair.source()));
      for (int i = 0; i < ids.length; i++) {
        if (ids[i] == Vocabulary.ABSENT) {
          targets.add(fold(pair.target().word(i)));
        }
      }
    }
    return new Keys(known.sourceWords, targets.build());
  }

  private static boolean isTranslated(String word, int seen, int copied, boolean isCorrection) {
    if (hasPlaceholder(word)) {
      return false;
    } else if (Words.isNumber(word)) {
      // As where 3 is written "three". A larger number may need two words, and could lose one.
      return seen - copied > RARE && 2 * copied < seen && spelling(word).matches("1[0-2]|\\d");
    } else if (Words.isVerbatim(word)) {
      return 2 * copied < seen && (seen > 1 || isCorrection);
    } else if (isCapitals(word)) {
      return 2 * copied < seen;
    }
    return copied < seen || seen > RARE || Words.isPunctuation(word);
  }

  /** The ids of a stored source sentence. */
  int[] stored(Sentence source) {
    var ids = new int[source.size()];
    for (int j = 0; j < ids.length; j++) {
      String word = source.word(j);
      int id = sourceWords.id(fold(word));
      ids[j] = id == Vocabulary.ABSENT ? kind(word) : id;
    }
    return ids;
  }

  /** The ids of a sentence to translate. One written all in capitals is read as if it were not. */
  public int[] input(Sentence source) {
    int[] ids = stored(source);
    boolean isShouted = Casing.isShouted(source);
    for (int j = 0; j < ids.length; j++) {
      if (ids[j] == NAME) {
        String word = source.word(j);
        ids[j] =
            readings(isShouted ? Words.fold(word) : fold(word))
                .mapToInt(sourceWords::id)
                .filter(Keys::isWord)
                .findFirst()
                .orElse(NAME);
      }
    }
    return ids;
  }

  /** What a folded word may be, given what capitals hide: a Turkish dot, or a Greek accent. */
  private static Stream<String> readings(String word) {
    var readings = new ArrayList<>(List.of(word));
    if (word.charAt(0) == 'i' || word.charAt(0) == 'ı') {
      readings.add((word.charAt(0) == 'i' ? 'ı' : 'i') + word.substring(1));
    }
    for (int at = 0; at < Math.min(word.length(), LONGEST_GREEK_WORD); at++) {
      int vowel = GREEK_VOWELS.indexOf(word.charAt(at));
      if (vowel >= 0) {
        readings.add(
            word.substring(0, at) + ACCENTED_GREEK_VOWELS.charAt(vowel) + word.substring(at + 1));
      }
    }
    return readings.stream();
  }

  /** The ids of a pair's target, given those of its source. An unknown word gets -1. */
  public int[] target(SentencePair pair, int[] source) {
    Map<String, Integer> copies = new HashMap<>();
    for (int j = 0; j < source.length; j++) {
      if (isCopy(source[j])) {
        copies.put(spelling(pair.source().word(j)), source[j]);
      }
    }
    var ids = new int[pair.target().size()];
    for (int i = 0; i < ids.length; i++) {
      String word = pair.target().word(i);
      Integer copy = copies.isEmpty() ? null : copies.get(spelling(word));
      if (copy != null) {
        ids[i] = copy;
      } else {
        ids[i] = hasPlaceholder(word) ? kind(word) : targetId(word);
      }
    }
    return ids;
  }

  /** Returns keys that also have an id for each of some target words. */
  public Keys withTargetWords(List<String> words) {
    WordIds.Extension targets = targetWords.extend();
    words.forEach(word -> targets.add(fold(word)));
    return new Keys(sourceWords, targets.build());
  }

  /** The id of a target word that is no copy, or -1. */
  public int targetId(String word) {
    return targetWords.id(fold(word));
  }

  /** The number of source ids. */
  public int sourceSize() {
    return sourceWords.size();
  }

  /** The number of target ids. */
  public int targetSize() {
    return targetWords.size();
  }

  /** The folded target word with an id for which {@link #isWord} holds. */
  public String targetWord(int id) {
    return targetWords.word(id);
  }

  /** Whether such a target word is a number or identifier, which needs a reason to appear. */
  public boolean isVerbatimTarget(int id) {
    String word = targetWord(id);
    for (int i = 0; i < word.length(); i++) {
      if (!Character.isLetter(word.charAt(i))) {
        return Words.isVerbatim(word);
      }
    }
    return false;
  }

  void write(ModelFile.Output out) {
    sourceWords.write(out);
    targetWords.write(out);
  }

  static Keys read(ModelFile.Input in) {
    var keys = new Keys(WordIds.read(in, RESERVED), WordIds.read(in, RESERVED));
    in.require(keys.targetWords.id("") == Vocabulary.ABSENT, "an empty word");
    return keys;
  }
}
