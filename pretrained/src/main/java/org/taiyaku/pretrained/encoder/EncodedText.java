package org.taiyaku.pretrained.encoder;

import java.util.List;
import org.taiyaku.core.Sentence;
import org.taiyaku.pretrained.pieces.TextPiece;

/**
 * What an encoder makes of a text. Vectors have length 1, or 0 where nothing could be read.
 *
 * @param pieces for each word, the pieces that overlap it
 * @param words a vector for each word
 * @param whole the vector of the whole text, or an empty array if it was not asked for
 */
@SuppressWarnings("ArrayRecordComponent") // A result that is only ever taken apart.
public record EncodedText(
    Sentence sentence, List<List<TextPiece>> pieces, float[][] words, float[] whole) {}
