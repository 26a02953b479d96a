package org.taiyaku.smt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.io.AtomicFiles;
import org.taiyaku.core.text.Vocabulary;
import org.taiyaku.smt.lm.Arpa;
import org.taiyaku.smt.lm.KneserNey;
import org.taiyaku.smt.lm.NgramModel;

/**
 * An n-gram language model, estimated by interpolated modified Kneser-Ney smoothing or read from an
 * ARPA file. Logarithms are to base 10. Instances are immutable and thread-safe.
 *
 * <p>To score word by word without allocating, begin with {@link #start} and pass each state and
 * word {@link #id} to {@link #logProbability(int, int)} and {@link #next}.
 */
public final class LanguageModel {
  /** The order that {@link #train(List)} uses. */
  public static final int DEFAULT_ORDER = 3;

  /** The highest order. */
  public static final int MAX_ORDER = NgramModel.MAX_ORDER;

  /** The id that all words outside the vocabulary share. */
  public static final int UNKNOWN = NgramModel.UNKNOWN;

  /** The id of the end of a sentence. */
  public static final int END = NgramModel.END;

  private final Vocabulary vocabulary;
  private final NgramModel model;

  private LanguageModel(Vocabulary vocabulary, NgramModel model) {
    this.vocabulary = vocabulary;
    this.model = model;
  }

  /** Estimates a trigram model. */
  public static LanguageModel train(List<Sentence> text) {
    return train(text, DEFAULT_ORDER);
  }

  /** Estimates a model of an order from 1 to {@link #MAX_ORDER}. Empty sentences are skipped. */
  public static LanguageModel train(List<Sentence> text, int order) {
    var words = new Vocabulary.Builder(NgramModel.RESERVED);
    List<int[]> sentences =
        text.stream()
            .filter(sentence -> !sentence.isEmpty())
            .map(sentence -> sentence.words().stream().mapToInt(words::add).toArray())
            .toList();
    if (sentences.isEmpty()) {
      throw new InputException("there are no words to learn a language model from");
    }
    Vocabulary vocabulary = words.build();
    return new LanguageModel(vocabulary, KneserNey.estimate(sentences, vocabulary.size(), order));
  }

  /** Reads an ARPA file in UTF-8. A fault in it gives an {@link InputException} with its line. */
  public static LanguageModel readArpa(Path path) throws IOException {
    try (var in = Files.newInputStream(path)) {
      return readArpa(in, path.toString());
    }
  }

  /** Reads an ARPA stream and leaves it open. Error messages call it {@code name}. */
  public static LanguageModel readArpa(InputStream in, String name) throws IOException {
    // Lines are decoded one at a time, so that an error can say which it was.
    var lineNumber = new AtomicLong();
    var lines =
        new BufferedReader(new InputStreamReader(in, ISO_8859_1))
            .lines()
            .map(bytes -> decode(bytes, name, lineNumber.incrementAndGet()));
    try {
      Arpa arpa = Arpa.read(lines.iterator(), name);
      return new LanguageModel(arpa.vocabulary(), arpa.model());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static String decode(String bytes, String name, long line) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      throw new InputException(name, line, "the line is not UTF-8 text");
    }
  }

  /** Writes an ARPA file, replacing any old one only when the new one is whole. */
  public void writeArpa(Path path) throws IOException {
    AtomicFiles.write(path, this::writeArpa);
  }

  /** Writes ARPA text in UTF-8 and leaves the stream open. */
  public void writeArpa(OutputStream out) throws IOException {
    var writer = new OutputStreamWriter(out, UTF_8);
    new Arpa(vocabulary, model).write(writer);
    writer.flush();
  }

  /** The length of the longest n-grams. */
  public int order() {
    return model.order();
  }

  /** The words that the model knows. */
  public List<String> words() {
    return IntStream.range(NgramModel.RESERVED, vocabulary.size())
        .mapToObj(vocabulary::word)
        .toList();
  }

  /** The log-probability of a whole sentence, its end included. */
  public double logProbability(Sentence sentence) {
    double total = 0;
    int state = start();
    for (String word : sentence.words()) {
      long step = model.step(state, id(word));
      total += NgramModel.logProbability(step);
      state = NgramModel.state(step);
    }
    return total + logProbability(state, END);
  }

  /** The perplexity of a text, counting unknown words and the end of each sentence. */
  public double perplexity(List<Sentence> text) {
    double total = text.stream().mapToDouble(this::logProbability).sum();
    long events = text.stream().mapToLong(sentence -> sentence.size() + 1).sum();
    return Math.pow(10, -total / Math.max(1, events));
  }

  /** A word's id, or {@link #UNKNOWN}. */
  public int id(String word) {
    int id = vocabulary.id(word);
    return id == Vocabulary.ABSENT ? UNKNOWN : id;
  }

  /** The state at the start of a sentence. */
  public int start() {
    return model.start();
  }

  /** The log-probability of the word with an id, in a state. */
  public double logProbability(int state, int word) {
    return NgramModel.logProbability(model.step(state, word));
  }

  /** The state after the word with an id. Equal states score every continuation alike. */
  public int next(int state, int word) {
    return NgramModel.state(model.step(state, word));
  }
}
