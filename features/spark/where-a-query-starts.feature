Feature: Where a query starts
  Docs: guide/spark.md#where-a-query-starts

  Background: Each record's number is its offset
    Given a Kafka topic
    And records 0-9 are published

  Rule: startingOffsets takes three forms
    > With `startingOffsets=earliest` a query starts at the beginning, and with `latest` it starts at the end. The
    > option also takes an offset for each partition as JSON.

    Scenario: "With `startingOffsets=earliest` a query starts at the beginning"
      When a Spark 4 query starts with:
        | startingOffsets | earliest |
      Then it starts at the beginning
      And it reads 0-9

    Scenario: "with `latest` it starts at the end"
      When a Spark 4 query starts with:
        | startingOffsets | latest |
      Then it starts at the end
      And it reads nothing

    Scenario: "The option also takes an offset for each partition as JSON"
      When a Spark 4 query starts with:
        | startingOffsets | {"{topic}": {"0": 7}} |
      Then it reads 7-9

  Rule: startingOffsets is for a new checkpoint
    > It applies only while the checkpoint is empty, so the query repeats nothing if you change it later.

    Scenario: "It applies only while the checkpoint is empty, so the query repeats nothing if you change it later"
      Given a Spark 4 query starts with:
        | startingOffsets | {"{topic}": {"0": 7}} |
      And it reads 7-9
      When the query restarts with:
        # equivalent: the claim is that this changes nothing
        | startingOffsets | earliest |
      And record 10 is published
      Then it repeats nothing
      And it reads 10

  Rule: Spark refuses the consumer settings that it manages
    > Spark fails with `is not supported` if you set `kafka.auto.offset.reset`, `kafka.enable.auto.commit`,
    > `kafka.interceptor.classes`, `kafka.key.deserializer` or `kafka.value.deserializer`.

    Scenario Outline: "Spark fails with `is not supported` if you set <option>"
      When a Spark Structured Streaming query starts with:
        | <option> | true |
      Then it fails with "Kafka option '<name in the error>' is not supported"

      Examples:
        | option                    | name in the error   |
        | kafka.auto.offset.reset   | auto.offset.reset   |
        | kafka.enable.auto.commit  | enable.auto.commit  |
        | kafka.interceptor.classes | interceptor.classes |
        | kafka.key.deserializer    | key.deserializer    |
        | kafka.value.deserializer  | value.deserializer  |
