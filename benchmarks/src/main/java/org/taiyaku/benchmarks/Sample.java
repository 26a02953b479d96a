package org.taiyaku.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.taiyaku.core.SentencePair;

/** A corpus for the statistical benchmarks: pairs to store, and others to ask about. */
record Sample(List<SentencePair> stored, List<SentencePair> queries) {
  /** The value of a benchmark's {@code corpus} parameter that needs no files. */
  static final String SYNTHETIC = "synthetic";

  /** Loads {@link #SYNTHETIC} or {@code SOURCE:TARGET}, two tokenised files. */
  static Sample of(String corpus, int queries) throws IOException {
    List<SentencePair> pairs = corpus.equals(SYNTHETIC) ? invent(50_000 + queries) : read(corpus);
    int split = pairs.size() - queries;
    return new Sample(pairs.subList(0, split), pairs.subList(split, pairs.size()));
  }

  private static List<SentencePair> read(String corpus) throws IOException {
    String[] files = corpus.split(File.pathSeparator, -1);
    List<String> sources = Files.readAllLines(Path.of(files[0]), UTF_8);
    List<String> targets = Files.readAllLines(Path.of(files[1]), UTF_8);
    return IntStream.range(0, sources.size())
        .mapToObj(i -> SentencePair.ofTokens(sources.get(i), targets.get(i)))
        .filter(SentencePair::isUsable)
        .toList();
  }

  /** Words by Zipf's law, each with two translations; some are dropped, added or moved. */
  private static List<SentencePair> invent(int count) {
    var random = new Random(1);
    return Stream.generate(
            () -> {
              var source = new ArrayList<String>();
              var target = new ArrayList<>(List.of("end"));
              for (int n = 6 + random.nextInt(11); n > 0; n--) {
                int rank = (int) Math.pow(8000, random.nextDouble());
                source.add("s" + letters(rank));
                if (rank > 3) {
                  target.add((random.nextInt(4) == 0 ? "u" : "t") + letters(rank));
                }
                if (rank % 7 == 0) {
                  target.add("the");
                }
              }
              Collections.rotate(target, -1);
              Collections.rotate(target.subList(0, target.size() / 2), 1);
              return SentencePair.ofTokens(String.join(" ", source), String.join(" ", target));
            })
        .limit(count)
        .toList();
  }

  /** A word with digits would be copied, not translated. */
  private static String letters(int number) {
    return (number < 26 ? "" : letters(number / 26)) + (char) ('a' + number % 26);
  }
}
