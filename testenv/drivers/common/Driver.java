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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JSON-lines protocol, for a client on the JVM. A driver reports and never judges. */
abstract class Driver {
  /** A consumer that reads on its own thread until it is stopped, or a producer. */
  interface Running {
    /** Does one operation. After "ping", all that the client had seen is reported. */
    void perform(Request request) throws Exception;
  }

  private final Map<String, Running> consumers = new ConcurrentHashMap<>();

  /** The settings of the whole process, which the runner gives as arguments in the form NAME=VALUE. */
  static Map<String, String> presets(String[] args) {
    return Stream.of(args).map(arg -> arg.split("=", 2)).collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  abstract Running start(Request request, Events events) throws Exception;

  List<Map<String, String>> decode(Request request) {
    throw request.unsupported();
  }

  /** The spellings of each setting's default, by the setting's name. */
  Map<String, List<Object>> defaults(Request request) throws ReflectiveOperationException {
    throw request.unsupported();
  }

  /**
   * Answers each request on a thread of its own, and halts when standard input closes.
   * Returns after "exit", so that the JVM ends as it does when a program has run to its end.
   */
  final void serve(String version) throws IOException {
    System.setOut(System.err);
    new Events(null).send("ready", Map.of("protocol", 1, "version", version));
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
      switch (request.op) {
        case "start", "produce" -> consumers.put(request.consumer, start(request, events));
        case "stop" -> consumers.remove(request.consumer).perform(request);
        case "decode" -> reply.put("fields", decode(request));
        case "defaults" -> reply.put("defaults", defaults(request));
        default -> consumers.get(request.consumer).perform(request);
      }
    } catch (Throwable error) {
      reply.putAll(Errors.describe(error));
    }
    events.send("reply", reply);
  }
}
