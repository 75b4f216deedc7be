@real-kafka
Feature: Lag that stays, and duplicates after a crash
  Docs: guide/kafka-connect.md#lag-that-stays-and-duplicates-after-a-crash

  Rule: The worker commits by the clock
    > The worker commits every `offset.flush.interval.ms`, which is 60000 by default. Until then the group shows lag for
    > records that are already written. If the worker is killed meanwhile, the sink repeats them. A sink that writes
    > only in `flush` shows nothing until the commit.
    > Lower that interval in the worker's configuration, and the commit follows sooner. It applies to all the worker's
    > connectors, so they all flush more often, in smaller batches.

    Scenario: "`offset.flush.interval.ms`, which is 60000 by default"
      Given Java examples need the Maven artifact "org.apache.kafka:connect-runtime:4.4.0"
      When a Java script runs:
        """
        import java.util.Map;
        import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;

        public class Default {
          public static void main(String[] args) {
            var config = new StandaloneConfig(Map.of(
                "bootstrap.servers", "{bootstrap}",
                "offset.storage.file.filename", "source.offsets",
                "key.converter", "org.apache.kafka.connect.json.JsonConverter",
                "value.converter", "org.apache.kafka.connect.json.JsonConverter"));
            System.out.println(config.getLong("offset.flush.interval.ms"));
          }
        }
        """
      Then it prints "60000"

    # An hour outlasts the scenario on any machine.
    Scenario: "If the worker is killed meanwhile, the sink repeats them. A sink that writes only in `flush` shows nothing until the commit. Lower that interval"
      Given a Kafka topic
      And records 1-4 are published
      And group "sink" commits past record 1
      And a Connect worker starts with "offset.flush.interval.ms=3600000"
      When the Connect sink is created with:
        """
        consumer.override.session.timeout.ms=6000
        flush.size=2
        implements=flush
        """
      Then "worker" prints:
        """
        holds 2
        2
        3
        holds 4
        """
      And group "sink" has:
        | lag | 3 |
      When "worker" crashes
      And the script "worker" restarts with the arguments "{bootstrap} {topic} offset.flush.interval.ms=100"
      Then "worker" prints "ready"
      When the Connect sink is created
      Then the Connect task commits the whole topic
      And "worker" repeats 2-3

  @exempt
  Rule: Upserts are the connector's
    > A shorter interval does not rule duplicates out. Where they matter, use the connector's upsert mode, with a key
    > that is unique to each row.
    Reason: It is about connectors that are not run here.

  @exempt
  Rule: A slow sink is a slow consumer
    > A sink that is too slow repeats records too, like any Java consumer. The same settings cure it. Give them to the
    > connector with the prefix `consumer.override.`.
    Reason: It points to another page. where-a-sink-starts.feature shows that the prefix reaches the consumer.
