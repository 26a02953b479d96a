package org.taiyaku.core.tensor;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Picks the Vector API only where it is faster than plain loops. */
final class KernelChoice {
  static final Kernels BEST = choose();

  private KernelChoice() {}

  private static Kernels choose() {
    Module vectorApi;
    try {
      vectorApi =
          Class.forName(
                  "jdk.incubator.vector.VectorShape", false, ClassLoader.getSystemClassLoader())
              .getModule();
    } catch (ClassNotFoundException e) {
      return new PortableKernels("java was started without --add-modules jdk.incubator.vector");
    }
    try {
      var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      boolean optimizing =
          is(vm, "UseCompiler", "true")
              && (is(vm, "TieredCompilation", "false") || is(vm, "TieredStopAtLevel", "4"));
      if (!optimizing) {
        return new PortableKernels("the Vector API is slow without the optimizing compiler");
      }
      if (!is(vm, "UseFMA", "true")) {
        return new PortableKernels("this processor has no fused multiply-add");
      }
      KernelChoice.class.getModule().addReads(vectorApi);
      return Class.forName("org.taiyaku.core.tensor.vector.VectorKernels")
          .asSubclass(Kernels.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | IllegalArgumentException | LinkageError e) {
      return new PortableKernels("the Vector API cannot be used on this JVM: " + e);
    }
  }

  private static boolean is(HotSpotDiagnosticMXBean vm, String option, String value) {
    return vm.getVMOption(option).getValue().equals(value);
  }
}
