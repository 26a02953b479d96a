package org.taiyaku;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.taiyaku.Translation.Alternative;
import org.taiyaku.core.InputException;

class NBestListsTest {
  private static final String LISTS =
      """
      0 ||| a b  ||| LM0= -4.5 TM0= -1 -2 ||| -1.5 ||| 0-0 1-1
      0||| 12 ||| d: 0 -7.6 lm: -41 ||| -2e1
      2 ||| c ||| d ||| 0.7,0.3 1e-05,0.9 ||| WordScores= -0.1 -0.2 ||| F0= -0.3 ||| -0.3
      2 |||  ||| 0-0 1-1 ||| F0= -9 ||| -9
      """;

  private static List<List<Alternative>> read(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("nbest", ""), text, UTF_8);
    try {
      return NBestLists.read(file, UTF_8, 3);
    } finally {
      Files.delete(file);
    }
  }

  @Example
  void readsMosesAndMarian() throws IOException {
    List<List<Alternative>> expected =
        List.of(
            List.of(new Alternative("a b", -1.5), new Alternative("12", -20)),
            List.of(),
            List.of(new Alternative("c ||| d", -0.3), new Alternative("", -9)));
    assertEquals(expected, read(LISTS));
    assertEquals(expected, read("\ufeff" + LISTS.replace("\n", "\r\n") + "\r\n"));
    assertEquals(
        expected.get(2).get(0), read(NBestLists.format(1, expected.get(2).get(0))).get(1).get(0));
  }

  @Example
  void mosesMarksOfCoveredWordsAreDropped() throws IOException {
    assertEquals(
        List.of(new Alternative("a b c", -1), new Alternative("a |1-2| b", -2)),
        read("0 ||| a |0-1| b c |2-2|  ||| d: 0 ||| -1\n0 ||| a |1-2| b ||| d: 0 ||| -2").get(0));
  }

  @Example
  void faultsNameTheirLine() {
    assertTrue(
        assertThrows(InputException.class, () -> read(LISTS + "3 ||| x ||| F= 1 ||| 1"))
            .getMessage()
            .contains(":5: the id is 3"));
    assertTrue(
        assertThrows(InputException.class, () -> read("text ||| WordScores= -1"))
            .getMessage()
            .contains(":1: not an n-best"));
  }

  @Property(seed = "1")
  void damageGivesListsOrAClearError(
      @ForAll @IntRange(max = 180) int at,
      @ForAll @IntRange(max = 8) int removed,
      @ForAll @Chars({'|', '9', 'e', '-', ' ', '\n', 'N'}) @StringLength(max = 12) String inserted)
      throws IOException {
    try {
      var lists = read(LISTS.substring(0, at) + inserted + LISTS.substring(at + removed));
      assertTrue(
          lists.stream().flatMap(List::stream).allMatch(entry -> Double.isFinite(entry.score())));
    } catch (InputException e) {
      assertTrue(e.getMessage().matches(".*:\\d+: .*"));
    }
  }
}
