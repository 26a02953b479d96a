package org.taiyaku.benchmarks.experiments;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Lines on two axes, drawn as SVG. */
public final class Plot {
  // Okabe and Ito's colours, which readers with any colour vision tell apart.
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");
  private static final int LEFT = 60;
  private static final int RIGHT = 440;
  private static final int TOP = 40;
  private static final int BOTTOM = 320;
  private static final int MOST_MARKED_POINTS = 12;

  private final String title;
  private final String across;
  private final String up;
  private final List<Line> lines = new ArrayList<>();

  private record Point(double x, double y) {}

  private record Line(String name, List<Point> points) {}

  /** An axis from {@code first} to {@code last} steps. */
  private record Axis(BigDecimal step, int first, int last) {
    /** Covers the values with three to eight steps of 1, 2 or 5 times a power of ten. */
    static Axis over(DoubleSummaryStatistics values) {
      double low = values.getCount() == 0 ? 0 : values.getMin();
      double high = values.getMax() > low ? values.getMax() : low + 1;
      int power = (int) Math.floor(Math.log10((high - low) / 7));
      double needed = (high - low) / 7 / Math.pow(10, power);
      int digit = needed <= 1 ? 1 : needed <= 2 ? 2 : needed <= 5 ? 5 : 10;
      BigDecimal step = BigDecimal.valueOf(digit).scaleByPowerOfTen(power);
      return new Axis(
          step,
          (int) Math.floor(low / step.doubleValue() + 1e-9),
          (int) Math.ceil(high / step.doubleValue() - 1e-9));
    }

    double place(double value, int from, int to) {
      return from + (to - from) * (value / step.doubleValue() - first) / (last - first);
    }

    List<BigDecimal> ticks() {
      return IntStream.rangeClosed(first, last)
          .mapToObj(i -> step.multiply(BigDecimal.valueOf(i)).stripTrailingZeros())
          .toList();
    }
  }

  /** Starts a plot with a title and a label for each axis. */
  public Plot(String title, String across, String up) {
    this.title = title;
    this.across = across;
    this.up = up;
  }

  /** Adds a line through the points {@code (x[i], y[i])}, leaving out those with no value. */
  public Plot line(String name, double[] x, double[] y) {
    lines.add(
        new Line(
            name,
            IntStream.range(0, x.length)
                .filter(i -> Double.isFinite(x[i] + y[i]))
                .mapToObj(i -> new Point(x[i], y[i]))
                .toList()));
    return this;
  }

  /** The picture, on a white ground of its own so that it reads on dark pages too. */
  public String toSvg() {
    Axis x = axis(Point::x);
    Axis y = axis(Point::y);
    var svg = new StringBuilder();
    svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='660' height='370'")
        .append(" viewBox='0 0 660 370' font-family='sans-serif' font-size='12'>\n")
        .append("<title>" + escape(title) + "</title>\n")
        .append("<rect width='660' height='370' fill='#fff'/>\n")
        .append(text(LEFT, 22, "font-size='14' font-weight='bold'", title))
        .append(text((LEFT + RIGHT) / 2.0, BOTTOM + 38, "text-anchor='middle'", across))
        .append(
            text(-(TOP + BOTTOM) / 2.0, 18, "text-anchor='middle' transform='rotate(-90)'", up));
    for (BigDecimal tick : x.ticks()) {
      double at = x.place(tick.doubleValue(), LEFT, RIGHT);
      svg.append(format("<path d='M%.1f %dV%d' stroke='#ddd'/>", at, TOP, BOTTOM))
          .append(text(at, BOTTOM + 17, "text-anchor='middle'", tick.toPlainString()));
    }
    for (BigDecimal tick : y.ticks()) {
      double at = y.place(tick.doubleValue(), BOTTOM, TOP);
      svg.append(format("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, at, RIGHT))
          .append(text(LEFT - 6, at + 4, "text-anchor='end'", tick.toPlainString()));
    }
    for (int i = 0; i < lines.size(); i++) {
      svg.append(draw(i, x, y));
    }
    return svg.append("</svg>\n").toString();
  }

  private Axis axis(ToDoubleFunction<Point> coordinate) {
    return Axis.over(
        lines.stream()
            .flatMap(line -> line.points.stream())
            .mapToDouble(coordinate)
            .summaryStatistics());
  }

  private String draw(int index, Axis x, Axis y) {
    Line line = lines.get(index);
    String colour = COLOURS.get(index % COLOURS.size());
    String pen =
        format("fill='none' stroke='%s' stroke-width='2'", colour)
            + (index < COLOURS.size() ? "" : " stroke-dasharray='5 3'");
    List<Point> placed =
        line.points.stream()
            .map(p -> new Point(x.place(p.x, LEFT, RIGHT), y.place(p.y, BOTTOM, TOP)))
            .toList();
    String path = placed.stream().map(p -> format("%.1f,%.1f", p.x, p.y)).collect(joining(" "));
    String marks =
        placed.stream()
            .limit(placed.size() <= MOST_MARKED_POINTS ? MOST_MARKED_POINTS : 0)
            .map(p -> format("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", p.x, p.y, colour))
            .collect(joining());
    int key = TOP + 8 + 20 * index;
    return format("<polyline points='%s' %s/>", path, pen)
        + marks
        + format("<path d='M%d %dh20' %s/>", RIGHT + 16, key, pen)
        + text(RIGHT + 42, key + 4, "text-anchor='start'", line.name);
  }

  private static String text(double x, double y, String attributes, String text) {
    return format("<text x='%.1f' y='%.1f' %s>%s</text>", x, y, attributes, escape(text)) + "\n";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replaceAll("\\p{Cntrl}", " ");
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is no dependency of this module.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
