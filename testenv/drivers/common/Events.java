package verifydocs;

import com.google.gson.Gson;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reports to the runner what one consumer saw. */
record Events(String consumer) implements Serializable {
  private static final Gson GSON = new Gson();
  private static final PrintStream OUT =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);

  void record(int partition, long offset, byte[] key, byte[] value, long batch) {
    Map<String, Object> fields = new HashMap<>(Map.of("partition", partition, "offset", offset, "batch", batch));
    fields.put("key", key == null ? null : Base64.getEncoder().encodeToString(key));
    fields.put("value", value == null ? null : Base64.getEncoder().encodeToString(value));
    send("record", fields);
  }

  void position(int partition, long offset) {
    send("position", Map.of("partition", partition, "offset", offset));
  }

  void error(Throwable error) {
    send("error", Map.of("error", describe(error)));
  }

  void send(String event, Map<String, ?> fields) {
    Map<String, Object> line = new HashMap<>(fields);
    line.put("event", event);
    line.put("consumer", consumer);
    OUT.println(GSON.toJson(line));
  }

  /** The whole chain of causes, one a line. */
  static String describe(Throwable error) {
    List<String> causes = new ArrayList<>();
    for (Throwable cause = error; cause != null && causes.size() < 20; cause = cause.getCause()) {
      // Spark appends a stack trace or the whole query plan to some messages.
      causes.add(cause.toString().lines().takeWhile(line -> !line.startsWith("===") && !line.startsWith("\tat "))
          .limit(12).map(String::strip).collect(Collectors.joining(" ")));
    }
    return String.join("\ncaused by ", causes);
  }
}
