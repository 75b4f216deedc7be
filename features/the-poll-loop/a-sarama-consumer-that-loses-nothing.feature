Feature: A Sarama consumer that loses nothing
  Docs: guide/the-poll-loop.md#a-sarama-consumer-that-loses-nothing

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: It marks only what has succeeded
    > Do the work in `ConsumeClaim`, which already has a goroutine for each partition, and mark a record only once it
    > has succeeded. This handler tries a failed record again, so one that never succeeds blocks its partition. After a
    > restart it resumes at that record.
    Block: claim.go

    Scenario: "Do the work in `ConsumeClaim` … one that never succeeds blocks its partition. After a restart it resumes at that record"
      Given the Sarama consumer is given a handler and a main
      When the example runs with the arguments "{group:billing} 3"
      Then it prints:
        """
        1
        2
        failed at 3
        failed at 3
        """
      When a Sarama consumer in group "billing" starts
      Then it resumes at 3

  Rule: A mark needs a commit
    > Leave Sarama's auto-commit on, since it commits only what you mark. With
    > `Consumer.Offsets.AutoCommit.Enable=false`, a mark alone commits nothing, and a restart repeats the records.

    Scenario: "Leave Sarama's auto-commit on, since it commits only what you mark"
      When a Sarama consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | after each record    | mark it   |
        | handler stalls after | 2 records |
      And the consumer stops
      Then group "billing" has committed past record 2

    Scenario: "With `Consumer.Offsets.AutoCommit.Enable=false`, a mark alone commits nothing, and a restart repeats the records"
      When a Sarama consumer in group "billing" starts with:
        | auto.offset.reset                  | earliest |
        | Consumer.Offsets.AutoCommit.Enable | false    |
        | after each record                  | mark it  |
      And the consumer restarts
      Then it repeats 1-5
