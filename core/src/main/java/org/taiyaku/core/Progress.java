package org.taiyaku.core;

/** Watches long work and may cancel it. Calls can come from several threads at once. */
@FunctionalInterface
public interface Progress {
  /** Shows nothing and never cancels. */
  Progress NONE = (stage, done, total) -> {};

  /** Reports that {@code done} of {@code total} units of the named stage are finished. */
  void update(String stage, long done, long total);

  /** Reports a result along the way, such as a development score. */
  default void note(String message) {}

  /** Reports input that was skipped or changed. */
  default void warn(String message) {}

  /** When true, the work ends with a {@link java.util.concurrent.CancellationException}. */
  default boolean cancelled() {
    return false;
  }
}
