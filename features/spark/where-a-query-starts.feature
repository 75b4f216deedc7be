Feature: Where a query starts
  Docs: guide/spark.md#where-a-query-starts

  Background:
    Given a Kafka topic
    And records 0-9 are published

  Rule: startingOffsets is for a new checkpoint
    > `startingOffsets` takes `earliest`, `latest` or an offset for each partition as JSON. It counts only while the
    > checkpoint is empty, so changing it later replays nothing.

    Scenario: An offset as JSON, then earliest on the same checkpoint
      When a Spark 4 query starts with:
        | startingOffsets | {"{topic}": {"0": 7}} |
      Then it reads 7-9
      When the query restarts with:
        | startingOffsets | earliest |
      Then it reads nothing

  Rule: Spark refuses the consumer settings that it manages
    > Spark refuses `kafka.auto.offset.reset`, `kafka.enable.auto.commit`, `kafka.interceptor.classes` and the two
    > deserializer options.

    Scenario Outline: <spark> refuses <option>
      When a <spark> query starts with:
        | kafka.<option> | <value> |
      Then it fails with "Kafka option '<option>' is not supported"

      Examples:
        | spark     | option              | value    |
        | Spark 4   | auto.offset.reset   | earliest |
        | Spark 4   | enable.auto.commit  | true     |
        | Spark 4   | interceptor.classes | Mine     |
        | Spark 4   | key.deserializer    | Mine     |
        | Spark 4   | value.deserializer  | Mine     |
        | Spark 3.5 | auto.offset.reset   | earliest |
        | Spark 3.5 | enable.auto.commit  | true     |
        | Spark 3.5 | interceptor.classes | Mine     |
        | Spark 3.5 | key.deserializer    | Mine     |
        | Spark 3.5 | value.deserializer  | Mine     |
