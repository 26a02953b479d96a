package com.example.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import org.taiyaku.AlignedPair;
import org.taiyaku.Engine;
import org.taiyaku.Taiyaku;
import org.taiyaku.TranslateOptions;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.Alignment;

/** Translates, aligns and checks with a model that is inside the app's own jar. */
public final class App {
  private static final String SOURCE = "明日は家族と京都に行きます。";

  private App() {}

  public static void main(String[] args) throws IOException {
    var out = new PrintStream(System.out, true, UTF_8);
    // Load once and share: a model is immutable and thread-safe.
    Taiyaku model = load();

    String translation = model.translate(SOURCE).text();
    out.println("best engine: " + translation);
    var neural = TranslateOptions.DEFAULT.withEngine(Engine.NEURAL);
    out.println("neural: " + model.translate(List.of(SOURCE), neural, Workers.CALLER).get(0));

    AlignedPair aligned = model.align(SOURCE, translation);
    for (Alignment.Link link : aligned.alignment().links()) {
      String source = aligned.pair().source().surface(link.source());
      String target = aligned.pair().target().surface(link.target());
      out.println("link: " + source + " = " + target);
    }

    out.println("left out: " + model.check(SOURCE, "I will go to Kyoto tomorrow.").omitted());
    out.println("kernels: " + model.info().get("kernels in use"));
  }

  private static Taiyaku load() throws IOException {
    try (InputStream in = App.class.getResourceAsStream("/ja-en.taiyaku")) {
      if (in == null) {
        throw new FileNotFoundException("the jar has no ja-en.taiyaku; README.md trains one");
      }
      return Taiyaku.load(in);
    }
  }
}
