package org.taiyaku.smt.memory;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Metadata;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.text.Words;

/**
 * A memory's entries: the user's own segments, found by their source text. Each pair that the
 * engines see belongs to one entry. It is immutable.
 */
public final class EntryTable {
  /** No entries. */
  public static final EntryTable EMPTY =
      new EntryTable(new BlockList<>(), new int[0], new BitSet(), new int[0]);

  /** What a stored entry gives as its file. Its line is its number, from 1. */
  private static final String FILE = "memory";

  private static final int NONE = -1;
  private static final int FIELDS = 11;

  // An entry whose texts are those of its first pair has empty ones here, to store them once.
  private final BlockList<Segment> entries;
  private final int[] sourceHashes;
  private final BitSet corrections;
  private final int[] entryOfPair;

  private final int[] firstPair;
  // A hash table of the sources, whose chains run through the entries in order.
  private final int[] firstInBucket;
  private final int[] nextInBucket;

  private EntryTable(
      BlockList<Segment> entries, int[] sourceHashes, BitSet corrections, int[] entryOfPair) {
    this.entries = entries;
    this.sourceHashes = sourceHashes;
    this.corrections = corrections;
    this.entryOfPair = entryOfPair;
    firstPair = new int[sourceHashes.length];
    Arrays.fill(firstPair, NONE);
    for (int pair = entryOfPair.length - 1; pair >= 0; pair--) {
      firstPair[entryOfPair[pair]] = pair;
    }
    firstInBucket = new int[sourceHashes.length + 1];
    Arrays.fill(firstInBucket, NONE);
    nextInBucket = new int[sourceHashes.length];
    for (int entry = sourceHashes.length - 1; entry >= 0; entry--) {
      int bucket = Math.floorMod(sourceHashes[entry], firstInBucket.length);
      nextInBucket[entry] = firstInBucket[bucket];
      firstInBucket[bucket] = entry;
    }
  }

  /** The form in which texts are compared: Unicode's NFC. */
  public static String canonical(String text) {
    return Words.normalise(text, Normalizer.Form.NFC);
  }

  /** The number of entries. */
  public int size() {
    return sourceHashes.length;
  }

  /** The entry that a pair belongs to. */
  public int entryOf(int pair) {
    return entryOfPair[pair];
  }

  /** Whether an entry is a correction. */
  public boolean isCorrection(int entry) {
    return corrections.get(entry);
  }

  /** An entry, given all the memory's pairs. */
  public Segment get(int entry, List<SentencePair> pairs) {
    Segment stored = entries.get(entry);
    String source = stored.source();
    String target = stored.target();
    if (source.isEmpty() && firstPair[entry] != NONE) {
      source = pairs.get(firstPair[entry]).source().text();
      target = pairs.get(firstPair[entry]).target().text();
    }
    return Segment.of(FILE, entry + 1L, stored.id(), source, target)
        .withMetadata(stored.metadata().withCorrection(corrections.get(entry)));
  }

  /** The numbers of the entries that have a source, in order. */
  public List<Integer> withSource(String source, List<SentencePair> pairs) {
    String wanted = canonical(source);
    var found = new ArrayList<Integer>();
    int entry = firstInBucket[Math.floorMod(wanted.hashCode(), firstInBucket.length)];
    for (; entry != NONE; entry = nextInBucket[entry]) {
      if (sourceHashes[entry] == wanted.hashCode()
          && canonical(get(entry, pairs).source()).equals(wanted)) {
        found.add(entry);
      }
    }
    return found;
  }

  /**
   * A table with more entries at its end.
   *
   * @param morePairs the pairs that the memory gains
   * @param owners for each of those pairs, its entry's place in {@code more}
   */
  public EntryTable plus(List<Segment> more, List<SentencePair> morePairs, int[] owners) {
    var stored = new ArrayList<>(more);
    int[] allOwners = Arrays.copyOf(entryOfPair, entryOfPair.length + owners.length);
    var met = new BitSet();
    for (int p = 0; p < owners.length; p++) {
      Segment entry = more.get(owners[p]);
      if (!met.get(owners[p])
          && entry.source().equals(morePairs.get(p).source().text())
          && entry.target().equals(morePairs.get(p).target().text())) {
        stored.set(owners[p], entry.withTexts("", ""));
      }
      met.set(owners[p]);
      allOwners[entryOfPair.length + p] = size() + owners[p];
    }
    int[] hashes = Arrays.copyOf(sourceHashes, size() + more.size());
    var marks = (BitSet) corrections.clone();
    for (int n = 0; n < more.size(); n++) {
      hashes[size() + n] = canonical(more.get(n).source()).hashCode();
      marks.set(size() + n, more.get(n).metadata().correction());
    }
    return new EntryTable(entries.plus(stored), hashes, marks, allOwners);
  }

  /** The pairs that belong to some entries. */
  public BitSet pairsOf(BitSet someEntries) {
    var pairs = new BitSet();
    for (int pair = 0; pair < entryOfPair.length; pair++) {
      pairs.set(pair, someEntries.get(entryOfPair[pair]));
    }
    return pairs;
  }

  /** A table without some entries, for a memory without {@link #pairsOf} them. */
  public EntryTable without(BitSet removed) {
    var numbers = new int[size()];
    var hashes = new int[size() - removed.cardinality()];
    var marks = new BitSet();
    for (int entry = 0, kept = 0; entry < size(); entry++) {
      if (!removed.get(entry)) {
        hashes[kept] = sourceHashes[entry];
        marks.set(kept, corrections.get(entry));
        numbers[entry] = kept++;
      }
    }
    int[] owners =
        Arrays.stream(entryOfPair).filter(n -> !removed.get(n)).map(n -> numbers[n]).toArray();
    return new EntryTable(entries.without(removed), hashes, marks, owners);
  }

  /** Writes the entries, without the names and lines of the files that they came from. */
  public void write(ModelFile.Output out) {
    out.writeInts(sourceHashes);
    out.writeLongs(corrections.toLongArray());
    out.writeInts(entryOfPair);
    entries.write(out, EntryTable::write);
  }

  /** Empty fields at the end are left out, so a plain pair takes eight bytes. */
  private static void write(Segment entry, ModelFile.Output out) {
    Metadata about = entry.metadata();
    List<String> fields =
        List.of(
            about.sourceLanguage(),
            about.targetLanguage(),
            about.syntax(),
            entry.source(),
            entry.target(),
            entry.id(),
            about.context(),
            about.plural().category(),
            about.author(),
            about.date(),
            about.origin());
    int count = FIELDS;
    while (count > 0 && fields.get(count - 1).isEmpty()) {
      count--;
    }
    out.writeStrings(fields.subList(0, count));
    out.writeInts(about.plural().counts().stream().mapToInt(Integer::intValue).toArray());
  }

  /** Reads what {@link #write} wrote, for a memory with so many pairs. */
  public static EntryTable read(ModelFile.Input in, int pairs) {
    int[] hashes = in.readInts();
    BitSet corrections = BitSet.valueOf(in.readLongs());
    int[] entryOfPair = in.readInts();
    BlockList<Segment> entries = BlockList.read(in, (block, number) -> readEntry(block));
    in.require(
        entries.size() == hashes.length
            && corrections.length() <= hashes.length
            && entryOfPair.length == pairs,
        "the entries' tables differ in length");
    return new EntryTable(entries, hashes, corrections, entryOfPair);
  }

  private static Segment readEntry(ModelFile.Input in) {
    var fields = new ArrayList<>(in.readStrings());
    in.require(fields.size() <= FIELDS, "too many fields");
    while (fields.size() < FIELDS) {
      fields.add("");
    }
    List<Integer> counts = IntStream.of(in.readInts()).boxed().toList();
    return Segment.of(FILE, 1, fields.get(5), fields.get(3), fields.get(4))
        .withMetadata(
            Metadata.NONE
                .withLanguages(fields.get(0), fields.get(1))
                .withSyntax(fields.get(2))
                .withContext(fields.get(6))
                .withPlural(new Segment.Plural(fields.get(7), counts))
                .withProvenance(fields.get(8), fields.get(9), fields.get(10)));
  }
}
