@real-kafka
Feature: A topic that did not exist when the consumer started
  Docs: guide/groups-and-partitions.md#a-topic-that-did-not-exist-when-the-consumer-started

  Background: The missing topic takes its name from this one
    Given a Kafka topic

  @exempt
  Rule: What the table is about
    > A consumer that starts before its topic is created, or that misspells the name, is given nothing. If the broker
    > does not create topics by itself, this is what the consumer says:
    Reason: It introduces the table, whose scenarios show that each consumer is given nothing.

  Rule: Each client's words for a topic that does not exist
    Table: 1
    Unbound: Source: each program logs what that call gave it, or leaves the logging to its client

    Scenario Outline: <Client> reports the missing topic, and reads it once it is there
      When <Client> subscribes to the missing topic
      Then "reader" logs "<Message>"
      When the missing topic is created, and gets records 1-3
      Then the reader gets the new topic's records

      Examples:
        | Client       | Message                                                                 |
        | librdkafka   | Subscribed topic not available                                          |
        | Java         | UNKNOWN_TOPIC_OR_PARTITION                                              |
        | kafka-python | not found in cluster metadata                                           |
        | Sarama       | Request was for a topic or partition that does not exist on this broker |
        | KafkaJS      | This server does not host this topic-partition                          |

  Rule: franz-go waits for the topic in silence
    > franz-go's polls report nothing. Most clients here keep asking for the topic, and read it once it is there, as
    > long as your loop still polls. Sarama and KafkaJS give up, and read it only if you repeat the call that failed.
    Unbound: and read it once it is there: the scenarios of the table go on to show that
    Unbound: Sarama and KafkaJS give up, and read it only if you repeat the call that failed: so do theirs

    Scenario: "franz-go's polls report nothing … keep asking for the topic"
      When franz-go subscribes to the missing topic
      And the missing topic is created, and gets records 1-3
      Then the reader gets the new topic's records

  Rule: The policy decides about a new topic's first records
    > With `latest`, the consumer skips the first messages: all that reach the new topic before it begins to fetch
    > there. So create topics before you start their consumers, or use `earliest`, with which it reads them. That policy
    > applies to every partition that has no commit, in the group's other topics too.
    Unbound: skips the first messages: the script prints all that it got
    Unbound: reads them: the same

    Scenario: "With `latest`, the consumer skips the first messages"
      When records 1-3 reach a new topic before librdkafka, on "{topic}-new" with latest, takes it up
      Then it prints "got 4"

    Scenario: "use `earliest`, with which it reads them"
      When records 1-3 reach a new topic before librdkafka, on "{topic}-new" with earliest, takes it up
      Then it prints "got 1 2 3 4"
