package org.taiyaku.formats.documents;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.taiyaku.core.Filler;
import org.taiyaku.core.InputException;
import org.taiyaku.core.InputException.Kind;
import org.taiyaku.core.InputFile;
import org.taiyaku.core.Segment;
import org.taiyaku.core.formats.base.LanguageChoice;
import org.taiyaku.core.formats.base.NamedFormat;
import org.taiyaku.core.formats.base.Targets;
import org.taiyaku.core.formats.base.TextFile;
import org.taiyaku.core.formats.keyed.LocalisedPath;

/** A format of running text. A subclass finds the blocks; the rest is the same for all. */
abstract class DocumentFormat extends NamedFormat {
  static final int MAX_DEPTH = 200;

  /** Writes a document with some of its blocks translated. */
  interface Rewriter {
    byte[] with(Map<Block, String> translations) throws IOException;
  }

  /** A document's blocks in reading order, and the way to write it again. */
  record Parsed(List<Block> blocks, Rewriter rewriter) {
    static Parsed of(TextFile file, TextEdits edits) {
      return new Parsed(edits.blocks(), translations -> file.encode(edits.with(translations)));
    }
  }

  DocumentFormat(String name, String... extensions) {
    super(name, Layout.DOCUMENT, extensions);
  }

  abstract Parsed parse(InputFile file) throws IOException;

  static InputException tooDeep(String file) {
    return new InputException(
        Kind.LIMIT, file, "its markup nests more than " + MAX_DEPTH + " deep");
  }

  @Override
  public final boolean canFill() {
    return true;
  }

  @Override
  public final Records texts(InputFile file) throws IOException {
    return Records.of(
        parse(file).blocks.stream()
            .map(b -> Segment.of(file.name(), b.line(), "", b.text(), ""))
            .toList());
  }

  /** Blocks pair up only where the two documents are built alike, block for block. */
  @Override
  public final Records pairs(InputFile source, InputFile target) throws IOException {
    List<Block> sources = parse(source).blocks;
    List<Block> targets = parse(target).blocks;
    if (!sources.stream()
        .map(Block::shape)
        .toList()
        .equals(targets.stream().map(Block::shape).toList())) {
      throw new InputException(
          Kind.UNPAIRED,
          target.name(),
          "its "
              + targets.size()
              + " blocks do not match the "
              + sources.size()
              + " of "
              + source.name()
              + " one for one");
    }
    Segment.Metadata languages = languages(source, target);
    return Records.of(
        IntStream.range(0, sources.size())
            .mapToObj(
                n ->
                    Segment.of(
                            target.name(),
                            targets.get(n).line(),
                            "",
                            Block.joinLines(sources.get(n).text()),
                            Block.joinLines(targets.get(n).text()))
                        .withMetadata(languages))
            .toList());
  }

  private static Segment.Metadata languages(InputFile source, InputFile target) {
    return Segment.Metadata.NONE.withLanguages(
        LanguageChoice.firstKnown(
            source.options().from(), LocalisedPath.language(source.path(), target.path()).tag()),
        LanguageChoice.firstKnown(
            source.options().to(), LocalisedPath.language(target.path(), source.path()).tag()));
  }

  @Override
  public final Template template(InputFile input, InputFile output) throws IOException {
    if (output.isRegular() && Files.isSameFile(input.path(), output.path())) {
      throw input.unsupported("is a source, which its translation would replace");
    }
    Parsed document = parse(input);
    Segment.Metadata languages = languages(input, output);
    return new Template() {
      @Override
      public List<Segment> untranslated() {
        return document.blocks.stream()
            .map(
                b -> Segment.of(input.name(), b.line(), "", b.source(), "").withMetadata(languages))
            .toList();
      }

      @Override
      public byte[] filled(List<Filler.Draft> drafts) throws IOException {
        var translations = new HashMap<Block, String>();
        Targets.drafted(document.blocks, drafts)
            .forEach((block, draft) -> translations.put(block, draft.text()));
        return document.rewriter.with(translations);
      }

      @Override
      public boolean marksForReview() {
        return false;
      }

      /** Nothing in a document tells a draft from finished work. */
      @Override
      public List<Segment> lostFrom(InputFile old) throws IOException {
        return Targets.finishedOnlyIn(asTargets(parse(old), old), asTargets(document, old));
      }
    };
  }

  private static List<Segment> asTargets(Parsed document, InputFile file) {
    return document.blocks.stream()
        .map(b -> Segment.of(file.name(), b.line(), "", "", b.text()))
        .toList();
  }
}
