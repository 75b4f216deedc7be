Feature: Flink's sink writes nothing
  Docs: guide/flink-and-spark.md#flinks-sink-writes-nothing

  Three jobs copy the topic to files. Checkpointing is off in the first, and its checkpoints expire in the second. The
  third takes the first one's place once a record is published to "signal". These two also write to "invoices".

  Rule: Files and transactions are finished only at a checkpoint
    > A Flink job can run with no error while its files, its table or its output topic stay empty. Such sinks publish
    > their data only when a checkpoint completes, and checkpointing is off by default. The sign is that the job's group
    > has no commit. Call `enableCheckpointing`, or set `execution.checkpointing.interval`. The output then appears at
    > each checkpoint, so the interval is your readers' delay.
    > Until a checkpoint completes, a `FileSink` leaves only hidden files, with `.inprogress` in their names. That can
    > go on even with checkpointing on, as when a slow operator holds the checkpoints up and Flink logs
    > `Checkpoint expired before completing`. A file must also have been rolled, so it can stay in progress through many
    > checkpoints. `OnCheckpointRollingPolicy` rolls it at each one, and so makes more small files.
    > A `KafkaSink` with `EXACTLY_ONCE` keeps its transaction open until the checkpoint. Meanwhile a `read_uncommitted`
    > consumer reads the output, and a `read_committed` one waits. After a restart, the `read_committed` consumer reads
    > each record once, while the `read_uncommitted` one repeats those of the aborted transaction.
    Block: sink

    Scenario: "A Flink job can run with no error … Such sinks publish their data only when a checkpoint completes, and checkpointing is off by default. The sign is that the job's group has no commit. Call `enableCheckpointing`, or set `execution.checkpointing.interval`. … a `FileSink` leaves only hidden files, with `.inprogress` in their names. … Flink logs `Checkpoint expired before completing`. A file must also have been rolled, … `OnCheckpointRollingPolicy` rolls it at each one, … A `KafkaSink` with `EXACTLY_ONCE` keeps its transaction open until the checkpoint. Meanwhile a `read_uncommitted` consumer reads the output, and a `read_committed` one waits. After a restart, the `read_committed` consumer reads each record once, while the `read_uncommitted` one repeats those of the aborted transaction"
      Given a Kafka topic "signal"
      And a Kafka topic "invoices"
      And a Kafka topic "orders"
      And records 1-3 are published to "orders"
      And Java examples have Flink's SQL and its file sink
      And the example is wrapped in:
        """
        import java.io.File;
        import java.nio.file.Files;
        import java.time.Duration;
        import java.util.*;
        import java.util.concurrent.CountDownLatch;
        import org.apache.flink.api.common.eventtime.WatermarkStrategy;
        import org.apache.flink.api.common.functions.MapFunction;
        import org.apache.flink.api.common.serialization.*;
        import org.apache.flink.api.common.state.CheckpointListener;
        import org.apache.flink.configuration.Configuration;
        import org.apache.flink.connector.base.DeliveryGuarantee;
        import org.apache.flink.connector.file.sink.FileSink;
        import org.apache.flink.connector.kafka.sink.*;
        import org.apache.flink.connector.kafka.source.*;
        import org.apache.flink.core.execution.JobClient;
        import org.apache.flink.core.fs.Path;
        import org.apache.flink.streaming.api.datastream.DataStream;
        import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
        import org.apache.flink.streaming.api.functions.sink.filesystem.RollingPolicy;
        import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
        import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.*;
        import org.apache.kafka.clients.consumer.KafkaConsumer;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Sinks {
          static final CountDownLatch expired = new CountDownLatch(2);

          public static void main(String[] args) throws Exception {
            JobClient off = copy(false);
            await("{topic:invoices}", "read_uncommitted");

            var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(Map.of(
                "execution.checkpointing.interval", "500 ms", "execution.checkpointing.timeout", "500 ms",
                "execution.checkpointing.tolerable-failed-checkpoints", "1000000")));
            var orders = read(env, "{group:slow}").map(new Expiries());
            write(orders, "expired", OnCheckpointRollingPolicy.build());
            orders.filter(record -> {
              Thread.sleep(Long.MAX_VALUE); // the slow operator
              return true;
            }).startNewChain().print();
            JobClient slow = env.executeAsync();
            expired.await();
            show("expired");
            slow.cancel().get();
            show("off");

            await("{topic:signal}", "read_committed");
            off.cancel().get();
            off.getJobExecutionResult().exceptionally(cancelled -> null).get();
            copy(true);
            await("{topic:invoices}", "read_committed");
            while (finished("on").size() < 3) Thread.sleep(100);
            show("on");
            show("on, rolled hourly");
            Thread.sleep(Long.MAX_VALUE);
          }

          static JobClient copy(boolean checkpoints) throws Exception {
            var env = StreamExecutionEnvironment.getExecutionEnvironment();
            var orders = read(env, "{group:billing}");
            write(orders, checkpoints ? "on" : "off", OnCheckpointRollingPolicy.build());
            if (checkpoints) write(orders, "on, rolled hourly", DefaultRollingPolicy.builder()
                .withRolloverInterval(Duration.ofHours(1)).withInactivityInterval(Duration.ofHours(1)).build());
            {block}
            return env.executeAsync();
          }

          static DataStream<String> read(StreamExecutionEnvironment env, String group) {
            KafkaSourceBuilder<String> source = KafkaSource.builder();
            source.setBootstrapServers("{bootstrap}").setTopics("{topic:orders}").setGroupId(group)
                .setValueOnlyDeserializer(new SimpleStringSchema());
            return env.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "orders");
          }

          static void write(DataStream<String> orders, String name, RollingPolicy<String, String> policy) {
            new File(name).mkdir();
            orders.sinkTo(FileSink.forRowFormat(Path.fromLocalFile(new File(name)), new SimpleStringEncoder<String>())
                .withBucketAssigner(new BasePathBucketAssigner<>()).withRollingPolicy(policy).build());
          }

          static List<String> finished(String name) throws Exception {
            var lines = new TreeSet<String>();
            for (File file : new File(name).listFiles()) {
              if (!file.isHidden()) lines.addAll(Files.readAllLines(file.toPath()));
            }
            return List.copyOf(lines);
          }

          static void show(String name) throws Exception {
            boolean open = Arrays.stream(new File(name).list()).anyMatch(file -> file.contains(".inprogress"));
            System.out.println(name + ": finished " + finished(name) + (open ? ", and a file in progress" : ""));
          }

          /** Returns once record 3 can be read from the topic. */
          static void await(String topic, String isolation) {
            Map<String, Object> settings =
                Map.of("bootstrap.servers", "{bootstrap}", "auto.offset.reset", "earliest", "isolation.level", isolation);
            try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
              consumer.assign(List.of(new TopicPartition(topic, 0)));
              while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) if (record.value().equals("3")) return;
              }
            }
          }

          /** Counts the checkpoints that are given up after the last record. */
          static class Expiries implements MapFunction<String, String>, CheckpointListener {
            String last = "";

            public String map(String record) { return last = record; }
            public void notifyCheckpointComplete(long id) {}
            public void notifyCheckpointAborted(long id) { if (last.equals("3")) expired.countDown(); }
          }
        }
        """
      When the example "job" starts with:
        | env.enableCheckpointing(10_000) | if (checkpoints) env.enableCheckpointing(1000) |
        | localhost:9092                  | {bootstrap}                                    |
        | invoices                        | {topic:invoices}                               |
        | billing                         | {group:billing}                                |
      Then it prints:
        """
        expired: finished [], and a file in progress
        off: finished [], and a file in progress
        """
      And it logs "Checkpoint expired before completing"
      And group "billing" has no commit in "orders"
      When a librdkafka consumer "eager" starts on "invoices" with:
        | isolation.level   | read_uncommitted |
        | auto.offset.reset | earliest         |
      And a librdkafka consumer "careful" starts on "invoices" with:
        | isolation.level   | read_committed |
        | auto.offset.reset | earliest       |
      Then "eager" reads 1-3
      And "careful" waits
      When record 3 is published to "signal"
      Then "job" prints:
        """
        on: finished [1, 2, 3]
        on, rolled hourly: finished [], and a file in progress
        """
      And "careful" reads 1-3
      And "eager" repeats 1-3

  @exempt
  Rule: Other sinks, and jobs that only seem idle
    > From public reports, and not run here: Iceberg, Hudi and Paimon tables also get their data only at a checkpoint,
    > so turn checkpointing on first. A JDBC, Elasticsearch or ClickHouse sink with no flush interval holds its last
    > rows until its batch is full. A job that only seems idle may be working: the web UI can show 0 records for
    > operators that are chained into one task, and `print()` writes to the TaskManager's output.
    Reason: It comes from public reports. It needs those stores, or a cluster with its web UI.
