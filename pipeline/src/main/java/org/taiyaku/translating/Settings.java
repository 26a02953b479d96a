package org.taiyaku.translating;

import java.util.Optional;
import org.taiyaku.core.glossary.Glossary;
import org.taiyaku.core.message.MessageSyntax;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.StatisticalModel;

/**
 * The user's options, as the engines read them.
 *
 * @param beam the width of the search, if it is not the engine's own
 * @param nBest the most translations wanted of each text
 * @param reranking the omission scores that rerank a network's translations
 * @param shortlist whether the LSTM searches only likely words
 * @param fallback whether a statistical engine may stand in for the network
 * @param memoryFirst whether a text that the memory holds is kept from the network
 * @param weights the statistical engines' score
 * @param glossary the terms to use and to avoid
 * @param syntax how texts write their code, where a segment does not say
 */
public record Settings(
    Optional<Integer> beam,
    int nBest,
    Reranker.Mode reranking,
    boolean shortlist,
    boolean fallback,
    boolean memoryFirst,
    StatisticalModel.Weights weights,
    Glossary glossary,
    MessageSyntax syntax) {}
