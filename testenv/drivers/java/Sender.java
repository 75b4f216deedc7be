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
    if (request.op.equals("flush")) {
      producer.flush();
      return;
    }
    for (String text : request.keys) {
      byte[] key = text.getBytes(StandardCharsets.UTF_8);
      producer.send(new ProducerRecord<>(topic, request.at.partition, key, key), (metadata, error) ->
          events.send("report", Map.of(
              "key", Base64.getEncoder().encodeToString(key), "error", error == null ? "" : error.toString())));
    }
  }

  @Override
  public void stop() {
    producer.close();
  }
}
