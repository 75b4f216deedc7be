package verifydocs;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The JSON-lines protocol, for a client on the JVM. A driver reports and never judges. */
abstract class Driver {
  /** A consumer that reads on its own thread until it is stopped. */
  interface Running {
    void commit() throws Exception;

    void stop() throws Exception;

    /** The partitions that it holds, for clients that say. */
    default List<Integer> holds() throws Exception {
      return List.of();
    }
  }

  private final Map<String, Running> consumers = new ConcurrentHashMap<>();

  abstract Running start(Request request, Events events) throws Exception;

  List<Map<String, String>> decode(Request request) {
    throw new UnsupportedOperationException("this client has no Avro decoder");
  }

  /** Answers each request on a thread of its own, and exits when standard input closes. */
  final void serve(String version) throws IOException {
    System.setOut(System.err);
    new Events(null).send("ready", Map.of("version", version));
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Request request = gson.fromJson(line, Request.class);
      new Thread(() -> answer(request)).start();
    }
    Runtime.getRuntime().halt(0);
  }

  private void answer(Request request) {
    Events events = new Events(request.consumer);
    Map<String, ?> reply = Map.of("id", request.id);
    try {
      switch (request.op) {
        case "start" -> consumers.put(request.consumer, start(request, events));
        case "commit" -> consumers.get(request.consumer).commit();
        case "stop" -> consumers.remove(request.consumer).stop();
        case "holds" -> reply = Map.of("id", request.id, "partitions", consumers.get(request.consumer).holds());
        case "decode" -> reply = Map.of("id", request.id, "fields", decode(request));
        default -> throw new IllegalArgumentException("unknown op " + request.op);
      }
    } catch (Throwable error) {
      reply = Map.of("id", request.id, "error", Events.describe(error));
    }
    events.send("reply", reply);
  }
}
