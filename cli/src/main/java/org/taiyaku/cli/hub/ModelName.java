package org.taiyaku.cli.hub;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model on the hub, written {@code OWNER/MODEL} or {@code OWNER/MODEL@REVISION}.
 *
 * @param revision a branch, tag or commit; empty for the one that was fetched last
 */
public record ModelName(String repository, String revision) {
  /** The recommended encoder, at the commit that was measured. */
  public static final ModelName MULTILINGUAL =
      new ModelName("sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b");

  // No part starts with a dot or holds "--", so a name can never lead out of its folder.
  private static final String PART = "\\w(?:[\\w.]|-(?!-)){0,95}";
  private static final Pattern NAME =
      Pattern.compile("(" + PART + "/" + PART + ")(?:@(" + PART + "(?:/" + PART + "){0,4}))?");
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");
  private static final String FOLDER_PREFIX = "models--";

  /** Empty if the text is no such name. */
  public static Optional<ModelName> parse(String text) {
    if (text.equals("multilingual")) {
      return Optional.of(MULTILINGUAL);
    }
    Matcher name = NAME.matcher(text);
    return name.matches()
        ? Optional.of(new ModelName(name.group(1), name.group(2) == null ? "" : name.group(2)))
        : Optional.empty();
  }

  static Optional<ModelName> ofFolder(String folder) {
    return folder.startsWith(FOLDER_PREFIX)
        ? parse(folder.substring(FOLDER_PREFIX.length()).replace("--", "/"))
        : Optional.empty();
  }

  static boolean isCommit(String revision) {
    return COMMIT.matcher(revision).matches();
  }

  /** What the hub's own tools call its folder. */
  String folder() {
    return FOLDER_PREFIX + repository.replace("/", "--");
  }

  ModelName at(String commit) {
    return new ModelName(repository, commit);
  }

  @Override
  public String toString() {
    return equals(MULTILINGUAL)
        ? "multilingual"
        : repository + (revision.isEmpty() ? "" : "@" + revision);
  }
}
