package org.taiyaku.cli;

import org.taiyaku.cli.output.Terminal;
import org.taiyaku.core.tensor.Precision;
import picocli.CommandLine.Option;

/** A command that can run a pretrained network. */
abstract class NetworkCommand extends TextCommand {
  @Option(
      names = "--int8",
      description = "Run a pretrained model with 8-bit weights, in a quarter of the memory.")
  boolean int8;

  NetworkCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  final Precision precision() {
    return int8 ? Precision.INT8 : Precision.FLOAT32;
  }
}
