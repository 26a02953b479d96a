package org.taiyaku.smt.search.hiero;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.taiyaku.smt.score.Bits;
import org.taiyaku.smt.search.SearchStep;
import org.taiyaku.smt.search.Wording;
import org.taiyaku.smt.search.hiero.SynchronousRule.Gap;
import org.taiyaku.smt.search.hiero.SynchronousRule.Kind;
import org.taiyaku.smt.search.hiero.SynchronousRule.Run;
import org.taiyaku.smt.search.hiero.SynchronousRule.Symbol;
import org.taiyaku.smt.search.phrase.Phrase;

/**
 * Describes a derivation with a step for each node, from the root down and in the target's order. A
 * chain of glue or of joins is one node.
 */
final class TreeSteps {
  private final Wording wording;
  private final List<String> words;
  private final int offset;
  private final List<SearchStep> steps = new ArrayList<>();

  /** The wording holds the translation of the piece that starts at source word {@code offset}. */
  TreeSteps(Wording wording, int offset) {
    this.wording = wording;
    this.offset = offset;
    words = wording.words();
  }

  List<SearchStep> of(RuleTree root, double score) {
    addNode(new RuleTree(root.rule(), root.fillers(), score), "", 0, 0);
    return steps;
  }

  /** The node's translation starts at target word {@code at}. */
  private void addNode(RuleTree node, String label, int at, int depth) {
    long span = node.leaves().stream().mapToLong(Phrase::span).sum();
    int from = offset + Bits.first(span);
    steps.add(
        new SearchStep(
            label + action(node, span, at),
            from,
            from + Long.bitCount(span),
            words.subList(at, at + size(node)),
            node.score(),
            depth));
    addFillers(node, at, depth + 1);
  }

  private void addFillers(RuleTree node, int start, int depth) {
    Kind kind = node.rule().kind();
    boolean isChain = kind == Kind.GLUE || kind == Kind.JOIN;
    int at = start;
    for (Symbol symbol : node.rule().target()) {
      if (symbol instanceof Gap gap) {
        RuleTree filler = node.filler(gap);
        if (filler.rule().kind() == Kind.START || (isChain && filler.rule().kind() == kind)) {
          addFillers(filler, at, depth);
        } else {
          addNode(filler, kind == Kind.GAPPED ? gap + " = " : "", at, depth);
        }
      }
      at += size(node, symbol);
    }
  }

  private String action(RuleTree node, long span, int at) {
    SynchronousRule rule = node.rule();
    return switch (rule.kind()) {
      case PHRASE -> (rule.isSkip() ? "skip [" : "phrase [") + sourceSide(node, span) + "]";
      case GAPPED -> "rule [" + sourceSide(node, span) + "] -> [" + targetSide(node, at) + "]";
      default -> rule.kind().name().toLowerCase(Locale.ROOT);
    };
  }

  private String sourceSide(RuleTree node, long span) {
    long own = node.rule().source().words();
    var symbols = new ArrayList<String>();
    Gap next = Gap.X1;
    for (long left = span; left != 0; left = Bits.rest(left)) {
      int j = Bits.first(left);
      if (Bits.has(own, j)) {
        symbols.add(wording.source(offset + j, offset + j + 1));
      } else if (left == span || Bits.has(own, j - 1)) {
        symbols.add(next.name());
        next = Gap.X2;
      }
    }
    return String.join(" ", symbols);
  }

  private String targetSide(RuleTree node, int start) {
    var symbols = new ArrayList<String>();
    int at = start;
    for (Symbol symbol : node.rule().target()) {
      int end = at + size(node, symbol);
      symbols.addAll(symbol instanceof Gap gap ? List.of(gap.name()) : words.subList(at, end));
      at = end;
    }
    return String.join(" ", symbols);
  }

  private static int size(RuleTree node, Symbol symbol) {
    return symbol instanceof Run run ? run.phrase().words.length : size(node.filler((Gap) symbol));
  }

  private static int size(RuleTree node) {
    return node.leaves().stream().mapToInt(phrase -> phrase.words.length).sum();
  }
}
