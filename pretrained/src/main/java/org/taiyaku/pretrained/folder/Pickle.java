package org.taiyaku.pretrained.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads Python's pickle format, protocol 2, as inert data. A pickle is a program for a stack
 * machine that may call any function; here a call is only written down, as a {@link Call}.
 */
final class Pickle {
  // A model with a thousand tensors takes about 30,000.
  private static final int MAX_INSTRUCTIONS = 1_000_000;
  private static final int MAX_TEXT_BYTES = 4096;
  private static final String ORDERED_DICT = "collections OrderedDict";
  private static final Pattern KNOWN_NAMES =
      Pattern.compile(
          ORDERED_DICT + "|torch\\._utils _rebuild_(tensor_v2|parameter)|torch \\w+Storage");

  /** A function or a class, as "module name". */
  record Name(String text) {}

  /** What Python would have called. */
  record Call(Name function, List<?> arguments) {}

  /** The description of an object that is stored outside the pickle. */
  record Reference(Object description) {}

  /** Stands for None, a truth value or a long number, none of which matters to a tensor. */
  private static final Object IGNORED = new Object();

  private final Path file;
  private final ByteBuffer in;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final Map<Integer, Object> memo = new HashMap<>();

  private Pickle(Path file, ByteBuffer in) {
    this.file = file;
    this.in = in;
  }

  /**
   * Reads one pickle from a little-endian buffer, and leaves the buffer after it. Tuples come as
   * lists, and dictionaries as maps from text. Bytes that make no sense throw what the buffer, a
   * collection or a cast throws.
   */
  static Object read(Path file, ByteBuffer in) {
    var pickle = new Pickle(file, in);
    for (int count = 0; count < MAX_INSTRUCTIONS; count++) {
      int instruction = in.get() & 0xff;
      if (instruction == '.') {
        return pickle.pop();
      }
      pickle.run(instruction);
    }
    throw ModelFaults.unsupported(file, "an index of over " + MAX_INSTRUCTIONS + " instructions");
  }

  // The comments give the names in Python's pickletools.
  private void run(int instruction) {
    switch (instruction) {
      case 0x80 -> in.get(); // PROTO
      case '(' -> marks.push(stack.size()); // MARK
      case 'N', 0x88, 0x89 -> stack.add(IGNORED); // NONE, NEWTRUE, NEWFALSE
      case 'K' -> stack.add(in.get() & 0xffL); // BININT1
      case 'M' -> stack.add(in.getShort() & 0xffffL); // BININT2
      case 'J' -> stack.add((long) in.getInt()); // BININT
      case 0x8a -> skip(in.get() & 0xff); // LONG1
      case 'X', 'T' -> stack.add(text(in.getInt())); // BINUNICODE, BINSTRING
      case 'U' -> stack.add(text(in.get() & 0xff)); // SHORT_BINSTRING
      case ')', ']' -> stack.add(new ArrayList<>()); // EMPTY_TUPLE, EMPTY_LIST
      case '}' -> stack.add(new LinkedHashMap<String, Object>()); // EMPTY_DICT
      case 't' -> stack.add(popFrom(marks.pop())); // TUPLE
      case 0x85, 0x86, 0x87 -> stack.add(popFrom(stack.size() - instruction + 0x84)); // TUPLE1 to 3
      case 'a' -> append(popFrom(stack.size() - 1)); // APPEND
      case 'e' -> append(popFrom(marks.pop())); // APPENDS
      case 's' -> put(popFrom(stack.size() - 2)); // SETITEM
      case 'u' -> put(popFrom(marks.pop())); // SETITEMS
      case 'q' -> memo.put(in.get() & 0xff, top()); // BINPUT
      case 'r' -> memo.put(in.getInt(), top()); // LONG_BINPUT
      case 'h' -> stack.add(memo.getOrDefault(in.get() & 0xff, IGNORED)); // BINGET
      case 'j' -> stack.add(memo.getOrDefault(in.getInt(), IGNORED)); // LONG_BINGET
      case 'c' -> stack.add(name(line() + " " + line())); // GLOBAL
      case 'R' -> call((List<?>) pop()); // REDUCE
      case 'Q' -> stack.add(new Reference(pop())); // BINPERSID
      case 'b' -> pop(); // BUILD sets attributes, and those of a dictionary are not weights.
      default ->
          throw ModelFaults.unsupported(
              file, "the pickle instruction 0x" + Integer.toHexString(instruction));
    }
  }

  private Object top() {
    return stack.get(stack.size() - 1);
  }

  private Object pop() {
    return stack.remove(stack.size() - 1);
  }

  private List<Object> popFrom(int first) {
    List<Object> popped = stack.subList(first, stack.size());
    var items = new ArrayList<>(popped);
    popped.clear();
    return items;
  }

  @SuppressWarnings("unchecked") // Every list on the stack was made here.
  private void append(List<Object> items) {
    ((List<Object>) top()).addAll(items);
  }

  @SuppressWarnings("unchecked") // Every map on the stack was made here.
  private void put(List<Object> items) {
    for (int k = 0; k < items.size(); k += 2) {
      ((Map<String, Object>) top()).put((String) items.get(k), items.get(k + 1));
    }
  }

  private void call(List<?> arguments) {
    var function = (Name) pop();
    stack.add(
        function.text.equals(ORDERED_DICT)
            ? new LinkedHashMap<String, Object>()
            : new Call(function, arguments));
  }

  private Name name(String text) {
    if (!KNOWN_NAMES.matcher(text).matches()) {
      throw ModelFaults.unsupported(
          file, "a weight file that asks to run " + text.replace(' ', '.'));
    }
    return new Name(text);
  }

  private void skip(int length) {
    in.position(in.position() + length);
    stack.add(IGNORED);
  }

  private String line() {
    int length = 0;
    while (length <= MAX_TEXT_BYTES && in.get(in.position() + length) != '\n') {
      length++;
    }
    return text(length + 1).strip();
  }

  private String text(int length) {
    if (length < 0 || length > MAX_TEXT_BYTES) {
      throw ModelFaults.damaged(file, "a name in it is too long");
    }
    var bytes = new byte[length];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
