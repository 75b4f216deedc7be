Feature: What each client needs
  Docs: guide/dekaf-clients.md#what-each-client-needs

  Background:
    Given a Dekaf topic

  Rule: librdkafka, kcat and Sarama need nothing
    > | Client | Requirement |
    > | librdkafka, kcat, Sarama | no special setting |

    Scenario Outline: "<client> | no special setting"
      When a <client> consumer starts
      And records 1-5 are published
      Then it reads 1-5

      Examples:
        | client     |
        | librdkafka |
        | kcat       |
        | Sarama     |

  Rule: Java needs release 4.3
    > | Client | Requirement |
    > | Java | release 4.3 |

    Scenario: "Java | release 4.3"
      When a Java 4.3 consumer starts
      And records 1-5 are published
      Then it reads 1-5
      And the consumer has:
        | release | 4.3 |

    Scenario: Release 4.4 never connects
      When a Java 4.4 consumer starts with:
        | default.api.timeout.ms | 3000 |
      Then it fails with "TimeoutException"

  Rule: kafka-python needs release 3.0
    > | Client | Requirement |
    > | kafka-python | release 3.0 |

    Scenario: "kafka-python | release 3.0"
      When a kafka-python consumer starts
      And records 1-5 are published
      Then it reads 1-5
      And the consumer has:
        | release | 3.0 |

    Scenario: Release 2.3.3 fails
      Given the script needs the pip package "kafka-python==2.3.3"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        KafkaConsumer(
            bootstrap_servers="{bootstrap}", security_protocol="SASL_PLAINTEXT", sasl_mechanism="PLAIN",
            sasl_plain_username="{username}", sasl_plain_password="{password}",
        ).topics()
        """
      Then it fails with "IncompatibleBrokerVersion"

  Rule: franz-go needs a cap on its versions
    > | Client | Requirement |
    > | franz-go | `kgo.MaxVersions(kversion.V4_3_0())` |

    Scenario: "franz-go | `kgo.MaxVersions(kversion.V4_3_0())`"
      When a franz-go consumer starts with:
        # equivalent: on a Dekaf topic, a scenario that sets no MaxVersions gets this one
        | kgo.MaxVersions(kversion.V4_3_0()) | |
      And records 1-5 are published
      Then it reads 1-5

    Scenario: With no cap, it never connects
      When a franz-go consumer starts with:
        | MaxVersions | default |
      Then it fails with "is TLS missing?"

  Rule: Spark and Flink need their connectors' own client
    > | Client | Requirement |
    > | Spark 3.5, Spark 4, Flink | the Kafka client that their connectors bring |

    # Each runs with the release of kafka-clients that its connector depends on.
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
    > | Client | Requirement |
    > | KafkaJS | a commit in its group, and an assigner for spare members |

    Scenario: "KafkaJS | a commit in its group"
      Given group "billing" commits offset 0
      When a KafkaJS consumer in group "billing" starts
      And records 1-5 are published
      Then it reads 1-5

    # With no commit, it never finds its place. It sends an OffsetFetch each time that it tries.
    Scenario: "KafkaJS | a commit"
      Given records 1-5 are published
      And the script needs the npm package "kafkajs@2.2.4"
      When a JavaScript script runs:
        """
        const { Kafka, logLevel } = require("kafkajs");

        const end = (text) => { console.log(text); process.exit(); };
        const consumer = new Kafka({
          brokers: ["{bootstrap}"], sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
          logLevel: logLevel.NOTHING,
        }).consumer({ groupId: "{group:billing}" });
        let tries = 0;
        consumer.on(consumer.events.REQUEST, ({ payload }) => {
          if (payload.apiName === "OffsetFetch" && ++tries === 10) end("no record after 10 tries");
        });
        consumer.subscribe({ topics: ["{topic}"], fromBeginning: true })
          .then(() => consumer.run({ eachMessage: () => end("a record") }));
        """
      Then it prints "no record after 10 tries"

  Rule: kafka-go needs a Conn at a known offset
    > | Client | Requirement |
    > | kafka-go | a `Conn` at a known offset |

    Scenario: "kafka-go | a `Conn` at a known offset"
      Given records 1-5 are published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then it skips nothing

    Scenario Outline: A <API> at <offset> fails
      Given records 1-5 are published
      When a kafka-go consumer is assigned partition 0 at <offset> with:
        | API | <API> |
      Then it fails with "EOF"

      Examples:
        | API    | offset    |
        | Reader | 0         |
        | Conn   | BEGINNING |

  @exempt
  Rule: An old librdkafka cannot connect
    > librdkafka must be 2.1 or newer. Debian 12 has an older one, with which kcat says
    > `Required feature not supported by broker`.
    Reason: Those releases have no wheels for current versions of Python.

  @exempt
  Rule: Only one of Spark's APIs will do
    > In Spark, use Structured Streaming.
    Reason: It points to the section that tests it.
