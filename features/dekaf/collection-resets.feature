Feature: Collection resets
  Docs: guide/dekaf.md#collection-resets

  # A collection is what Dekaf serves as a topic. A reset empties it, and a backfill fills it again: here with records
  # from 11 on, so that 11-15 take the offsets that 1-5 had.
  Background:
    Given a Dekaf topic

  Rule: A reset raises the epoch and starts the offsets again
    > A reset empties the topic, starts its offsets again from 0 and raises its leader epoch. A fetch with the old
    > epoch gets `FENCED_LEADER_EPOCH`.

    Background:
      Given records 1-5 are published

    Scenario: "A reset empties the topic, starts its offsets again from 0"
      When the collection is reset
      Then the topic has:
        | latest offset | 0 |

    Scenario: "A reset … raises its leader epoch. A fetch with the old epoch gets `FENCED_LEADER_EPOCH`"
      Given the topic has:
        | leader epoch | 1 |
      When the collection is reset
      Then the topic has:
        | leader epoch | 2 |
      When a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | FENCED_LEADER_EPOCH |

  Rule: franz-go reports the reset and follows it
    > Only some running consumers notice. franz-go fails with `lost records`, but if you poll on, it reads the whole
    > backfill.

    Scenario: "franz-go fails with `lost records`, but if you poll on, it reads the whole backfill"
      Given records 1-5 are published
      And a franz-go consumer in group "billing" starts
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it fails with "lost records"
      And it reads 11-20

  Rule: librdkafka and kcat follow a reset
    > | Client | Result of a reset |
    > | librdkafka, kcat | reads the whole backfill, whatever its reset policy |

    Scenario Outline: "<client> | reads the whole backfill, whatever its reset policy"
      Given a <client> consumer in group "billing" starts with:
        # equivalent: the claim is that the policy makes no difference
        | auto.offset.reset | <policy> |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads 11-20

      Examples:
        | client     | policy   |
        | librdkafka | earliest |
        | librdkafka | latest   |
        | kcat       | earliest |
        | kcat       | latest   |

  Rule: Most clients miss a reset
    > | Client | Result of a reset |
    > | Java, Flink, kafka-python, Sarama, KafkaJS | keeps its old offset, and skips the new records below it without an error |

    Scenario Outline: "<client> | keeps its old offset, and skips the new records below it without an error"
      # KafkaJS cannot start without a commit.
      Given group "billing" commits offset 0
      And a <client> consumer in group "billing" starts with:
        # equivalent: no policy applies, not even the one that would read the backfill
        | auto.offset.reset | earliest |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it skips 11-15
      And it reads 16-20
      And it does not fail

      Examples:
        | client       |
        | Java         |
        | Flink        |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |

  Rule: kafka-python forgets the epoch when it is idle
    > kafka-python misses the reset once it has had an empty fetch, as it has on any quiet topic. If the reset comes
    > during the first fetch after a record, it reads the whole backfill.

    Background:
      Given records 1-5 are published

    Scenario: "kafka-python misses the reset once it has had an empty fetch"
      Given a Python script starts:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer(
            "{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest", security_protocol="SASL_PLAINTEXT",
            sasl_mechanism="PLAIN", sasl_plain_username="{username}", sasl_plain_password="{password}")

        def fetch():
            return [r.offset for records in consumer.poll(timeout_ms=3000).values() for r in records]

        old = []
        while len(old) < 5:
            old += fetch()
        print("an empty fetch" if not fetch() else "more", flush=True)
        while not (new := fetch()):
            pass
        print("it went on above its old offset" if new[0] > old[-1] else "it went back", flush=True)
        """
      And it prints "an empty fetch"
      When the collection is reset
      And records 11-20 are published
      Then it prints "it went on above its old offset"

    # Dekaf holds each fetch for its whole wait, so the reset falls inside the one that follows record 5.
    Scenario: "If the reset comes during the first fetch after a record, it reads the whole backfill"
      Given a kafka-python consumer starts with:
        | auto.offset.reset | earliest |
        | fetch.max.wait.ms | 4000     |
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads 11-20

  Rule: Spark fails at a reset, or skips the new records below its old offset
    > | Client | Result of a reset |
    > | Spark | fails, or skips those records too |

    Scenario: "Spark | fails"
      Given a Spark query starts
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-12 are published
      Then it fails with "offset was changed from"

    # The retries last until the backfill has grown past the query's old offset.
    Scenario: "Spark | … skips those records too"
      Given a Spark query starts with:
        | fetchOffset.numRetries | 900 |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it skips 11-15
      And it reads 16-20

  Rule: Commits do not survive a reset
    > Commits do not survive a reset. A group that was stopped meanwhile reads the backfill under `earliest`, and
    > skips it under `latest`.

    Background: The collection is reset and backfilled while the group is stopped
      Given records 1-5 are published
      And group "billing" commits past record 5
      And group "billing" has a commit
      When the collection is reset
      And records 11-20 are published

    Scenario: "Commits do not survive a reset"
      Then group "billing" has no commit

    Scenario: "A group that was stopped meanwhile reads the backfill under `earliest`"
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 11-20

    Scenario: "A group that was stopped meanwhile … skips it under `latest`"
      When a librdkafka consumer in group "billing" starts with:
        # equivalent: latest is librdkafka's default
        | auto.offset.reset | latest |
      Then it skips 11-20

  Rule: A new group gets what a running one skipped
    > To get the backfill into a consumer that ran through the reset, start it in a new group with `earliest`.

    Scenario: "To get the backfill into a consumer that ran through the reset, start it in a new group with `earliest`"
      Given a Java consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the collection is reset
      And records 11-20 are published
      And it skips 11-15
      When a Java consumer in group "billing-2" starts with:
        | auto.offset.reset | earliest |
      Then it reads 11-20

  @exempt
  Rule: A new group is not enough for two clients
    > KafkaJS needs a commit there first, and Flink must start without its saved state, which holds the old offsets.
    Reason: give-each-partition-a-commit.feature runs KafkaJS. No step restores a Flink job from saved state.

  Rule: After a reset, Spark needs a new checkpoint
    > Give Spark a new checkpoint directory, and `startingOffsets=earliest`.

    # A query that restarts keeps its checkpoint directory, and one that starts has a new one.
    Scenario: "Give Spark a new checkpoint directory, and `startingOffsets=earliest`"
      Given a Structured Streaming query "old" starts
      And records 1-5 are published
      And it reads 1-5
      And the query stops
      And the collection is reset
      And records 11-20 are published
      When "old" restarts with:
        | startingOffsets | earliest |
      Then "old" reads 16-20
      When a Structured Streaming query "new" starts with:
        | startingOffsets | earliest |
      Then "new" reads 11-20

  Rule: After a reset, a Spark query that writes files needs a new output directory too
    > If it writes files, give it a new output directory too: in the old one it drops each batch whose number it has
    > written before, without an error.

    # A second topic stands for the collection after its reset, so that one JVM serves all three queries.
    Scenario: "give it a new output directory too: in the old one it drops each batch whose number it has written before"
      Given a Dekaf topic "before"
      And records 1-5 are published
      And a Dekaf topic "backfill"
      And records 11-20 are published
      When a Python script runs:
        """
        from pyspark.sql import SparkSession

        spark = SparkSession.builder.getOrCreate()

        def copy(topic: str, checkpoint: str, output: str) -> str:
            spark.readStream.format("kafka").options(**{
                "kafka.bootstrap.servers": "{bootstrap}", "subscribe": topic, "startingOffsets": "earliest",
                "kafka.security.protocol": "SASL_PLAINTEXT", "kafka.sasl.mechanism": "PLAIN",
                "kafka.sasl.jaas.config": "org.apache.kafka.common.security.plain.PlainLoginModule"
                                          ' required username="{username}" password="{password}";',
            }).load().selectExpr("string(offset)").writeStream.trigger(availableNow=True).start(
                output, "text", checkpointLocation=checkpoint,
            ).awaitTermination()
            return f"the {output} directory has {len(spark.read.text(output).collect())} records"

        print("before the reset,", copy("{topic:before}", checkpoint="first", output="old"))
        print("after the backfill,", copy("{topic:backfill}", checkpoint="second", output="old"))
        print("after the backfill,", copy("{topic:backfill}", checkpoint="third", output="new"))
        """
      Then it prints:
        """
        before the reset, the old directory has 5 records
        after the backfill, the old directory has 5 records
        after the backfill, the new directory has 10 records
        """
