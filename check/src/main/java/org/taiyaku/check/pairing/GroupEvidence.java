package org.taiyaku.check.pairing;

/** One reason to think that the two sides of a group translate each other. For one thread. */
@FunctionalInterface
public interface GroupEvidence {
  /** log p(group | a translation) − log p(group | unrelated sentences). Neither side is empty. */
  double logRatio(Group group);

  /** Independent evidence adds. */
  default GroupEvidence plus(GroupEvidence other) {
    return group -> logRatio(group) + other.logRatio(group);
  }
}
