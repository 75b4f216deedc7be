Feature: A Spark Streaming test log
  Docs: guide/corrections.md#a-spark-streaming-test-log

  @exempt
  Rule: The source
    > This comes from a published log of six manual tests, "Spark Streaming 2.2.0 Earliest offset reset".
    Reason: It names a source.

  Rule: A group resumes only from a commit
    > A restarted group is said to go on where it stopped. It goes on from its last commit, and with `earliest` and
    > no commit it starts over (DStreams on Spark 4).

    Scenario Outline: Automatic commits at <automatic>
      Given a Kafka topic
      And records 10-20 are published
      And a DStream job in group "billing" starts with:
        | auto.offset.reset  | earliest    |
        | enable.auto.commit | <automatic> |
      And it reads 10-20
      When the job restarts
      Then it reads <records>

      Examples:
        | automatic | records |
        | false     | 10-20   |
        | true      | nothing |
