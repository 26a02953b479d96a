package org.taiyaku.pretrained.pieces;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.pretrained.folder.JsonSettings;

/** The steps of {@code tokenizer.json} that rewrite a text before it is cut. */
final class Normalizers {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\x{FFFD}&&[^\t\n\r]]");
  private static final Pattern SPACE = Pattern.compile("\\p{IsWhite_Space}");
  // The reference starts one range at 2B920, where Unicode's block starts at 2B820.
  private static final Pattern IDEOGRAPH =
      Pattern.compile(
          "[\\x{3400}-\\x{4DBF}\\x{4E00}-\\x{9FFF}\\x{F900}-\\x{FAFF}\\x{20000}-\\x{2A6DF}"
              + "\\x{2A700}-\\x{2B81F}\\x{2B920}-\\x{2CEAF}\\x{2F800}-\\x{2FA1F}]");
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");
  private static final Pattern ACCENT = Pattern.compile("\\p{Mn}");
  private static final Pattern CAPITAL = Pattern.compile("[\\p{IsUppercase}\\p{Lt}]");
  private static final Pattern LEADING_SPACE = Pattern.compile("^\\p{IsWhite_Space}+");
  private static final Pattern TRAILING_SPACE =
      Pattern.compile("(?<!\\p{IsWhite_Space})\\p{IsWhite_Space}++\\z");
  private static final String RUN_OF_SPACES = " {2,}";

  private Normalizers() {}

  static Function<TracedText, TracedText> read(Path file, JsonSettings step) {
    return switch (step.text("type")) {
      case "Sequence" ->
          step.children("normalizers").stream()
              .map(each -> read(file, each))
              .reduce(Function.identity(), Function::andThen);
      case "BertNormalizer" -> bert(step);
      case "Precompiled" -> charsmap(file, step)::byGrapheme;
      case "Strip" ->
          replacing(step.flag("strip_left", false), LEADING_SPACE, space -> "")
              .andThen(replacing(step.flag("strip_right", false), TRAILING_SPACE, space -> ""));
      case "Replace" -> {
        // A pattern from a file could run for ever, so only the one in common use is taken.
        if (!step.child("pattern").text("Regex", "").equals(RUN_OF_SPACES)) {
          throw step.unsupported("a normaliser that replaces anything but runs of spaces");
        }
        String content = step.text("content");
        yield replacing(true, Pattern.compile(RUN_OF_SPACES), spaces -> content);
      }
      default -> throw step.unsupported("the normaliser " + step.text("type"));
    };
  }

  private static Charsmap charsmap(Path file, JsonSettings step) {
    try {
      return new Charsmap(file, Base64.getDecoder().decode(step.text("precompiled_charsmap", "")));
    } catch (IllegalArgumentException e) {
      throw step.damaged("precompiled_charsmap is not base64");
    }
  }

  private static Function<TracedText, TracedText> bert(JsonSettings step) {
    boolean clean = step.flag("clean_text", true);
    boolean lower = step.flag("lowercase", true);
    return replacing(clean, CONTROL, control -> "")
        .andThen(replacing(clean, SPACE, space -> " "))
        .andThen(replacing(step.flag("handle_chinese_chars", true), IDEOGRAPH, c -> " " + c + " "))
        .andThen(replacing(step.flag("strip_accents", lower), NOT_ASCII, Normalizers::unaccented))
        .andThen(replacing(lower, CAPITAL, capital -> capital.toLowerCase(Locale.ROOT)));
  }

  private static String unaccented(String character) {
    return ACCENT.matcher(Normalizer.normalize(character, Normalizer.Form.NFD)).replaceAll("");
  }

  /** The step that replaces every match, if it is wanted. */
  static Function<TracedText, TracedText> replacing(
      boolean wanted, Pattern pattern, UnaryOperator<String> replacement) {
    if (!wanted) {
      return Function.identity();
    }
    return input -> {
      TracedText.Rewriter out = input.rewrite();
      int done = 0;
      for (Matcher match = pattern.matcher(input.text()); match.find(); done = match.end()) {
        out.keep(done, match.start())
            .replace(match.start(), match.end(), replacement.apply(match.group()));
      }
      return done == 0 ? input : out.keep(done, input.text().length()).done();
    };
  }
}
