Feature: Flink assigns its partitions itself
  Docs: guide/flink-and-spark.md#flink-assigns-its-partitions-itself

  Rule: Each job takes all the partitions that it has found
    > Flink does not join its consumer group. Two jobs with the same group id do not share the work: each reads every
    > record, so their output is duplicated. To scale, raise the parallelism of one job.
    > A running job finds an added partition only when it next looks for one, which by default takes minutes. Until then
    > the records of that partition are missing, with no error. Lower `partition.discovery.interval.ms`, at the cost of
    > more metadata requests, and the job reads them. Do not just restart the job with `latest()` and no saved state,
    > since it then skips them.

    Scenario: "Flink does not join its consumer group. Two jobs with the same group id do not share the work: each reads every record, … A running job finds an added partition only when it next looks for one, … Lower `partition.discovery.interval.ms`, at the cost of more metadata requests, and the job reads them. Do not just restart the job with `latest()` and no saved state, since it then skips them"
      Given a Kafka topic
      And records 1-3 are published
      When a Flink job "plain" in group "billing" starts
      And a Flink job "eager" in group "billing" starts with:
        | partition.discovery.interval.ms | 500 |
      Then "plain" reads 1-3
      And "eager" reads 1-3
      When the topic grows to 2 partitions
      And records 4-5 are published to partition 1
      Then "eager" reads 4-5
      # What it skips now, it had not read before the restart either.
      When "plain" restarts with:
        | OffsetsInitializer | latest() |
      Then "plain" skips 4-5

  @exempt
  Rule: Patterns and older connectors
    > From the connector's history, and not run here: The same interval finds new topics that match a pattern. Older
    > connectors never look again unless you set it.
    Reason: It comes from FLINK-4022, FLINK-32020 and FLINK-36780. The older connectors need an older Flink.
