package org.taiyaku.cli.demo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.cli.output.Resources;

/** The demo's corpus: model-written sentence patterns, filled in with words from lists. */
public final class Phrasebook {
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");
  private static final int DRAWS = 6000;

  private final Map<String, List<Entry>> lists = new HashMap<>();
  private final Random random = new Random(1);

  private record Entry(String japanese, String english) {}

  private Phrasebook(String text) {
    List<Entry> list = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (line.startsWith("[")) {
        list = new ArrayList<>();
        lists.put(line.substring(1, line.length() - 1), list);
      } else if (line.contains("\t")) {
        list.add(
            new Entry(
                line.substring(0, line.indexOf('\t')), line.substring(line.indexOf('\t') + 1)));
      }
    }
  }

  /** Japanese sentences with their English, the same on every run. */
  public static Map<String, String> pairs() throws IOException {
    var book = new Phrasebook(Resources.text("phrasebook.txt"));
    var pairs = new LinkedHashMap<String, String>();
    for (int i = 0; i < DRAWS; i++) {
      Entry entry = book.draw("sentence");
      pairs.put(entry.japanese, entry.english);
    }
    return pairs;
  }

  private Entry draw(String name) {
    List<Entry> list = Objects.requireNonNull(lists.get(name), name);
    Entry entry = list.get(random.nextInt(list.size()));
    for (Matcher slot = SLOT.matcher(entry.japanese); slot.find(); ) {
      Entry filler = draw(slot.group(1));
      entry =
          new Entry(
              entry.japanese.replace(slot.group(), filler.japanese),
              entry.english.replace(slot.group(), filler.english));
    }
    return entry;
  }
}
