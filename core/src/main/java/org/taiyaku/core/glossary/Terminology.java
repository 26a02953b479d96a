package org.taiyaku.core.glossary;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.taiyaku.core.Span;
import org.taiyaku.core.glossary.Concept.Status;
import org.taiyaku.core.glossary.Concept.Wording;
import org.taiyaku.core.glossary.TermFinder.Wanted;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.WordForms;
import org.taiyaku.core.text.Words;

/** A glossary's terms for one direction. It is immutable and safe to share. */
public final class Terminology {
  // As in "base de données", the words of a term may have a little word between them.
  private static final int MAX_GAP = 2;

  /**
   * A term in a source text.
   *
   * @param term as the glossary writes it
   * @param required its translations, of which any will do and the first is preferred; the term
   *     itself if it is not translated; or none
   * @param forbidden what it must not become
   * @param inCompound whether the term is only a part of the word at the span, so that its
   *     translation does not stand for that whole word
   */
  public record Match(
      Span span, String term, List<String> required, List<String> forbidden, boolean inCompound) {
    /** Copies the lists. */
    public Match {
      required = List.copyOf(required);
      forbidden = List.copyOf(forbidden);
    }
  }

  private record Term(
      TermWords words, boolean caseMatters, Set<String> required, Set<String> forbidden) {}

  private final List<Term> terms;
  private final List<String> forbiddenEverywhere;
  private final TermFinder sourceFinder;
  private final TermFinder forbiddenFinder;
  private final Language target;

  Terminology(List<Concept> concepts, int from, int to, Language source, Language target) {
    this.target = target;
    var bySpelling = new LinkedHashMap<List<String>, Term>();
    var everywhere = new LinkedHashSet<String>();
    for (Concept concept : concepts) {
      List<Wording> sources = wordings(concept, from);
      List<Wording> targets = wordings(concept, to);
      List<String> forbidden = texts(targets.stream().filter(w -> w.status() == Status.FORBIDDEN));
      List<String> required = texts(targets.stream().filter(w -> w.status() != Status.FORBIDDEN));
      everywhere.addAll(sources.isEmpty() ? forbidden : List.of());
      for (Wording wording :
          concept.untranslated() || !targets.isEmpty() ? sources : List.<Wording>of()) {
        String text = wording.text();
        TermWords words = TermWords.of(text);
        boolean caseMatters =
            concept.untranslated()
                ? text.chars().anyMatch(Character::isUpperCase)
                : words.written().stream().anyMatch(Terminology::isAcronym);
        Term term =
            bySpelling.computeIfAbsent(
                caseMatters ? words.written() : words.written().stream().map(Words::fold).toList(),
                key -> new Term(words, caseMatters, new LinkedHashSet<>(), new LinkedHashSet<>()));
        term.required.addAll(concept.untranslated() ? List.of(text) : required);
        term.forbidden.addAll(forbidden);
      }
    }
    // Of two terms that are spelled alike, the one whose case matters is tried first.
    terms =
        bySpelling.values().stream()
            .sorted(Comparator.comparing(term -> !term.caseMatters))
            .toList();
    forbiddenEverywhere = List.copyOf(everywhere);
    sourceFinder =
        new TermFinder(
            terms.stream().map(t -> new Wanted(t.words, t.caseMatters)).toList(), source);
    forbiddenFinder = finder(forbiddenEverywhere);
  }

  /** IT and iPad are; FOLDER is only written in capitals. */
  private static boolean isAcronym(String word) {
    return word.chars().skip(1).anyMatch(Character::isUpperCase)
        && (word.length() <= 4 || word.chars().anyMatch(Character::isLowerCase));
  }

  private static List<Wording> wordings(Concept concept, int language) {
    return concept.wordings().stream()
        .filter(
            wording -> wording.language() == language && TermWords.of(wording.text()).size() > 0)
        .sorted(Comparator.comparing(Wording::status))
        .toList();
  }

  private static List<String> texts(Stream<Wording> wordings) {
    return wordings.map(Wording::text).toList();
  }

  private TermFinder finder(List<String> translations) {
    return new TermFinder(
        translations.stream().map(text -> new Wanted(TermWords.of(text), false)).toList(), target);
  }

  /** Whether there are no terms. */
  public boolean isEmpty() {
    return terms.isEmpty() && forbiddenEverywhere.isEmpty();
  }

  /**
   * The terms in a source's prose, in order. They may be inflected, and of two that overlap the
   * longer is found. Variables, options and addresses hold none.
   */
  public List<Match> find(String prose) {
    if (terms.isEmpty()) {
      return List.of();
    }
    var matches = new ArrayList<Match>();
    for (TermFinder.Occurrence found : sourceFinder.find(TermWords.of(prose))) {
      Term term = terms.get(found.term());
      matches.add(
          new Match(
              found.span(),
              term.words.text(),
              List.copyOf(term.required),
              List.copyOf(term.forbidden),
              found.inCompound()));
    }
    return matches;
  }

  /** The translations that are forbidden whatever the source says. */
  public List<String> forbiddenEverywhere() {
    return forbiddenEverywhere;
  }

  /** The matches whose required translations are all absent, even inflected or in a compound. */
  public List<Match> unused(List<Match> matches, String translation) {
    if (matches.isEmpty()) {
      return List.of();
    }
    TermWords text = TermWords.of(translation);
    var used = new LinkedHashMap<String, Boolean>();
    return matches.stream()
        .filter(match -> !match.required.isEmpty())
        .filter(
            match ->
                match.required.stream()
                    .noneMatch(term -> used.computeIfAbsent(term, t -> uses(text, t))))
        .toList();
  }

  /** Where a translation has a term that is forbidden, everywhere or for one of these matches. */
  public List<Span> forbiddenIn(List<Match> matches, String translation) {
    List<String> forbidden =
        matches.stream().flatMap(match -> match.forbidden.stream()).distinct().toList();
    if (forbidden.isEmpty() && forbiddenEverywhere.isEmpty()) {
      return List.of();
    }
    TermWords text = TermWords.of(translation);
    // "Mail" may be forbidden where "E-Mail" is required.
    var excused = new BitSet();
    List<String> required =
        matches.stream().flatMap(match -> match.required.stream()).distinct().toList();
    finder(required)
        .find(text)
        .forEach(found -> excused.set(found.span().start(), found.span().end()));
    return Stream.of(finder(forbidden), forbiddenFinder)
        .flatMap(finder -> finder.find(text).stream())
        .map(TermFinder.Occurrence::span)
        .filter(span -> excused.nextClearBit(span.start()) < span.end())
        .distinct()
        .sorted(Comparator.comparingInt(Span::start))
        .toList();
  }

  /** Whether a text has a term's words in their order. */
  private static boolean uses(TermWords text, String translation) {
    TermWords term = TermWords.of(translation);
    int length = stemLength(term);
    for (int first = 0; first < text.size(); first++) {
      int last = first;
      int matched = WordForms.isFormOf(text.written().get(first), term.written().get(0)) ? 1 : 0;
      while (matched > 0 && matched < length) {
        int next = nextForm(text, last, term, matched);
        matched = next < 0 ? 0 : matched + 1;
        last = next;
      }
      if (matched == length) {
        return true;
      }
    }
    return false;
  }

  private static int nextForm(TermWords text, int previous, TermWords term, int word) {
    boolean unspaced = term.isUnspaced(word);
    // Two words of the term may be one compound.
    for (int at = unspaced ? previous + 1 : previous;
        at < text.size() && at <= previous + 1 + (unspaced ? 0 : MAX_GAP);
        at++) {
      if (WordForms.isFormOf(text.written().get(at), term.written().get(word))
          && (at > previous || !text.plain().get(at).equals(term.plain().get(word - 1)))) {
        return at;
      }
    }
    return -1;
  }

  /** The words of a term, less the Japanese ending that inflects: 削除する, 開く. */
  private static int stemLength(TermWords term) {
    int size = term.size();
    String text = term.text();
    boolean inflects = size > 1 && "うくぐすつぬぶむるいー".indexOf(text.charAt(text.length() - 1)) >= 0;
    if (size > 3 && text.endsWith("する")) {
      return size - 2;
    }
    return inflects && (size > 2 || Script.of(text.codePointAt(0)) == Script.HAN) ? size - 1 : size;
  }
}
