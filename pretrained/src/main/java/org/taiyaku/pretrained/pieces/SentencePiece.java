package org.taiyaku.pretrained.pieces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.pretrained.folder.ModelFaults;

/**
 * The tokeniser that a SentencePiece file ({@code .spm}, {@code spiece.model}) describes. The file
 * is a protocol buffer, whose fields have the numbers in {@code sentencepiece_model.proto}.
 */
public final class SentencePiece {
  private static final int MAX_BYTES = 64 << 20;
  private static final int UNIGRAM = 1;
  // The types of piece.
  private static final int NORMAL = 1;
  private static final int UNKNOWN = 2;
  private static final int USER_DEFINED = 4;

  private final List<String> pieces;
  private final int unknown;
  private final Unigram unigram;
  private final Charsmap charsmap;
  private final boolean startsWithSpace;
  private final boolean collapsesSpaces;

  /** A protocol buffer's fields by number: whole numbers, and everything else as bytes. */
  private record Fields(Map<Integer, Long> numbers, Map<Integer, List<ByteBuffer>> runs) {
    static Fields of(ByteBuffer in) {
      var fields = new Fields(new HashMap<>(), new HashMap<>());
      while (in.hasRemaining()) {
        int key = (int) varint(in);
        if ((key & 7) == 0) {
          fields.numbers.put(key >>> 3, varint(in));
          continue;
        }
        int length =
            switch (key & 7) {
              case 1 -> Long.BYTES;
              case 2 -> (int) varint(in);
              case 5 -> Float.BYTES;
              default -> throw new IllegalArgumentException("no such wire type");
            };
        ByteBuffer run = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        fields.runs.computeIfAbsent(key >>> 3, number -> new ArrayList<>(1)).add(run);
        in.position(in.position() + length);
      }
      return fields;
    }

    private static long varint(ByteBuffer in) {
      long value = 0;
      for (int shift = 0, next = -1; next < 0; shift += 7) {
        next = in.get();
        value |= (next & 0x7fL) << shift;
      }
      return value;
    }

    List<ByteBuffer> all(int number) {
      return runs.getOrDefault(number, List.of());
    }

    ByteBuffer bytes(int number) {
      return all(number).isEmpty() ? ByteBuffer.allocate(0) : all(number).get(0);
    }

    long number(int number, long otherwise) {
      return numbers.getOrDefault(number, otherwise);
    }
  }

  private SentencePiece(Path file, Fields model) {
    Fields trainer = Fields.of(model.bytes(2));
    if (trainer.number(3, UNIGRAM) != UNIGRAM) {
      throw ModelFaults.unsupported(file, "a SentencePiece model other than Unigram");
    }
    if (trainer.number(35, 0) != 0 || trainer.number(24, 0) != 0) {
      throw ModelFaults.unsupported(
          file, "a SentencePiece model with byte pieces or spaces as suffixes");
    }
    var texts = new ArrayList<String>();
    var scores = new double[model.all(1).size()];
    var types = new ArrayList<Integer>();
    for (ByteBuffer entry : model.all(1)) {
      Fields piece = Fields.of(entry);
      scores[texts.size()] = piece.all(2).isEmpty() ? 0 : piece.bytes(2).getFloat();
      texts.add(UTF_8.decode(piece.bytes(1)).toString());
      types.add((int) piece.number(3, NORMAL));
    }
    pieces = List.copyOf(texts);
    unknown = types.indexOf(UNKNOWN);
    // The normaliser comes last, so a file that ends after a whole piece lacks it.
    if (unknown < 0 || model.all(3).isEmpty()) {
      throw new IllegalArgumentException("a part is missing");
    }
    unigram =
        new Unigram(
            pieces,
            scores,
            unknown,
            id -> types.get(id) != NORMAL && types.get(id) != USER_DEFINED);
    Fields normalizer = Fields.of(model.bytes(3));
    var table = new byte[normalizer.bytes(2).remaining()];
    normalizer.bytes(2).get(table);
    charsmap = new Charsmap(file, table);
    startsWithSpace = normalizer.number(3, 1) != 0;
    collapsesSpaces = normalizer.number(4, 1) != 0;
  }

  /** Reads the file. */
  public static SentencePiece read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw ModelFaults.unsupported(file, "a tokeniser of over " + (MAX_BYTES >> 20) + " MB");
      }
      return new SentencePiece(file, Fields.of(ByteBuffer.wrap(Files.readAllBytes(file))));
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw ModelFaults.damaged(file, "the file is cut short, or is not a SentencePiece model");
    } catch (IOException e) {
      throw ModelFaults.unreadable(file, e);
    }
  }

  /** The pieces of a text. */
  public List<TextPiece> cut(String text) {
    TracedText normal = charsmap.byLongestMatch(TracedText.of(text));
    String characters = normal.text();
    TracedText.Rewriter out = normal.rewrite();
    int end = characters.length();
    while (collapsesSpaces && end > 0 && characters.charAt(end - 1) == ' ') {
      end--;
    }
    if (startsWithSpace && end > 0) {
      out.replace(0, 0, Unigram.WORD_START);
    }
    for (int at = 0; at < end; at++) {
      if (characters.charAt(at) != ' ') {
        out.keep(at, at + 1);
      } else if (!collapsesSpaces || (at > 0 && characters.charAt(at - 1) != ' ')) {
        out.replace(at, at + 1, Unigram.WORD_START);
      }
    }
    return unigram.cut(out.done());
  }

  /** The characters of a piece that was cut from this text, even of an unknown one. */
  public String spelling(TextPiece piece, String text) {
    return piece.id() == unknown
        ? charsmap.byLongestMatch(TracedText.of(text.substring(piece.start(), piece.end()))).text()
        : pieces.get(piece.id());
  }

  /** Every piece, in the order of their ids. */
  public List<String> pieces() {
    return pieces;
  }
}
