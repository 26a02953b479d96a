package org.taiyaku.formats.apps;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.po.PoFormat;

/** The compiled catalogues of gettext. An entry's number stands for its line. */
public final class MoFormat extends NamedFormat {
  private static final int MAGIC = 0x950412de;

  public MoFormat() {
    super("MO", Layout.BILINGUAL, "mo", "gmo");
  }

  @Override
  public Records pairs(InputFile file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file.bytes());
    try {
      bytes.order(bytes.getInt(0) == MAGIC ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      if (bytes.getInt(0) != MAGIC) {
        throw new InputException(file.name(), 0, "not an MO file");
      }
      return Records.of(PoFormat.compiled(new Tables(file, bytes).strings(), file));
    } catch (IndexOutOfBoundsException e) {
      throw new InputException(
          Kind.INVALID, file.name(), 0, "the MO file is cut short or damaged", e);
    }
  }

  /** The header's words are at the offsets that gettext's manual gives. */
  private static final class Tables {
    private final InputFile file;
    private final ByteBuffer bytes;
    private long copied;

    Tables(InputFile file, ByteBuffer bytes) {
      this.file = file;
      this.bytes = bytes;
    }

    /** Originals and translations by turns. */
    List<byte[]> strings() {
      var strings = new ArrayList<byte[]>();
      for (int n = 0; n < bytes.getInt(8); n++) {
        strings.add(described(bytes.getInt(12) + 8 * n));
        strings.add(described(bytes.getInt(16) + 8 * n));
      }
      boolean hasSystemStrings = (bytes.getInt(4) & 0xffff) > 0;
      for (int n = 0; hasSystemStrings && n < bytes.getInt(36); n++) {
        strings.add(assembled(bytes.getInt(bytes.getInt(40) + 4 * n)));
        strings.add(assembled(bytes.getInt(bytes.getInt(44) + 4 * n)));
      }
      return strings;
    }

    private byte[] described(int descriptor) {
      return slice(bytes.getInt(descriptor + 4), bytes.getInt(descriptor));
    }

    /** A string with directives such as {@code %<PRIu64>} is kept in pieces. */
    private byte[] assembled(int descriptor) {
      var string = new ByteArrayOutputStream();
      int offset = bytes.getInt(descriptor);
      for (int at = descriptor + 4; ; at += 8) {
        int length = bytes.getInt(at);
        int directive = bytes.getInt(at + 4);
        string.writeBytes(slice(offset, directive == -1 ? length - 1 : length));
        if (directive == -1) {
          return string.toByteArray();
        }
        offset += length;
        String name =
            new String(described(bytes.getInt(32) + 8 * directive), US_ASCII).replace("\0", "");
        string.writeBytes((name.equals("I") ? name : "<" + name + ">").getBytes(US_ASCII));
      }
    }

    /** Strings may overlap, so their total is bounded like that of a packed file. */
    private byte[] slice(int offset, int length) {
      Objects.checkFromIndexSize(offset, length, bytes.limit());
      copied += length;
      file.requireModestExpansion(copied, bytes.limit());
      var slice = new byte[length];
      bytes.get(offset, slice);
      return slice;
    }
  }
}
