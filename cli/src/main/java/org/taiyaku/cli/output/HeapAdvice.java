package org.taiyaku.cli.output;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.VMOption;
import com.sun.management.VMOption.Origin;
import java.lang.management.ManagementFactory;

/** What to do when memory runs out. A heap that the machine cannot hold is never advised. */
public final class HeapAdvice {
  // The rest is for the JVM itself. The launchers give the heap the same share.
  private static final int PERCENT_FOR_THE_HEAP = 70;
  private static final long MEGABYTES_WORTH_TRYING = 4096;

  private HeapAdvice() {}

  public static String forThisMachine() {
    // In a container, this is the container's limit.
    long bytes =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    try {
      VMOption limit =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption("MaxRAM");
      if (limit.getOrigin() != Origin.DEFAULT && limit.getOrigin() != Origin.ERGONOMIC) {
        bytes = Long.parseLong(limit.getValue());
      }
    } catch (IllegalArgumentException e) {
      // This JVM has no such flag.
    }
    return of(Runtime.getRuntime().maxMemory() >> 20, bytes >> 20);
  }

  /** The advice for a heap and a machine of so many megabytes. */
  public static String of(long heap, long machine) {
    String problem = "out of memory in a heap of " + heap + " MB";
    long most = machine * PERCENT_FOR_THE_HEAP / 100;
    // A collector reports a little less than it was given.
    if (most < heap * 5 / 4) {
      return problem
          + ", which is most of the "
          + machine
          + " MB here; use a machine or container with more memory, or a smaller input";
    }
    long advised = Math.min(most, Math.max(MEGABYTES_WORTH_TRYING, 2 * heap));
    return problem + "; allow more, as in JAVA_OPTS=-Xmx" + advised + "m";
  }
}
