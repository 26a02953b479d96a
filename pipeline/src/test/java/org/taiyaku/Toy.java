package org.taiyaku;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.Segment;
import org.taiyaku.core.Workers;
import org.taiyaku.nmt.NeuralOptions;

/** A model-written English-French corpus in which every translation is known, and a model of it. */
public final class Toy {
  private static final String[] WHO = {
    "The cat|Le chat",
    "The dog|Le chien",
    "The baker|Le boulanger",
    "My brother|Mon frère",
    "The doctor|Le médecin",
    "%s|%s"
  };
  private static final String[] DOES = {
    "sees|voit", "buys|achète", "finds|trouve", "hides|cache", "wants|veut"
  };
  private static final String[] WHAT = {
    "a book|un livre", "a hat|un chapeau", "a knife|un couteau", "a bag|un sac", "a cake|un gâteau"
  };
  private static final String[] KIND = {"|", "red |rouge", "black |noir", "heavy |lourd"};
  private static final String[] WHEN = {
    "|", " today| aujourd'hui", " tonight| ce soir", " here| ici"
  };

  private static final List<Segment> ALL = generate();
  public static final List<Segment> CORPUS = ALL.subList(0, 900);
  public static final List<Segment> UNSEEN = ALL.subList(900, 940);
  public static final TrainOptions OPTIONS =
      TrainOptions.DEFAULT.withNeural(
          NeuralOptions.DEFAULT
              .withSizes(32, 32, 32)
              .withEpochs(8)
              .withLearningRate(0.01)
              .withDropout(0.1));
  public static final Taiyaku MODEL = train(CORPUS, OPTIONS);

  private Toy() {}

  public static Taiyaku train(List<Segment> segments, TrainOptions options) {
    try {
      return Taiyaku.train(Corpus.of(segments), options, Workers.CALLER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Segment> generate() {
    var all = new ArrayList<Segment>();
    for (String who : WHO) {
      for (String does : DOES) {
        for (String what : WHAT) {
          for (String kind : KIND) {
            for (String when : WHEN) {
              String english =
                  en(who)
                      + " "
                      + en(does)
                      + " "
                      + en(what).replace("a ", "a " + en(kind))
                      + en(when)
                      + ".";
              String french =
                  fr(who)
                      + " "
                      + fr(does)
                      + " "
                      + (fr(what) + " " + fr(kind)).strip()
                      + fr(when)
                      + ".";
              all.add(Segment.of("toy", all.size() + 1L, "", english, french));
            }
          }
        }
      }
    }
    Collections.shuffle(all, new Random(1));
    return all;
  }

  private static String en(String entry) {
    return entry.substring(0, entry.indexOf('|'));
  }

  private static String fr(String entry) {
    return entry.substring(entry.indexOf('|') + 1);
  }
}
