package verifydocs;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;

/** The real split reader, which also reports where its own consumer stands: at the start, and after each fetch. */
@SuppressWarnings("try") // It inherits a close() that throws Exception.
final class WatchedReader extends KafkaPartitionSplitReader {
  private final Map<TopicPartition, Long> seen = new HashMap<>();
  private final Consumer<?, ?> consumer;
  private final Events events;

  WatchedReader(Properties properties, SourceReaderContext context, KafkaSourceReaderMetrics metrics, Events events) {
    super(properties, context, metrics);
    this.events = events;
    try {
      consumer = (Consumer<?, ?>) WatchedSource.field(KafkaPartitionSplitReader.class, "consumer").get(this);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  @Override
  public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
    super.handleSplitsChanges(change);
    moved().forEach(events::position);
  }

  @Override
  public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
    var records = super.fetch();
    Map<Integer, Long> positions = moved();
    return new Fetched<>(records, () -> positions.forEach(events::position));
  }

  /** The positions that have changed, by partition. They pass markers and aborted records, which no record shows. */
  private Map<Integer, Long> moved() {
    Map<Integer, Long> moved = new HashMap<>();
    for (TopicPartition partition : consumer.assignment()) {
      try {
        Long position = consumer.position(partition, Duration.ZERO);
        if (!position.equals(seen.put(partition, position))) {
          moved.put(partition.partition(), position);
        }
      } catch (TimeoutException | WakeupException notKnownYet) {
        // It is asked again after the next fetch.
      }
    }
    return moved;
  }

  /** The records of a fetch. Flink recycles them once it has emitted them all, and only then may positions follow. */
  private record Fetched<E>(RecordsWithSplitIds<E> records, Runnable emitted) implements RecordsWithSplitIds<E> {
    @Override
    public String nextSplit() {
      return records.nextSplit();
    }

    @Override
    public E nextRecordFromSplit() {
      return records.nextRecordFromSplit();
    }

    @Override
    public Set<String> finishedSplits() {
      return records.finishedSplits();
    }

    @Override
    public void recycle() {
      records.recycle();
      emitted.run();
    }
  }
}
