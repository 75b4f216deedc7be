Feature: A DStream repeats its last batch
  Docs: guide/flink-and-spark.md#a-dstream-repeats-its-last-batch

  The streams work through a backlog at one record to a batch, so the last batch before a stop is never empty. Which
  record that is depends on the machine, so the program says where each restart began in relation to it.

  Rule: Queued offsets need a later batch
    > A DStream's `commitAsync` only queues the offsets, and Spark sends them when it plans a later batch. No batch
    > follows the last one, so even after a graceful stop, the restart repeats at least that batch. A batch that fails
    > is worse: it is not tried again, later batches commit past it while the application lives, and the restart skips
    > its records.
    > This code commits the last offsets itself, once the stream has stopped, and lets no batch run after one that
    > failed. It then repeats nothing after a graceful stop, and skips nothing after a failure. A crash leaves no time
    > for that commit, so keep the write idempotent as well.
    Block: stop
    Unbound: repeats: The program compares the two runs, and prints the result.
    Unbound: skips: The same.
    Unbound: repeats nothing: The same.
    Unbound: skips nothing: The same.
    Unbound: fails: The program makes a batch throw, and catches the error.
    Unbound: failed: The same.

    Scenario: "A DStream's `commitAsync` only queues the offsets, and Spark sends them when it plans a later batch. … This code commits the last offsets itself"
      Given a Kafka topic
      And records 1-5000 are published
      And the example is wrapped in:
        """
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.concurrent.atomic.AtomicBoolean;
        import org.apache.kafka.clients.admin.Admin;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.TopicPartition;
        import org.apache.kafka.common.serialization.StringDeserializer;
        import org.apache.spark.SparkConf;
        import org.apache.spark.api.java.*;
        import org.apache.spark.streaming.Durations;
        import org.apache.spark.streaming.api.java.*;
        import org.apache.spark.streaming.kafka010.*;

        public class Stops {
          static final JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("stops")
              .set("spark.streaming.kafka.maxRatePerPartition", "4").set("spark.streaming.gracefulStopTimeout", "10min"));
          static final List<Integer> saved = new CopyOnWriteArrayList<>();
          static volatile int failing;

          public static void main(String[] args) throws Exception {
            for (String code : List.of("commitAsync alone", "the page's code")) {
              String group = "{group}" + code.length();
              int last = Collections.max(run(code, group, 0)), first = run(code, group, 0).get(0);
              System.out.println(code + ", after a graceful stop: "
                  + (first <= last ? "repeats the last batch" : first == last + 1 ? "goes on with the next record" : "skips"));
              run(code, group + "-failing", 2);
              first = run(code, group + "-failing", 0).get(0);
              System.out.println(code + ", after record 2 failed: " + (first > 2 ? "skips it" : "saves it"));
            }
            spark.stop();
          }

          static void save(JavaRDD<ConsumerRecord<String, String>> batch) {
            for (int record : batch.map(r -> Integer.parseInt(r.value())).collect()) {
              if (record == failing) throw new ArithmeticException("cannot save " + record);
              saved.add(record);
            }
          }

          static boolean stopRequested() {
            return failing == 0 && !saved.isEmpty();
          }

          /** Runs one stream, and returns the records that it saved. */
          static List<Integer> run(String code, String groupId, int failingRecord) throws Exception {
            saved.clear();
            failing = failingRecord;
            Map<String, Object> kafkaParams = Map.of(
                "bootstrap.servers", "{bootstrap}", "group.id", groupId, "enable.auto.commit", false,
                "auto.offset.reset", "earliest", "fetch.max.wait.ms", 50,
                "key.deserializer", StringDeserializer.class, "value.deserializer", StringDeserializer.class);
            var context = new JavaStreamingContext(spark, Durations.milliseconds(250));
            JavaInputDStream<ConsumerRecord<String, String>> stream = KafkaUtils.createDirectStream(context,
                LocationStrategies.PreferConsistent(), ConsumerStrategies.Subscribe(List.of("{topic}"), kafkaParams));
            try {
              if (code.equals("commitAsync alone")) {
                stream.foreachRDD(batch -> {
                  save(batch);
                  ((CanCommitOffsets) stream.inputDStream()).commitAsync(((HasOffsetRanges) batch.rdd()).offsetRanges());
                });
                context.start();
                while (!stopRequested()) context.awaitTerminationOrTimeout(100);
                context.stop(false, true);
              } else {
                {block}
              }
            } catch (ArithmeticException | IllegalStateException error) {
              if (failing == 0) throw error;
              // The application lives on, until the stream has got through all that it had planned, and three more.
              var progress = context.ssc().progressListener();
              long batches = progress.numTotalCompletedBatches() + progress.numUnprocessedBatches() + 3;
              while (progress.numTotalCompletedBatches() < batches) Thread.sleep(50);
              context.stop(false, code.equals("commitAsync alone")); // a graceful stop waits for a batch to succeed
            }
            return List.copyOf(saved);
          }
        }
        """
      When the example runs
      Then it prints:
        """
        commitAsync alone, after a graceful stop: repeats the last batch
        commitAsync alone, after record 2 failed: skips it
        the page's code, after a graceful stop: goes on with the next record
        the page's code, after record 2 failed: saves it
        """
