package org.taiyaku.cli.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.taiyaku.Check;
import org.taiyaku.core.Segment;
import picocli.CommandLine.Option;

/** Decides whether a check fails a build: by the findings that count, less the accepted ones. */
public final class Gate {
  @Option(names = "--fail-on-omission", description = "The same as --fail-on omission.")
  boolean failOnOmission;

  @Option(
      names = "--fail-on",
      split = ",",
      paramLabel = "KIND",
      description =
          "Exit with 3 if a segment has one of these, and it is not accepted: ${COMPLETION-CANDIDATES}.")
  List<FailOn> failOn = new ArrayList<>();

  @Option(
      names = "--accepted",
      paramLabel = "FILE",
      description = "Findings that someone has reviewed and accepted.")
  public @Nullable Path acceptedFile;

  @Option(names = "--accept-all", description = "Add this run's findings to the --accepted file.")
  public boolean acceptAll;

  private AcceptedFile accepted = new AcceptedFile();
  private boolean fails;

  public void readAccepted() throws IOException {
    if (acceptedFile != null) {
      accepted = AcceptedFile.read(acceptedFile, acceptAll);
    }
  }

  /** Takes note of a segment, and gives it with the findings that were open before this run. */
  public CheckedSegment pass(Segment segment, Check check) {
    var checked = CheckedSegment.of(segment, check, accepted.findings);
    if (acceptAll && checked.isFlagged()) {
      accepted.add(checked);
    }
    var after = acceptAll ? CheckedSegment.of(segment, check, accepted.findings) : checked;
    fails |=
        (failOnOmission && FailOn.OMISSION.applies(after))
            || failOn.stream().anyMatch(reason -> reason.applies(after));
    return checked;
  }

  public void writeAccepted(List<Path> inputs) throws IOException {
    if (acceptAll && acceptedFile != null) {
      accepted.write(acceptedFile, inputs);
    }
  }

  public boolean fails() {
    return fails;
  }
}
