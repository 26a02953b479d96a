package org.taiyaku.check;

import java.util.List;
import org.taiyaku.core.Finding;
import org.taiyaku.core.SentencePair;

/**
 * All that was found in one segment. The arrays are shared, not copied.
 *
 * @param words the segment's two texts, with their words marked
 * @param omission the score for source content that the translation lacks
 * @param addition the score for content that the source lacks
 * @param wordScores for each source word, the score for its being left out
 * @param omitted for each source word, whether it is reported as left out
 * @param judged whether enough was known to vouch for it, had nothing been found
 */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
public record Verdict(
    SentencePair words,
    List<Finding> findings,
    double omission,
    double addition,
    double[] wordScores,
    boolean[] omitted,
    boolean judged) {}
