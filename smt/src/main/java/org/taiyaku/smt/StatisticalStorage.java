package org.taiyaku.smt;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.taiyaku.core.ModelFile;
import org.taiyaku.smt.StatisticalModel.Engine;
import org.taiyaku.smt.counterparts.CounterpartSource;
import org.taiyaku.smt.model.Lazy;
import org.taiyaku.smt.model.Models;
import org.taiyaku.smt.score.Feature;
import org.taiyaku.smt.search.SentenceDecoder;

/** The layout of a {@link StatisticalModel}'s own part of a model file. */
final class StatisticalStorage {
  private static final int LAYOUT = 1;

  private StatisticalStorage() {}

  static void write(StatisticalModel model, ModelFile.Output out) {
    out.writeInt(LAYOUT);
    model.searches().decoder().models().write(out);
    Feature.ALL.write(out, model.searches().wordWeights());
    Map<Engine, Double> bleu = model.developmentBleu();
    out.writeStrings(bleu.keySet().stream().map(Engine::name).toList());
    out.writeDoubles(bleu.values().stream().mapToDouble(score -> score).toArray());
    model.searches().decoder().counterparts().write(out);
  }

  static StatisticalModel read(ModelFile.Input in, TranslationMemory memory, Aligner aligner) {
    in.require(in.readInt() == LAYOUT, "an unknown layout");
    var models = Models.read(in, memory.pairTable(), memory::isCorrection);
    double[] weights = Feature.ALL.read(in);
    Map<Engine, Double> bleu = readBleu(in);
    var decoder = new SentenceDecoder(models, memory.pairs(), CounterpartSource.read(in, models));
    return new StatisticalModel(
        memory, aligner, new TunedSearches(decoder, weights, new Lazy<>()), bleu);
  }

  private static Map<Engine, Double> readBleu(ModelFile.Input in) {
    List<String> names = in.readStrings();
    double[] values = in.readDoubles();
    in.require(names.size() == values.length, "names and values differ in number");
    var bleu = new EnumMap<Engine, Double>(Engine.class);
    for (int k = 0; k < values.length; k++) {
      in.require(Math.abs(values[k]) <= 1000, "an impossible value");
      bleu.put(Engine.valueOf(names.get(k)), values[k]);
    }
    return bleu;
  }
}
