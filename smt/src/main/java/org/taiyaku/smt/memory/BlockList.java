package org.taiyaku.smt.memory;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.ModelFile.Section;

/**
 * An immutable list that is stored in small blocks. A block is parsed when one of its items is
 * first needed, and one that no change touches is saved again as the bytes that it was read from.
 */
public final class BlockList<T> extends AbstractList<T> implements RandomAccess {
  private static final int BLOCK_SIZE = 32;

  /** Parses the item that had an index when the list was written. */
  public interface ItemReader<T> {
    /** Reads one item. */
    T read(ModelFile.Input in, int index);
  }

  private static final class Block<T> {
    final int size;
    final @Nullable Section stored;
    private final Supplier<List<T>> parser;
    private volatile @Nullable List<T> items;

    Block(int size, @Nullable Section stored, Supplier<List<T>> parser) {
      this.size = size;
      this.stored = stored;
      this.parser = parser;
    }

    static <T> Block<T> of(List<T> items) {
      List<T> copy = List.copyOf(items);
      return new Block<>(copy.size(), null, () -> copy);
    }

    /** Two threads may both parse a block, which is harmless. */
    List<T> items() {
      List<T> known = items;
      if (known == null) {
        known = parser.get();
        items = known;
      }
      return known;
    }
  }

  private final List<Block<T>> blocks;
  // Where each block starts, and then the size. No block is empty.
  private final int[] starts;

  BlockList() {
    this(List.of());
  }

  private BlockList(List<Block<T>> blocks) {
    this.blocks = blocks;
    starts = new int[blocks.size() + 1];
    for (int b = 0; b < blocks.size(); b++) {
      starts[b + 1] = starts[b] + blocks.get(b).size;
    }
  }

  @Override
  public int size() {
    return starts[blocks.size()];
  }

  @Override
  public T get(int index) {
    int found = Arrays.binarySearch(starts, Objects.checkIndex(index, size()));
    int b = found >= 0 ? found : -found - 2;
    return blocks.get(b).items().get(index - starts[b]);
  }

  BlockList<T> plus(List<T> more) {
    var all = new ArrayList<>(blocks);
    var tail = new ArrayList<T>();
    if (!all.isEmpty() && all.get(all.size() - 1).size < BLOCK_SIZE) {
      tail.addAll(all.remove(all.size() - 1).items());
    }
    tail.addAll(more);
    for (int from = 0; from < tail.size(); from += BLOCK_SIZE) {
      all.add(Block.of(tail.subList(from, Math.min(tail.size(), from + BLOCK_SIZE))));
    }
    return new BlockList<>(all);
  }

  BlockList<T> without(BitSet removed) {
    var kept = new ArrayList<Block<T>>();
    for (int b = 0; b < blocks.size(); b++) {
      if (removed.get(starts[b], starts[b + 1]).isEmpty()) {
        kept.add(blocks.get(b));
        continue;
      }
      var items = new ArrayList<T>();
      for (int i = starts[b]; i < starts[b + 1]; i++) {
        if (!removed.get(i)) {
          items.add(get(i));
        }
      }
      if (!items.isEmpty()) {
        kept.add(Block.of(items));
      }
    }
    return new BlockList<>(kept);
  }

  /** A list of these items. */
  public static <T> BlockList<T> of(List<T> items) {
    return items instanceof BlockList<T> same ? same : new BlockList<T>().plus(items);
  }

  /** Writes the blocks, each as a section. */
  public void write(ModelFile.Output out, BiConsumer<T, ModelFile.Output> writer) {
    out.writeInt(blocks.size());
    for (Block<T> block : blocks) {
      out.writeInt(block.size);
      out.writeSection(
          block.stored != null
              ? block.stored
              : Section.of(inner -> block.items().forEach(item -> writer.accept(item, inner))));
    }
  }

  /** Reads what {@link #write} wrote, and parses no item yet. */
  public static <T> BlockList<T> read(ModelFile.Input in, ItemReader<T> reader) {
    int count = in.readCount(Integer.BYTES + Long.BYTES);
    var blocks = new ArrayList<Block<T>>(count);
    for (int b = 0, start = 0; b < count; b++) {
      int first = start;
      int size = in.readInt();
      in.require(size > 0 && size <= BLOCK_SIZE, "an impossible block");
      Section stored = in.readSection();
      blocks.add(
          new Block<>(
              size, stored, () -> stored.parse(inner -> items(inner, first, size, reader))));
      start += size;
    }
    return new BlockList<>(blocks);
  }

  private static <T> List<T> items(ModelFile.Input in, int first, int size, ItemReader<T> reader) {
    var items = new ArrayList<T>(size);
    for (int i = 0; i < size; i++) {
      items.add(reader.read(in, first + i));
    }
    return items;
  }
}
