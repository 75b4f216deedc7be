package verifydocs;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The JSON-lines protocol, for a client on the JVM. A driver reports and never judges. */
abstract class Driver {
  /** A consumer that reads on its own thread until it is stopped, or a producer. */
  interface Running {
    void stop() throws Exception;

    default void commit() throws Exception {}

    /** Returns once all that the client had seen is reported. */
    default void ping() throws Exception {}

    /** Does any other operation. */
    default void perform(Request request) throws Exception {
      throw new IllegalArgumentException("unknown op " + request.op);
    }
  }

  private final Map<String, Running> consumers = new ConcurrentHashMap<>();

  /** The settings of the whole process, which the runner gives as arguments in the form NAME=VALUE. */
  static Map<String, String> presets(String[] args) {
    Map<String, String> presets = new HashMap<>();
    for (String arg : args) {
      presets.put(arg.split("=", 2)[0], arg.split("=", 2)[1]);
    }
    return presets;
  }

  abstract Running start(Request request, Events events) throws Exception;

  List<Map<String, String>> decode(Request request) {
    throw new UnsupportedOperationException("this client has no Avro decoder");
  }

  /**
   * Answers each request on a thread of its own, and halts when standard input closes.
   * Returns after "exit", so that the JVM ends as it does when a program has run to its end.
   */
  final void serve(String version) throws IOException {
    System.setOut(System.err);
    new Events(null).send("ready", Map.of("version", version));
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Request request = gson.fromJson(line, Request.class);
      if (request.op.equals("exit")) {
        new Events(request.consumer).send("reply", Map.of("id", request.id));
        return;
      }
      new Thread(() -> answer(request)).start();
    }
    Runtime.getRuntime().halt(0);
  }

  private void answer(Request request) {
    Events events = new Events(request.consumer);
    Map<String, Object> reply = new HashMap<>(Map.of("id", request.id));
    try {
      switch (request.op + (request.at == null ? "" : " at")) {
        case "start", "produce" -> consumers.put(request.consumer, start(request, events));
        case "commit" -> consumers.get(request.consumer).commit();
        case "stop" -> consumers.remove(request.consumer).stop();
        case "ping" -> consumers.get(request.consumer).ping();
        case "decode" -> reply.put("fields", decode(request));
        default -> consumers.get(request.consumer).perform(request);
      }
    } catch (Throwable error) {
      reply.putAll(Errors.describe(error));
    }
    events.send("reply", reply);
  }
}
