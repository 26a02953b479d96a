package org.taiyaku.cli.jvm;

import org.taiyaku.core.tensor.Kernels;
import org.taiyaku.core.tensor.PackedMatrix;
import org.taiyaku.core.tensor.Tensors;

/** Gets the Vector API ready at the start of a command. */
public final class VectorApi {
  private static final int WARM_UP_CALLS = 800;

  private VectorApi() {}

  /**
   * Switches the Vector API on from inside the process, if the launcher asks. With {@code
   * --add-modules}, the JVM would start every command with a warning that no flag silences.
   */
  public static void loadIfAsked() {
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

  /**
   * Until the JIT has compiled them, the kernels are hundreds of times slower. Small calls on
   * another thread have them compiled while the model loads.
   */
  public static void warmUpInBackground() {
    var thread =
        new Thread(
            () -> {
              Kernels kernels = Kernels.best();
              PackedMatrix b = kernels.allocate(16, 32);
              // Rows enough for a tile of each height.
              float[][] a = Tensors.zeros(12, 16);
              for (int call = 0; call < WARM_UP_CALLS; call++) {
                b.multiplyAdd(a, Tensors.zeros(a.length, 32));
              }
              var x = new float[128];
              for (int call = 0; call < WARM_UP_CALLS; call++) {
                kernels.tanhOfSum(x, x, x);
                kernels.expAndSum(x, kernels.max(x), x);
                kernels.indexAbove(x, 0, kernels.dot(x, x));
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
