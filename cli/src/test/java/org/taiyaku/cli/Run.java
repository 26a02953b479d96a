package org.taiyaku.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.taiyaku.cli.output.Terminal;

/** One command, run in this JVM. */
record Run(int exit, String out, String err) {
  static Run of(Object... args) {
    return withInput("", false, args);
  }

  static Run withInput(String input, boolean onTerminal, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, onTerminal, false);
    return new Run(Main.run(terminal, strings(args)), out.toString(UTF_8), err.toString(UTF_8));
  }

  /** A list stands for its items. */
  static String[] strings(Object... args) {
    return Arrays.stream(args)
        .flatMap(
            arg ->
                arg instanceof List<?> list
                    ? Arrays.stream(strings(list.toArray()))
                    : Stream.of(arg.toString()))
        .toArray(String[]::new);
  }

  List<String> lines() {
    assertEquals(0, exit, err);
    return out.lines().toList();
  }

  List<JsonObject> json() {
    assertEquals(0, exit, err);
    return records();
  }

  /** The output as strict JSON, which has no NaN and no bare control character. */
  List<JsonObject> records() {
    var strict = new GsonBuilder().setStrictness(Strictness.STRICT).create();
    return out.lines().map(line -> strict.fromJson(line, JsonObject.class)).toList();
  }

  void assertFails(int code, String cause) {
    assertEquals(code, exit, err);
    assertEquals(1, err.lines().count(), err);
    assertTrue(err.contains(cause), err);
  }

  static Run failing(Throwable failure, List<Object> command) {
    var out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            if (failure instanceof IOException e) {
              throw e;
            }
            throw (Error) failure;
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            write(0);
          }
        };
    var err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new Terminal(InputStream.nullInputStream(), out, err, false, false),
            Run.strings(command));
    return new Run(exit, "", err.toString(UTF_8));
  }
}
