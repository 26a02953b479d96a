package org.taiyaku.smt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Segment.Plural;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.smt.TranslationMemory.Entry;

/** Which of a source's entries is taken, and which are added, replaced and removed. */
class EntryChoiceTest {
  private static final String SOURCE = "Print";
  private static final Plural TWO = new Plural("two", List.of(2));
  private static final Plural FEW = new Plural("few", List.of(3, 4, 5));

  private static Segment plain(String target) {
    return Segment.of(SOURCE, target);
  }

  private static Segment in(String context, String target) {
    return plain(target).withMetadata(Segment.Metadata.NONE.withContext(context));
  }

  private static Segment form(Plural plural, String target) {
    return plain(target).withMetadata(Segment.Metadata.NONE.withPlural(plural));
  }

  private static List<Entry> entries(Segment... segments) {
    return Stream.of(segments)
        .map(s -> new Entry(s, List.of(SentencePair.ofTokens(s.source(), s.target()))))
        .toList();
  }

  private static TranslationMemory memory(Segment... corpus) {
    return TranslationMemory.of(List.of()).edited(new MemoryEdit(new BitSet(), entries(corpus)));
  }

  private static TranslationMemory add(TranslationMemory memory, Segment... corrections) {
    return memory.edited(MemoryEdit.adding(memory, entries(corrections)));
  }

  private static List<String> chosen(TranslationMemory memory, Segment... wanted) {
    return Stream.of(wanted).map(each -> memory.lookUp(each).orElseThrow().target()).toList();
  }

  private static List<String> targets(TranslationMemory memory) {
    return memory.entries().stream().map(Segment::target).toList();
  }

  @Test
  void theSameContextComesFirstAndThenNone() {
    var memory = memory(in("noun", "Druck"), in("verb", "Drucken"), plain("Ausdruck"));
    assertEquals(
        List.of("Drucken", "Druck", "Ausdruck", "Ausdruck"),
        chosen(memory, in("verb", ""), in("noun", ""), in("menu", ""), plain("")));
    var byWords = memory.exactMatch(Sentence.ofTokens(" Print"), in("verb", "").metadata());
    assertEquals("Drucken", byWords.orElseThrow().entry().target());
  }

  @Test
  void aFormThatOmitsItsCountServesNoOther() {
    var memory = memory(form(TWO, "a pair"), form(FEW, "%d of them"));
    assertEquals(
        List.of("a pair", "%d of them", "%d of them"),
        chosen(memory, form(TWO, ""), form(FEW, ""), plain("")));
  }

  @Test
  void aFormThatIsStoredUnderTheSingularIsFoundByThePlural() {
    var memory =
        memory(
            form(TWO, "another's").withTexts("Page", "another's").withId("[0]"),
            form(FEW, "others").withTexts("Pages", "others").withId("[1]"),
            form(TWO, "its own").withTexts("One print", "its own").withId("[0]"),
            form(FEW, "few").withId("[1]"),
            form(TWO, "the next one's").withTexts("Copy", "the next one's").withId("[0]"));
    assertEquals(List.of("its own", "few"), chosen(memory, form(TWO, ""), form(FEW, "")));
  }

  @Test
  void aCorrectionWithNoContextAppliesWhereContextsMakeNoDifference() {
    Segment[] wanted = {in("noun", ""), in("verb", ""), plain("")};
    var alike = add(memory(in("noun", "Druk"), in("verb", "Druk")), plain("new"));
    assertEquals(List.of("new", "new", "new"), chosen(alike, wanted));
    var distinct = add(memory(in("noun", "Druck"), in("verb", "Drucken")), plain("new"));
    assertEquals(List.of("Druck", "Drucken", "new"), chosen(distinct, wanted));
    assertEquals(List.of("Druck", "own", "new"), chosen(add(distinct, in("verb", "own")), wanted));
  }

  @Test
  void idsKeepTheirOwnTranslationsUntilACorrectionIsForThemAll() {
    Segment[] wanted = {plain("").withId("a"), plain("").withId("b")};
    var memory = memory(plain("A").withId("a"), plain("B").withId("b"));
    assertEquals(List.of("A", "B"), chosen(memory, wanted));
    assertEquals(List.of("A", "new"), chosen(add(memory, plain("new").withId("b")), wanted));
    assertEquals(List.of("new", "new"), chosen(add(memory, plain("new").withId("7")), wanted));
    var added = add(memory(), plain("A").withId("a"), plain("B").withId("b"));
    assertEquals(List.of("A", "B"), chosen(added, wanted));
    assertEquals(List.of("new", "new"), chosen(add(added, plain("new")), wanted));
  }

  @Test
  void aPairThatIsAddedAgainKeepsItsIdAndAuthor() {
    var signed = Segment.Metadata.NONE.withProvenance("reviewer", "2024-05-17T09:30:00Z", "tm");
    var memory = add(memory(plain("Druck").withId("7").withMetadata(signed)), plain("Druck"));
    var read = ModelFile.EMPTY.with("m", memory::write).parse("m", TranslationMemory::read);
    assertEquals(1, read.entries().size());
    assertEquals("7", read.entries().get(0).id());
    assertEquals(signed.withCorrection(true), read.entries().get(0).metadata());
  }

  @Test
  void replacingRemovesOnlyWhatIsOutranked() {
    var memory = add(memory(in("noun", "Druck"), in("verb", "Drucken")), in("verb", "new"));
    assertEquals(
        List.of("Druck", "new"), targets(memory.edited(MemoryEdit.removingOutranked(memory, 1))));
  }

  @Test
  void removingHeedsWhatItIsGiven() {
    var memory = memory(in("noun", "x"), in("verb", "x"), in("verb", "y"), Segment.of("Save", "z"));
    assertEquals(List.of("y", "z"), targets(without(memory, plain("x"))));
    assertEquals(List.of("x", "z"), targets(without(memory, in("verb", ""))));
    assertEquals(List.of("z"), targets(without(memory, plain(""))));
    assertEquals(4, without(memory, plain("z")).size());
    assertTrue(without(memory, plain("")).lookUp(plain("")).isEmpty());
  }

  private static TranslationMemory without(TranslationMemory memory, Segment unwanted) {
    return memory.edited(MemoryEdit.removing(memory, List.of(unwanted)));
  }

  @Test
  void anEntryKeepsItsOwnTextAndGoesWithAllItsPairs() {
    Segment message = Segment.of("{n, plural, one {a} other {b}}", "{n, plural, other {y}}");
    var branches = List.of(SentencePair.ofTokens("a", "x"), SentencePair.ofTokens("b", "y"));
    var before = memory(plain("Druck"));
    var memory = before.edited(MemoryEdit.adding(before, List.of(new Entry(message, branches))));
    assertEquals(3, memory.size());
    assertEquals(List.of("Druck", message.target()), targets(memory));
    assertEquals(
        message.source(), memory.search(Sentence.ofTokens("b"), 1).get(0).entry().source());
    assertEquals(before.pairs(), without(memory, message).pairs());
  }
}
