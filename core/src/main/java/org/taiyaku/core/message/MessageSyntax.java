package org.taiyaku.core.message;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known about how a message writes its code. Instances are immutable. */
public final class MessageSyntax {
  /** Nothing is known, so whatever looks like a variable of any common syntax is one. */
  public static final MessageSyntax ANY = new MessageSyntax(Dialect.ANY, List.of(), null);

  private final Dialect dialect;
  private final List<Pattern> variables;
  private final @Nullable Predicate<String> vocabulary;

  private MessageSyntax(
      Dialect dialect, List<Pattern> variables, @Nullable Predicate<String> vocabulary) {
    this.dialect = dialect;
    this.variables = variables;
    this.vocabulary = vocabulary;
  }

  /** The same as {@code ANY.withFlag(flag)}. */
  public static MessageSyntax of(String flag) {
    return ANY.withFlag(flag);
  }

  /**
   * The syntax that a PO format flag names, with or without its {@code -format}: {@code c}, {@code
   * python-brace}, {@code java}, {@code no-c} and so on, or {@code icu}. Any other settles nothing.
   */
  public MessageSyntax withFlag(String flag) {
    return new MessageSyntax(Dialect.of(flag), variables, vocabulary);
  }

  /** Also takes whatever matches this pattern for a variable. */
  public MessageSyntax withVariable(Pattern pattern) {
    var all = Stream.concat(variables.stream(), Stream.of(pattern)).toList();
    return new MessageSyntax(dialect, all, vocabulary);
  }

  /**
   * Says which words, given in small letters, the source language has. That tells the access key in
   * {@code op_tions} from the identifier {@code file_name}.
   */
  public MessageSyntax withVocabulary(Predicate<String> isKnownWord) {
    return new MessageSyntax(dialect, variables, isKnownWord);
  }

  Dialect dialect() {
    return dialect;
  }

  List<Pattern> variables() {
    return variables;
  }

  boolean knows(String word) {
    return vocabulary != null && vocabulary.test(word);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MessageSyntax that
        && toString().equals(that.toString())
        && Objects.equals(vocabulary, that.vocabulary);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return dialect + (variables.isEmpty() ? "" : " " + variables);
  }
}
