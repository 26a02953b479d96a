package org.taiyaku.pretrained.translation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.taiyaku.core.Constraints;
import org.taiyaku.core.Constraints.Hint;
import org.taiyaku.core.Constraints.Term;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Translator.Request;
import org.taiyaku.core.search.Guide;
import org.taiyaku.core.search.Hints;
import org.taiyaku.core.text.Script;
import org.taiyaku.core.text.Words;
import org.taiyaku.pretrained.pieces.TracedText;

/**
 * Shows a network names such as X1 in place of what it must copy but would mangle or cannot spell,
 * and puts the real text back into what it writes. A name also tells two {@code %s} apart.
 */
final class StandIns {
  private static final String LETTERS = "XYZQWK";
  // No word of any language is longer. Such a run is an address or encoded data.
  private static final int MAX_WORD_CHARACTERS = 200;

  /**
   * A name for the source words {@code first} to {@code end}, exclusive, which become this text.
   */
  record StandIn(int first, int end, String name, String text) {}

  private final Sentence source;
  private final Constraints constraints;
  private final PieceTable target;
  private final List<StandIn> all = new ArrayList<>();

  StandIns(Request request, PieceTable target) {
    this.target = target;
    source = request.source();
    Constraints given = request.constraints();
    var unnamed = new ArrayList<StandIn>();
    var spelled = new ArrayList<Term>();
    for (Term term : given.required()) {
      String text = term.translations().get(0).text();
      if (target.canSpell(text)) {
        List<Sentence> usable =
            term.translations().stream().filter(each -> target.canSpell(each.text())).toList();
        spelled.add(new Term(term.start(), term.end(), usable));
      } else {
        unnamed.add(new StandIn(term.start(), term.end(), "", text));
      }
    }
    for (int j = 0; j < source.size(); j++) {
      // Code that a message may do without, such as an entity or a quoted name, is mangled as well.
      if (given.copied().contains(j)
          || Words.isPlaceholder(source.word(j))
          || source.surface(j).length() > MAX_WORD_CHARACTERS) {
        unnamed.add(new StandIn(j, j + 1, "", source.surface(j)));
      }
    }
    unnamed.sort(Comparator.comparingInt(StandIn::first));
    name(unnamed);
    constraints = new Constraints(List.of(), spelled, given.forbidden(), given.hints());
  }

  /** Names are of one length, so that none starts another, and none is in the source already. */
  private void name(List<StandIn> unnamed) {
    var joined = new ArrayList<StandIn>();
    for (StandIn next : unnamed) {
      StandIn last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null
          || next.first > last.end
          || (next.first == last.end && !source.gapBefore(next.first).isEmpty())) {
        joined.add(next);
      } else if (next.first == last.end) {
        joined.set(joined.size() - 1, new StandIn(last.first, next.end, "", last.text + next.text));
      }
    }
    int number = 1;
    while (joined.size() > 9 * number) {
      number *= 10;
    }
    String stem = stem();
    for (StandIn each : joined) {
      String name = stem + number++;
      all.add(new StandIn(each.first, each.end, name, each.text));
    }
  }

  private String stem() {
    for (int attempt = 0; ; attempt++) {
      String stem =
          String.valueOf(LETTERS.charAt(attempt % LETTERS.length()))
              .repeat(1 + attempt / LETTERS.length());
      if (IntStream.range(1, 10).noneMatch(digit -> source.text().contains(stem + digit))) {
        return stem;
      }
    }
  }

  /** Whether the source has anything to translate, beside what is copied. */
  boolean leaveWords() {
    return !constraints.required().isEmpty()
        || IntStream.range(0, source.size())
            .filter(j -> source.surface(j).codePoints().anyMatch(Character::isLetter))
            .anyMatch(j -> all.stream().noneMatch(each -> j >= each.first && j < each.end));
  }

  /** The source as the network sees it. A name that would touch a word is set off by a space. */
  TracedText masked() {
    TracedText.Rewriter out = TracedText.of(source.text()).rewrite();
    int done = 0;
    for (StandIn each : all) {
      int start = source.start(each.first);
      int end = source.end(each.end - 1);
      out.keep(done, start).replace(start, start, touchesBefore(each) ? " " : "");
      out.replace(start, end, each.name).replace(end, end, touchesAfter(each) ? " " : "");
      done = end;
    }
    return out.keep(done, source.text().length()).done();
  }

  private boolean touchesBefore(StandIn each) {
    return isWordAt(source.text(), source.start(each.first) - 1);
  }

  private boolean touchesAfter(StandIn each) {
    return isWordAt(source.text(), source.end(each.end - 1));
  }

  private static boolean isWordAt(String text, int at) {
    return at >= 0 && at < text.length() && Script.of(text.charAt(at)) == Script.SPACED;
  }

  /** The stand-in whose name is a whole word at this place of a translation. */
  Optional<StandIn> at(String text, int at) {
    return all.stream()
        .filter(
            each ->
                text.startsWith(each.name, at)
                    && !isWordAt(text, at + each.name.length())
                    && !isWordAt(text, at - 1))
        .findFirst();
  }

  /** Whether the space at this place of a translation is one that {@link #masked} added. */
  boolean isAddedSpace(String text, int at) {
    return text.charAt(at) == ' '
        && ((isWordAt(text, at - 1) && at(text, at + 1).filter(this::touchesBefore).isPresent())
            || (isWordAt(text, at + 1)
                && all.stream()
                    .anyMatch(
                        each ->
                            touchesAfter(each)
                                && text.startsWith(each.name, at - each.name.length()))));
  }

  /** The request's constraints, with each name required once. */
  Guide guide() {
    return Guide.of(constraints, all.stream().map(StandIn::name).toList(), target);
  }

  /** The request's hints, with names for the variables in them, in order. */
  Hints hints() {
    return Hints.of(constraints.hints().stream().map(this::masked).toList(), target);
  }

  private Hint masked(Hint hint) {
    var unused = new ArrayList<>(all);
    Sentence words = hint.words();
    var text = new StringBuilder();
    for (int i = 0; i < words.size(); i++) {
      String word = words.surface(i);
      Optional<StandIn> found = unused.stream().filter(each -> each.text.equals(word)).findFirst();
      found.ifPresent(unused::remove);
      text.append(words.gapBefore(i)).append(found.map(StandIn::name).orElse(word));
    }
    return new Hint(Sentence.ofTokens(text.toString()), hint.weight());
  }
}
