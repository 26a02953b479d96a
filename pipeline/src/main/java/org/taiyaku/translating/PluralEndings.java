package org.taiyaku.translating;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Span;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.message.Message;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.core.message.Prose;
import org.taiyaku.storage.Tokenizers;

/**
 * How the words beside a count change with its plural category, as the memory's plural messages
 * show. English has one "%d files" for Russian's "%d файла" and "%d файлов", so no engine can tell.
 */
final class PluralEndings {
  private static final int LEAST_STEM = 3;
  private static final int LONGEST_ENDING = 3;

  /** One form of a stored message, and the place of its count among its words, or −1. */
  private record Form(String category, List<String> words, int count) {}

  /**
   * One word in each category.
   *
   * @param follows whether it stands after the count, and not just before it
   * @param governor the word before the count, which may decide the case
   * @param continues whether the next word changes too, as the noun does after an adjective
   */
  private record Paradigm(
      Map<String, String> words, boolean follows, String governor, boolean continues) {
    /** Whether a word is one of these, or the same stem with another ending. */
    boolean covers(String word) {
      String stem = words.values().stream().reduce(PluralEndings::sharedStart).orElseThrow();
      return words.containsValue(word)
          || (follows
              && stem.length() >= LEAST_STEM
              && word.startsWith(stem)
              && word.length() <= stem.length() + LONGEST_ENDING);
    }
  }

  private final Set<Map.Entry<String, List<String>>> stored = new HashSet<>();

  /** Under the first letters of each of their words. */
  private final Map<String, List<Paradigm>> paradigms = new HashMap<>();

  /** Learns from a memory's entries, among which the forms of a message stand together. */
  PluralEndings(List<Segment> entries, Tokenizer target) {
    var message = new LinkedHashMap<String, Form>();
    String context = "";
    for (Segment entry : entries) {
      for (Form form : forms(entry, target)) {
        if (message.containsKey(form.category) || !entry.metadata().context().equals(context)) {
          learn(List.copyOf(message.values()));
          message.clear();
        }
        context = entry.metadata().context();
        message.put(form.category, form);
        stored.add(Map.entry(form.category, form.words));
      }
    }
    learn(List.copyOf(message.values()));
  }

  private static List<Form> forms(Segment entry, Tokenizer target) {
    String ofEntry = entry.metadata().plural().category();
    if (ofEntry.isEmpty() && !entry.target().contains("plural")) {
      return List.of();
    }
    Message source = Message.parse(entry.source(), MessageSyntax.of(entry.metadata().syntax()));
    var forms = new ArrayList<Form>();
    for (Message.ProsePair pair : source.pairProse(source.parseTranslation(entry.target()))) {
      Prose prose = pair.target();
      String category = ofEntry.isEmpty() ? prose.pluralCategory() : ofEntry;
      if (!category.isEmpty()) {
        Sentence words = Tokenizers.words(prose, target.tokenize(prose.text()));
        forms.add(new Form(category, words.words(), wordAt(prose.count(), words)));
      }
    }
    return forms;
  }

  /** The place of the word that starts where a count does, or −1. */
  static int wordAt(Optional<Span> count, Sentence words) {
    return IntStream.range(0, words.size())
        .filter(i -> count.isPresent() && words.start(i) == count.get().start())
        .findFirst()
        .orElse(-1);
  }

  /** Only forms that are worded like the last can be compared word for word. */
  private void learn(List<Form> message) {
    if (message.isEmpty()) {
      return;
    }
    Form last = message.get(message.size() - 1);
    List<Form> alike =
        message.stream()
            .filter(form -> form.count == last.count && form.words.size() == last.words.size())
            .toList();
    if (alike.size() < 2 || last.count < 0) {
      return;
    }
    String governor = last.count == 0 ? "" : last.words.get(last.count - 1);
    if (changes(alike, last.count - 1)) {
      add(new Paradigm(wordsAt(alike, last.count - 1), false, "", false));
    }
    boolean goesOn = isWord(last.words, last.count + 1);
    for (int i = last.count + 1; goesOn; i++) {
      goesOn = changes(alike, i + 1);
      add(new Paradigm(wordsAt(alike, i), true, governor, goesOn));
    }
  }

  private static boolean changes(List<Form> forms, int i) {
    return isWord(forms.get(0).words, i) && Set.copyOf(wordsAt(forms, i).values()).size() > 1;
  }

  private static Map<String, String> wordsAt(List<Form> forms, int i) {
    var words = new HashMap<String, String>();
    forms.forEach(form -> words.put(form.category, form.words.get(i)));
    return words;
  }

  private static boolean isWord(List<String> words, int i) {
    return i >= 0 && i < words.size() && Character.isLetter(words.get(i).codePointAt(0));
  }

  private void add(Paradigm paradigm) {
    paradigm.words.values().stream()
        .map(PluralEndings::start)
        .distinct()
        .forEach(start -> paradigms.computeIfAbsent(start, s -> new ArrayList<>()).add(paradigm));
  }

  private static String start(String word) {
    return word.substring(0, Math.min(LEAST_STEM, word.length()));
  }

  private static String sharedStart(String one, String other) {
    int differ = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return differ < 0 ? one : one.substring(0, differ);
  }

  /**
   * A translation's words as a category needs them, or nothing if the memory does not show how.
   *
   * @param count the place of the count among the words
   */
  Optional<List<String>> inflect(List<String> words, int count, String category) {
    if (stored.contains(Map.entry(category, words))) {
      return Optional.of(words);
    }
    var result = new ArrayList<>(words);
    String governor = count == 0 ? "" : words.get(count - 1);
    best(governor, false, "", category)
        .ifPresent(found -> result.set(count - 1, found.words.get(category)));
    boolean goesOn = true;
    for (int i = count + 1; goesOn && isWord(words, i); i++) {
      Optional<Paradigm> found = best(words.get(i), true, governor, category);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      result.set(i, found.get().words.get(category));
      goesOn = found.get().continues;
    }
    return Optional.of(result);
  }

  /** Of those with this very word, and then after the same word, the one that most agree with. */
  private Optional<Paradigm> best(String word, boolean follows, String governor, String category) {
    List<Paradigm> fitting =
        paradigms.getOrDefault(start(word), List.of()).stream()
            .filter(p -> p.follows == follows && p.words.containsKey(category) && p.covers(word))
            .toList();
    Map<Map<String, String>, Long> votes =
        fitting.stream().collect(groupingBy(Paradigm::words, counting()));
    return fitting.stream()
        .max(
            Comparator.comparing((Paradigm p) -> p.words.containsValue(word))
                .thenComparing(p -> p.governor.equals(governor))
                .thenComparing(p -> votes.getOrDefault(p.words, 0L)));
  }
}
