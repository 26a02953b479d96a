package org.taiyaku.smt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.WordAligner;
import org.taiyaku.core.WordLink;

/**
 * The links between the words of one sentence pair.
 *
 * @param links in order of source word, then target word; a repeated link counts once
 */
public record Alignment(List<Link> links) {
  private static final Comparator<Link> ORDER =
      Comparator.comparingInt(Link::source).thenComparingInt(Link::target);
  private static final Pattern LINK = Pattern.compile("([0-9]{1,9})([-?])([0-9]{1,9})");
  private static final Pattern NOT_IN_A3 =
      Pattern.compile("[\\p{Z}\\p{Cc}]|(?<=^\\()(?=\\{$)|(?<=^\\})(?=\\)$)");

  /** No links, as for a pair that is overlong or has an empty side. */
  public static final Alignment EMPTY = new Alignment(List.of());

  /** Takes links in any order. */
  public Alignment {
    var distinct = new ArrayList<Link>(links.size());
    for (Link link : links.stream().sorted(ORDER).toList()) {
      if (distinct.isEmpty() || ORDER.compare(distinct.get(distinct.size() - 1), link) != 0) {
        distinct.add(link);
      }
    }
    links = List.copyOf(distinct);
  }

  /**
   * Reads one line of Pharaoh text, such as {@code 0-0 1-2}. Every link gets confidence 1.
   *
   * @throws InputException naming {@code file} and {@code line} if the text is anything else
   */
  public static Alignment parse(String text, String file, long line) {
    return Gold.parse(text, false, file, line).sure();
  }

  /** The alignment that any {@link WordAligner}'s links make. */
  public static Alignment of(List<WordLink> links) {
    return new Alignment(
        links.stream().map(l -> new Link(l.source(), l.target(), l.confidence())).toList());
  }

  /** The links as a {@link WordAligner} gives them. */
  public List<WordLink> wordLinks() {
    return links.stream().map(l -> new WordLink(l.source, l.target, l.confidence)).toList();
  }

  /** Whether these two words, counted from 0, are linked. */
  public boolean contains(int source, int target) {
    return Collections.binarySearch(links, new Link(source, target, 1), ORDER) >= 0;
  }

  /** The links as {@code source-target}, counted from 0, between spaces. */
  public String toPharaoh() {
    return links.stream().map(link -> link.source() + "-" + link.target()).collect(joining(" "));
  }

  /**
   * The three lines of GIZA++'s A3 format, without a final newline: a header, the target words, and
   * each source word with its target positions, counted from 1. The header's score is the product
   * of the links' confidences. A3 gives a target word one link, so only its surest is written.
   *
   * @param number the pair's number in its corpus, from 1
   */
  public String toA3(SentencePair pair, long number) {
    var cepts = new ArrayList<StringBuilder>();
    for (int i = 0; i < pair.source().size(); i++) {
      cepts.add(new StringBuilder(" " + a3Word(pair.source().surface(i)) + " ({ "));
    }
    var linked = new boolean[pair.target().size()];
    double score = 1;
    var surest = new TreeMap<Integer, Link>();
    links.forEach(
        link ->
            surest.merge(link.target(), link, (a, b) -> b.confidence() > a.confidence() ? b : a));
    for (Link link : surest.values()) {
      cepts.get(link.source()).append(link.target() + 1).append(' ');
      linked[link.target()] = true;
      score *= link.confidence();
    }
    var words = new ArrayList<String>();
    var unlinked = new StringBuilder("NULL ({ ");
    for (int j = 0; j < linked.length; j++) {
      words.add(a3Word(pair.target().surface(j)));
      if (!linked[j]) {
        unlinked.append(j + 1).append(' ');
      }
    }
    cepts.add(0, unlinked);
    return String.format(
        Locale.ROOT,
        "# Sentence pair (%d) source length %d target length %d alignment score : %.5e\n%s\n%s})",
        number,
        pair.source().size(),
        linked.length,
        score,
        String.join(" ", words),
        String.join("})", cepts));
  }

  /** A3 parts words by spaces and its own brackets, and a tag with attributes is one word. */
  private static String a3Word(String word) {
    return NOT_IN_A3.matcher(word).replaceAll("_");
  }

  /**
   * A source word and a target word that translate each other, at least in part. {@link
   * Sentence#start} and {@link Sentence#end} give their offsets in the text.
   *
   * @param source the source word, from 0
   * @param target the target word, from 0
   * @param confidence how likely the model holds the link to be, from 0 to 1
   */
  public record Link(int source, int target, double confidence) {
    /** Checks the ranges. */
    public Link {
      if (source < 0 || target < 0 || !(confidence >= 0 && confidence <= 1)) {
        throw new IllegalArgumentException(
            "not a link: " + source + "-" + target + " with confidence " + confidence);
      }
    }
  }

  /**
   * Reference links for one pair.
   *
   * @param sure the links that must be found
   * @param possible the links that may be found; the sure ones are always among them
   */
  public record Gold(Alignment sure, Alignment possible) {
    /** Adds the sure links to the possible ones. */
    public Gold {
      var all = new ArrayList<>(possible.links());
      all.addAll(sure.links());
      possible = new Alignment(all);
    }

    /**
     * Reads one line in which {@code i-j} is a sure link and {@code i?j} a possible one.
     *
     * @throws InputException naming {@code file} and {@code line} if the text is anything else
     */
    public static Gold parse(String text, String file, long line) {
      return parse(text, true, file, line);
    }

    private static Gold parse(String text, boolean allowPossible, String file, long line) {
      var sure = new ArrayList<Link>();
      var possible = new ArrayList<Link>();
      for (String token : Sentence.ofTokens(text).words()) {
        var match = LINK.matcher(token);
        if (!match.matches() || (!allowPossible && match.group(2).equals("?"))) {
          String shown = token.length() > 40 ? token.substring(0, 40) + "..." : token;
          String expected = allowPossible ? "3-4 or 3?4" : "3-4";
          throw new InputException(file, line, "'" + shown + "' is not a link such as " + expected);
        }
        var link = new Link(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(3)), 1);
        (match.group(2).equals("-") ? sure : possible).add(link);
      }
      return new Gold(new Alignment(sure), new Alignment(possible));
    }
  }

  /**
   * Found links A against sure links S and possible links P (Och and Ney 2003). The three rates run
   * from 0 to 1.
   *
   * @param found |A|
   * @param sure |S|
   * @param foundSure |A ∩ S|
   * @param foundPossible |A ∩ P|
   */
  public record Score(long found, long sure, long foundSure, long foundPossible) {
    /**
     * Scores a corpus, pair by pair.
     *
     * @throws InputException if the lists differ in length
     */
    public static Score of(List<Alignment> alignments, List<Gold> references) {
      if (alignments.size() != references.size()) {
        throw new InputException(
            "there are "
                + alignments.size()
                + " lines of links but "
                + references.size()
                + " lines of reference links");
      }
      long found = 0;
      long sure = 0;
      long foundSure = 0;
      long foundPossible = 0;
      var golds = references.iterator();
      for (Alignment alignment : alignments) {
        Gold gold = golds.next();
        sure += gold.sure().links().size();
        for (Link link : alignment.links()) {
          found++;
          foundSure += gold.sure().contains(link.source(), link.target()) ? 1 : 0;
          foundPossible += gold.possible().contains(link.source(), link.target()) ? 1 : 0;
        }
      }
      return new Score(found, sure, foundSure, foundPossible);
    }

    /** |A ∩ P| / |A|, or 1 if nothing was found. */
    public double precision() {
      return found == 0 ? 1 : (double) foundPossible / found;
    }

    /** |A ∩ S| / |S|, or 1 if there was nothing to find. */
    public double recall() {
      return sure == 0 ? 1 : (double) foundSure / sure;
    }

    /** The alignment error rate, 1 − (|A ∩ S| + |A ∩ P|) / (|A| + |S|). */
    public double errorRate() {
      return found + sure == 0 ? 0 : 1 - (double) (foundSure + foundPossible) / (found + sure);
    }
  }
}
