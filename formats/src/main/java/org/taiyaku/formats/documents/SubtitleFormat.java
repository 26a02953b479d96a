package org.taiyaku.formats.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.xml.XmlText;

/** SubRip and WebVTT. A cue is a block, and two files pair up when their cues start together. */
public final class SubtitleFormat extends DocumentFormat {
  private static final String TIME = "(?:\\d{1,3}:)?\\d{1,2}:\\d{1,2}[.,]\\d{1,3}";
  private static final Pattern HEAD =
      Pattern.compile("[^\\w]{0,9}(?:WEBVTT|\\d+\\s+" + TIME + " *-->)");
  // A cue's text ends at a blank line or, where that was forgotten, at the next cue.
  private static final Pattern CUE =
      Pattern.compile(
          ("(?m)^[ \\t]*+(" + TIME + ") *--> *" + TIME + "[^\\r\\n]*+")
              + "((?:\\R(?!(?:\\d++\\R)?[^\\r\\n]*-->)[ \\t]*+[^\\r\\n]++)*+)");
  private static final Pattern MARKUP =
      Pattern.compile(
          "<(/?)([a-z]*+)[^<>\\r\\n]*+>|\\{\\\\[^{}]*+}|\\R(?=[-–—])|&(?:amp|lt|gt|nbsp|lrm|rlm);");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "&amp;", "&", "&lt;", "<", "&gt;", ">", "&nbsp;", "\u00a0", "&lrm;", "\u200e", "&rlm;",
          "\u200f");
  private static final int LINE_WIDTH = 42;

  public SubtitleFormat() {
    super("subtitles", "srt", "vtt");
  }

  @Override
  public boolean recognises(String head) {
    return HEAD.matcher(head).lookingAt();
  }

  @Override
  Parsed parse(InputFile input) throws IOException {
    TextFile file = TextFile.of(input.bytes(), input);
    boolean web = file.text().startsWith("WEBVTT");
    String newline = file.newline();
    IntUnaryOperator lines = file.lines();
    var edits = new TextEdits(file.text());
    List<MatchResult> cues = CUE.matcher(file.text()).results().toList();
    if (cues.isEmpty() && !web && !file.text().isBlank()) {
      throw new InputException(
          file.name(), 1, "expected subtitles, with times such as 00:00:01,000 --> 00:00:03,000");
    }
    for (MatchResult cue : cues) {
      String text = cue.group(2).stripLeading();
      int start = cue.end(2) - text.length();
      String shape = cue.group(1).replaceAll("\\D", "").replaceFirst("^0+", "");
      var block =
          new Block(
              lines.applyAsInt(start),
              shape,
              plain -> web ? XmlText.content(plain, UTF_8) : plain.replace("-->", "->"));
      add(block, text, web);
      edits.add(block, start, cue.end(2), markup -> wrapped(markup, newline));
    }
    return Parsed.of(file, edits);
  }

  /** A line that starts with a dash is another speaker's, so its break is kept. */
  private static void add(Block block, String text, boolean web) {
    var open = new HashMap<String, Integer>();
    int done = 0;
    for (Matcher code = MARKUP.matcher(text); code.find(); done = code.end()) {
      block.addText(text.substring(done, code.start()));
      String name = code.group(2);
      boolean closes = "/".equals(code.group(1));
      if (code.group().startsWith("&")) {
        block.addText(web ? ENTITIES.getOrDefault(code.group(), "") : code.group());
      } else if (closes && open.containsKey(name)) {
        block.close(Objects.requireNonNull(open.remove(name)), code.group());
      } else if (name != null
          && !closes
          && !open.containsKey(name)
          && text.indexOf("</" + name + ">", code.end()) >= 0) {
        open.put(name, block.open(code.group()));
      } else {
        block.addCode(code.group(), code.group().isBlank() ? "\n" : "");
      }
    }
    block.addText(text.substring(done));
  }

  /** Breaks a long line in two, at the space nearest its middle that is in no tag. */
  private static String wrapped(String markup, String newline) {
    if (markup.contains("\n") || markup.replaceAll("<[^<>]*>", "").length() <= LINE_WIDTH) {
      // A blank line would end the cue.
      return markup.strip().replaceAll("\\s*\\n\\s*", newline);
    }
    return Pattern.compile(" (?![^<>]*>)")
        .matcher(markup)
        .results()
        .map(MatchResult::start)
        .min(Comparator.comparingInt(at -> Math.abs(2 * at - markup.length())))
        .map(at -> markup.substring(0, at) + newline + markup.substring(at + 1))
        .orElse(markup);
  }
}
