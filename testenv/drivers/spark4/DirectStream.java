package verifydocs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaInputDStream;
import org.apache.spark.streaming.kafka010.CanCommitOffsets;
import org.apache.spark.streaming.kafka010.ConsumerStrategies;
import org.apache.spark.streaming.kafka010.HasOffsetRanges;
import org.apache.spark.streaming.kafka010.KafkaUtils;
import org.apache.spark.streaming.kafka010.LocationStrategies;
import org.apache.spark.streaming.kafka010.OffsetRange;

/** A DStream on the kafka-0-10 connector. A JVM can run only one at a time. */
@SuppressWarnings("deprecation")
final class DirectStream implements Driver.Running {
  private static final String SPARK_SETTINGS = "spark.streaming.kafka.";

  private static final class FromRecord extends Seen.Reader<ConsumerRecord<byte[], byte[]>> {
    private static final long serialVersionUID = 1;

    @Override
    Seen read(ConsumerRecord<byte[], byte[]> record) {
      return new Seen(record.partition(), record.offset(), record.key(), record.value());
    }
  }

  private final org.apache.spark.streaming.api.java.JavaStreamingContext context;
  private final JavaInputDStream<ConsumerRecord<byte[], byte[]>> stream;
  private final Events events;
  private final Thread watcher = new Thread(this::watch);
  private volatile OffsetRange[] processed = {};
  private volatile boolean ended;
  private volatile boolean failed;

  DirectStream(SparkContext spark, Request request, Events events) {
    this.events = events;
    for (var earlier : spark.conf().getAllWithPrefix(SPARK_SETTINGS)) {
      spark.conf().remove(SPARK_SETTINGS + earlier._1());
    }
    Map<String, Object> properties = request.properties();
    long batchMillis = JavaUtils.timeStringAsMs((String) properties.remove("batchDuration"));
    for (String name : new ArrayList<>(properties.keySet())) {
      if (name.startsWith("spark.")) {
        spark.conf().set(name, (String) properties.remove(name));
      } else if (request.settings.containsKey(name)) {
        Request.requireKnown(name, ConsumerConfig.configNames());
      }
    }
    properties.put("key.deserializer", ByteArrayDeserializer.class);
    properties.put("value.deserializer", ByteArrayDeserializer.class);
    context = new org.apache.spark.streaming.api.java.JavaStreamingContext(
        new JavaSparkContext(spark), Durations.milliseconds(batchMillis));
    stream = KafkaUtils.createDirectStream(context, LocationStrategies.PreferConsistent(),
        ConsumerStrategies.<byte[], byte[]>Subscribe(List.of(request.topic), properties));
    stream.foreachRDD(this::process);
    context.start();
    watcher.start();
  }

  private void process(JavaRDD<ConsumerRecord<byte[], byte[]>> rdd, Time time) {
    if (ended) {
      return;
    }
    OffsetRange[] ranges = ((HasOffsetRanges) rdd.rdd()).offsetRanges();
    if (Arrays.stream(ranges).anyMatch(range -> range.count() != 0)) {
      // A job ends at its first failed batch, so later ones must not report progress.
      ended = true;
      for (Seen seen : Seen.collect(rdd.rdd(), new FromRecord())) {
        events.record(seen.partition(), seen.offset(), seen.key(), seen.value(), time.milliseconds());
      }
      ended = false;
    }
    processed = ranges;
    for (OffsetRange range : ranges) {
      events.position(range.partition(), range.untilOffset());
    }
  }

  private void watch() {
    try {
      context.awaitTermination();
    } catch (Exception error) {
      failed = true;
      events.error(error);
    }
  }

  @Override
  public void perform(Request request) throws InterruptedException {
    switch (request.op) {
      case "ping" -> {
        try {
          context.awaitTerminationOrTimeout(0);
        } catch (Exception reportedByWatcher) {
          watcher.join();
        }
      }
      case "commit" -> ((CanCommitOffsets) stream.inputDStream()).commitAsync(processed);
      case "stop" -> context.stop(false, !failed);
      default -> throw request.unsupported();
    }
  }
}
