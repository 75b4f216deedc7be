package verifydocs;

import com.google.gson.Gson;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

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
    send("error", Errors.describe(error));
  }

  void send(String event, Map<String, ?> fields) {
    Map<String, Object> line = new HashMap<>(fields);
    line.put("event", event);
    line.put("consumer", consumer);
    OUT.println(GSON.toJson(line));
  }
}
