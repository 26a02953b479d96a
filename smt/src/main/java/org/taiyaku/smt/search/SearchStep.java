package org.taiyaku.smt.search;

import java.util.List;

/** One draft on the way to a translation, of the source words {@code from} up to {@code to}. */
public record SearchStep(String action, int from, int to, List<String> words, double score) {}
