package org.taiyaku.core.message;

import java.util.regex.Pattern;

/** The ways in which programs write variables, each with gettext's names for it. */
enum Dialect {
  /** Nothing says which it is, so every common form counts. */
  ANY("", Forms.NONE),
  /** The printf of the languages in which a directive may give its argument's number. */
  PRINTF("c objc php java-printf javascript perl awk tcl ruby", Forms.PRINTF),
  /** The printf of the others. */
  ORDERED_PRINTF("python lua go elisp librep", Forms.PRINTF),
  GCC("gcc-internal gfc-internal", "(?!%')" + Forms.PRINTF),
  BOOST("boost", "%\\d{1,2}%|%\\|[^|]{1,20}\\||" + Forms.PRINTF),
  /** Python's str.format, .NET, C++ and Rust, which all double a brace that is text. */
  BRACES("python-brace csharp c++ rust", "\\{(?:[^{}]|\\{\\w{0,64}\\}){0,200}+\\}"),
  JAVA("java", Forms.ARGUMENT),
  ICU("icu", Forms.ARGUMENT),
  QT("qt qt-plural kde kde-kuit", "%L?(?:[1-9]\\d?|n)"),
  SHELL("sh", "\\$(?:[A-Za-z_]\\w{0,200}+|\\{\\w{1,200}+\\})"),
  /** The file says that the text is no format string. */
  PLAIN("", Forms.NONE);

  private final String flags;
  private final Pattern variable;

  Dialect(String flags, String variable) {
    this.flags = " " + flags + " ";
    this.variable = Pattern.compile(variable);
  }

  static Dialect of(String flag) {
    String name = flag.strip().replace("-format", "");
    for (Dialect dialect : values()) {
      if (dialect.flags.contains(" " + name + " ")) {
        return dialect;
      }
    }
    return name.startsWith("no-") ? PLAIN : ANY;
  }

  Pattern variable() {
    return variable;
  }

  boolean isPrintf() {
    return this == PRINTF || this == ORDERED_PRINTF || this == GCC || this == BOOST;
  }

  /** Whether apostrophes quote braces, and so may have to be doubled. */
  boolean quotesWithApostrophes() {
    return this == JAVA || this == ICU;
  }

  /** Whether directives can be given numbers, so that a translation may change their order. */
  boolean canNumber() {
    return this == PRINTF || this == GCC || this == BRACES;
  }

  private static final class Forms {
    static final String NONE = "(?!)";
    static final String WIDTH = "(?:\\d{1,4}+|\\*(?:\\d{1,2}\\$)?)?";
    static final String PRINTF =
        "%\\{\\w{1,64}\\}|%(?:\\d{1,2}\\$)?#@\\w{1,64}@"
            + "|%(?:\\d{1,2}\\$|\\([^()]{1,64}\\)|<(?!PRI)\\w{1,64}>)?[-+ #0',(qI]{0,6}"
            + (WIDTH + "(?:\\." + WIDTH + ")?")
            + "(?:<PRI\\w{1,20}>|(?:hh|ll|[hlLwzjt])[diouxXcsaAeEfFgG]|[A-Za-z@])";
    static final String ARGUMENT =
        "\\{\\s{0,9}[\\p{L}\\w]{1,64}+\\s{0,9}(?:,\\s{0,9}"
            + "(?:number|date|time|choice|spellout|ordinal|duration)"
            + "(?:[^{}]|\\{[^{}]{0,64}+\\}){0,2000}+)?\\}";
  }
}
