package org.taiyaku.pretrained.pieces;

/**
 * One subword of a text.
 *
 * @param id its row in the vocabulary
 * @param start where it starts in the text as it was given, in UTF-16 units
 * @param end where it ends. The mark that stands for the start of a word has no length.
 */
public record TextPiece(int id, int start, int end) {}
