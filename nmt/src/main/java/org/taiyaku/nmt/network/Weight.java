package org.taiyaku.nmt.network;

import org.taiyaku.core.tensor.Lstm;
import org.taiyaku.nmt.coverage.Coverage;

/**
 * The parameters of the network of Goto and Tanaka (2017), with j a source position and i a target
 * position:
 *
 * <pre>
 * h_j = [forward LSTM; backward LSTM] over the source embeddings
 * s_0 = tanh(START · the backward state at the first word)
 * e_ij = ENERGY · tanh(QUERY_STATE s_(i−1) + QUERY_WORD E y_(i−1) + KEY h_j)           (5)
 * α_ij = softmax_j(e_ij),  c_i = Σ_j α_ij h_j                                          (4)
 * s_i = LSTM(s_(i−1), [c_i; E y_(i−1)])
 * t_i = maxout(READOUT_STATE s_i + READOUT_WORD E y_(i−1) + READOUT_CONTEXT c_i)       (3)
 * p(y_i) = softmax(OUTPUT t_i)                                                         (2)
 * </pre>
 *
 * With coverage, (5) gains {@code COVERAGE_KEY C_(i−1)j} inside its tanh; {@link
 * LinguisticCoverage} and {@link NeuralCoverage} define C.
 *
 * <p>A layer's matrix is stored inputs × outputs, and a table is pieces × size. Model files name
 * each parameter by its constant.
 */
public enum Weight {
  SOURCE_EMBEDDING(Role.TABLE),
  FORWARD_WORD(Role.LAYER),
  FORWARD_STATE(Role.LAYER),
  FORWARD_BIAS(Role.GATE_BIAS),
  BACKWARD_WORD(Role.LAYER),
  BACKWARD_STATE(Role.LAYER),
  BACKWARD_BIAS(Role.GATE_BIAS),
  START(Role.LAYER),
  START_BIAS(Role.BIAS),
  KEY(Role.LAYER),
  KEY_BIAS(Role.BIAS),
  TARGET_EMBEDDING(Role.TABLE),
  QUERY_WORD(Role.LAYER),
  QUERY_STATE(Role.LAYER),
  ENERGY(Role.VECTOR),
  DECODER_WORD(Role.LAYER),
  DECODER_STATE(Role.LAYER),
  DECODER_CONTEXT(Role.LAYER),
  DECODER_BIAS(Role.GATE_BIAS),
  READOUT_WORD(Role.LAYER),
  READOUT_STATE(Role.LAYER),
  READOUT_CONTEXT(Role.LAYER),
  READOUT_BIAS(Role.BIAS),
  OUTPUT(Role.TABLE),
  OUTPUT_BIAS(Role.BIAS),
  COVERAGE_KEY(Role.LAYER),
  FERTILITY(Role.VECTOR),
  COVERAGE_EMBEDDING(Role.TABLE),
  COVERAGE_WORD(Role.LAYER),
  COVERAGE_STATE(Role.LAYER),
  COVERAGE_ATTENTION(Role.VECTOR),
  COVERAGE_BIAS(Role.GATE_BIAS);

  /** How a parameter is used, which decides how it starts and whether it is packed. */
  public enum Role {
    TABLE,
    LAYER,
    VECTOR,
    BIAS,
    GATE_BIAS
  }

  private final Role role;

  Weight(Role role) {
    this.role = role;
  }

  /** How the parameter is used. */
  public Role role() {
    return role;
  }

  /** The number of rows; 0 if the network does without this parameter. */
  public int rows(Shape shape) {
    boolean neural = shape.coverage() == Coverage.NEURAL;
    return switch (this) {
      case COVERAGE_KEY -> shape.coverageSize();
      case FERTILITY -> shape.coverage() == Coverage.LINGUISTIC ? 1 : 0;
      case COVERAGE_EMBEDDING -> neural ? shape.sourcePieces() : 0;
      case COVERAGE_WORD -> neural ? shape.embedding() : 0;
      case COVERAGE_STATE -> neural ? shape.coverageSize() : 0;
      case COVERAGE_ATTENTION, COVERAGE_BIAS -> neural ? 1 : 0;
      case SOURCE_EMBEDDING -> shape.sourcePieces();
      case TARGET_EMBEDDING -> shape.targetPieces();
      case OUTPUT -> shape.output() == OUTPUT ? shape.targetPieces() : 0;
      case FORWARD_WORD, BACKWARD_WORD, QUERY_WORD, DECODER_WORD, READOUT_WORD -> shape.embedding();
      case FORWARD_STATE, BACKWARD_STATE, START, QUERY_STATE, DECODER_STATE, READOUT_STATE ->
          shape.hidden();
      case KEY, DECODER_CONTEXT, READOUT_CONTEXT -> 2 * shape.hidden();
      case FORWARD_BIAS,
          BACKWARD_BIAS,
          START_BIAS,
          KEY_BIAS,
          ENERGY,
          DECODER_BIAS,
          READOUT_BIAS,
          OUTPUT_BIAS ->
          1;
    };
  }

  /** The number of columns. */
  public int columns(Shape shape) {
    return switch (this) {
      case SOURCE_EMBEDDING, TARGET_EMBEDDING -> shape.embedding();
      case FORWARD_WORD, FORWARD_STATE, FORWARD_BIAS -> Lstm.GATES * shape.hidden();
      case BACKWARD_WORD, BACKWARD_STATE, BACKWARD_BIAS -> Lstm.GATES * shape.hidden();
      case DECODER_WORD, DECODER_STATE, DECODER_CONTEXT, DECODER_BIAS ->
          Lstm.GATES * shape.hidden();
      case START, START_BIAS, KEY, KEY_BIAS, QUERY_WORD, QUERY_STATE, ENERGY -> shape.hidden();
      case READOUT_WORD, READOUT_STATE, READOUT_CONTEXT, READOUT_BIAS -> 2 * shape.readout();
      case OUTPUT -> shape.readout();
      case OUTPUT_BIAS -> shape.targetPieces();
      case COVERAGE_KEY -> shape.hidden();
      case FERTILITY -> 2 * shape.hidden();
      case COVERAGE_EMBEDDING -> shape.coverageSize();
      case COVERAGE_WORD, COVERAGE_STATE, COVERAGE_ATTENTION, COVERAGE_BIAS ->
          Lstm.GATES * shape.coverageSize();
    };
  }
}
