package org.taiyaku.cli;

/**
 * Switches the Vector API on from inside the process. With {@code --add-modules}, the JVM would
 * start every command with a warning on standard error that no flag silences.
 */
final class VectorApi {
  private VectorApi() {}

  /** The launcher asks for this, and exports the JDK's module loader to make it possible. */
  static void loadIfAsked() {
    if (Boolean.getBoolean("taiyaku.vector")) {
      try {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, "jdk.incubator.vector");
      } catch (ReflectiveOperationException e) {
        // The portable kernels run instead, and `taiyaku info` says so.
      }
    }
  }
}
