package verifydocs;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;

/** KafkaConsumer is not thread-safe, so polls and requests take turns on one thread. */
final class Poller implements Driver.Running, ConsumerRebalanceListener {
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Map<TopicPartition, Long> reported = new HashMap<>();
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Events events;
  private final Request start;
  private boolean polling = true;

  Poller(Request request, Events events) {
    request.settings.keySet().forEach(name -> Request.requireKnown(name, ConsumerConfig.configNames()));
    this.events = events;
    start = request;
    consumer = new KafkaConsumer<>(
        request.properties(), deserializer(request, "key"), deserializer(request, "value"));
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
    if (request.settings.containsKey(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG)) {
      // A poll never says that it cannot connect, so this makes a call that the time-out applies to.
      thread.execute(() -> attempt(() -> consumer.partitionsFor(request.topic)));
    }
    thread.execute(() -> keepPolling(this::poll));
  }

  /** Returns the raw bytes. A deserializer that the scenario names runs first, so that its errors show. */
  private static Deserializer<byte[]> deserializer(Request request, String part) {
    String className = request.settings.get(part + ".deserializer");
    if (className == null) {
      return new ByteArrayDeserializer();
    }
    Deserializer<?> theirs = Utils.newInstance(Request.requireClass(className).asSubclass(Deserializer.class));
    theirs.configure(request.properties(), part.equals("key"));
    return (topic, data) -> {
      theirs.deserialize(topic, data);
      return data;
    };
  }

  /** Does the work, and queues one poll after another, until the consumer pauses, stops or fails. */
  private void keepPolling(Runnable work) {
    attempt(work);
    if (polling) {
      thread.execute(() -> keepPolling(this::poll));
    }
  }

  private void attempt(Runnable work) {
    try {
      if (polling) {
        work.run();
      }
    } catch (RuntimeException error) {
      polling = false;
      events.error(error);
    }
  }

  private void poll() {
    try {
      ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(20));
      records.forEach(record -> events.record(record.partition(), record.offset(), record.key(), record.value(), 0));
      if (start.stepped && !records.isEmpty()) {
        polling = false;
        events.send("paused", Map.of());
        return;
      }
      for (TopicPartition partition : consumer.assignment()) {
        Long position = consumer.position(partition, Duration.ZERO);
        if (!position.equals(reported.put(partition, position))) {
          events.position(partition.partition(), position);
        }
      }
    } catch (TimeoutException noPositionYet) {
      // The next poll finishes the offset lookup.
    }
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
  public void perform(Request request) throws Exception {
    thread.submit(() -> {
      switch (request.op) {
        case "ping" -> { }
        case "commit" -> commit(request.at);
        case "resume" -> {
          polling = true;
          keepPolling(this::poll);
        }
        case "stop" -> {
          attempt(this::poll);
          polling = false;
          thread.shutdown();
          consumer.close();
        }
        default -> throw request.unsupported();
      }
    }).get();
  }

  private void commit(Request.Place at) {
    if (at == null) {
      consumer.commitSync();
    } else {
      OffsetAndMetadata offset = new OffsetAndMetadata(Long.parseLong(at.offset));
      consumer.commitSync(Map.of(new TopicPartition(start.topic, at.partition), offset));
    }
  }
}
