package org.taiyaku.smt.lm;

import java.util.Arrays;
import org.taiyaku.core.ModelFile;

/**
 * Numbers n-grams as they are added. A node is an n-gram, and its parent is the same n-gram without
 * its last word, so a parent always has a lower number than its children.
 */
public final class NgramTrie {
  /** The empty n-gram. */
  public static final int ROOT = 0;

  /** What {@link #find} returns for an n-gram that is not here. */
  public static final int ABSENT = -1;

  private int[] parents;
  private int[] words;
  // Open addressing. A slot holds a node, or 0 when free: the root is nobody's child.
  private int[] slots;
  private int size = 1;

  /** Makes room for about {@code expected} n-grams. */
  public NgramTrie(int expected) {
    int capacity = Integer.highestOneBit(Math.max(expected, 8)) * 2;
    parents = new int[capacity];
    words = new int[capacity];
    slots = new int[2 * capacity];
  }

  private NgramTrie(int[] parents, int[] words, int[] slots) {
    this.parents = parents;
    this.words = words;
    this.slots = slots;
    size = parents.length;
  }

  /** Writes the nodes and their hash table, so that reading need not place them again. */
  void write(ModelFile.Output out) {
    out.writeInts(Arrays.copyOf(parents, size));
    out.writeInts(Arrays.copyOf(words, size));
    out.writeInts(slots);
  }

  /** Reads what {@link #write} wrote, as a trie to which nothing more can be added. */
  static NgramTrie read(ModelFile.Input in) {
    var trie = new NgramTrie(in.readInts(), in.readInts(), in.readInts());
    in.require(
        trie.words.length == trie.size && Integer.bitCount(trie.slots.length) == 1,
        "the n-gram tables differ in length");
    int lowest = Integer.MAX_VALUE;
    int highest = 0;
    for (int node : trie.slots) {
      lowest = Math.min(lowest, node);
      highest = Math.max(highest, node);
    }
    // A search for an absent n-gram ends at a free slot.
    in.require(lowest == 0 && highest < trie.size, "an impossible hash table");
    return trie;
  }

  /** The number of nodes, the root included. */
  public int size() {
    return size;
  }

  /** The n-gram without its last word. */
  public int parent(int node) {
    return parents[node];
  }

  /** The n-gram's last word. */
  public int word(int node) {
    return words[node];
  }

  /** The number of words in the n-gram. */
  public int length(int node) {
    int length = 0;
    for (int at = node; at != ROOT; at = parents[at]) {
      length++;
    }
    return length;
  }

  /** The n-gram's words, in order. */
  public int[] words(int node) {
    var result = new int[length(node)];
    for (int i = result.length - 1, at = node; i >= 0; i--, at = parents[at]) {
      result[i] = words[at];
    }
    return result;
  }

  /** The node of {@code parent} followed by {@code word}, or {@link #ABSENT}. */
  public int find(int parent, int word) {
    int node = slots[slot(parent, word)];
    return node == 0 ? ABSENT : node;
  }

  /** The node of {@code parent} followed by {@code word}, new if need be. */
  public int add(int parent, int word) {
    int slot = slot(parent, word);
    if (slots[slot] != 0) {
      return slots[slot];
    }
    if (size == parents.length) {
      grow();
      slot = slot(parent, word);
    }
    parents[size] = parent;
    words[size] = word;
    slots[slot] = size;
    return size++;
  }

  private int slot(int parent, int word) {
    int mask = slots.length - 1;
    int slot = hash(parent, word) & mask;
    for (int node; (node = slots[slot]) != 0; slot = (slot + 1) & mask) {
      if (parents[node] == parent && words[node] == word) {
        break;
      }
    }
    return slot;
  }

  private static int hash(int parent, int word) {
    return (int) (((parent * 0x3779B1L + word) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  private void grow() {
    parents = Arrays.copyOf(parents, 2 * size);
    words = Arrays.copyOf(words, 2 * size);
    slots = new int[4 * size];
    for (int node = 1; node < size; node++) {
      slots[slot(parents[node], words[node])] = node;
    }
  }
}
