package verifydocs;

import java.io.IOException;
import java.lang.reflect.Field;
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
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The real KafkaSource, whose split readers also report their positions. Flink has no API for that. */
record WatchedSource(KafkaSource<Long> source, Events events)
    implements Source<Long, KafkaPartitionSplit, KafkaSourceEnumState> {
  @Override
  public SourceReader<Long, KafkaPartitionSplit> createReader(SourceReaderContext context) throws Exception {
    SourceReader<Long, KafkaPartitionSplit> reader = source.createReader(context);
    Properties properties = (Properties) field(KafkaSource.class, "props").get(source);
    KafkaSourceReaderMetrics metrics =
        (KafkaSourceReaderMetrics) field(KafkaSourceReader.class, "kafkaSourceReaderMetrics").get(reader);
    Supplier<KafkaPartitionSplitReader> watched = () -> new WatchedReader(properties, context, metrics, events);
    Object fetchers = field(SourceReaderBase.class, "splitFetcherManager").get(reader);
    field(SplitFetcherManager.class, "splitReaderFactory").set(fetchers, watched);
    return reader;
  }

  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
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
