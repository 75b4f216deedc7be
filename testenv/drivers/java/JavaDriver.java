package verifydocs;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Drives Apache Kafka's own clients. */
public final class JavaDriver extends Driver {
  private JavaDriver() {}

  /** Serves the runner. */
  public static void main(String[] args) throws IOException {
    Properties build = new Properties();
    build.load(KafkaConsumer.class.getResourceAsStream("/kafka/kafka-version.properties"));
    new JavaDriver().serve(build.getProperty("version"));
  }

  @Override
  Running start(Request request, Events events) {
    return request.op.equals("produce") ? new Sender(request, events) : new Poller(request, events);
  }

  @Override
  Map<String, List<Object>> defaults(Request request) throws ReflectiveOperationException {
    // Older releases have no public way to this definition.
    Class<?> config = request.role.equals("producer") ? ProducerConfig.class : ConsumerConfig.class;
    Field definition = config.getDeclaredField("CONFIG");
    definition.setAccessible(true);
    Map<String, List<Object>> all = new HashMap<>();
    ((ConfigDef) definition.get(null)).configKeys()
        .forEach((name, key) -> all.put(name, key.hasDefault() ? spellings(key.defaultValue) : List.of()));
    return all;
  }

  /** A list may have spaces after its commas, and a class may go by its simple name, or as Kafka's docs print it. */
  private static List<Object> spellings(Object value) {
    if (value == null) {
      return List.of();
    } else if (value instanceof Number || value instanceof Boolean) {
      return List.of(value);
    }
    List<?> items = value instanceof List<?> list ? list : List.of(value);
    List<Object> all = new ArrayList<>();
    for (Function<Class<?>, String> name
        : List.<Function<Class<?>, String>>of(Class::getName, Class::getSimpleName, Class::toString)) {
      List<String> words =
          items.stream().map(item -> item instanceof Class<?> type ? name.apply(type) : item.toString()).toList();
      all.addAll(List.of(String.join(",", words), String.join(", ", words)));
    }
    return all;
  }
}
