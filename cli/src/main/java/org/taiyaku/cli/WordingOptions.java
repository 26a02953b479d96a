package org.taiyaku.cli;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.message.MessageSyntax;
import picocli.CommandLine.Option;

/** What a translation must say in a given way: its terms and its variables. */
final class WordingOptions {
  @Option(
      names = "--glossary",
      paramLabel = "FILE",
      description = "Terms that the translations must follow: TSV, CSV or TBX.")
  @Nullable Path glossaryFile;

  @Option(
      names = "--variable",
      paramLabel = "REGEX",
      description = "Also take whatever matches for a variable, which a translation must keep.")
  List<Pattern> variables = new ArrayList<>();

  Glossary glossary(Charset encoding) throws IOException {
    return glossaryFile == null ? Glossary.EMPTY : Glossary.read(glossaryFile, encoding);
  }

  MessageSyntax syntax() {
    MessageSyntax syntax = MessageSyntax.ANY;
    for (Pattern variable : variables) {
      syntax = syntax.withVariable(variable);
    }
    return syntax;
  }
}
