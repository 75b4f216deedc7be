package verifydocs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;

/** Drives Flink's KafkaSource, as jobs on one local mini-cluster. */
public final class FlinkDriver extends Driver {
  private final MiniCluster cluster;

  private FlinkDriver(Map<String, String> settings) {
    settings.putAll(Map.of(
        "rest.bind-address", "127.0.0.1", "rest.bind-port", "0",
        "jobmanager.bind-host", "127.0.0.1", "taskmanager.bind-host", "127.0.0.1"));
    cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
        .setConfiguration(Configuration.fromMap(settings))
        .setCommonBindAddress("127.0.0.1")
        .setNumSlotsPerTaskManager(Integer.parseInt(settings.get("taskmanager.numberOfTaskSlots")))
        .build());
  }

  /** Serves the runner. */
  public static void main(String[] args) throws Exception {
    FlinkDriver driver = new FlinkDriver(presets(args));
    driver.cluster.start();
    driver.serve(EnvironmentInformation.getVersion());
  }

  /** Those of our settings that are the job's, and not the consumer's. */
  private static Map<String, String> jobSettings(Request request) {
    Map<String, String> settings = new HashMap<>(request.connection);
    settings.keySet().removeAll(ConsumerConfig.configNames());
    return settings;
  }

  private static KafkaSource<Long> source(Request request, Events events) {
    Set<String> known = new HashSet<>(ConsumerConfig.configNames());
    known.addAll(Set.of("startingOffsets", "partition.discovery.interval.ms", "commit.offsets.on.checkpoint"));
    request.settings.keySet().forEach(name -> Request.requireKnown(name, known));
    Properties properties = new Properties();
    properties.put("client.id.prefix", request.consumer);
    properties.putAll(request.properties());
    properties.keySet().removeAll(jobSettings(request).keySet());
    Object start = properties.remove("startingOffsets");
    KafkaSourceBuilder<Long> builder = KafkaSource.<Long>builder()
        .setProperties(properties).setTopics(request.topic).setDeserializer(new Report(events));
    return (start == null ? builder : builder.setStartingOffsets(initializer((String) start))).build();
  }

  /** Makes the call of OffsetsInitializer that the text spells, which the runner has checked. */
  @SuppressWarnings("deprecation") // The connector's API still takes OffsetResetStrategy.
  private static OffsetsInitializer initializer(String call) {
    String argument = call.substring(call.indexOf('(') + 1, call.length() - 1);
    return switch (call.substring(0, call.indexOf('('))) {
      case "earliest" -> OffsetsInitializer.earliest();
      case "latest" -> OffsetsInitializer.latest();
      case "timestamp" -> OffsetsInitializer.timestamp(Long.parseLong(argument.replace("L", "")));
      default -> argument.isEmpty()
          ? OffsetsInitializer.committedOffsets()
          : OffsetsInitializer.committedOffsets(OffsetResetStrategy.valueOf(argument));
    };
  }

  @Override
  Running start(Request request, Events events) throws Exception {
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(Configuration.fromMap(jobSettings(request)));
    var source = new WatchedSource(source(request, events), events).proxy();
    env.fromSource(source, WatermarkStrategy.noWatermarks(), "kafka", Types.LONG).sinkTo(new DiscardingSink<>());
    JobGraph graph = env.getStreamGraph().getJobGraph();
    JobID job = cluster.submitJob(graph).get().getJobID();
    var result = cluster.requestJobResult(job);
    var reported = result.thenAccept(end -> end.getSerializedThrowable()
        .ifPresent(error -> events.error(error.deserializeError(getClass().getClassLoader()))));
    return next -> {
      switch (next.op) {
        case "ping" -> {
          JobStatus status = result.isDone() ? JobStatus.FAILED : cluster.getJobStatus(job).get();
          if (status == JobStatus.FAILING || status == JobStatus.FAILED) {
            reported.get();
          }
        }
        case "commit" -> cluster.triggerCheckpoint(job).get();
        // Cancelling fails when the job has already ended, which is as good.
        case "stop" -> cluster.cancelJob(job).exceptionally(ended -> null).thenCompose(cancelled -> reported).get();
        default -> throw next.unsupported();
      }
    };
  }

  /** Reports each record at the moment that the source emits it. */
  private record Report(Events events) implements KafkaRecordDeserializationSchema<Long> {
    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Long> out) {
      out.collect(record.offset());
      events.record(record.partition(), record.offset(), record.key(), record.value(), 0);
    }

    @Override
    public TypeInformation<Long> getProducedType() {
      return Types.LONG;
    }
  }
}
