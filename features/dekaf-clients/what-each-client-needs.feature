Feature: What each client needs
  Docs: guide/dekaf-clients.md#what-each-client-needs

  The failure that each need cures is in releases-that-cannot-read-it.feature.
  On a Dekaf topic, the steps give Java and franz-go what they need unasked. So a row that does not show such a need
  lists the clients that it may name, with KafkaJS as the one that fails.

  Background:
    Given a Dekaf topic

  Rule: Clients that need nothing
    > | Client | Needs |
    > | [librdkafka](<client>), [kcat](<client>), [Sarama](<client>) | nothing |
    Means: <client> librdkafka = librdkafka
    Means: <client> kcat = kcat
    Means: <client> Sarama = Sarama
    Means: <client> KafkaJS = KafkaJS

    Scenario: A new consumer
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5

  Rule: Java
    > | Client | Needs |
    > | [Java](<client>) | release [4.3](<release>) |

    Scenario: A new consumer
      When a <client> <release> consumer starts
      And records 1-5 are published
      Then it reads 1-5

  Rule: kafka-python
    > | Client | Needs |
    > | [kafka-python](<client>) | release [3.0](<release>) |

    Scenario: A new consumer
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5
      And the consumer has:
        | release | <release> |

  Rule: franz-go
    > | Client | Needs |
    > | [franz-go](<client>) | [`kgo.MaxVersions(kversion.V4_3_0())`](<cap>) |
    Means: <cap> `kgo.MaxVersions(kversion.V4_3_0())` = kversion.V4_3_0()
    Means: <cap> nothing = default

    Scenario: A new consumer
      When a <client> consumer starts with:
        # equivalent: on a Dekaf topic, a scenario that sets no MaxVersions gets this one
        | MaxVersions | <cap> |
      And records 1-5 are published
      Then it reads 1-5

  Rule: Spark and Flink
    > | Client | Needs |
    > | [Spark 3.5](<client>), [Spark 4](<client>), [Flink](<client>) | the Java client that their connectors bring |
    Means: <client> Spark 3.5 = Spark 3.5
    Means: <client> Spark 4 = Spark 4
    Means: <client> Flink = Flink
    Means: <client> KafkaJS = KafkaJS
    Unbound: Java client: each driver runs on the one that its connector depends on

    Scenario: A new consumer
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5

  Rule: KafkaJS
    > | Client | Needs |
    > | [KafkaJS](<client>) | a commit in [its group](<group>) |
    Means: <client> KafkaJS = KafkaJS
    Means: <group> its group = billing
    Means: <group> another group = audit

    Scenario: A group that another client started
      Given group "billing" has read 1 and stopped
      When a <client> consumer in group "<group>" starts
      And records 2-5 are published
      Then it reads 2-5

  Rule: kafka-go
    > | Client | Needs |
    > | [kafka-go](<client>) | a [`Conn`](<api>) at [a known offset](<offset>) |
    Means: <offset> a known offset = 0
    Means: <offset> the beginning = BEGINNING

    Scenario: A new consumer
      Given records 1-5 are published
      When a <client> consumer is assigned partition 0 at <offset> with:
        | API | <api> |
      Then the consumer has:
        | lost | 0 |

  @exempt
  Rule: The oldest librdkafka
    > librdkafka must be 2.1 or newer, which the one in Debian 12 is not.
    Reason: Those releases have no wheels for current versions of Python.

  @exempt
  Rule: Which of Spark's APIs
    > In Spark, use Structured Streaming.
    Reason: It points to the section that tests it.
