package org.taiyaku.cli;

import java.io.IOException;

/** Takes a check's findings in input order, and writes them in one format. */
@FunctionalInterface
interface Report {
  void add(Finding finding) throws IOException;

  default void finish(Tally tally) throws IOException {}
}
