Feature: Give each partition a commit
  Docs: guide/dekaf.md#give-each-partition-a-commit

  Background: The example is commit.py, which commits offset 0 wherever group "billing" has no commit
    Given a Dekaf topic
    # Each row replaces a text in the page's code with this scenario's value.
    And examples use these replacements:
      | dekaf.estuary-data.com:9092 | {bootstrap}     |
      | acme/sales/dekaf            | {username}      |
      | YOUR_TOKEN                  | {password}      |
      | orders                      | {topic}         |
      | billing                     | {group:billing} |

  @exempt
  Rule: The need for it after a split is inferred
    > That a split makes this necessary is inferred.
    Reason: It describes the evidence, and not a behaviour.

  Rule: commit.py adds only the commits that are missing
    > This script commits offset 0 wherever a group has no commit, and leaves its other commits alone.
    Block: commit.py

    Background:
      Given records 1-5 are published

    Scenario: "This script commits offset 0 wherever a group has no commit"
      When the example runs
      Then group "billing" has committed offset 0

    Scenario: "and leaves its other commits alone"
      Given group "billing" commits past record 5
      # A journal is a partition's log, and a split adds partition 1.
      And the journal is split
      And records 6-7 are published to partition 1
      When the example runs
      Then it prints "committed 0 in partition 1"
      And group "billing" has committed offset 0 in partition 1
      And group "billing" has committed past record 5

  Rule: commit.py carries a group over a split
    > Run it after a split and before the group starts again, and the group loses and repeats nothing.
    Block: commit.py

    Background: The stopped group has a backlog in both partitions
      Given a librdkafka consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the consumer stops
      And records 6-10 are published
      # A journal is a partition's log, and a split adds partition 1.
      And the journal is split
      And records 11-12 are published to partition 1

    Scenario Outline: "Run it after a split and before the group starts again, and the group loses and repeats nothing"
      When the example runs
      And the consumer restarts with:
        # equivalent: the claim is that no policy applies
        | auto.offset.reset | <policy> |
      Then the consumer loses nothing
      And the consumer repeats nothing
      And the consumer reads 6-12

      Examples:
        | policy   |
        | earliest |
        | latest   |

  Rule: commit.py cannot change a running group
    > While the group has members, the script fails with `UNKNOWN_MEMBER_ID`.
    Block: commit.py

    Scenario: "While the group has members, the script fails with `UNKNOWN_MEMBER_ID`"
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it has read nothing that it could commit
        | enable.auto.commit | false |
      When the example runs
      Then it fails with "UNKNOWN_MEMBER_ID"
      And group "billing" has no commit

  Rule: commit.py gets KafkaJS started
    > KafkaJS needs the script for a new group too, and after a reset. KafkaJS then reads all that is waiting.
    Block: commit.py

    Background:
      Given records 1-5 are published

    # Without commit.py, it gets no record. It sends an OffsetFetch each time that it tries to find its place.
    Scenario: "KafkaJS needs the script for a new group too"
      Given the script needs the npm package "kafkajs@2.2.4"
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const end = (text) => { console.log(text); process.exit(); };
        const consumer = new Kafka({
          brokers: ["{bootstrap}"], sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
          logLevel: logLevel.NOTHING,
        }).consumer({ groupId: "{group:billing}" });
        let tries = 0;
        consumer.on(consumer.events.REQUEST, ({ payload }) => {
          if (payload.apiName === "OffsetFetch" && ++tries === 10) end("no record after 10 tries");
        });
        consumer.subscribe({ topics: ["{topic}"], fromBeginning: true })
          .then(() => consumer.run({ eachMessage: () => end("a record") }));
        """
      Then it prints "no record after 10 tries"

    # A journal is a partition's log, and only what was flushed can expire. Offset 0 has, and the commit still serves.
    Scenario: "KafkaJS needs the script for a new group too … KafkaJS then reads all that is waiting"
      Given the journal is flushed
      And records 6-9 are published
      And records before 6 expire
      When the example runs
      And a KafkaJS consumer in group "billing" starts
      Then it reads 6-9

    Scenario: "KafkaJS needs the script … after a reset. KafkaJS then reads all that is waiting"
      Given group "billing" commits past record 5
      # That empties the topic, and drops the group's commits.
      And the collection is reset
      And records 6-9 are published
      When the example runs
      And a KafkaJS consumer in group "billing" starts
      Then it reads 6-9

    Scenario: It carries KafkaJS over a split too
      Given group "billing" commits past record 5
      And records 6-7 are published
      # A split adds partition 1.
      And the journal is split
      And records 8-9 are published to partition 1
      When the example runs
      And a KafkaJS consumer in group "billing" starts
      Then it reads 6-9
