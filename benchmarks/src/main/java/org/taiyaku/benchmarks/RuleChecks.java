package org.taiyaku.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.taiyaku.check.rules.Rules;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.message.MessageSyntax;

/**
 * Plants faults in PO catalogues, and prints the share that the rules, {@code pofilter} and {@code
 * msgfmt -c} find. The arguments are the catalogues; those two programs must be on the path.
 */
public final class RuleChecks {
  private static final int PER_FAULT = 100;
  private static final String NO_FAULT = "none planted";
  private static final int HEADER_LINES = 3;
  private static final int ENTRY_LINES = 5;
  private static final Pattern DIRECTIVE = Pattern.compile("%(?:\\d\\$)?l{0,2}[sdu]");
  private static final Pattern NUMBER = Pattern.compile("(?<![%\\w.$#])\\d+(?![\\w$])");
  private static final String POFILTER =
      "pofilter --progress=none --gnome -t printf -t variables -t numbers -t unchanged -t xmltags"
          + " -t urls -t emails -t accelerators";

  private record Sample(String fault, Segment segment) {}

  private final Map<String, List<Segment>> bySource = new HashMap<>();
  // For each fault: how many were planted, and how many each of the three found.
  private final Map<String, int[]> counts = new LinkedHashMap<>();
  private final Random random = new Random(1);

  private RuleChecks() {}

  /** Runs the comparison. */
  public static void main(String[] files) throws IOException, InterruptedException {
    var run = new RuleChecks();
    var catalogues = new ArrayList<List<Segment>>();
    for (String file : files) {
      // A real translation that is a copy is no sound start, and the peers' PO files have no
      // plurals.
      List<Segment> sound =
          Corpus.of(Path.of(file)).readAll().stream()
              .filter(s -> s.state() == Segment.State.TRANSLATED && !s.source().equals(s.target()))
              .filter(s -> s.metadata().plural().equals(Segment.Plural.NONE))
              .toList();
      sound.forEach(s -> run.bySource.computeIfAbsent(s.source(), key -> new ArrayList<>()).add(s));
      catalogues.add(sound);
    }
    for (List<Segment> catalogue : catalogues) {
      run.measure(run.plant(catalogue));
    }
    System.out.println("| Fault | Segments | Taiyaku | `pofilter` | `msgfmt -c` |");
    run.counts.forEach(
        (fault, n) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.1f%% | %.1f%% | %.1f%% |%n",
                fault,
                n[0],
                100.0 * n[1] / n[0],
                100.0 * n[2] / n[0],
                100.0 * n[3] / n[0]));
  }

  private List<Sample> plant(List<Segment> catalogue) {
    var shuffled = new ArrayList<>(catalogue);
    Collections.shuffle(shuffled, random);
    var samples = new ArrayList<Sample>();
    var planted = new HashMap<String, Integer>();
    for (Segment segment : shuffled) {
      samples.add(new Sample(NO_FAULT, segment));
      faults(segment)
          .forEach(
              (fault, target) -> {
                if (planted.merge(fault, 1, Integer::sum) <= PER_FAULT) {
                  samples.add(new Sample(fault, segment.withTexts(segment.source(), target)));
                }
              });
    }
    return samples;
  }

  /** Each fault that a segment can have, and its translation with that fault. */
  private Map<String, String> faults(Segment segment) {
    String source = segment.source();
    String target = segment.target();
    var faults = new LinkedHashMap<String, String>();
    for (MatchResult directive : pick(DIRECTIVE, isFormat(source) ? target : "")) {
      faults.put("a variable dropped", replaced(target, directive, ""));
      faults.put(
          "a variable's type changed",
          replaced(target, directive, directive.group().endsWith("s") ? "%d" : "%s"));
    }
    for (MatchResult number : pick(NUMBER, target)) {
      if (source.contains(number.group())) {
        int last = number.group().length() - 1;
        int digit = (number.group().charAt(last) - '0' + 1 + random.nextInt(9)) % 10;
        faults.put(
            "a number changed",
            replaced(target, number, number.group().substring(0, last) + digit));
        faults.put("a number dropped", replaced(target, number, ""));
      }
    }
    boolean phrase = Pattern.compile("(?<!\\S)\\p{L}{2,}").matcher(source).results().count() >= 3;
    faults.put(phrase ? "a copy, of three words or more" : "a shorter copy", source);
    String language = segment.metadata().targetLanguage();
    var others = new ArrayList<>(bySource.getOrDefault(source, List.of()));
    Collections.shuffle(others, random);
    for (Segment other : phrase ? others : List.<Segment>of()) {
      if (!other.metadata().targetLanguage().equals(language)) {
        boolean alike = isLatin(other.target()) && isLatin(target);
        faults.put(
            alike ? "another language, both in Latin letters" : "another script", other.target());
      }
    }
    return faults;
  }

  private List<MatchResult> pick(Pattern pattern, String text) {
    List<MatchResult> all = pattern.matcher(text).results().toList();
    return all.isEmpty() ? all : List.of(all.get(random.nextInt(all.size())));
  }

  private static String replaced(String text, MatchResult part, String replacement) {
    return text.substring(0, part.start()) + replacement + text.substring(part.end());
  }

  private static boolean isLatin(String text) {
    return text.chars().noneMatch(c -> c >= 0x370 && Character.isLetter(c));
  }

  /** A compiled catalogue has lost its flags, without which msgfmt checks nothing. */
  private static boolean isFormat(String source) {
    return DIRECTIVE.matcher(source).find() && !source.matches("(?s).*%[-<>qA-Zbmy].*");
  }

  private void measure(List<Sample> samples) throws IOException, InterruptedException {
    Path po = Files.createTempFile("planted", ".po");
    Files.writeString(po, asPo(samples));
    Set<Integer> pofilter = numbers(output(POFILTER, po), "msgctxt \"(\\d+)\"");
    var msgfmt = new HashSet<Integer>();
    numbers(output("msgfmt -c -o /dev/null", po), "\\.po:(\\d+): (?!warning)")
        .forEach(line -> msgfmt.add((line - HEADER_LINES - 1) / ENTRY_LINES));
    List<Segment> segments = Corpus.of(po).readAll();
    Files.delete(po);
    var rules =
        Rules.of(Glossary.EMPTY, MessageSyntax.ANY, Language.UNKNOWN, Language.UNKNOWN, segments);
    for (int n = 0; n < samples.size(); n++) {
      int[] count = counts.computeIfAbsent(samples.get(n).fault, fault -> new int[4]);
      count[0]++;
      count[1] += rules.check(segments.get(n)).isEmpty() ? 0 : 1;
      count[2] += pofilter.contains(n) ? 1 : 0;
      count[3] += msgfmt.contains(n) ? 1 : 0;
    }
  }

  private static String asPo(List<Sample> samples) {
    var po =
        new StringBuilder("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n");
    po.append("\"Language: ")
        .append(samples.get(0).segment.metadata().targetLanguage())
        .append("\\n\"\n");
    for (int n = 0; n < samples.size(); n++) {
      Segment segment = samples.get(n).segment;
      String syntax = isFormat(segment.source()) ? "c" : segment.metadata().syntax();
      po.append(syntax.isEmpty() ? "\n#\n" : "\n#, " + syntax + "-format\n");
      po.append("msgctxt \"").append(n).append("\"\nmsgid ").append(quoted(segment.source()));
      po.append("\nmsgstr ").append(quoted(segment.target())).append('\n');
    }
    return po.toString();
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }

  private static String output(String command, Path file) throws IOException, InterruptedException {
    var words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.add(file.toString());
    var builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }

  private static Set<Integer> numbers(String text, String pattern) {
    var numbers = new HashSet<Integer>();
    Pattern.compile(pattern)
        .matcher(text)
        .results()
        .forEach(match -> numbers.add(Integer.parseInt(match.group(1))));
    return numbers;
  }
}
