Feature: A commit that does not move
  Docs: guide/commits-and-crashes.md#a-commit-that-does-not-move

  Background:
    Given a Kafka topic

  Rule: A stuck handler keeps its partition
    > A member can keep its partition while its commit stands still. Its handler may be stuck on the next record, or its
    > client may be unable to take that record.

    Scenario: "A member can keep its partition while its commit stands still. Its handler may be stuck on the next record"
      Given records 1-5 are published
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an automatic commit from passing the stuck record
        | enable.auto.commit   | false    |
        | after each record    | commit   |
        | handler stalls after | 2        |
      Then it holds a partition
      And group "billing" has committed past record 2

  Rule: KafkaJS cannot take a Snappy batch
    > For example, KafkaJS fails with `Snappy compression not implemented` on a batch in that codec, and again after a
    > restart.

    Background:
      Given group "billing" commits offset 0

    Scenario: "KafkaJS fails with `Snappy compression not implemented` on a batch in that codec, and again after a restart"
      Given a Java producer sends records 1-3 with:
        | compression.type | snappy |
      When a KafkaJS consumer in group "billing" starts
      Then it fails with "Snappy compression not implemented"
      When the consumer restarts
      Then it fails with "Snappy compression not implemented"

    Scenario: It reads gzip
      Given a Java producer sends records 1-3 with:
        | compression.type | gzip |
      When a KafkaJS consumer in group "billing" starts
      Then it reads 1-3

  Rule: Moving the commit gives the record up
    > Mend the consumer, and leave the commit where it is. If you move it past the record, the group skips that record
    > for good.

    Background:
      Given records 1-5 are published
      And group "billing" commits past record 2

    Scenario: "leave the commit where it is"
      When a librdkafka consumer in group "billing" starts
      Then it reads 3-5

    Scenario: "If you move it past the record, the group skips that record for good"
      When group "billing" commits past record 3
      And a librdkafka consumer in group "billing" starts
      Then it skips 1-3
