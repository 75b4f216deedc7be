Feature: What each client needs
  Docs: guide/dekaf-clients.md#what-each-client-needs

  The failure that each need cures is in releases-that-cannot-read-it.feature.

  Background:
    Given a Dekaf topic

  Rule: librdkafka, kcat and Sarama need nothing
    > | Client | Needs |
    > | librdkafka, kcat, Sarama | nothing |

    Scenario Outline: "<client> | nothing"
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5

      Examples:
        | client     |
        | librdkafka |
        | kcat       |
        | Sarama     |

  Rule: Java needs release 4.3
    > | Client | Needs |
    > | Java | release 4.3 |

    # Release 4.4 never connects.
    Scenario: "Java | release 4.3"
      When a Java 4.3 consumer starts
      And records 1-5 are published
      Then it reads 1-5
      And the consumer has:
        | release | 4.3 |

  Rule: kafka-python needs release 3.0
    > | Client | Needs |
    > | kafka-python | release 3.0 |

    # Release 2.3.3 fails with IncompatibleBrokerVersion.
    Scenario: "kafka-python | release 3.0"
      When a kafka-python consumer starts
      And records 1-5 are published
      Then it reads 1-5
      And the consumer has:
        | release | 3.0 |

  Rule: franz-go needs a cap on its versions
    > | Client | Needs |
    > | franz-go | `kgo.MaxVersions(kversion.V4_3_0())` |

    # With no cap, it never connects.
    Scenario: "franz-go | `kgo.MaxVersions(kversion.V4_3_0())`"
      When a franz-go consumer starts with:
        # equivalent: on a Dekaf topic, a scenario that sets no MaxVersions gets this one
        | kgo.MaxVersions(kversion.V4_3_0()) | |
      And records 1-5 are published
      Then it reads 1-5

  Rule: Spark and Flink need their connectors' own client
    > | Client | Needs |
    > | Spark 3.5, Spark 4, Flink | the Kafka client that their connectors bring |

    Scenario Outline: "<client> | the Kafka client that their connectors bring"
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5

      Examples:
        | client    |
        | Spark 3.5 |
        | Spark 4   |
        | Flink     |

  Rule: KafkaJS needs a commit
    > | Client | Needs |
    > | KafkaJS | a commit in its group |

    # In a group with no commit, it reads nothing.
    Scenario: "KafkaJS | a commit in its group"
      Given group "billing" commits offset 0
      When a KafkaJS consumer in group "billing" starts
      And records 1-5 are published
      Then it reads 1-5

  Rule: kafka-go needs a Conn at a known offset
    > | Client | Needs |
    > | kafka-go | a `Conn` at a known offset |

    # A Reader fails with EOF, and so does a Conn that has to look its offset up.
    Scenario: "kafka-go | a `Conn` at a known offset"
      Given records 1-5 are published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then it skips nothing

  @exempt
  Rule: An old librdkafka cannot connect
    > librdkafka must be 2.1 or newer, which the one in Debian 12 is not.
    Reason: Those releases have no wheels for current versions of Python.

  @exempt
  Rule: Only one of Spark's APIs will do
    > In Spark, use Structured Streaming.
    Reason: It points to the section that tests it.
