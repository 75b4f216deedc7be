Feature: Retries repeat or reorder records
  Docs: guide/replicas.md#retries-repeat-or-reorder-records

  Background:
    Given a Kafka topic with 3 replicas

  Rule: A lost answer gives a second copy
    > A producer that gets no answer cannot know whether its batch was stored, so it sends it again. With
    > `enable.idempotence=false` it repeats those records in the topic, at new offsets. That tells them from the
    > duplicates that a consumer causes, which have the same offset.

    Scenario: "With `enable.idempotence=false` it repeats those records in the topic, at new offsets"
      When the next batch loses its answer
      And a Java producer sends record 7 with:
        | enable.idempotence | false |
      Then the producer repeats 7
      When a franz-go consumer starts
      Then it reads 7, 7
      And those records have:
        | offsets | 0, 1 |

  Rule: A refused batch is overtaken
    > A retry can also change the order. If one batch is refused while a later one is on its way, the later one is stored
    > first.

    Scenario: "If one batch is refused while a later one is on its way, the later one is stored first"
      When the next batch is damaged on its way
      And a Java producer sends records 1-4 with:
        | enable.idempotence | false |
        # The smallest batch has room for two of these records.
        | batch.size         | 1     |
        # equivalent: it only keeps a batch from leaving before it is full
        | linger.ms          | 30000 |
      And the producer flushes
      And a franz-go consumer starts
      Then it reads 3-4, 1-2

  Rule: Idempotence cures both
    > With `enable.idempotence=true`, Java and librdkafka repeat nothing. Java then keeps the order too. Idempotence covers
    > only the client's own retries, so an application that sends a record again still repeats it.

    Scenario Outline: "With `enable.idempotence=true`, <client> repeat nothing"
      # equivalent: the scenarios without it are those above, and the table of defaults
      When the next batch loses its answer
      And a <client> producer sends record 7 with:
        | enable.idempotence | true |
      Then the producer repeats nothing
      And the producer loses nothing

      Examples:
        | client     |
        | Java       |
        | librdkafka |

    Scenario: "Java then keeps the order too"
      When a Java producer sends record 0 with:
        | enable.idempotence | true  |
        # equivalent: with one batch, nothing could overtake
        | batch.size         | 1     |
        # equivalent: it only keeps a batch from leaving before it is full
        | linger.ms          | 30000 |
      And the producer flushes
      And the next batch is damaged on its way
      And the producer sends records 1-4
      And the producer flushes
      And a franz-go consumer starts
      Then it reads 0-4

    Scenario: "an application that sends a record again still repeats it"
      When a librdkafka producer sends record 7 with:
        | enable.idempotence | true |
      And the producer sends record 7
      And a franz-go consumer starts
      Then the consumer repeats 7

  Rule: The first batch has no guard
    > Even with idempotence, the broker cannot check the order until it has stored one of the producer's batches. If the
    > very first is refused and a later one overtakes it, Java loses it, and says so only in its reports.

    Scenario: "If the very first is refused and a later one overtakes it, Java loses it, and says so only in its reports"
      When the next batch is damaged on its way
      And a Java producer sends records 1-4 with:
        | batch.size | 1     |
        # equivalent: it only keeps a batch from leaving before it is full
        | linger.ms  | 30000 |
        # By default it tries for two minutes.
        | retries    | 5     |
      And the producer flushes
      Then the producer loses 1-2
      And its deliveries fail with "OutOfOrderSequenceException"

  Rule: Fewer acks turn it off
    > Java turns idempotence off, with no error, when you set `acks=1`. A retry then repeats the batch.

    Scenario: "Java turns idempotence off, with no error, when you set `acks=1`. A retry then repeats the batch"
      When the next batch loses its answer
      And a Java producer sends record 7 with:
        | acks | 1 |
      Then the producer repeats 7
      And the producer does not fail
