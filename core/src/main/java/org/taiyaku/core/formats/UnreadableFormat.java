package org.taiyaku.core.formats;

import java.util.List;
import java.util.regex.Pattern;
import org.taiyaku.core.Format;
import org.taiyaku.core.InputFile;

/**
 * A structured file that nothing here understands. It is refused, so that its markup is never taken
 * for text.
 */
record UnreadableFormat(String name, List<String> extensions, Pattern head, String problem)
    implements Format {
  /** The formats that the plug-in would take first, if it were there. */
  static final Format NEEDS_PLUG_IN =
      new UnreadableFormat(
          "in a format of the plug-in org.taiyaku:taiyaku-formats",
          list(
              "json arb yaml yml strings xcstrings resx resw xlsx md markdown html htm docx srt vtt"),
          Pattern.compile(
              "[^{<\\w]{0,9}(?:\\{\\s*\"[^\"\\n]*\"\\s*:|WEBVTT|<resources|(?i:<!doctype html))"),
          "files of this kind need the plug-in org.taiyaku:taiyaku-formats");

  /** Common formats that Taiyaku does not have. */
  static final Format OTHER =
      new UnreadableFormat(
          "in a format that cannot be read",
          list(
              "jsonl ndjson json5 toml plist stringsdict ftl pdf doc rtf odt xls ods ppt pptx epub zip"),
          Pattern.compile("PK\\x03\\x04|%PDF-|\\{\\\\rtf|\\x1f\\x8b\\x08"),
          "files of this kind cannot be read; if it is packed with gzip, its name must end in .gz");

  private static List<String> list(String words) {
    return List.of(words.split(" ", -1));
  }

  @Override
  public Layout layout() {
    return Layout.UNREADABLE;
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public boolean recognises(String start) {
    return head.matcher(start).lookingAt();
  }

  @Override
  public Records pairs(InputFile file) {
    throw file.unsupported(problem);
  }

  @Override
  public Records texts(InputFile file) {
    throw file.unsupported(problem);
  }
}
