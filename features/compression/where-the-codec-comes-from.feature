@real-kafka
Feature: Where the codec comes from
  Docs: guide/compression.md#where-the-codec-comes-from

  Rule: One producer is enough
    > You may never have asked for compression. A topic has `compression.type=producer` by default, which keeps each
    > batch as it was sent, so one new producer can bring a codec in.

    Scenario: "A topic has `compression.type=producer` by default … so one new producer can bring a codec in"
      Given a Kafka topic
      And a KafkaJS consumer in group "billing" starts
      And a KafkaJS producer sends records 1-2
      And it reads 1-2
      Then the topic has these settings:
        | compression.type | producer |
      Given kcat publishes records 3-4 in "lz4"
      Then the consumer fails with "LZ4 compression not implemented"

  Rule: franz-go compresses without being asked
    > franz-go's producer uses Snappy by default, but only on a batch that Snappy makes smaller. So a consumer can work
    > while traffic is light, and then fail at the first large batch.

    Scenario: "franz-go's producer uses Snappy by default … So a consumer can work while traffic is light, and then fail at the first large batch"
      Given a Kafka topic
      And a KafkaJS consumer in group "billing" starts
      And a franz-go producer sends record 1 with:
        # equivalent: it only keeps the records below in one batch
        | linger.ms | 500 |
      And it reads 1
      When the producer sends records 2-500
      Then the consumer fails with "Snappy compression not implemented"

  Rule: The topic can impose a codec
    > If the topic's `compression.type` names a codec, the broker compresses every batch with it, and a consumer that
    > lacks the codec fails even though no producer compresses.

    Scenario: "If the topic's `compression.type` names a codec … a consumer that lacks the codec fails even though no producer compresses"
      Given a Kafka topic with:
        | compression.type | lz4 |
      # KafkaJS has no LZ4 to compress with.
      And a KafkaJS producer sends records 1-3
      When a KafkaJS consumer in group "billing" starts with:
        | fromBeginning | true |
      Then it fails with "LZ4 compression not implemented"
