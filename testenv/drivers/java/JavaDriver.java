package verifydocs;

import java.io.IOException;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;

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
}
