package org.taiyaku.pretrained.translation;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.taiyaku.core.Hypothesis;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.SentencePair;
import org.taiyaku.core.Workers;
import org.taiyaku.core.language.Language;
import org.taiyaku.core.pretrained.PretrainedTranslator;
import org.taiyaku.core.search.Batching;
import org.taiyaku.core.search.Beam;
import org.taiyaku.core.search.ForcedDecoding;
import org.taiyaku.core.search.Prefix;
import org.taiyaku.pretrained.folder.ModelFaults;
import org.taiyaku.pretrained.pieces.TextPiece;
import org.taiyaku.pretrained.pieces.TracedText;
import org.taiyaku.pretrained.transformer.Transformer;
import org.taiyaku.pretrained.transformer.TransformerDecoder;
import org.taiyaku.pretrained.transformer.TransformerDecoder.State;

/** A Marian or T5 model: beam search and forced decoding, from text to text. */
record TransformerTranslator(
    String architecture,
    Path weights,
    Transformer network,
    NetworkPieces vocabularies,
    ModelLanguages directions)
    implements PretrainedTranslator {
  private static final int BEAM = 4;
  // Each step reads every weight from memory. More rows would share that, and keep more keys.
  private static final int BATCH_ROWS = 192;
  private static final int BATCH_PIECES = 2048;
  // These networks learned from single sentences, and skip parts of much longer ones.
  private static final int MAX_TRANSLATED_PIECES = 160;
  // Attention takes time and memory in the square of the length.
  private static final int MAX_SCORED_PIECES = 2 * Sentence.MAX_WORDS;
  private static final int MAX_LENGTH_RATIO = 3;
  private static final int MIN_CAP = 16;

  /** A request that fits the network. */
  private record Job(StandIns standIns, SourcePieces source) {}

  @Override
  public int defaultBeam() {
    return BEAM;
  }

  @Override
  public List<List<Hypothesis>> search(
      List<Request> requests, SearchOptions options, Workers workers) {
    List<List<Request>> parts =
        workers.map(
            requests,
            request ->
                LongSentences.cut(
                    request, part -> job(part).source.length() <= MAX_TRANSLATED_PIECES));
    List<Request> fitting = parts.stream().flatMap(List::stream).toList();
    List<Job> jobs = workers.map(fitting, this::job);
    Iterator<List<Hypothesis>> found =
        decode(jobs.stream().filter(job -> job.standIns.leaveWords()).toList(), options, workers)
            .iterator();
    Iterator<Job> nextJob = jobs.iterator();
    var results = new ArrayList<List<Hypothesis>>();
    for (List<Request> sentence : parts) {
      var lists = new ArrayList<List<Hypothesis>>();
      for (Request part : sentence) {
        lists.add(
            nextJob.next().standIns.leaveWords() ? found.next() : List.of(copy(part.source())));
      }
      results.add(
          lists.size() == 1
              ? lists.get(0)
              : List.of(LongSentences.join(lists.stream().map(list -> list.get(0)).toList())));
    }
    return List.copyOf(results);
  }

  private Job job(Request request) {
    var standIns = new StandIns(request, vocabularies.target());
    TracedText masked = standIns.masked();
    List<TextPiece> pieces =
        vocabularies.source().cut(masked.text()).stream()
            .map(
                piece ->
                    masked.piece(
                        piece.id(), piece.start(), Math.max(piece.end(), piece.start() + 1)))
            .toList();
    return new Job(
        standIns, new SourcePieces(request.source(), pieces, directions.prompt(), vocabularies));
  }

  /** Given only signs, numbers and variables, a network would make a sentence up. */
  private static Hypothesis copy(Sentence source) {
    double[] attention =
        Collections.nCopies(source.size(), 1.0).stream().mapToDouble(one -> one).toArray();
    return new Hypothesis(source.words(), 0, new double[source.size()], attention, false)
        .withText(source.text())
        .withLinks(IntStream.range(0, source.size()).boxed().toList());
  }

  private List<List<Hypothesis>> decode(List<Job> jobs, SearchOptions options, Workers workers) {
    int width = Math.max(options.beam(), options.count());
    return batching()
        .decode(
            jobs.stream().map(job -> job.source.ids()).toList(),
            width,
            (s, state) -> beam(jobs.get(s), state, width),
            (s, paths) -> nBest(jobs.get(s), paths, options),
            workers);
  }

  private Beam<State> beam(Job job, State state, int width) {
    int cap = MIN_CAP + MAX_LENGTH_RATIO * job.source.length();
    return new Beam<>(
        state, vocabularies.markers(), width, cap, job.standIns.guide(), job.standIns.hints());
  }

  /** One that ran to the cap goes last, since a loop is likely piece by piece. Twins count once. */
  private List<Hypothesis> nBest(Job job, List<Prefix> paths, SearchOptions options) {
    var seen = new HashSet<List<String>>();
    return paths.stream()
        .map(
            path ->
                new WrittenText(job.source, job.standIns, path, vocabularies.target())
                    .hypothesis(options.target()))
        .sorted(
            Comparator.comparing(Hypothesis::truncated).thenComparingDouble(each -> -each.score()))
        .filter(each -> seen.add(each.words()))
        .limit(options.count())
        .toList();
  }

  @Override
  public List<Hypothesis> scorePairs(List<SentencePair> pairs, Workers workers) {
    List<SourcePieces> sources =
        workers.map(
            pairs,
            pair ->
                new SourcePieces(
                    pair.source(),
                    scored(pair.source(), vocabularies.source()),
                    directions.prompt(),
                    vocabularies));
    List<List<TextPiece>> targets =
        workers.map(pairs, pair -> scored(pair.target(), vocabularies.target()));
    return batching()
        .decode(
            sources.stream().map(SourcePieces::ids).toList(),
            1,
            (s, state) -> {
              IntStream ids = targets.get(s).stream().mapToInt(TextPiece::id);
              int[] ended =
                  IntStream.concat(ids, IntStream.of(vocabularies.markers().end())).toArray();
              return new ForcedDecoding<>(state, vocabularies.markers(), ended);
            },
            (s, paths) -> {
              Sentence target = pairs.get(s).target();
              return WrittenText.describe(
                  sources.get(s), paths.get(0), target, WordCover.of(targets.get(s), target));
            },
            workers);
  }

  /** All of a sentence's pieces; or, if they are too many, the first few of each word. */
  private static List<TextPiece> scored(Sentence sentence, PieceTable table) {
    List<TextPiece> pieces = table.cut(sentence.text());
    if (pieces.size() <= MAX_SCORED_PIECES) {
      return pieces;
    }
    int each = Math.max(1, MAX_SCORED_PIECES / Math.max(1, sentence.size()));
    WordCover cover = WordCover.of(pieces, sentence);
    return IntStream.range(0, pieces.size())
        .filter(p -> p < each || cover.word(p - each) != cover.word(p))
        .mapToObj(pieces::get)
        .toList();
  }

  private Batching<State> batching() {
    return new Batching<>(
        () -> new TransformerDecoder(network, directions.prompt().size()),
        BATCH_ROWS,
        BATCH_PIECES);
  }

  @Override
  public Language source() {
    return directions.source();
  }

  @Override
  public Language target() {
    return directions.chosen() == null ? Language.UNKNOWN : directions.chosen().language();
  }

  @Override
  public List<Language> targets() {
    return directions.languages();
  }

  @Override
  public PretrainedTranslator into(Language target) {
    return new TransformerTranslator(
        architecture, weights, network, vocabularies, directions.into(target));
  }

  @Override
  public String checksum() {
    try (InputStream file = Files.newInputStream(weights)) {
      var digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(file, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      throw ModelFaults.unreadable(weights, e);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  @Override
  public Map<String, String> info() {
    var info = new LinkedHashMap<String, String>();
    info.put("architecture", architecture + ", " + network);
    info.put(
        "translates from",
        source().isKnown() ? source().tag() : "several languages, or not stated");
    info.put("translates into", targets().isEmpty() ? "not stated" : directions.names());
    return Collections.unmodifiableMap(info);
  }
}
