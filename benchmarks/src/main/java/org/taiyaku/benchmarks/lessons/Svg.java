package org.taiyaku.benchmarks.lessons;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** A drawing on a white ground of its own, so that it reads on light and dark pages. */
final class Svg {
  static final String BLUE = "#0072b2";
  static final String ORANGE = "#d55e00";
  static final String GREY = "#666";
  static final String PALE = "#ddd";
  static final String START = "text-anchor='start'";
  static final String MIDDLE = "text-anchor='middle'";
  static final String END = "text-anchor='end'";
  static final String BOLD = " font-weight='bold'";

  private final StringBuilder out = new StringBuilder();

  Svg(int width, int height, String title) {
    String size = "width='" + width + "' height='" + height + "'";
    out.append("<svg xmlns='http://www.w3.org/2000/svg' " + size)
        .append(" viewBox='0 0 " + width + " " + height + "'")
        .append(" font-family='sans-serif' font-size='12'>\n")
        .append("<title>" + escape(title) + "</title>\n")
        .append("<rect " + size + " fill='#fff'/>\n");
    text(16, 24, "font-size='14'" + BOLD, title);
  }

  static String fill(String colour) {
    return " fill='" + colour + "'";
  }

  /** A number with at most so many decimals. */
  static String round(double value, int decimals) {
    return BigDecimal.valueOf(value)
        .setScale(decimals, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  void text(int x, int y, String attributes, String text) {
    out.append(
        "<text x='" + x + "' y='" + y + "' " + attributes + ">" + escape(text) + "</text>\n");
  }

  void box(int x, int y, int width, int height, String attributes) {
    out.append("<rect x='" + x + "' y='" + y + "' width='" + width + "' height='" + height + "' ")
        .append(attributes.strip() + "/>\n");
  }

  void line(int x1, int y1, int x2, int y2, String colour) {
    out.append(
        "<path d='M" + x1 + " " + y1 + "L" + x2 + " " + y2 + "' stroke='" + colour + "'/>\n");
  }

  /** Shades a square for each value from 0 to 1. Row labels go left and column labels below. */
  void heatMap(int x, int y, int cell, List<String> rows, List<String> columns, float[][] values) {
    int height = cell * values.length;
    for (int r = 0; r < values.length; r++) {
      for (int c = 0; c < columns.size(); c++) {
        if (values[r][c] >= 0.02) {
          String shade = fill(BLUE) + " opacity='" + round(values[r][c], 2) + "'";
          box(x + c * cell, y + r * cell, cell, cell, shade);
        }
      }
    }
    box(x, y, cell * columns.size(), height, "fill='none' stroke='" + GREY + "'");
    for (int r = 0; r < rows.size(); r++) {
      text(x - 6, y + r * cell + cell / 2 + 4, END, rows.get(r));
    }
    for (int c = 0; c < columns.size(); c++) {
      int at = x + c * cell + cell / 2 + 4;
      text(-(y + height + 6), at, END + " transform='rotate(-90)'", columns.get(c));
    }
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }

  @Override
  public String toString() {
    return out + "</svg>\n";
  }
}
