package org.taiyaku.rerank.counts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.shards.Codec;

/** A source, which is never empty, and its translation. */
public final class TokenPair {
  /** Writes each distinct word once, and the pairs as their numbers. */
  static final Codec<List<TokenPair>> LIST = new Codec<>(TokenPair::read, TokenPair::write);

  public final Token[] source;
  public final Token[] target;
  private final long fingerprint;

  public TokenPair(Token[] source, Token[] target) {
    this.source = source;
    this.target = target;
    fingerprint = hash(hash(source.length, source), target);
  }

  /** Describes each distinct word once. */
  public static List<TokenPair> of(List<SentencePair> pairs) {
    var known = new HashMap<String, Token>();
    return pairs.stream()
        .map(pair -> new TokenPair(tokens(pair.source(), known), tokens(pair.target(), known)))
        .toList();
  }

  private static Token[] tokens(Sentence sentence, Map<String, Token> known) {
    var tokens = new Token[sentence.size()];
    for (int k = 0; k < tokens.length; k++) {
      boolean spaced = k == 0 || sentence.start(k) > sentence.end(k - 1);
      String surface = spaced ? " " + sentence.surface(k) : sentence.surface(k);
      Token token = known.get(surface);
      if (token == null) {
        token = Token.of(sentence.word(k), spaced);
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
  public TokenPair withTarget(Sentence translation) {
    return new TokenPair(source, tokens(translation, new HashMap<>()));
  }

  /** The pairs one after another, as one. */
  public static TokenPair concat(List<TokenPair> parts) {
    return new TokenPair(
        parts.stream().flatMap(part -> Arrays.stream(part.source)).toArray(Token[]::new),
        parts.stream().flatMap(part -> Arrays.stream(part.target)).toArray(Token[]::new));
  }

  /** The pair as text, for a translator that reads the spacing. */
  public SentencePair sentences() {
    return new SentencePair(sentence(source), sentence(target));
  }

  public static Sentence sentence(Token[] words) {
    var text = new StringBuilder();
    var bounds = new int[2 * words.length];
    for (int k = 0; k < words.length; k++) {
      bounds[2 * k] = text.append(k > 0 && words[k].spaced() ? " " : "").length();
      bounds[2 * k + 1] = text.append(words[k].text()).length();
    }
    return new Sentence(text.toString(), bounds);
  }

  /** Equal for pairs that differ only in case and spacing. */
  public long fingerprint() {
    return fingerprint;
  }

  private static long hash(long start, Token[] sentence) {
    long hash = start;
    for (Token token : sentence) {
      hash = Token.join(hash, token.word());
    }
    return hash;
  }

  public List<String> sourceWords() {
    return texts(source);
  }

  public List<String> targetWords() {
    return texts(target);
  }

  private static List<String> texts(Token[] sentence) {
    return spell(sentence, Token::text);
  }

  public static List<String> folded(Token[] sentence) {
    return spell(sentence, Token::folded);
  }

  private static List<String> spell(Token[] sentence, Function<Token, String> spelling) {
    var words = new String[sentence.length];
    for (int k = 0; k < words.length; k++) {
      words[k] = spelling.apply(sentence[k]);
    }
    return Arrays.asList(words);
  }

  private static void write(List<TokenPair> pairs, ModelFile.Output out) {
    // Equal words are mostly one object, and nothing is lost where they are not.
    var numbers = new IdentityHashMap<Token, Integer>();
    var words = new ArrayList<Token>();
    var sentences = new ArrayList<int[]>();
    for (TokenPair pair : pairs) {
      for (Token[] sentence : List.of(pair.source, pair.target)) {
        var numbered = new int[sentence.length];
        for (int k = 0; k < numbered.length; k++) {
          numbered[k] = numbers.computeIfAbsent(sentence[k], absent -> words.size());
          if (numbered[k] == words.size()) {
            words.add(sentence[k]);
          }
        }
        sentences.add(numbered);
      }
    }
    out.writeStrings(words.stream().map(Token::text).toList());
    out.writeInts(words.stream().mapToInt(word -> word.spaced() ? 1 : 0).toArray());
    out.writeInt(pairs.size());
    sentences.forEach(out::writeInts);
  }

  private static List<TokenPair> read(ModelFile.Input in) {
    List<String> texts = in.readStrings();
    int[] spaced = in.readInts();
    var words = new Token[spaced.length];
    Arrays.setAll(words, k -> Token.of(texts.get(k), spaced[k] != 0));
    var pairs = new ArrayList<TokenPair>();
    for (int left = in.readInt(); left > 0; left--) {
      pairs.add(new TokenPair(look(words, in.readInts()), look(words, in.readInts())));
    }
    return pairs;
  }

  private static Token[] look(Token[] words, int[] numbers) {
    var sentence = new Token[numbers.length];
    Arrays.setAll(sentence, k -> words[numbers[k]]);
    return sentence;
  }

  /** The word at a position, which may lie outside the sentence. */
  public static Token at(Token[] sentence, int position) {
    return position >= 0 && position < sentence.length ? sentence[position] : Token.EDGE;
  }
}
