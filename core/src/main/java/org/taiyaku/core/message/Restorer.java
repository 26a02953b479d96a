package org.taiyaku.core.message;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.Span;
import org.taiyaku.core.message.Argument.Numbering;
import org.taiyaku.core.message.MessageNode.Fragment;
import org.taiyaku.core.message.MessageNode.Role;
import org.taiyaku.core.message.MessageParser.Parsed;
import org.taiyaku.core.message.OutputWords.Unit;
import org.taiyaku.core.message.Prose.CodeWord;
import org.taiyaku.core.text.Script;

/** Puts the variables, the tags and the access key of some prose into its translation. */
final class Restorer {
  private final Prose source;
  private final Prose.Context context;
  private final OutputWords words;
  private final Map<Unit, CodeWord> originals = new HashMap<>();
  // Where braces are doubled, the text of "{{a}}" looks like a variable in the prose.
  private final Set<String> codeLikeText = new HashSet<>();
  private final boolean hasBracketedWord;
  private final List<String> repairs = new ArrayList<>();

  private Restorer(Prose source, OutputWords words) {
    this.source = source;
    this.words = words;
    context = source.context();
    hasBracketedWord =
        source.codeWords().stream().anyMatch(word -> word.optional() && word.code().isTag());
    for (MessageNode node : parseAsAny(source.text())) {
      codeLikeText.add(((Fragment) node).raw());
    }
  }

  static Prose.Restored restore(
      Prose source, String translation, int shift, List<Prose.Link> links) {
    List<MessageNode> nodes = parseAsAny(translation);
    // A memory's label may bring its own key, which would be a second one or an unwanted one.
    char mark = AccessKeys.markOf(nodes, MessageSyntax.ANY);
    nodes = AccessKeys.split(nodes, source.text().indexOf(mark) < 0 ? mark : AccessKeys.NONE);
    var restorer = new Restorer(source, new OutputWords(nodes, links, shift, source.text()));
    restorer.restoreVariables();
    restorer.keepOrder();
    if (restorer.words.units().stream().allMatch(Unit::isBlank)) {
      return new Prose.Restored("", restorer.repairs);
    }
    TagPlacer.place(source, restorer.words);
    restorer.placeKey();
    String text = Escaping.write(restorer.words.units(), source);
    return restorer.isSound(text)
        ? new Prose.Restored(text, restorer.repairs)
        : new Prose.Restored(
            source.fragments().stream()
                .map(code -> Escaping.original(code, source))
                .collect(joining()),
            List.of("the source was kept, because its translation would break the message"));
  }

  private static List<MessageNode> parseAsAny(String prose) {
    return MessageParser.parseFlat(prose, Dialect.ANY, List.of(), "").nodes();
  }

  private void restoreVariables() {
    var waiting = new HashMap<String, ArrayDeque<CodeWord>>();
    for (CodeWord word : source.codeWords()) {
      waiting.computeIfAbsent(word.code().shown(), shown -> new ArrayDeque<>()).add(word);
    }
    List<CodeWord> ordered = source.codeWords().stream().filter(this::goesByPlace).toList();
    Set<CodeWord> placed = new HashSet<>();
    var added = new ArrayList<String>();
    List<Unit> units = words.units();
    for (int place = 0; place < units.size(); place++) {
      Unit unit = units.get(place);
      Fragment code = unit.code;
      if (code == null) {
        continue;
      }
      CodeWord original = numbered(code.raw(), ordered);
      ArrayDeque<CodeWord> queue = waiting.getOrDefault(code.raw(), new ArrayDeque<>());
      while (original == null && !queue.isEmpty()) {
        original = placed.contains(queue.element()) ? null : queue.element();
        queue.remove();
      }
      if (original != null && placed.add(original)) {
        adopt(unit, original);
      } else if (isText(code, waiting.containsKey(code.raw()))) {
        keepAsText(unit, code);
      } else {
        if (code.is(Role.VARIABLE)) {
          added.add(code.raw());
        }
        remove(place);
      }
    }
    report("placeholders were added, and have been removed", added);
    insertMissing(placed);
  }

  /**
   * The variable that a stored translation's {@code %2$s} means, where the source has {@code %s}.
   */
  private static @Nullable CodeWord numbered(String raw, List<CodeWord> ordered) {
    int dollar = raw.indexOf('$');
    if (dollar < 0 || !raw.matches("%[1-9]\\d?\\$.*")) {
      return null;
    }
    int place = Integer.parseInt(raw.substring(1, dollar)) - 1;
    boolean same =
        place < ordered.size()
            && ordered.get(place).code().raw().equals("%" + raw.substring(dollar + 1));
    return same ? ordered.get(place) : null;
  }

  private void adopt(Unit unit, CodeWord original) {
    unit.text = original.code().raw();
    unit.sources.clear();
    unit.sources.add(original.span());
    originals.put(unit, original);
  }

  /** Whether what looks like code in the translation, and is none of the source's, may stay. */
  private boolean isText(Fragment code, boolean isSurplus) {
    if (code.is(Role.SIGN) || code.is(Role.INVISIBLE) || code.raw().startsWith(":")) {
      return !isSurplus || code.is(Role.SIGN);
    } else if (code.is(Role.OPENING_TAG)) {
      // The translation of a word in brackets.
      return hasBracketedWord && code.raw().matches("<[A-Za-z_.:-]+>");
    }
    boolean timeField = context.dialect() == Dialect.PLAIN && code.raw().startsWith("%");
    return timeField || (!isSurplus && code.is(Role.VARIABLE) && codeLikeText.contains(code.raw()));
  }

  private void keepAsText(Unit unit, Fragment code) {
    if (code.raw().equals("%%")) {
      unit.text = "%";
    }
    boolean quotesAsGcc = context.dialect() == Dialect.GCC || context.dialect() == Dialect.ANY;
    if (code.raw().equals("%%")
        || code.is(Role.VARIABLE)
        || (code.raw().startsWith("%") && !quotesAsGcc)) {
      unit.code = null;
    }
  }

  /** Empties a unit, and a space that would then be doubled or left at an end. */
  private void remove(int place) {
    List<Unit> units = words.units();
    units.get(place).text = "";
    boolean spaceBefore = place > 0 && units.get(place - 1).isBlank();
    if (place + 1 < units.size() && units.get(place + 1).isBlank() && (place == 0 || spaceBefore)) {
      units.get(place + 1).text = "";
    } else if (place + 1 == units.size() && spaceBefore) {
      units.get(place - 1).text = "";
    }
  }

  private void insertMissing(Set<CodeWord> placed) {
    words.insert(Map.of());
    var insertions = new HashMap<Integer, List<Unit>>();
    var missing = new ArrayList<String>();
    for (CodeWord word : source.codeWords()) {
      // The fields of a time format are the translation's to choose.
      boolean timeField = context.dialect() == Dialect.PLAIN && word.code().raw().startsWith("%");
      if (!word.optional() && !timeField && !placed.contains(word)) {
        var unit = new Unit("", word.code());
        adopt(unit, word);
        int place = words.placeAfter(word.span().start());
        var space = new Unit(" ", null);
        insertions
            .computeIfAbsent(place, p -> new ArrayList<>())
            .addAll(place == 0 ? List.of(unit, space) : List.of(space, unit));
        missing.add(word.code().raw());
      }
    }
    words.insert(insertions);
    report("placeholders were missing, and have been put back", missing);
  }

  /** Numbers the directives that changed order, or else puts them back into the source's order. */
  private void keepOrder() {
    var slots = new ArrayList<Unit>();
    var given = new ArrayList<CodeWord>();
    for (Unit unit : words.units()) {
      CodeWord original = originals.get(unit);
      if (original != null && goesByPlace(original)) {
        slots.add(unit);
        given.add(original);
      }
    }
    var wanted =
        given.stream().sorted(Comparator.comparingInt(word -> word.span().start())).toList();
    if (given.equals(wanted)) {
      return;
    }
    // A memory that numbers its directives shows that the program allows it.
    boolean cameNumbered =
        slots.stream().allMatch(u -> u.code != null && u.code.raw().contains("$"));
    boolean canNumber =
        context.mayNumber()
            && (context.dialect().canNumber() || (context.dialect() == Dialect.ANY && cameNumbered))
            && slots.size() < 100
            && slots.stream().noneMatch(unit -> unit.text.contains("*"));
    for (int k = 0; k < slots.size(); k++) {
      Unit slot = slots.get(k);
      if (canNumber) {
        int place = wanted.indexOf(given.get(k));
        String number = slot.text.startsWith("%") ? place + 1 + "$" : String.valueOf(place);
        slot.text = slot.text.charAt(0) + number + slot.text.substring(1);
      } else {
        adopt(slot, wanted.get(k));
      }
    }
    if (!canNumber) {
      repairs.add("placeholders changed order, and have been put back in the source's");
      words.insert(Map.of());
    }
  }

  private boolean goesByPlace(CodeWord word) {
    return Argument.in(List.of(word.code()), context.dialect()).stream()
        .anyMatch(argument -> argument.numbering() == Numbering.BY_PLACE);
  }

  /** Marks the source's letter if the translation has it, or else the start of the key's word. */
  private void placeKey() {
    if (source.keyOffset() < 0) {
      return;
    }
    List<Unit> units = words.units();
    int[] linked = words.translating(new Span(source.keyOffset(), source.keyOffset() + 1));
    List<Unit> candidates =
        IntStream.concat(IntStream.of(linked), IntStream.range(0, units.size()))
            .mapToObj(units::get)
            .filter(Unit::isWord)
            .toList();
    if (candidates.isEmpty() || candidates.stream().anyMatch(unit -> isTypedByIme(unit.text))) {
      int place = units.size();
      while (place > 1 && units.get(place - 1).text.matches("[.…:：?？!！\\s]")) {
        place--;
      }
      String key = Character.toString(Character.toUpperCase(source.keyLetter()));
      units.get(place - 1).after += "(" + context.keyMark() + key + ")";
      return;
    }
    for (Unit unit : candidates) {
      for (int at = 0; at < unit.text.length(); at++) {
        if (Character.toLowerCase((int) unit.text.charAt(at))
            == Character.toLowerCase(source.keyLetter())) {
          unit.keyOffset = at;
          return;
        }
      }
    }
    candidates.get(0).keyOffset = 0;
  }

  /** No key types an ideograph or a syllable, so such labels end in the source's key: 文件(_F). */
  private static boolean isTypedByIme(String word) {
    return word.codePoints()
        .anyMatch(
            c ->
                (Script.of(c).isUnspaced() && Script.of(c) != Script.SOUTHEAST_ASIAN)
                    || Character.UnicodeScript.of(c) == Character.UnicodeScript.HANGUL);
  }

  /** Reads the result back, because text that lands beside code can fuse with it. */
  private boolean isSound(String text) {
    Parsed parsed =
        MessageParser.parseFlat(text, context.dialect(), context.variables(), context.count());
    List<Fragment> fragments = parsed.nodes().stream().map(Fragment.class::cast).toList();
    return parsed.faults().keySet().stream().allMatch(MessageParser.LONE_PERCENT::equals)
        && CodeComparison.of(source.fragments(), fragments, context.dialect(), Set.of(), Set.of())
            .stream()
            .noneMatch(Mismatch::breaksMessage);
  }

  private void report(String repair, List<String> codes) {
    if (!codes.isEmpty()) {
      repairs.add(repair + ": " + String.join(" ", codes));
    }
  }
}
