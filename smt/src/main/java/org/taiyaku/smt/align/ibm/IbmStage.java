package org.taiyaku.smt.align.ibm;

/** The model at which a training schedule ends. {@link IbmDirection} has the schedules. */
public enum IbmStage {
  MODEL_1,
  MODEL_2,
  HMM,
  MODEL_3,
  MODEL_4,
  MODEL_5
}
