Feature: Where a query starts
  Docs: guide/spark.md#where-a-query-starts

  Background:
    Given a Kafka topic
    And records 0-9 are published

  Rule: startingOffsets takes three forms
    > `startingOffsets` takes [`earliest`](<oldest>), [`latest`](<newest>) or
    > [an offset for each partition as JSON](<exact>).
    Means: <exact> an offset for each partition as JSON = {"{topic}": {"0": 7}}
    Means: <exact> a number = 7

    Scenario Outline: <start> reads <records>
      When a Spark 4 query starts with:
        | startingOffsets | <start> |
      Then it reads <records>

      Examples:
        | start    | records |
        | <oldest> | 0-9     |
        | <newest> | nothing |
        | <exact>  | 7-9     |

  Rule: startingOffsets is for a new checkpoint
    > It counts [only while the checkpoint is empty](<records>), so changing it later replays [nothing](<records>).
    Means: <records> only while the checkpoint is empty = nothing
    Means: <records> nothing = nothing
    Means: <records> the topic = 0-9

    Scenario: earliest on a checkpoint that has a position
      Given a Spark 4 query starts with:
        | startingOffsets | {"{topic}": {"0": 7}} |
      And it reads 7-9
      When the query restarts with:
        # equivalent: the claim is that this changes nothing
        | startingOffsets | earliest |
      Then it reads <records>

  Rule: Spark refuses the consumer settings that it manages
    > [Spark](<client>) [refuses](<outcome>) [`kafka.auto.offset.reset`](<option>),
    > [`kafka.enable.auto.commit`](<option>), [`kafka.interceptor.classes`](<option>),
    > [`kafka.key.deserializer`](<option>) and [`kafka.value.deserializer`](<option>).
    Means: <client> Spark = each of Spark 4; Spark 3.5
    Means: <outcome> refuses = fails with "' is not supported"
    Means: <outcome> accepts = reads nothing
    Means: <option> `kafka.auto.offset.reset` = auto.offset.reset
    Means: <option> `kafka.enable.auto.commit` = enable.auto.commit
    Means: <option> `kafka.interceptor.classes` = interceptor.classes
    Means: <option> `kafka.key.deserializer` = key.deserializer
    Means: <option> `kafka.value.deserializer` = value.deserializer

    Scenario: <client> refuses <option>
      When a <client> query starts with:
        | kafka.<option> | true |
      Then it <outcome>
      And it fails with "Kafka option '<option>' is not supported"
