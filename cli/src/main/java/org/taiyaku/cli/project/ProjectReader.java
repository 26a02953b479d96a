package org.taiyaku.cli.project;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.taiyaku.check.Document;
import org.taiyaku.check.Passage;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Segment;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.project.Project;

/** Reads a project's parts, and pairs the sentences of its documents. */
public final class ProjectReader implements Project.PartReader {
  private final BiFunction<Document, Document, List<Passage>> pairer;
  private final boolean alwaysPairs;

  /** Unless {@code alwaysPairs}, documents that are built alike are matched block for block. */
  public ProjectReader(BiFunction<Document, Document, List<Passage>> pairer, boolean alwaysPairs) {
    this.pairer = pairer;
    this.alwaysPairs = alwaysPairs;
  }

  @Override
  public List<Segment> read(Project.Part part) throws IOException {
    if (part.isDocument() && alwaysPairs) {
      return sentences(part);
    }
    try {
      return part.corpus().readAll();
    } catch (InputException e) {
      if (e.kind() == InputException.Kind.UNPAIRED) {
        return sentences(part);
      }
      throw e;
    }
  }

  private List<Segment> sentences(Project.Part part) throws IOException {
    Corpus.Options options = part.options();
    Language to = Language.of(options.to());
    Segment.Metadata languages =
        Segment.Metadata.NONE.withLanguages(
            Language.of(options.from()).tag(), (to.isKnown() ? to : part.language()).tag());
    var segments = new ArrayList<Segment>();
    for (Passage passage :
        pairer.apply(
            Document.read(part.source(), options), Document.read(part.target(), options))) {
      Segment segment = passage.segment().withMetadata(languages);
      if (passage.group().targets().isEmpty()) {
        segment = segment.withId("missing after " + part.target() + ":" + passage.targetLine());
      }
      segments.add(segment);
    }
    return segments;
  }
}
