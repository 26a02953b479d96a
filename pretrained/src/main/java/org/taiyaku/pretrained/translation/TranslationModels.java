package org.taiyaku.pretrained.translation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.search.Markers;
import org.taiyaku.core.tensor.Precision;
import org.taiyaku.pretrained.folder.JsonSettings;
import org.taiyaku.pretrained.folder.ModelFolder;
import org.taiyaku.pretrained.folder.WeightFile;
import org.taiyaku.pretrained.layers.WeightPacker;
import org.taiyaku.pretrained.pieces.SentencePiece;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.transformer.MarianWeights;
import org.taiyaku.pretrained.transformer.T5Weights;
import org.taiyaku.pretrained.transformer.Transformer;
import org.taiyaku.pretrained.translation.ModelLanguages.Target;

/** Reads the folders of the models that translate. */
public final class TranslationModels {
  private static final Pattern T5_TASK = Pattern.compile("translation_(\\w+)_to_(\\w+)");

  private TranslationModels() {}

  /** A Marian model, such as OPUS-MT's. */
  public static PretrainedTranslator marian(
      ModelFolder folder, Precision precision, Workers workers) {
    WeightFile weights = folder.weights();
    Transformer network =
        MarianWeights.read(folder.config(), new WeightPacker(weights, precision), workers);
    Optional<JsonSettings> described =
        Optional.of("tokenizer_config.json")
            .filter(folder::has)
            .map(name -> JsonSettings.read(folder.file(name)));
    boolean separate =
        described.map(settings -> settings.flag("separate_vocabs", false)).orElse(false);
    Path sourceFile = folder.file("vocab.json");
    Path targetFile = separate ? folder.file("target_vocab.json") : sourceFile;
    Map<String, Integer> sourceIds = ids(sourceFile);
    Map<String, Integer> targetIds = separate ? ids(targetFile) : sourceIds;
    List<SentencePiece> tokenizers =
        workers.map(
            List.of("source.spm", "target.spm"), name -> SentencePiece.read(folder.file(name)));
    var vocabularies =
        new NetworkPieces(
            new PieceTable(tokenizers.get(0), sourceFile, sourceIds, network.sourcePieces()),
            new PieceTable(tokenizers.get(1), targetFile, targetIds, network.targetPieces()),
            piece(folder.config(), sourceIds.getOrDefault("</s>", -1), network.sourcePieces()),
            markers(folder.config(), network));
    ModelLanguages directions =
        marianDirections(
            folder,
            ModelLanguages.stated(
                described.map(settings -> settings.text("source_lang", "")).orElse("")),
            ModelLanguages.stated(
                described.map(settings -> settings.text("target_lang", "")).orElse("")),
            sourceIds);
    return new TransformerTranslator("Marian", weights.file(), network, vocabularies, directions);
  }

  private static ModelLanguages marianDirections(
      ModelFolder folder, Language source, Language stated, Map<String, Integer> ids) {
    String name = folder.file("").toString();
    List<Target> asked =
        ids.entrySet().stream()
            .filter(entry -> ModelLanguages.isLanguageToken(entry.getKey()))
            .sorted(Map.Entry.comparingByValue())
            .map(
                entry ->
                    new Target(
                        ModelLanguages.language(entry.getKey().replaceAll("[<>]", "")),
                        List.of(entry.getValue())))
            .toList();
    ModelLanguages several = ModelLanguages.of(name, source, asked);
    if (several.find(stated).isPresent()) {
      // A model into Chinese or Portuguese has a token for each variety, and the plainest will do.
      return several.into(stated);
    }
    return asked.isEmpty() || stated.isKnown()
        ? ModelLanguages.of(name, source, List.of(new Target(stated, List.of())))
        : several;
  }

  /** A T5 model, which translates where its {@code config.json} gives the words that ask it to. */
  public static PretrainedTranslator t5(ModelFolder folder, Precision precision, Workers workers) {
    JsonSettings config = folder.config();
    WeightFile weights = folder.weights();
    Transformer network = T5Weights.read(config, new WeightPacker(weights, precision), workers);
    Path file = folder.file("spiece.model");
    SentencePiece tokenizer = SentencePiece.read(file);
    var ids = new HashMap<String, Integer>();
    for (int id = 0; id < tokenizer.pieces().size(); id++) {
      ids.put(tokenizer.pieces().get(id), id);
    }
    var table = new PieceTable(tokenizer, file, ids, network.targetPieces());
    Markers markers = markers(config, network);
    return new TransformerTranslator(
        "T5",
        weights.file(),
        network,
        new NetworkPieces(table, table, markers.end(), markers),
        t5Directions(folder, table));
  }

  private static ModelLanguages t5Directions(ModelFolder folder, PieceTable table) {
    JsonSettings config = folder.config();
    Language source = Language.UNKNOWN;
    var targets = new ArrayList<Target>();
    String key = "task_specific_params";
    for (String task : config.has(key) ? config.child(key).keys() : Set.<String>of()) {
      Matcher codes = T5_TASK.matcher(task);
      if (codes.matches() && !source.conflictsWith(Language.of(codes.group(1)))) {
        source = Language.of(codes.group(1));
        List<TextPiece> prompt = table.cut(config.child(key).child(task).text("prefix", ""));
        targets.add(
            new Target(Language.of(codes.group(2)), prompt.stream().map(TextPiece::id).toList()));
      }
    }
    if (targets.isEmpty()) {
      throw config.unsupported("a T5 model that lists no translation task");
    }
    return ModelLanguages.of(folder.file("").toString(), source, List.copyOf(targets));
  }

  private static Markers markers(JsonSettings config, Transformer network) {
    int size = network.targetPieces();
    int padding = piece(config, config.integer("pad_token_id"), size);
    int end = piece(config, config.integer("eos_token_id"), size);
    if (end == padding) {
      throw config.damaged("the end marker is the padding");
    }
    return new Markers(
        piece(config, config.integer("decoder_start_token_id", padding), size),
        end,
        Set.of(padding));
  }

  private static int piece(JsonSettings config, int id, int size) {
    if (id < 0 || id >= size) {
      throw config.damaged("a control piece is not in the vocabulary");
    }
    return id;
  }

  private static Map<String, Integer> ids(Path file) {
    return JsonSettings.stream(
        file,
        in -> {
          var ids = new HashMap<String, Integer>();
          for (in.beginObject(); in.hasNext(); ) {
            ids.put(in.nextName(), in.nextInt());
          }
          in.endObject();
          return ids;
        });
  }
}
