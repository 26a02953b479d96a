package org.taiyaku.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** The three standard streams. Output is UTF-8, whatever the locale. */
public final class Terminal {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n|[\r\n]");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\t]]");
  // GitHub Actions and Azure Pipelines obey these in any output, unless a word joiner breaks them.
  private static final Pattern LOG_COMMAND = Pattern.compile("^\\h*+:(?=:)|#(?=#(vso)?\\[)");
  private static final String ERASE_LINE = "\r\033[K";

  private final InputStream in;
  private final Writer out;
  private final PrintWriter err;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;
  private boolean barIsShown;

  public Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    this.in = in;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** Java cannot tell which streams are terminals, so the launcher says. */
  public static Terminal system() {
    return new Terminal(
        System.in,
        // Not System.out, which hides a full disk and a closed pipe.
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Boolean.getBoolean("taiyaku.terminal.out"),
        Boolean.getBoolean("taiyaku.terminal.err"));
  }

  public InputStream in() {
    return in;
  }

  public PrintWriter err() {
    return err;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  boolean errIsTerminal() {
    return errIsTerminal;
  }

  /** Writes a line of results. */
  public synchronized void println(String line) throws IOException {
    try {
      out.write(line);
      out.write('\n');
    } catch (IOException e) {
      throw unwritable(e);
    }
    if (outIsTerminal) {
      flush();
    }
  }

  public synchronized void flush() throws IOException {
    hideBar();
    try {
      out.flush();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static IOException unwritable(IOException cause) {
    return new IOException("cannot write to standard output: " + cause.getMessage(), cause);
  }

  /** A user's text as one record of output. */
  public String record(String text) {
    return outIsTerminal ? visible(text) : LINE_BREAK.matcher(text).replaceAll(" ");
  }

  /** A user's text on one line, with nothing in it that a terminal or a build's log would obey. */
  public static String visible(String text) {
    String line = CONTROL.matcher(LINE_BREAK.matcher(text).replaceAll("↵")).replaceAll("·");
    return LOG_COMMAND.matcher(line).replaceAll("$0\u2060");
  }

  /** Writes a line to standard error. */
  public synchronized void message(String line) {
    hideBar();
    err.println(visible(line));
  }

  public void error(String problem) {
    message("taiyaku: " + problem);
  }

  /** Draws over the last line of standard error. */
  synchronized void showBar(String bar) {
    err.print(ERASE_LINE + bar);
    err.flush();
    barIsShown = true;
  }

  synchronized void hideBar() {
    if (barIsShown) {
      err.print(ERASE_LINE);
      err.flush();
      barIsShown = false;
    }
  }
}
