package verifydocs;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A KafkaProducer, whose callbacks are passed on. */
final class Sender implements Driver.Running {
  private final KafkaProducer<byte[], byte[]> producer;
  private final String topic;
  private final Events events;

  Sender(Request request, Events events) {
    for (String name : request.settings.keySet()) {
      Request.requireKnown(name, ProducerConfig.configNames());
      if (name.endsWith(".serializer")) {
        throw new Errors.Declined("gap", "our Java driver sets " + name + " itself, so a scenario cannot");
      }
    }
    this.events = events;
    topic = request.topic;
    producer = new KafkaProducer<>(request.properties(), new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public void perform(Request request) {
    switch (request.op) {
      case "ping" -> { }
      case "send" -> request.keys.forEach(key -> send(request.at.partition, key.getBytes(StandardCharsets.UTF_8)));
      case "flush" -> producer.flush();
      case "stop" -> producer.close();
      default -> throw request.unsupported();
    }
  }

  private void send(int partition, byte[] key) {
    producer.send(new ProducerRecord<>(topic, partition, key, key), (metadata, error) -> events.send("report",
        Map.of("key", Base64.getEncoder().encodeToString(key), "error", error == null ? "" : error.toString())));
  }
}
