Feature: Collection resets
  Docs: guide/dekaf.md#collection-resets

  Background:
    Given a Dekaf topic

  Rule: A reset raises the epoch and starts the offsets again
    > A reset empties the topic, starts its offsets again from [0](<offset>) and [raises](<epoch>) its leader epoch.
    > A fetch with the old epoch gets [`FENCED_LEADER_EPOCH`](<error>).
    Means: <epoch> raises = 2
    Means: <epoch> keeps = 1

    Scenario: A fetch from before the reset
      Given records 1-5 are published
      When the collection is reset
      And a fetch starts at offset 0 with leader epoch 1
      Then the reply has:
        | error | <error> |
      And the topic has:
        | leader epoch  | <epoch>  |
        | latest offset | <offset> |

  Rule: Clients that follow a reset
    > | A running consumer on | After a reset it |
    > | [librdkafka](<client>), [kcat](<client>) | [starts again at the beginning](<records>), whatever its reset policy |
    Means: <records> starts again at the beginning = 11-20
    Means: <records> keeps its old offset = 16-20

    Scenario Outline: Running through a reset, under <policy>
      Given a <client> consumer in group "billing" starts with:
        # equivalent: the claim is that the policy makes no difference
        | auto.offset.reset | <policy> |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads <records>
      And the topic has:
        | leader epoch  | 2    |
        | latest offset | 1072 |

      Examples:
        | policy   |
        | latest   |
        | earliest |

  Rule: Clients that miss a reset
    > | A running consumer on | After a reset it |
    > | [Java](<client>), [Flink](<client>), [kafka-python](<client>), [Sarama](<client>), [KafkaJS](<needs a commit>) | [keeps its old offset](<records>), and skips the new records below it without an error |
    Means: <records> starts again at the beginning = 11-20
    Means: <records> keeps its old offset = 16-20

    Scenario: Running through a reset
      Given a <client> consumer in group "billing" starts with:
        # equivalent: no policy applies, not even the one that would read the backfill
        | auto.offset.reset | earliest |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads <records>

    Scenario: From a commit, through a reset
      Given a librdkafka consumer in group "billing" starts with:
        # equivalent: it has read nothing that it could commit
        | enable.auto.commit | false |
      And the consumer commits offset 0
      And the consumer stops
      And a <needs a commit> consumer in group "billing" starts with:
        # equivalent: no policy applies, not even the one that would read the backfill
        | auto.offset.reset | earliest |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it reads <records>

  Rule: franz-go reports the reset and follows it
    > Only some running consumers notice. [franz-go](<client>) reports [`lost records`](<error>), and then
    > [starts again at the beginning](<records>).
    Means: <records> starts again at the beginning = 11-20
    Means: <records> keeps its old offset = 16-20

    Scenario: Running through a reset
      Given records 1-5 are published
      And a <client> consumer in group "billing" starts
      And it reads 1-5
      When the collection is reset
      And records 11-20 are published
      Then it fails with "<error>"
      And it reads <records>

  Rule: Commits do not survive a reset
    > Commits [do not survive](<commit>) a reset. A group that was stopped meanwhile [reads the backfill](<one>)
    > under [`earliest`](<one policy>), and [skips it](<other>) under [`latest`](<other policy>).
    Means: <commit> do not survive = none
    Means: <commit> survive = 572
    Means: <one> reads the backfill = 11-20
    Means: <one> skips the backfill = nothing
    Means: <other> skips it = nothing
    Means: <other> reads it = 11-20

    Scenario Outline: A stopped group under <policy>
      Given group "billing" has read 1-5 and stopped
      And group "billing" has:
        | committed offset | 572 |
      When the collection is reset
      And records 11-20 are published
      Then group "billing" has:
        | committed offset | <commit> |
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

      Examples:
        | policy         | records |
        | <one policy>   | <one>   |
        | <other policy> | <other> |

  Rule: A new group gets what a running one skipped
    > To get [the backfill](<records>) into a consumer that ran through the reset, start it in a new group with
    > [`earliest`](<policy>).
    Means: <records> the backfill = 11-20
    Means: <records> only new records = nothing

    Scenario: Java ran through the reset
      Given a Java consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the collection is reset
      And records 11-20 are published
      And it reads 16-20
      When a Java consumer in group "billing-2" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

  @exempt
  Rule: A new group is not enough for two clients
    > KafkaJS needs a commit there first, and Flink must start without its saved state, which holds the old offsets.
    Reason: give-each-partition-a-commit.feature runs KafkaJS. No step restores a Flink job from saved state.

  Rule: Spark stops at a reset, or misses it
    > | A running consumer on | After a reset it |
    > | [Spark](<client>) | [stops](<stops>), or [skips them too](<records>) |
    Means: <stops> stops = fails with "offset was changed from"
    Means: <stops> starts again = reads 11-12
    Means: <records> skips them too = 16-20
    Means: <records> reads them all = 11-20

    Scenario Outline: With <retries> retries
      Given a <client> query starts with:
        | fetchOffset.numRetries | <retries> |
      And records 1-5 are published
      And it reads 1-5
      When the collection is reset
      And records <backfill> are published
      Then it <outcome>

      Examples:
        | retries | backfill | outcome         |
        | default | 11-12    | <stops>         |
        | 900     | 11-20    | reads <records> |

  Rule: Spark needs a new checkpoint
    > Give [Spark](<client>) [a new checkpoint directory](<again>), and `startingOffsets=[earliest](<start>)`.
    Means: <client> Spark = each of Spark 4; Spark 3.5
    Means: <again> a new checkpoint directory = 11-20
    Means: <again> its old checkpoint directory = 16-20

    # Each query that starts has a checkpoint directory of its own, and one that restarts keeps it.
    Scenario: The old checkpoint, and then a new one
      Given a <client> query starts
      And records 1-5 are published
      And it reads 1-5
      And the query stops
      And the collection is reset
      And records 11-20 are published
      When the query restarts with:
        | startingOffsets | <start> |
      Then it reads 16-20
      When a <client> query starts with:
        | startingOffsets | <start> |
      Then it reads <again>

  Rule: A file sink needs a new directory too
    > If it writes files, give it [a new output directory](<directory>) too: in the old one it
    > [drops each batch whose number it has written before](<kept>), without an error.
    Means: <directory> a new output directory = new
    Means: <directory> its old output directory = old
    Means: <kept> drops each batch whose number it has written before = 5
    Means: <kept> adds the backfill = 15

    # A second topic stands for the collection after its reset, so that one JVM serves all three queries.
    Scenario: Five records, and then a backfill of ten
      Given a Dekaf topic "before"
      And records 1-5 are published
      And a Dekaf topic "after"
      And records 11-20 are published
      When a Python script runs:
        """
        from pyspark.sql import SparkSession

        spark = SparkSession.builder.getOrCreate()

        def copy(topic: str, checkpoint: str, output: str) -> None:
            spark.readStream.format("kafka").options(**{
                "kafka.bootstrap.servers": "{bootstrap}", "subscribe": topic, "startingOffsets": "earliest",
                "kafka.security.protocol": "SASL_PLAINTEXT", "kafka.sasl.mechanism": "PLAIN",
                "kafka.sasl.jaas.config": "org.apache.kafka.common.security.plain.PlainLoginModule"
                                          ' required username="{username}" password="{password}";',
            }).load().selectExpr("string(offset)").writeStream.trigger(availableNow=True).start(
                output, "text", checkpointLocation=checkpoint,
            ).awaitTermination()
            print(len(spark.read.text(output).collect()))

        copy("{topic:before}", "first", "old")
        copy("{topic:after}", "second", "old")
        copy("{topic:after}", "third", "<directory>")
        """
      Then it prints:
        """
        5
        <kept>
        10
        """
