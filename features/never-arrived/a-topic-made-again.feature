@real-kafka
Feature: A topic made again
  Docs: guide/never-arrived.md#a-topic-made-again

  The old topic holds records 1-3, and the new one's records begin at 11.

  Background:
    Given a Kafka topic
    And records 1-3 are published

  Rule: Offsets start again, and commits are gone
    > A topic that is deleted and made again keeps its name, but its offsets start again from [0](<first>), and every
    > group's commits for it [are gone](<commit>). A group that restarts with [`latest`](<policy>)
    > [skips](<records>) what the new topic already holds, and one with [`earliest`](<other policy>)
    > [reads it](<other records>).
    Means: <commit> are gone = none
    Means: <commit> remain = 3
    Means: <records> skips = nothing
    Means: <records> reads = 11-15
    Means: <other records> reads it = 11-15
    Means: <other records> skips it = nothing

    Scenario Outline: <client> with <reset>
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-3
      And the consumer stops
      When the topic is deleted and made again
      Then the topic has:
        | latest offset | <first> |
      And group "billing" has:
        | committed offset | <commit> |
      When records 11-15 are published
      And the consumer restarts with:
        | auto.offset.reset | <reset> |
      Then it reads <reads>

      Examples:
        | client     | reset          | reads           |
        | librdkafka | <policy>       | <records>       |
        | Java       | <policy>       | <records>       |
        | librdkafka | <other policy> | <other records> |

  Rule: A running consumer keeps its position
    > Stop your consumers before you delete a topic. If the new one passes the position of a running
    > [librdkafka](<client>) consumer between two fetches, that consumer [skips the first records](<records>), even with
    > [`earliest`](<policy>).
    Means: <records> skips the first records = 14-15
    Means: <records> starts again = 11-15

    Scenario: It backs off while the new topic fills
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset      | <policy> |
        # equivalent: it only widens the time between two fetches, so that the outcome is no matter of luck
        | fetch.error.backoff.ms | 8000     |
      And it reads 1-3
      When the topic is deleted and made again
      And records 11-15 are published
      Then it reads <records>

  Rule: franz-go notices
    > [franz-go](<client>) reports [`UNKNOWN_TOPIC_ID`](<error>).

    Scenario: It fetches by the old id
      Given a <client> consumer in group "billing" starts
      And it reads 1-3
      When the topic is deleted and made again
      Then it fails with "<error>"

  Rule: A stored offset points into other data
    > An offset that you stored yourself now points into other data. If the new topic has grown past it, the consumer
    > [skips the records before it](<records>) without an error.
    Means: <records> skips the records before it = 14-15
    Means: <records> starts again = 11-15

    Scenario: Offset 3 was stored
      When the topic is deleted and made again
      And records 11-15 are published
      And a librdkafka consumer is assigned partition 0 at 3
      Then it reads <records>

  Rule: Spark fails on a shorter topic
    > [Spark](<client>) keeps such offsets in its checkpoint. While the new topic is [shorter](<new records>) than the
    > old one, a restarted query fails with `offset was changed from`.
    Means: <new records> shorter = 11-12
    Means: <new records> longer = 11-15

    Scenario: Two new records
      Given a <client> query starts
      And the query stops
      When the topic is deleted and made again
      And records <new records> are published
      And the query restarts
      Then it fails with "offset was changed from"

  Rule: Spark skips the start of a longer one
    > Once it is longer, the query [skips the first records](<records>), even with `failOnDataLoss=[true](<fail>)`.
    > Start it with a new checkpoint and `startingOffsets=[earliest](<start>)` to read them all.
    Means: <records> skips the first records = reads 14-15
    Means: <records> fails too = fails with "offset was changed from"

    Scenario: Five new records
      Given a Spark 4 query starts with:
        # equivalent: the claim is that it does not help
        | failOnDataLoss | <fail> |
      And the query stops
      When the topic is deleted and made again
      And records 11-15 are published
      And the query restarts
      Then it <records>
      When a Spark 4 query starts with:
        | startingOffsets | <start> |
      Then it reads 11-15

  @exempt
  Rule: A new checkpoint needs a new output directory
    > A query that writes files needs a new output directory too, or it drops its first batches.
    Reason: The section that it links to shows this with Spark's file sink, which behaves alike on any topic.

  Rule: The id tells the two topics apart
    > The new topic has [a new id](<after>). Look it up before you read, store it beside your offsets, and start from the
    > beginning when it has changed. An offset that has no id yet [is kept](<first>).
    Block: resume.py
    Means: <after> a new id = the beginning
    Means: <after> the same id = 3
    Means: <first> is kept = 3
    Means: <first> is dropped = the beginning

    Scenario: With no id yet, with the same id, and after the deletion
      Given the example is wrapped in:
        """
        {block}

        from confluent_kafka import KafkaException
        from confluent_kafka.admin import AdminClient, NewTopic

        admin = AdminClient({"bootstrap.servers": "{bootstrap}"})

        def show(stored_id):
            topic_id, offset = resume(admin, "{topic}", stored_id, 3)
            print("the beginning" if offset == OFFSET_BEGINNING else offset)
            return topic_id

        stored = show(show(None))
        admin.delete_topics(["{topic}"])["{topic}"].result()
        admin.create_topics([NewTopic("{topic}", 1)])["{topic}"].result()
        while True:  # the broker hears of it after the controller
            try:
                if resume(admin, "{topic}", stored, 3)[0] != stored:
                    break
            except KafkaException:
                pass
        show(stored)
        """
      When the example runs
      Then it prints:
        """
        <first>
        3
        <after>
        """

  Rule: With no ids, a new topic would pass for the old one
    > A broker that has no topic ids, such as [Dekaf](<broker>), [is refused](<outcome>). That takes confluent-kafka
    > [2.4](<release>) or later: an older one makes an id up.
    Block: resume.py
    Versions: librdkafka since <release>
    Means: <outcome> is refused = fails with "this broker has no topic ids"
    Means: <outcome> is accepted = succeeds

    Scenario: The model of Dekaf
      Given a <broker> topic "collection"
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
      Then it <outcome>
