Feature: A DStream with auto-commit
  Docs: guide/flink-and-spark.md#a-dstream-with-auto-commit

  The marker of a transaction leaves a gap in the offsets, at which a DStream's batch fails. The restart allows gaps.

  Rule: Auto-commit does not wait for the batch
    > With `enable.auto.commit=true`, which is the default, a DStream commits a batch's offsets whether or not the batch
    > has run. If the job fails, its group shows no lag, and the restart skips the records that were never processed.
    > With `enable.auto.commit=false` the restart reads them. Then commit after each batch yourself.

    Background:
      Given a Kafka topic
      And records 1-3 are published in a transaction
      And records 4-5 are published

    Scenario: "With `enable.auto.commit=true`, which is the default, a DStream commits a batch's offsets … If the job fails, its group shows no lag, and the restart skips"
      When a DStream job in group "billing" starts with:
        | enable.auto.commit | true     |
        | auto.offset.reset  | earliest |
      Then it fails with "Got wrong record"
      When the job stops
      Then group "billing" has:
        | lag | 0 |
      When the job restarts with:
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true |
      Then it skips 1-5

    Scenario: "which is the default"
      When a DStream job in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it fails with "Got wrong record"
      When the job stops
      Then group "billing" has committed past record 5

    Scenario: "With `enable.auto.commit=false` the restart reads them"
      When a DStream job in group "billing" starts with:
        | enable.auto.commit | false    |
        | auto.offset.reset  | earliest |
      And it fails with "Got wrong record"
      And the job restarts with:
        | spark.streaming.kafka.allowNonConsecutiveOffsets | true |
      Then it reads 1-5
