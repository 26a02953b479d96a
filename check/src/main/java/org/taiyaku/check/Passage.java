package org.taiyaku.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.check.Document.Placed;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.Tokenizer;
import org.taiyaku.core.Workers;

/**
 * Sentences of a document beside their translation, or one sentence that has no counterpart.
 *
 * @param group the sentences' numbers
 * @param segment their texts, placed in the translation's file or, if they have none, the source's
 * @param sourceLine where they start in the source; with none, the line of the sentence before
 * @param targetLine the same in the translation
 */
public record Passage(SentenceGroup group, Segment segment, long sourceLine, long targetLine) {
  /** Cuts two documents into sentences, and pairs them. */
  public static List<Passage> of(
      SentencePairer pairer,
      Document source,
      Tokenizer sourceWords,
      Document target,
      Tokenizer targetWords,
      Workers workers) {
    var sources = new Side(source.sentences(sourceWords, workers));
    var targets = new Side(target.sentences(targetWords, workers));
    var passages = new ArrayList<Passage>();
    long sourceLine = 1;
    long targetLine = 1;
    for (SentenceGroup found : pairer.pair(sources.sentences(), targets.sentences(), workers)) {
      var group =
          new SentenceGroup(
              sources.numbers(found.sources()), targets.numbers(found.targets()), found.score());
      sourceLine = sources.line(group.sources(), sourceLine);
      targetLine = targets.line(group.targets(), targetLine);
      boolean dropped = group.targets().isEmpty();
      Segment segment =
          new Segment(
              dropped ? source.name() : target.name(),
              dropped ? sourceLine : targetLine,
              group.isPaired() ? source.name() + ":" + sourceLine : "",
              sources.text(group.sources()),
              targets.text(group.targets()),
              group.isPaired() ? Segment.State.TRANSLATED : Segment.State.UNPAIRED,
              "",
              Segment.Metadata.NONE);
      passages.add(new Passage(group, segment, sourceLine, targetLine));
    }
    return List.copyOf(passages);
  }

  /** A document's sentences, of which the pairer sees those that have words. */
  private record Side(List<Placed> all, List<Integer> withWords) {
    Side(List<Placed> all) {
      this(
          all,
          IntStream.range(0, all.size())
              .filter(n -> !all.get(n).sentence().isEmpty())
              .boxed()
              .toList());
    }

    List<Sentence> sentences() {
      return withWords.stream().map(n -> all.get(n).sentence()).toList();
    }

    List<Integer> numbers(List<Integer> seen) {
      return seen.stream().map(withWords::get).toList();
    }

    long line(List<Integer> numbers, long otherwise) {
      return numbers.isEmpty() ? otherwise : all.get(numbers.get(0)).line();
    }

    String text(List<Integer> numbers) {
      var text = new StringBuilder();
      numbers.stream()
          .map(all::get)
          .forEach(
              placed ->
                  text.append(text.isEmpty() ? "" : placed.gap()).append(placed.sentence().text()));
      return text.toString();
    }
  }
}
