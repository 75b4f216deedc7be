@real-kafka
Feature: A topic made again
  Docs: guide/never-arrived.md#a-topic-made-again

  Background: The old topic holds records 1-3, and the new one's records will begin at 11
    Given a Kafka topic
    And records 1-3 are published

  Rule: Offsets start again, and commits are gone
    > A topic that is deleted and made again keeps its name, but its offsets start again from 0, and every group's
    > commits for it are gone. A group that restarts with `latest` skips what the new topic already holds, and one with
    > `earliest` reads it.

    Background:
      Given group "billing" commits past record 3

    Scenario: "its offsets start again from 0, and every group's commits for it are gone"
      When the topic is deleted and made again
      Then the topic has:
        | latest offset | 0 |
      And group "billing" has no commit

    Scenario Outline: "A group that restarts with `latest` skips what the new topic already holds"
      When the topic is deleted and made again
      And records 11-15 are published
      And a <client> consumer in group "billing" starts with:
        # equivalent: it is the default of both
        | auto.offset.reset | latest |
      Then it skips 11-15

      Examples:
        | client     |
        | librdkafka |
        | Java       |

    Scenario: "one with `earliest` reads it"
      When the topic is deleted and made again
      And records 11-15 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 11-15

  Rule: A running consumer keeps its position
    > Stop your consumers before you delete a topic. A running librdkafka consumer skips the first records of the new
    > topic, even with `earliest`, if that topic grows past its position between fetches.

    Scenario: "A running librdkafka consumer skips the first records of the new topic, even with `earliest`"
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset      | earliest |
        # equivalent: it only widens the time between two fetches, so that the outcome is no matter of luck
        | fetch.error.backoff.ms | 8000     |
      And it reads 1-3
      When the topic is deleted and made again
      And records 11-15 are published
      # Its position is still offset 3, which in the new topic is record 14.
      Then it skips 11-13
      And it reads 14-15

  Rule: franz-go notices
    > A running franz-go consumer fails with `UNKNOWN_TOPIC_ID`.

    Scenario: "A running franz-go consumer fails with `UNKNOWN_TOPIC_ID`"
      Given a franz-go consumer in group "billing" starts
      And it reads 1-3
      When the topic is deleted and made again
      Then it fails with "UNKNOWN_TOPIC_ID"

  Rule: A stored offset points into other data
    > An offset that you stored yourself now points into other data. If the new topic has grown past that offset, the
    > consumer skips the records before it, and does not fail.

    # The stored offset is 3, where the old topic ended.
    Scenario: "If the new topic has grown past that offset, the consumer skips the records before it, and does not fail"
      When the topic is deleted and made again
      And records 11-15 are published
      And a librdkafka consumer is assigned partition 0 at 3
      Then it skips 11-13
      And it does not fail

  Rule: Spark fails on a shorter topic
    > While the new topic is shorter than the old one, a restarted Spark query fails with `offset was changed from`,
    > since its checkpoint holds the old offsets.

    Scenario: "While the new topic is shorter than the old one, a restarted Spark query fails with `offset was changed from`"
      Given a Spark query starts
      # Its checkpoint holds offset 3, where the old topic ends.
      And the query stops
      When the topic is deleted and made again
      And records 11-12 are published
      And the query restarts
      Then it fails with "offset was changed from"

  Rule: Spark skips the start of a longer topic
    > Once the new topic is longer, the query skips the first records, even with `failOnDataLoss=true`. Start it with a
    > new checkpoint and `startingOffsets=earliest` to read them all.

    Scenario: "Once the new topic is longer, the query skips the first records, even with `failOnDataLoss=true`"
      Given a Spark query starts with:
        | startingOffsets | earliest |
        # equivalent: the claim is that it does not help
        | failOnDataLoss  | true     |
      And it reads 1-3
      And the query stops
      When the topic is deleted and made again
      And records 11-15 are published
      And the query restarts
      # Its checkpoint holds offset 3, which in the new topic is record 14.
      Then it skips 11-13
      And it reads 14-15

    Scenario: "Start it with a new checkpoint and `startingOffsets=earliest` to read them all"
      When the topic is deleted and made again
      And records 11-15 are published
      # This is a new query, with a checkpoint of its own.
      And a Spark query starts with:
        | startingOffsets | earliest |
      Then it reads 11-15

  @exempt
  Rule: A new checkpoint needs a new output directory
    > A query that writes files needs a new output directory too, or it drops its first batches.
    Reason: The section that it links to shows this with Spark's file sink, which behaves alike on any topic.

  Rule: The id tells the two topics apart
    > If you store offsets yourself, you can tell the two topics apart by their ids. Look the id up before you consume,
    > and store it beside your offsets. This function returns `OFFSET_BEGINNING` when the id has changed, and keeps an
    > offset that has no id yet.
    Block: resume.py
    # Its resume() takes a stored topic id and offset, and returns the topic's id and the offset to start at.

    Scenario: "This function returns `OFFSET_BEGINNING` when the id has changed, and keeps an offset that has no id yet"
      Given the example is wrapped in:
        """
        {block}

        from confluent_kafka import KafkaException
        from confluent_kafka.admin import AdminClient, NewTopic

        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})

        def show(case, stored_id):
            topic_id, offset = resume(admin, "{topic}", stored_id, 3)
            print(case, "OFFSET_BEGINNING" if offset == OFFSET_BEGINNING else offset)
            return topic_id

        stored = show("no id yet:", None)
        show("the same topic:", stored)
        admin.delete_topics(["{topic}"])["{topic}"].result()
        admin.create_topics([NewTopic("{topic}", 1)])["{topic}"].result()
        while True:  # the broker hears of it after the controller
            try:
                if resume(admin, "{topic}", stored, 3)[0] != stored:
                    break
            except KafkaException:
                pass
        show("a new topic:", stored)
        """
      When the example runs
      Then it prints:
        """
        no id yet: 3
        the same topic: 3
        a new topic: OFFSET_BEGINNING
        """

  Rule: With no ids, a new topic would pass for the old one
    > It fails on a broker that has no topic ids, such as Dekaf. It needs confluent-kafka 2.4 or later.
    Block: resume.py
    # Its resume() takes a stored topic id and offset, and returns the topic's id and the offset to start at.
    Versions: librdkafka since 2.4

    Scenario: "It fails on a broker that has no topic ids, such as Dekaf. It needs confluent-kafka 2.4 or later"
      Given a Dekaf topic "collection"
      And the example is wrapped in:
        """
        {block}

        from confluent_kafka.admin import AdminClient

        admin = AdminClient({
            "bootstrap.servers": "{bootstrap}", "security.protocol": "SASL_PLAINTEXT", "sasl.mechanisms": "PLAIN",
            "sasl.username": "{username}", "sasl.password": "{password}",
        })
        resume(admin, "{topic}", None, 3)
        """
      When the example runs
      Then it fails with "this broker has no topic ids"

  @exempt
  Rule: An older confluent-kafka can give an id where the broker has none
    > An older release can return a false id.
    Reason: Seen with 2.3.0 on the model of Dekaf. The id differs in each run, and looks like leftover memory, so no
    Reason: scenario can rely on it.
