package org.taiyaku.smt.lm;

import static org.taiyaku.smt.lm.NgramModel.IMPOSSIBLE;
import static org.taiyaku.smt.lm.NgramModel.RESERVED;
import static org.taiyaku.smt.lm.NgramTrie.ABSENT;
import static org.taiyaku.smt.lm.NgramTrie.ROOT;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.text.Vocabulary;

/**
 * A model and its words, as an ARPA file holds them. The format reserves three spellings, so a real
 * word that is spelled like one is written behind a backslash. It also reserves white space, which
 * a tag with attributes can hold; that is written as its no-break or Unicode counterpart.
 */
public record Arpa(Vocabulary vocabulary, NgramModel model) {
  private static final List<String> MARKERS = List.of("<unk>", "<s>", "</s>");
  private static final Pattern LIKE_A_MARKER = Pattern.compile("\\\\*+(<unk>|<UNK>|<s>|</s>)");
  private static final Pattern COUNT = Pattern.compile("ngram\\s+(\\d)\\s*=\\s*(\\d{1,9})");
  private static final String SEPARATORS = " \t\n\r";
  private static final String STAND_INS = "\u00A0\u2003\u2028\u2029";
  // Any other space, such as the ideographic one, may be a word.
  private static final Pattern MARGINS = Pattern.compile("^[ \t\r]++|(?<![ \t\r])[ \t\r]++\\z");
  private static final Pattern FIELDS = Pattern.compile("[ \t]+");

  /** Parses the lines of a file. Error messages call it {@code name}. */
  public static Arpa read(Iterator<String> lines, String name) {
    return new Parser(lines, name).parse();
  }

  /** Writes the file's text. */
  public void write(Writer out) throws IOException {
    NgramTrie trie = model.trie();
    var counts = new int[model.order() + 1];
    for (int node = 1; node < trie.size(); node++) {
      counts[trie.length(node)]++;
    }
    out.write("\\data\\\n");
    for (int n = 1; n <= model.order(); n++) {
      out.write("ngram " + n + "=" + counts[n] + "\n");
    }
    for (int n = 1; n <= model.order(); n++) {
      out.write("\n\\" + n + "-grams:\n");
      for (int node = 1; node < trie.size(); node++) {
        if (trie.length(node) == n) {
          List<String> words = Arrays.stream(trie.words(node)).mapToObj(this::spell).toList();
          out.write(model.logProbabilityOf(node) + "\t" + String.join(" ", words));
          out.write(n < model.order() ? "\t" + model.logBackoffOf(node) + "\n" : "\n");
        }
      }
    }
    out.write("\n\\end\\\n");
  }

  private String spell(int id) {
    if (id < RESERVED) {
      return MARKERS.get(id);
    }
    String word = swap(vocabulary.word(id), SEPARATORS, STAND_INS);
    return LIKE_A_MARKER.matcher(word).matches() ? "\\" + word : word;
  }

  private static String swap(String word, String from, String to) {
    String result = word;
    for (int i = 0; i < from.length(); i++) {
      result = result.replace(from.charAt(i), to.charAt(i));
    }
    return result;
  }

  private static final class Parser {
    private final Iterator<String> lines;
    private final String name;
    private final Vocabulary.Builder vocabulary = new Vocabulary.Builder(RESERVED);
    private final NgramTrie trie = new NgramTrie(1024);
    private final BitSet listed = new BitSet();
    private float[] logProbabilities = new float[1024];
    private float[] logBackoffs = new float[1024];
    private long lineNumber;

    Parser(Iterator<String> lines, String name) {
      this.lines = lines;
      this.name = name;
    }

    Arpa parse() {
      String line = next("\\data\\");
      while (!line.equals("\\data\\") && !line.equals("\uFEFF\\data\\")) {
        line = next("\\data\\"); // Any text may come before the header.
      }
      var counts = new ArrayList<Integer>();
      for (line = next("\\end\\"); !line.startsWith("\\"); line = next("\\end\\")) {
        var count = COUNT.matcher(line);
        int n = counts.size() + 1;
        require(
            count.matches() && Integer.parseInt(count.group(1)) == n,
            "expected 'ngram " + n + "=COUNT'");
        require(n <= NgramModel.MAX_ORDER, "the highest order is " + NgramModel.MAX_ORDER);
        counts.add(Integer.parseInt(count.group(2)));
      }
      require(!counts.isEmpty(), "expected 'ngram 1=COUNT'");
      for (int marker = 0; marker < RESERVED; marker++) {
        logProbabilities[trie.add(ROOT, marker)] = IMPOSSIBLE;
      }
      for (int n = 1; n <= counts.size(); n++) {
        require(line.equals("\\" + n + "-grams:"), "expected '\\" + n + "-grams:'");
        int found = 0;
        for (line = next("\\end\\"); !line.startsWith("\\"); line = next("\\end\\")) {
          readNgram(FIELDS.split(line, -1), n);
          found++;
        }
        int promised = counts.get(n - 1);
        require(found == promised, "the header has " + promised + " " + n + "-grams, not " + found);
      }
      require(line.equals("\\end\\"), "expected '\\end\\'");
      return new Arpa(
          vocabulary.build(), new NgramModel(counts.size(), trie, logProbabilities, logBackoffs));
    }

    private void readNgram(String[] fields, int n) {
      require(
          fields.length == n + 1 || fields.length == n + 2,
          "expected a log-probability, an n-gram of this section's length and perhaps a back-off");
      int node = ROOT;
      for (int i = 1; i <= n; i++) {
        int word = id(fields[i]);
        require(n == 1 || trie.find(ROOT, word) != ABSENT, "a word here is not among the 1-grams");
        int next = trie.size();
        node = trie.add(node, word);
        if (node == logProbabilities.length) {
          logProbabilities = Arrays.copyOf(logProbabilities, 2 * node);
          logBackoffs = Arrays.copyOf(logBackoffs, 2 * node);
        }
        if (node == next) {
          logProbabilities[node] = Float.NaN; // Pruned models leave some contexts out.
        }
      }
      require(!listed.get(node), "the n-gram is listed twice");
      listed.set(node);
      logProbabilities[node] = number(fields[0]);
      logBackoffs[node] = fields.length == n + 2 ? number(fields[n + 1]) : 0;
      require(logProbabilities[node] <= 0, "a log-probability cannot be above 0");
    }

    private int id(String spelling) {
      if (MARKERS.contains(spelling)) {
        return MARKERS.indexOf(spelling);
      } else if (spelling.equals("<UNK>")) {
        return MARKERS.indexOf("<unk>"); // CMU's toolkit spells it so, and KenLM takes both.
      }
      boolean escaped = spelling.startsWith("\\") && LIKE_A_MARKER.matcher(spelling).matches();
      return vocabulary.add(
          swap(escaped ? spelling.substring(1) : spelling, STAND_INS, SEPARATORS));
    }

    private float number(String field) {
      try {
        float value = field.equals("-inf") ? IMPOSSIBLE : Float.parseFloat(field);
        require(NgramModel.isUsable(value), "a number is out of range");
        return value;
      } catch (NumberFormatException e) {
        throw new InputException(name, lineNumber, "expected a number");
      }
    }

    /** The next line that is not blank. */
    private String next(String awaited) {
      while (lines.hasNext()) {
        lineNumber++;
        String line = MARGINS.matcher(lines.next()).replaceAll("");
        if (!line.isEmpty()) {
          return line;
        }
      }
      throw new InputException(name, Math.max(1, lineNumber), "the file ends before " + awaited);
    }

    private void require(boolean condition, String problem) {
      if (!condition) {
        throw new InputException(name, lineNumber, problem);
      }
    }
  }
}
