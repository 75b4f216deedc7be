Feature: Flink restarts from its saved state
  Docs: guide/flink-and-spark.md#flink-restarts-from-its-saved-state

  The first job stops while records 1-2 are in an open window. One job then starts from its commit, and one from its
  savepoint. In that one, two sources have been moved from "orders" to "returns", and only one has kept its uid.
  Record 2 also serves as the bad value.

  Rule: The state holds the open windows and the source's position
    > Stop a job with a savepoint, and start the next one from it, with `execution.state-recovery.path`. A commit does
    > not mean that a record's result was written, since the record may still be in an open window. A job that starts
    > from the commit alone leaves such records out of its results.
    > Saved state comes before the source's settings. A job that is restored ignores its `OffsetsInitializer`, and goes
    > on with its old topics even if you have named others. To start the source afresh, give it a new `uid` and set
    > `execution.state-recovery.ignore-unclaimed-state`. That setting also discards, with no error, the state of any
    > other operator whose id has changed.
    > With checkpointing on, a job that throws at a record goes back to its last checkpoint, and meets the same record
    > again. It is stuck in a restart loop, and each round emits the records since that checkpoint once more. If the
    > cause is a bad value, each round logs `Failed to deserialize consumer record`. Catch the error in your
    > deserializer and return null, and Flink drops that record. Count or log such drops, or a new format would empty
    > your stream unseen.

    Scenario: "Stop a job with a savepoint, and start the next one from it, with `execution.state-recovery.path`. … A job that starts from the commit alone leaves such records out of its results. … ignores its `OffsetsInitializer`, and goes on with its old topics … give it a new `uid` and set `execution.state-recovery.ignore-unclaimed-state`. … each round emits the records since that checkpoint once more. If the cause is a bad value, each round logs `Failed to deserialize consumer record`. Catch the error in your deserializer and return null, and Flink drops that record"
      Given a Kafka topic "returns"
      And a Kafka topic "orders" with:
        # The records are dated 1970.
        | retention.ms | -1 |
      And records 1-2 of second 20 are published to partition 0
      When a Java script starts:
        """
        import java.nio.file.Path;
        import java.time.Duration;
        import java.util.*;
        import java.util.concurrent.CountDownLatch;
        import org.apache.flink.api.common.eventtime.WatermarkStrategy;
        import org.apache.flink.api.common.serialization.SimpleStringSchema;
        import org.apache.flink.configuration.Configuration;
        import org.apache.flink.connector.kafka.source.*;
        import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
        import org.apache.flink.core.execution.*;
        import org.apache.flink.streaming.api.datastream.DataStream;
        import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
        import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
        import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
        import org.apache.kafka.clients.admin.Admin;
        import org.apache.kafka.clients.consumer.OffsetResetStrategy;

        public class Restarts {
          static final CountDownLatch recordOne = new CountDownLatch(2);
          static StreamExecutionEnvironment env;

          public static void main(String[] args) throws Exception {
            job(Map.of("execution.checkpointing.interval", "1 h", "execution.checkpointing.min-pause", "1 h"));
            read("strict", orders().setValueOnlyDeserializer(new Picky(true))).filter(record -> {
              recordOne.countDown();
              return false;
            }).print();
            JobClient loop = env.executeAsync();
            recordOne.await();
            loop.cancel().get();
            System.out.println("record 1 came twice");

            job(Map.of("execution.checkpointing.interval", "500 ms"));
            windows("first", orders().setGroupId("{group}"));
            read("kept", orders()).sinkTo(new DiscardingSink<>());
            read("old", orders()).sinkTo(new DiscardingSink<>());
            JobClient first = env.executeAsync();
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", "{bootstrap}"))) {
              while (admin.listConsumerGroupOffsets("{group}").partitionsToOffsetAndMetadata().get().values().stream()
                  .noneMatch(commit -> commit.offset() == 2)) Thread.sleep(100);
            }
            String directory = Path.of("savepoints").toUri().toString();
            String savepoint = first.stopWithSavepoint(false, directory, SavepointFormatType.CANONICAL).get();

            job(Map.of());
            windows("from the commit", orders().setGroupId("{group}")
                .setStartingOffsets(OffsetsInitializer.committedOffsets(OffsetResetStrategy.EARLIEST)));
            show("lenient", read("lenient", orders().setValueOnlyDeserializer(new Picky(false))), "2", "3");
            env.executeAsync();

            job(Map.of(
                "execution.state-recovery.path", savepoint, "execution.state-recovery.ignore-unclaimed-state", "true"));
            windows("from the savepoint", orders().setStartingOffsets(OffsetsInitializer.earliest()));
            show("same uid", read("kept", source("{topic:returns}")), "3", "11");
            show("new uid", read("new", source("{topic:returns}")), "3", "11");
            JobClient last = env.executeAsync();
            System.out.println("restarted");
            last.getJobExecutionResult().get();
          }

          static void job(Map<String, String> settings) {
            env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
          }

          static KafkaSourceBuilder<String> source(String topic) {
            KafkaSourceBuilder<String> builder = KafkaSource.builder();
            return builder.setBootstrapServers("{bootstrap}").setTopics(topic)
                .setValueOnlyDeserializer(new SimpleStringSchema());
          }

          static KafkaSourceBuilder<String> orders() { return source("{topic:orders}"); }

          static DataStream<String> read(String uid, KafkaSourceBuilder<String> source) {
            return env.fromSource(source.build(), WatermarkStrategy.forMonotonousTimestamps(), uid).uid(uid);
          }

          static void windows(String name, KafkaSourceBuilder<String> source) {
            read("orders", source).windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .reduce((a, b) -> a + " " + b).uid("windows").print(name);
          }

          static void show(String name, DataStream<String> stream, String... records) {
            stream.filter(record -> Arrays.asList(records).contains(record)).print(name);
          }

          static class Picky extends SimpleStringSchema {
            final boolean strict;

            Picky(boolean strict) { this.strict = strict; }

            public String deserialize(byte[] value) {
              if (!new String(value).equals("2")) return new String(value);
              if (strict) throw new IllegalArgumentException("a bad value");
              return null;
            }
          }
        }
        """
      Then it prints:
        """
        record 1 came twice
        restarted
        """
      And it logs "Failed to deserialize consumer record"
      When records 3-4 of second 30 are published to partition 0
      And records 5-6 of second 130 are published to partition 0
      And record 11 is published to "returns"
      Then it prints in any order:
        """
        from the commit> 3 4
        from the savepoint> 1 2 3 4
        same uid> 3
        same uid> 11
        new uid> 11
        lenient> 3
        """
