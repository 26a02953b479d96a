package org.taiyaku.cli.server;

/** A request that is not served. The client gets the status, and the message as its "error". */
final class Refusal extends RuntimeException {
  static final int BAD_REQUEST = 400;
  static final int FORBIDDEN = 403;
  static final int NOT_FOUND = 404;
  static final int WRONG_METHOD = 405;
  static final int TOO_LARGE = 413;
  static final int BUSY = 429;
  static final int FAILED = 500;
  // Not 503, after which Weblate leaves a server alone for half an hour.
  static final int TOO_SLOW = 504;

  final int status;

  Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  static Refusal invalid(String problem) {
    return new Refusal(BAD_REQUEST, "Invalid request: " + problem);
  }
}
