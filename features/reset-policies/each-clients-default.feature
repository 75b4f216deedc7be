Feature: Each client's default
  Docs: guide/reset-policies.md#each-clients-default

  Background: The log has records 10-20
    Given a Kafka topic
    And records 10-20 are published

  Rule: The defaults differ
    > Set the reset policy yourself. It says where a consumer with no commit starts, and its default differs from client
    > to client.

    Scenario: "where a consumer with no commit starts, and its default differs from client to client"
      When a franz-go consumer in group "billing" starts
      Then it starts at the beginning
      When a librdkafka consumer in group "shipping" starts
      Then it starts at the end

  Rule: Where each library starts
    Table: 1

    Scenario Outline: By default, <Client> starts at <Default start>
      When a <Client> consumer in group "billing" starts
      Then it starts at <Default start>

      Examples:
        | Client       | Default start |
        | librdkafka   | the end       |
        | Java         | the end       |
        | franz-go     | the beginning |
        | kafka-python | the end       |
        | Sarama       | the end       |
        | KafkaJS      | the end       |

    Scenario Outline: With <Value for the beginning>, <Client> starts at the beginning
      When a <Client> consumer in group "billing" starts with:
        | <Setting> | <Value for the beginning> |
      Then it starts at the beginning

      Examples:
        | Client       | Setting                  | Value for the beginning |
        | librdkafka   | auto.offset.reset        | earliest                |
        | Java         | auto.offset.reset        | earliest                |
        | franz-go     | ConsumeResetOffset       | NewOffset().AtStart()   |
        | kafka-python | auto_offset_reset        | earliest                |
        | Sarama       | Consumer.Offsets.Initial | OffsetOldest            |
        | KafkaJS      | fromBeginning            | true                    |

    Scenario Outline: With <Value for the end>, <Client> starts at the end
      When a <Client> consumer in group "billing" starts with:
        | <Setting> | <Value for the end> |
      Then it starts at the end

      Examples:
        | Client       | Setting                  | Value for the end   |
        | librdkafka   | auto.offset.reset        | latest              |
        | Java         | auto.offset.reset        | latest              |
        | franz-go     | ConsumeResetOffset       | NewOffset().AtEnd() |
        | kafka-python | auto_offset_reset        | latest              |
        | Sarama       | Consumer.Offsets.Initial | OffsetNewest        |
        | KafkaJS      | fromBeginning            | false               |

  Rule: kcat -G takes records from the group
    > `kcat -G` joins the group that you name and commits as it goes, so your application then skips those records.
    > To look at a topic, use `kcat -C`.

    Scenario: "`kcat -G` joins the group that you name and commits as it goes, so your application then skips those records"
      When a kcat -G consumer in group "billing" starts with:
        | -o | beginning |
      And it reads 10-20
      And the consumer stops
      # With no commit, franz-go would start at the beginning.
      And a franz-go consumer "application" in group "billing" starts
      Then "application" skips 10-20

    Scenario: "To look at a topic, use `kcat -C`"
      When a kcat -C consumer starts
      And it reads 10-20
      And the consumer stops
      And a franz-go consumer "application" in group "billing" starts
      Then "application" reads 10-20

  Rule: Where each tool starts
    Table: 2

    Scenario Outline: By default, <Tool> starts at <Default start>
      When a <Tool> consumer starts
      Then it starts at <Default start>

      Examples:
        | Tool                       | Default start |
        | kcat -G                    | the end       |
        | kcat -C                    | the beginning |
        | Spark DStreams             | the end       |
        | Spark Structured Streaming | the end       |
        | Flink KafkaSource          | the beginning |

    # kcat takes a word that it does not know for offset 0. That is why the log begins above it here.
    Scenario Outline: With <Value for the beginning>, <Tool> starts at the beginning
      Given records before 15 expire
      When a <Tool> consumer starts with:
        | <Setting> | <Value for the beginning> |
      Then it starts at the beginning

      Examples:
        | Tool                       | Setting              | Value for the beginning |
        | kcat -G                    | -X auto.offset.reset | earliest                |
        | kcat -C                    | -o                   | beginning               |
        | Spark DStreams             | auto.offset.reset    | earliest                |
        | Spark Structured Streaming | startingOffsets      | earliest                |
        | Flink KafkaSource          | OffsetsInitializer   | earliest()              |

    Scenario Outline: With <Value for the end>, <Tool> starts at the end
      When a <Tool> consumer starts with:
        | <Setting> | <Value for the end> |
      Then it starts at the end

      Examples:
        | Tool                       | Setting              | Value for the end |
        | kcat -G                    | -X auto.offset.reset | latest            |
        | kcat -C                    | -o                   | end               |
        | Spark DStreams             | auto.offset.reset    | latest            |
        | Spark Structured Streaming | startingOffsets      | latest            |
        | Flink KafkaSource          | OffsetsInitializer   | latest()          |
