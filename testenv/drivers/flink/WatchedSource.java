package verifydocs;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.base.source.reader.SourceReaderBase;
import org.apache.flink.connector.base.source.reader.fetcher.SplitFetcherManager;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.common.TopicPartition;

/**
 * The real KafkaSource, which also reports where each partition starts. Flink has no API
 * for that, so this asks the split reader's own consumer, before its first fetch.
 */
record WatchedSource(KafkaSource<Long> source, Events events)
    implements Source<Long, KafkaPartitionSplit, KafkaSourceEnumState> {
  @Override
  @SuppressWarnings("try") // The split reader inherits a close() that throws Exception.
  public SourceReader<Long, KafkaPartitionSplit> createReader(SourceReaderContext context) throws Exception {
    SourceReader<Long, KafkaPartitionSplit> reader = source.createReader(context);
    Properties properties = (Properties) field(KafkaSource.class, "props").get(source);
    KafkaSourceReaderMetrics metrics =
        (KafkaSourceReaderMetrics) field(KafkaSourceReader.class, "kafkaSourceReaderMetrics").get(reader);
    Method position =
        KafkaPartitionSplitReader.class.getDeclaredMethod("getConsumerPosition", TopicPartition.class, String.class);
    position.setAccessible(true);
    Supplier<KafkaPartitionSplitReader> watched = () -> new KafkaPartitionSplitReader(properties, context, metrics) {
      @Override
      public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
        super.handleSplitsChanges(change);
        for (KafkaPartitionSplit split : change.splits()) {
          try {
            events.position(split.getPartition(), (Long) position.invoke(this, split.getTopicPartition(), "reporting a start"));
          } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
          }
        }
      }
    };
    Object fetchers = field(SourceReaderBase.class, "splitFetcherManager").get(reader);
    field(SplitFetcherManager.class, "splitReaderFactory").set(fetchers, watched);
    return reader;
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  @Override
  public Boundedness getBoundedness() {
    return source.getBoundedness();
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context) {
    return source.createEnumerator(context);
  }

  @Override
  public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
      SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState state) throws IOException {
    return source.restoreEnumerator(context, state);
  }

  @Override
  public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
    return source.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
    return source.getEnumeratorCheckpointSerializer();
  }
}
