package org.taiyaku.rerank.detect;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;

/** A source, which is never empty, and its translation. */
public final class Pair {
  final Token[] source;
  final Token[] target;

  Pair(Token[] source, Token[] target) {
    this.source = source;
    this.target = target;
  }

  /** Describes each distinct word once. */
  public static List<Pair> of(List<SentencePair> pairs) {
    var known = new HashMap<String, Token>();
    return pairs.stream()
        .map(pair -> new Pair(tokens(pair.source(), known), tokens(pair.target(), known)))
        .toList();
  }

  private static Token[] tokens(Sentence sentence, Map<String, Token> known) {
    var tokens = new Token[sentence.size()];
    for (int k = 0; k < tokens.length; k++) {
      String surface = sentence.surface(k);
      Token token = known.get(surface);
      if (token == null) {
        token = Token.of(sentence.word(k));
        known.put(surface, token);
      }
      tokens[k] = token;
    }
    return tokens;
  }

  /** Whether the translation has any words. */
  public boolean isTranslated() {
    return target.length > 0;
  }

  /** The same source with another translation. */
  Pair withTarget(List<String> words) {
    return new Pair(source, words.stream().map(Token::of).toArray(Token[]::new));
  }

  /** Equal for pairs that differ only in case and spacing. */
  long fingerprint() {
    long hash = source.length;
    for (Token token : source) {
      hash = Token.join(hash, token.word());
    }
    for (Token token : target) {
      hash = Token.join(hash, token.word());
    }
    return hash;
  }

  List<String> sourceWords() {
    return texts(source);
  }

  List<String> targetWords() {
    return texts(target);
  }

  static List<String> texts(Token[] sentence) {
    return spell(sentence, Token::text);
  }

  static List<String> folded(Token[] sentence) {
    return spell(sentence, Token::folded);
  }

  private static List<String> spell(Token[] sentence, Function<Token, String> spelling) {
    var words = new String[sentence.length];
    for (int k = 0; k < words.length; k++) {
      words[k] = spelling.apply(sentence[k]);
    }
    return Arrays.asList(words);
  }

  /** The word at a position, which may lie outside the sentence. */
  static Token at(Token[] sentence, int position) {
    return position >= 0 && position < sentence.length ? sentence[position] : Token.EDGE;
  }
}
