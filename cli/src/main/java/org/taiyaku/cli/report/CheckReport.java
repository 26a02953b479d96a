package org.taiyaku.cli.report;

import java.io.IOException;

/** Takes a check's findings in input order, and writes them in one format. */
@FunctionalInterface
public interface CheckReport {
  void add(CheckedSegment checked) throws IOException;

  default void finish(CheckSummary summary) throws IOException {}
}
