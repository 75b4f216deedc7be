package verifydocs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says what went wrong, and whose fault it is. */
final class Errors {
  private Errors() {}

  /** A request that the driver turns down. Its kind is "refused" or "gap". */
  static final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final String kind;

    Declined(String kind, String reason) {
      super(reason);
      this.kind = kind;
    }
  }

  /** The fields of an error in the protocol. It is the client's own when the client threw its root cause. */
  static Map<String, String> describe(Throwable error) {
    List<String> causes = new ArrayList<>();
    String kind = "harness";
    for (Throwable cause = error; cause != null && causes.size() < 20; cause = cause.getCause()) {
      if (cause instanceof Declined declined) {
        return Map.of("kind", declined.kind, "error", declined.getMessage());
      }
      kind = isOurs(cause) ? "harness" : "own";
      // What this driver wrapped around the client's error is no part of it.
      if (kind.equals("own") || cause.getCause() == null) {
        causes.add(firstLines(cause));
      }
    }
    return Map.of("kind", kind, "error", String.join("\ncaused by ", causes));
  }

  /** Whether our code threw it, or a class of the JDK that our code called. */
  private static boolean isOurs(Throwable error) {
    return Arrays.stream(error.getStackTrace()).map(StackTraceElement::getClassName)
        .filter(name -> !name.matches("(java|jdk|sun|com\\.google\\.gson)\\..*"))
        .findFirst().map(name -> name.startsWith("verifydocs.")).orElse(false);
  }

  /** Spark appends a stack trace or the whole query plan to some messages. */
  private static String firstLines(Throwable error) {
    return error.toString().lines().takeWhile(line -> !line.startsWith("===") && !line.startsWith("\tat "))
        .limit(12).map(String::strip).collect(Collectors.joining(" "));
  }
}
