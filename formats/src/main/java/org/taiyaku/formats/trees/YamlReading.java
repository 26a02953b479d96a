package org.taiyaku.formats.trees;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.taiyaku.core.InputException;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.formats.trees.TreeNode.Kind;

/** Parses YAML into a tree. An alias shares its anchor's value, and counts at that value's size. */
final class YamlReading {
  private static final int MAX_ALIASED = 4_000_000;
  // What a value costs besides its text, so that the limit bounds the number of values too.
  private static final int VALUE_SIZE = 40;
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern CONSTANT =
      Pattern.compile("(?i)true|false|[-+]?(?:\\d+\\.?\\d*|\\.\\d+)|:\\w+");

  // To YAML this is no space, so the line would be taken for a part of some text.
  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)^ *+((?:[\\w.-]++:)?\\u00a0)");

  private record Anchored(TreeNode value, long size, int height) {}

  private final TextFile file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  // The parser counts code points. These are the ones that take two chars.
  private final int[] wide;
  private final BitSet suspects = new BitSet();
  private long size;
  private long aliased;
  private int deepest;

  private YamlReading(TextFile file) {
    this.file = file;
    var settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(file.text().length() + 1)
            .build();
    events = new ParserImpl(settings, new StreamReader(settings, file.text()));
    NO_BREAK_SPACE.matcher(file.text()).results().forEach(found -> suspects.set(found.start(1)));
    int[] points = file.text().codePoints().toArray();
    wide = IntStream.range(0, points.length).filter(n -> points[n] > 0xffff).toArray();
  }

  static TreeNode parse(TextFile file) {
    try {
      return new YamlReading(file).document();
    } catch (YamlEngineException e) {
      long line = 0;
      String problem = String.valueOf(e.getMessage());
      if (e instanceof MarkedYamlEngineException marked) {
        line = marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
        problem = marked.getProblem();
      }
      long at = line;
      IntUnaryOperator lines = file.lines();
      NO_BREAK_SPACE
          .matcher(file.text())
          .results()
          .map(found -> found.start(1))
          .filter(start -> Math.abs(lines.applyAsInt(start) - at) <= 1)
          .forEach(start -> refuseNoBreakSpace(file, start));
      throw new InputException(
          InputException.Kind.INVALID, file.name(), line, "not valid YAML: " + problem, e);
    }
  }

  private static void refuseNoBreakSpace(TextFile file, int offset) {
    throw new InputException(
        file.name(),
        file.lines().applyAsInt(offset),
        "not valid YAML: a no-break space stands for a plain one");
  }

  private TreeNode document() {
    TreeNode root = null;
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        if (root != null) {
          throw new InputException(file.name(), line(event), "more follows the YAML document");
        }
        root = value(event, -1, false, 0);
      }
    }
    if (root != null && root.kind() != Kind.MAP && root.kind() != Kind.NULL) {
      throw new InputException(file.name(), 1, "expected a YAML map of keys and texts");
    }
    int end = file.text().stripTrailing().length();
    return root != null && root.isContainer()
        ? root
        : new TreeNode(Kind.NULL, "", Map.of(), -1, end, end, false);
  }

  private TreeNode value(NodeEvent event, int keyStart, boolean bracketed, int depth) {
    int start = offset(event.getStartMark());
    int end = offset(event.getEndMark());
    if (event instanceof AliasEvent alias) {
      TreeNode shared = resolve(alias, depth);
      return new TreeNode(
          shared.kind(), shared.text(), shared.children(), keyStart, start, end, bracketed);
    }
    long before = size;
    int deepestBefore = deepest;
    deepest = depth;
    size += VALUE_SIZE;
    TreeNode node;
    if (event instanceof ScalarEvent scalar) {
      String text = scalar.getValue();
      size += text.length();
      if (scalar.isPlain() && suspects.get(start)) {
        refuseNoBreakSpace(file, start);
      }
      Kind kind =
          !scalar.isPlain()
              ? Kind.TEXT
              : NULL.matcher(text).matches()
                  ? Kind.NULL
                  : CONSTANT.matcher(text).matches() ? Kind.CONSTANT : Kind.TEXT;
      // A block of text takes the line ends after it for its own.
      int last = start + file.text().substring(start, end).stripTrailing().length();
      node = new TreeNode(kind, text, Map.of(), keyStart, start, last, bracketed);
    } else {
      node = container((CollectionStartEvent) event, keyStart, depth);
    }
    var anchored = new Anchored(node, size - before, deepest - depth);
    deepest = Math.max(deepest, deepestBefore);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    return node;
  }

  private TreeNode resolve(AliasEvent alias, int depth) {
    Anchored anchored = anchors.get(alias.getAlias().getValue());
    if (anchored == null) {
      throw new InputException(
          file.name(), line(alias), "the alias *" + alias.getAlias() + " has no finished anchor");
    }
    size += anchored.size;
    aliased += anchored.size;
    deepest = Math.max(deepest, depth + anchored.height);
    if (aliased > MAX_ALIASED) {
      String problem = "its aliases expand past the limit of " + MAX_ALIASED + " characters";
      throw new InputException(InputException.Kind.LIMIT, file.name(), line(alias), problem);
    } else if (deepest > TreeNode.MAX_DEPTH) {
      throw TreeNode.tooDeep(file.name(), line(alias));
    }
    return anchored.value;
  }

  private TreeNode container(CollectionStartEvent opening, int keyStart, int depth) {
    if (depth == TreeNode.MAX_DEPTH) {
      throw TreeNode.tooDeep(file.name(), line(opening));
    }
    boolean isMap = opening instanceof MappingStartEvent;
    var children = new LinkedHashMap<String, TreeNode>();
    int start = offset(opening.getStartMark());
    int end = start;
    Event event = events.next();
    for (; !(event instanceof CollectionEndEvent); event = events.next()) {
      int childStart = offset(event.getStartMark());
      String key = String.valueOf(children.size());
      if (isMap) {
        key = value((NodeEvent) event, childStart, true, depth + 1).text();
        event = events.next();
      } else if (!opening.isFlow()) {
        childStart = file.text().lastIndexOf('-', childStart - 1);
      }
      TreeNode child = value((NodeEvent) event, childStart, opening.isFlow(), depth + 1);
      children.put(key, child);
      end = child.end();
    }
    end = opening.isFlow() ? offset(event.getEndMark()) : end;
    return new TreeNode(
        isMap ? Kind.MAP : Kind.LIST, "", children, keyStart, start, end, opening.isFlow());
  }

  private int offset(Optional<Mark> mark) {
    int index = mark.orElseThrow().getIndex();
    int found = Arrays.binarySearch(wide, index);
    return index + (found >= 0 ? found : -found - 1);
  }

  private static int line(Event event) {
    return event.getStartMark().orElseThrow().getLine() + 1;
  }
}
