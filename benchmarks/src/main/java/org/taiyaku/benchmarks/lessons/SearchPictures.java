package org.taiyaku.benchmarks.lessons;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.taiyaku.benchmarks.lessons.TableSearch.Node;
import org.taiyaku.core.Workers;
import org.taiyaku.smt.StatisticalModel;
import org.taiyaku.smt.StatisticalTranslation;
import org.taiyaku.smt.StatisticalTranslation.Step;

/** A beam's tree, and the steps of two climbs. */
final class SearchPictures {
  private static final int NODE_WIDTH = 92;
  private static final int COLUMN = 130;
  private static final int ROW = 42;
  private static final int STEP = 34;

  private SearchPictures() {}

  /** The worked example of the lesson on beam search. */
  static String beam(Page lesson) {
    List<List<Node>> steps = new TableSearch(lesson.table("p(next | last)")).steps(2);
    int rows = steps.stream().mapToInt(List::size).max().orElseThrow();
    var svg =
        new Svg(
            COLUMN * (steps.size() + 1),
            70 + ROW * rows,
            "A beam of two: kept in blue, ended in orange, dropped in grey");
    Map<List<String>, Integer> tops = new HashMap<>(Map.of(List.of(), 66));
    node(svg, 16, 66, "start", Svg.BLUE);
    for (int s = 0; s < steps.size(); s++) {
      int x = 16 + COLUMN * (s + 1);
      svg.text(x + NODE_WIDTH / 2, 54, Svg.MIDDLE + Svg.fill(Svg.GREY), "step " + (s + 1));
      int y = 66;
      for (Node node : steps.get(s)) {
        String colour = !node.kept() ? Svg.GREY : node.ended() ? Svg.ORANGE : Svg.BLUE;
        int parent = Objects.requireNonNull(tops.get(node.words().subList(0, s)));
        svg.line(x - COLUMN + NODE_WIDTH, parent + 13, x, y + 13, colour);
        node(svg, x, y, node.words().get(s) + " " + Svg.round(node.probability(), 3), colour);
        tops.put(node.words(), y);
        y += ROW;
      }
    }
    return svg.toString();
  }

  private static void node(Svg svg, int x, int y, String label, String colour) {
    boolean dropped = colour.equals(Svg.GREY);
    String look = dropped ? "fill='none' stroke-dasharray='3 3'" : Svg.fill(colour);
    svg.box(x, y, NODE_WIDTH, 26, look + " rx='6' stroke='" + colour + "'");
    String ink = dropped ? Svg.fill(colour) : Svg.fill("#fff") + Svg.BOLD;
    svg.text(x + NODE_WIDTH / 2, y + 17, Svg.MIDDLE + ink, label);
  }

  /** One sentence, climbed to from a gloss and from an example. */
  static String climbs(Toy toy) {
    StatisticalTranslation greedy = translate(toy, StatisticalModel.Engine.GREEDY);
    StatisticalTranslation example = translate(toy, StatisticalModel.Engine.EXAMPLE);
    int steps = greedy.steps().size() + example.steps().size();
    var svg = new Svg(660, 116 + STEP * steps, "Two climbs for " + Toy.SOURCE);
    double low = Math.min(greedy.steps().get(0).score(), example.steps().get(0).score());
    double high = Math.max(greedy.score(), example.score());
    svg.text(644, 54, Svg.END + Svg.fill(Svg.GREY), "score, higher to the right");
    int y = 54;
    for (StatisticalTranslation climb : List.of(greedy, example)) {
      String start =
          climb.example().map(match -> "“" + match.pair().target() + "”").orElse("a gloss");
      String colour = climb.example().isPresent() ? Svg.ORANGE : Svg.BLUE;
      svg.text(16, y, Svg.BOLD.strip() + Svg.fill(colour), "From " + start);
      for (Step step : climb.steps()) {
        svg.text(16, y + 18, "font-size='11'" + Svg.fill(Svg.GREY), step.action());
        svg.text(16, y + 32, Svg.START, toy.target().join(step.words(), climb.source()));
        int length = 4 + (int) (170 * (step.score() - low) / (high - low));
        svg.box(430, y + 16, length, 16, Svg.fill(colour));
        svg.text(436 + length, y + 29, Svg.START, String.format(Locale.ROOT, "%.1f", step.score()));
        y += STEP;
      }
      y += 36;
    }
    return svg.toString();
  }

  private static StatisticalTranslation translate(Toy toy, StatisticalModel.Engine engine) {
    return toy.statistical()
        .translate(
            toy.source().tokenize(Toy.SOURCE), StatisticalModel.Options.of(engine), Workers.CALLER);
  }
}
