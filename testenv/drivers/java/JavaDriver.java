package verifydocs;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Drives Apache Kafka's own KafkaConsumer. */
public final class JavaDriver extends Driver {
  private JavaDriver() {}

  /** Serves the runner. */
  public static void main(String[] args) throws IOException {
    new JavaDriver().serve(AppInfoParser.getVersion());
  }

  @Override
  Running start(Request request, Events events) {
    request.settings.keySet().forEach(name -> Request.requireKnown(name, ConsumerConfig.configNames()));
    return new Poller(request, events);
  }

  /** KafkaConsumer is not thread-safe, so polls and requests take turns on one thread. */
  private static final class Poller implements Running, ConsumerRebalanceListener {
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Map<TopicPartition, Long> reported = new HashMap<>();
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Events events;
    private boolean polling = true;

    Poller(Request request, Events events) {
      this.events = events;
      consumer = new KafkaConsumer<>(request.properties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
      if (request.assign == null) {
        consumer.subscribe(List.of(request.topic), this);
      } else {
        TopicPartition partition = new TopicPartition(request.topic, request.assign.partition);
        consumer.assign(List.of(partition));
        switch (request.assign.offset) {
          case "BEGINNING" -> consumer.seekToBeginning(List.of(partition));
          case "END" -> consumer.seekToEnd(List.of(partition));
          case "STORED" -> { }
          default -> consumer.seek(partition, Long.parseLong(request.assign.offset));
        }
      }
      thread.execute(this::pollAgain);
    }

    private void pollAgain() {
      poll();
      if (polling) {
        thread.execute(this::pollAgain);
      }
    }

    private void poll() {
      if (!polling) {
        return;
      }
      try {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
          events.record(record.partition(), record.offset(), record.key(), record.value(), 0);
        }
        for (TopicPartition partition : consumer.assignment()) {
          Long position = consumer.position(partition, Duration.ZERO);
          if (!position.equals(reported.put(partition, position))) {
            events.position(partition.partition(), position);
          }
        }
      } catch (TimeoutException noPositionYet) {
        // The next poll finishes the offset lookup.
      } catch (RuntimeException error) {
        polling = false;
        events.error(error);
      }
    }

    private <T> T onThread(Callable<T> call) throws Exception {
      return thread.submit(call).get();
    }

    private static List<Integer> numbers(Collection<TopicPartition> partitions) {
      return partitions.stream().map(TopicPartition::partition).toList();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      events.send("assigned", Map.of("partitions", numbers(partitions)));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      partitions.forEach(reported::remove);
      events.send("revoked", Map.of("partitions", numbers(partitions)));
    }

    @Override
    public List<Integer> holds() throws Exception {
      return onThread(() -> numbers(consumer.assignment()));
    }

    @Override
    public void commit() throws Exception {
      onThread(Executors.callable(() -> consumer.commitSync()));
    }

    @Override
    public void stop() throws Exception {
      try {
        onThread(Executors.callable(() -> {
          poll();
          polling = false;
          consumer.close();
        }));
      } finally {
        thread.shutdown();
      }
    }
  }
}
