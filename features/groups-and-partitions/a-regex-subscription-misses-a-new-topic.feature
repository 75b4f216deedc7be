@real-kafka
Feature: A regex subscription misses a new topic
  Docs: guide/groups-and-partitions.md#a-regex-subscription-misses-a-new-topic

  Background: The new topic takes its name from this one
    Given a Kafka topic

  @exempt
  Rule: By default it takes minutes
    > A pattern is matched against the topics that the client knows, and by default the client looks for new ones only
    > every five minutes. Lower this setting to find them sooner, at the cost of more requests for the list of all
    > topics:
    Reason: Seen with the defaults of each client in the table, but a scenario would take five minutes. The table's
    Reason: scenarios show that each setting is the one that decides.

  Rule: A shorter interval finds the topic sooner
    Table: 1

    Scenario Outline: With a low <Setting>, the pattern of <Client> finds a new topic
      When <Client> subscribes to "^{topic}-n.*", lowering <Setting>
      And the missing topic is created, and gets records 1-3
      Then the reader gets the new topic's records

      Examples:
        | Client       | Setting                            |
        | librdkafka   | topic.metadata.refresh.interval.ms |
        | Java         | metadata.max.age.ms                |
        | kafka-python | metadata_max_age_ms                |
        | franz-go     | MetadataMaxAge                     |

  Rule: A pattern needs earliest too
    > No interval is short enough to make `latest` safe, since the consumer still skips what reaches the topic first.
    > Use `earliest` here too.
    Unbound: skips what reaches the topic first: the script prints all that it got
    Unbound: `earliest`: the table's scenarios use it, and get every record

    Scenario: "No interval is short enough to make `latest` safe, since the consumer still skips what reaches the topic first"
      When records 1-3 reach a new topic before librdkafka, on "^{topic}-n.*" with latest, takes it up
      Then it prints "got 4"

  Rule: KafkaJS matches a pattern once
    > KafkaJS matches a pattern only when you call `subscribe`, so it finds a new topic only after a restart. Restart
    > all the members, or they have different subscriptions.

    # The first member's metadata is never old, and it joins only after the topic is there. A new consumer is a restart.
    Scenario: "KafkaJS matches a pattern only when you call `subscribe`, so it finds a new topic only after a restart"
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const kafka = new Kafka({ brokers: ["{bootstrap}"] });
        async function start(afterSubscribing) {
          const consumer = kafka.consumer({ groupId: "{group:billing}", metadataMaxAge: 1, maxWaitTimeInMs: 100 });
          consumer.on(consumer.events.GROUP_JOIN, ({ payload }) =>
            console.log("topics:", Object.keys(payload.memberAssignment).length));
          await consumer.connect();
          await consumer.subscribe({ topics: [new RegExp("^{topic}(-new)?$")] });
          await afterSubscribing?.();
          await consumer.run({ eachMessage: async () => {} });
          await consumer.disconnect();
        }
        await start(async () => {
          const admin = kafka.admin();
          await admin.createTopics({ topics: [{ topic: "{topic}-new" }], waitForLeaders: false });
          while (!(await admin.listTopics()).includes("{topic}-new"));
          await admin.disconnect();
        });
        await start();
        """
      Then it prints:
        """
        topics: 1
        topics: 2
        """
