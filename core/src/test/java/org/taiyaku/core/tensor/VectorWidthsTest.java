package org.taiyaku.core.tensor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A JVM has one vector width, and the other tests run at the processor's widest. This runs them in
 * a JVM for each narrower one.
 */
class VectorWidthsTest {
  @ParameterizedTest
  @ValueSource(ints = {128, 256})
  void narrowerVectorsPassTheSameChecks(int bits) throws Exception {
    var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    assumeTrue(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
    assumeTrue(bits < 8 * Integer.parseInt(vm.getVMOption("MaxVectorSize").getValue()));
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:MaxVectorSize=" + bits / 8,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                VectorWidthsTest.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, child.waitFor(), output);
    assertTrue(output.contains("vector (" + bits + "-bit)"), output);
  }

  public static void main(String[] args) {
    var kernels = new KernelsTest();
    var layers = new TransformerLayersTest();
    kernels.productsThatCrossEveryBlock();
    layers.activations();
    var int8 = new Int8MatrixTest();
    for (int length : new int[] {3, 8, 21, 37}) {
      kernels.smallProducts(length / 2, length, length);
      kernels.activations(length, length);
      kernels.reductionsAndSoftmax(length, length);
      int8.productsAreThoseOfTheRoundedWeights(length / 2, 3 * length, length);
      layers.layerNorm(length);
      layers.maskedAttention(2, length, 9);
    }
    System.out.println(Kernels.best().description());
  }
}
