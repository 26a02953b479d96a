package org.taiyaku.core.language;

import java.util.List;

/** The groups of languages that share CLDR's plural rule for whole numbers. */
enum PluralFamily {
  ENGLISH("one other", ""),
  INVARIANT(
      "other",
      "bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi"
          + " wo yo yue zh"),
  HINDI(
      "one other",
      "ak am as bho bn csw doi fa ff gu guw hi hy kab kn kok ln mg nso pa pcm si ti wa zu"),
  FRENCH("one many other", "fr pt"),
  SPANISH("one many other", "ca es it lld scn vec"),
  ICELANDIC("one other", "is mk"),
  FILIPINO("one other", "ceb fil tl"),
  LATVIAN("zero one other", "lv prg"),
  COLOGNIAN("zero one other", "blo cv ksh lag"),
  HEBREW("one two other", "he iu naq sat se sma smi smj smn sms"),
  ROMANIAN("one few other", "ro"),
  CROATIAN("one few other", "bs hr sr"),
  RUSSIAN("one few many other", "be ru uk"),
  POLISH("one few many other", "pl"),
  CZECH("one few many other", "cs sk"),
  LITHUANIAN("one few many other", "lt"),
  SLOVENIAN("one two few other", "dsb hsb sl"),
  GAELIC("one two few other", "gd"),
  IRISH("one two few many other", "ga"),
  MALTESE("one two few many other", "mt"),
  BRETON("one two few many other", "br"),
  MANX("one two few many other", "gv"),
  ARABIC("zero one two few many other", "ar ars"),
  WELSH("zero one two few many other", "cy");

  private static final String ENDS_IN_FEW = "n%10 >= 2 && n%10 <= 4 && n%100/10 != 1";

  private final String categories;
  private final String codes;

  PluralFamily(String categories, String codes) {
    this.categories = categories;
    this.codes = " " + codes + " ";
  }

  static PluralFamily of(Language language) {
    if (language.code().equals("pt") && language.region().equals("PT")) {
      return SPANISH;
    }
    String code = " " + language.code() + " ";
    for (PluralFamily family : values()) {
      if (family.codes.contains(code)) {
        return family;
      }
    }
    return ENGLISH;
  }

  List<String> categories() {
    return List.of(categories.split(" ", -1));
  }

  String category(long n) {
    long units = n % 10;
    long lastTwo = n % 100;
    boolean teen = within(lastTwo, 10, 19);
    boolean endsInOne = units == 1 && !teen;
    boolean endsInFew = within(units, 2, 4) && !teen;
    boolean millions = n > 0 && n % 1_000_000 == 0;
    return switch (this) {
      case ENGLISH -> pick(false, n == 1, false, false, false);
      case INVARIANT -> "other";
      case HINDI -> pick(false, n <= 1, false, false, false);
      case FRENCH -> pick(false, n <= 1, false, false, millions);
      case SPANISH -> pick(false, n == 1, false, false, millions);
      case ICELANDIC -> pick(false, endsInOne, false, false, false);
      case FILIPINO -> pick(false, units != 4 && units != 6 && units != 9, false, false, false);
      case LATVIAN -> pick(units == 0 || teen, endsInOne, false, false, false);
      case COLOGNIAN -> pick(n == 0, n == 1, false, false, false);
      case HEBREW -> pick(false, n == 1, n == 2, false, false);
      case ROMANIAN -> pick(false, n == 1, false, n == 0 || within(lastTwo, 1, 19), false);
      case CROATIAN -> pick(false, endsInOne, false, endsInFew, false);
      case RUSSIAN -> pick(false, endsInOne, false, endsInFew, true);
      case POLISH -> pick(false, n == 1, false, endsInFew, true);
      case CZECH -> pick(false, n == 1, false, within(n, 2, 4), false);
      case LITHUANIAN -> pick(false, endsInOne, false, units >= 2 && !teen, false);
      case SLOVENIAN -> pick(false, lastTwo == 1, lastTwo == 2, within(lastTwo, 3, 4), false);
      case GAELIC -> pick(false, n == 1 || n == 11, n == 2 || n == 12, within(n, 3, 19), false);
      case IRISH -> pick(false, n == 1, n == 2, within(n, 3, 6), within(n, 7, 10));
      case MALTESE -> pick(false, n == 1, n == 2, n == 0 || within(lastTwo, 3, 10), teen);
      case BRETON -> {
        // Seventy and ninety are counted as sixty-ten and eighty-ten.
        long last = teen || lastTwo / 10 == 7 || lastTwo / 10 == 9 ? 0 : units;
        yield pick(false, last == 1, last == 2, last == 3 || last == 4 || last == 9, millions);
      }
      case MANX -> pick(false, units == 1, units == 2, n % 20 == 0, false);
      case ARABIC -> pick(n == 0, n == 1, n == 2, within(lastTwo, 3, 10), lastTwo >= 11);
      case WELSH -> pick(n == 0, n == 1, n == 2, n == 3, n == 6);
    };
  }

  /** The same rule for gettext, which has no forms for fractions or millions. */
  String formula() {
    return switch (this) {
      case ENGLISH, SPANISH -> "n != 1";
      case INVARIANT -> "0";
      case HINDI, FRENCH -> "n > 1";
      case ICELANDIC -> "n%10 != 1 || n%100 == 11";
      case FILIPINO -> "n%10 == 4 || n%10 == 6 || n%10 == 9";
      case LATVIAN -> "n%10 == 0 || n%100/10 == 1 ? 0 : n%10 == 1 ? 1 : 2";
      case COLOGNIAN -> "n == 0 ? 0 : n == 1 ? 1 : 2";
      case HEBREW -> "n == 1 ? 0 : n == 2 ? 1 : 2";
      case ROMANIAN -> "n == 1 ? 0 : n == 0 || (n%100 > 0 && n%100 < 20) ? 1 : 2";
      case CROATIAN, RUSSIAN -> "n%10 == 1 && n%100 != 11 ? 0 : " + ENDS_IN_FEW + " ? 1 : 2";
      case POLISH -> "n == 1 ? 0 : " + ENDS_IN_FEW + " ? 1 : 2";
      case CZECH -> "n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2";
      case LITHUANIAN -> "n%10 == 0 || n%100/10 == 1 ? 2 : n%10 == 1 ? 0 : 1";
      case SLOVENIAN -> "n%100 == 1 ? 0 : n%100 == 2 ? 1 : n%100 == 3 || n%100 == 4 ? 2 : 3";
      case GAELIC -> "n == 1 || n == 11 ? 0 : n == 2 || n == 12 ? 1 : n > 2 && n < 20 ? 2 : 3";
      case IRISH -> "n == 0 || n > 10 ? 4 : n < 3 ? n-1 : n < 7 ? 2 : 3";
      case MALTESE ->
          "n == 1 ? 0 : n == 2 ? 1 : n == 0 || (n%100 > 2 && n%100 < 11) ? 2 : n%100/10 == 1 ? 3 : 4";
      case BRETON ->
          "n%100/10 == 1 || n%100/10 == 7 || n%100/10 == 9 ? 3 : n%10 == 1 ? 0 : n%10 == 2 ? 1"
              + " : n%10 == 3 || n%10 == 4 || n%10 == 9 ? 2 : 3";
      case MANX -> "n%10 == 1 ? 0 : n%10 == 2 ? 1 : n%20 == 0 ? 2 : 3";
      case ARABIC -> "n < 3 ? n : n%100 < 3 ? 5 : n%100 < 11 ? 3 : 4";
      case WELSH -> "n < 4 ? n : n == 6 ? 4 : 5";
    };
  }

  /** The first category whose condition holds. */
  private static String pick(boolean zero, boolean one, boolean two, boolean few, boolean many) {
    return zero ? "zero" : one ? "one" : two ? "two" : few ? "few" : many ? "many" : "other";
  }

  private static boolean within(long n, int least, int most) {
    return n >= least && n <= most;
  }
}
