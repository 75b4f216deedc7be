package verifydocs;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One line from the runner. The fields are described in docs/drivers.md. */
final class Request {
  long id;
  String op;
  String consumer;
  String client;
  String role;
  String topic;
  String group;
  Map<String, String> connection = Map.of();
  Map<String, String> settings = Map.of();
  Place assign;
  String checkpoint;
  String schema;
  String value;
  boolean stepped;
  Place at;
  List<String> keys;

  /** Its offset is a number or, in an assignment, a word such as BEGINNING. */
  static final class Place {
    int partition;
    String offset;
  }

  /** The connection's properties, then the group, then the scenario's settings. */
  Map<String, Object> properties() {
    Map<String, Object> all = new HashMap<>(connection);
    if (group != null) {
      all.put("group.id", group);
    }
    all.putAll(settings);
    return all;
  }

  /** The error for an operation that the driver lacks, and that the runner should not have sent. */
  RuntimeException unsupported() {
    return new UnsupportedOperationException("our " + client + " driver cannot " + op);
  }

  /** Declines a setting that names a class which is not among this driver's jars. */
  static Class<?> requireClass(String className) {
    try {
      return Class.forName(className);
    } catch (ClassNotFoundException error) {
      throw new Errors.Declined("gap", "the class " + className + " is not among our driver's jars");
    }
  }

  /** Refuses a setting that the client would only warn about, or ignore. */
  static void requireKnown(String name, Collection<String> known) {
    if (!known.contains(name)) {
      throw new Errors.Declined("refused", "unknown setting " + name);
    }
  }
}
