Feature: Releases that cannot read it
  Docs: guide/dekaf-clients.md#releases-that-cannot-read-it

  Rule: Java 4.4
    > | Client | Release | What you see |
    > | [Java](<client>) | [4.4](<release>) | it never connects, and `partitionsFor` ends in [`TimeoutException`](<error>) |
    Unbound: partitionsFor: our driver calls it when it is given a time-out, since a poll would wait for ever

    Scenario: On Dekaf
      Given a Dekaf topic
      When a <client> <release> consumer starts with:
        | default.api.timeout.ms | 3000 |
      Then it fails with "<error>"

    Scenario: On Kafka
      Given a Kafka topic
      When a <client> <release> consumer starts
      And record 1 is published
      Then it reads 1

  Rule: franz-go with its defaults
    > | Client | Release | What you see |
    > | [franz-go](<client>), with [no cap](<cap>) | [1.22](<release>) | it never connects, and the error of `Ping` asks [`is TLS missing?`](<error>) |
    Means: <cap> no cap = default
    Means: <cap> a cap = kversion.V4_3_0()
    Unbound: Ping: our driver calls it on every Dekaf topic

    Scenario: On Dekaf
      Given a Dekaf topic
      When a <client> consumer starts with:
        | MaxVersions | <cap> |
      Then it fails with "<error>"
      And the consumer has:
        | release | <release> |

  Rule: Sarama with an old Version
    > | Client | Release | What you see |
    > | [Sarama](<client>), with `Version` at [2.0.0](<version>) | [1.62](<release>) | it fails with [`EOF`](<error>) |

    Scenario Outline: On <kind>
      Given a <kind> topic
      And record 1 is published
      When a <client> consumer is assigned partition 0 at BEGINNING with:
        | Version | <version> |
      Then it <result>
      And the consumer has:
        | release | <release> |

      Examples:
        | kind  | result               |
        | Dekaf | fails with "<error>" |
        | Kafka | reads 1              |

  Rule: kafka-go's Reader
    > | Client | Release | What you see |
    > | [kafka-go](<client>) | [0.4](<release>) | a [`Reader`](<api>) fails with [`EOF`](<error>) |

    Scenario Outline: On <kind>, at offset 0
      Given a <kind> topic
      And record 1 is published
      When a <client> consumer is assigned partition 0 at 0 with:
        # equivalent: a Reader is our driver's default
        | API | <api> |
      Then it <result>
      And the consumer has:
        | release | <release> |

      Examples:
        | kind  | result               |
        | Dekaf | fails with "<error>" |
        | Kafka | reads 1              |

  Rule: KafkaJS in a new group
    > | Client | Release | What you see |
    > | [KafkaJS](<package>) | [2.2.4](<release>) | a new group [reads nothing, and reports no error](<printed>) |
    Means: <package> KafkaJS = kafkajs
    Means: <printed> reads nothing, and reports no error = nothing after 10 tries
    Means: <printed> reads the topic = offset 99

    # Each try at finding its place begins by asking for the group's commits.
    Scenario: On Dekaf
      Given a Dekaf topic
      And record 1 is published
      And the script needs the npm package "<package>@<release>"
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const end = (text) => { console.log(text); process.exit(); };
        const consumer = new Kafka({
          brokers: ["{bootstrap}"], sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
          logCreator: () => ({ label, log }) => label === "INFO" || end(log.message),
        }).consumer({ groupId: "{group}" });
        let tries = 0;
        consumer.on(consumer.events.REQUEST, ({ payload }) => {
          if (payload.apiName === "OffsetFetch" && ++tries === 10) end("nothing after 10 tries");
        });
        consumer.subscribe({ topics: ["{topic}"], fromBeginning: true })
          .then(() => consumer.run({ eachMessage: ({ message }) => end(`offset ${message.offset}`) }));
        """
      Then it prints "<printed>"

    Scenario: On Kafka
      Given a Kafka topic
      When a KafkaJS consumer starts
      And record 1 is published
      Then it reads 1

  Rule: kafka-python before 3.0
    > | Client | Release | What you see |
    > | [kafka-python](<package>) | [2.3.3](<release>) | it fails with [`IncompatibleBrokerVersion`](<error>) |
    Means: <package> kafka-python = kafka-python

    Scenario: On Dekaf
      Given a Dekaf topic
      And the script needs the pip package "<package>==<release>"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        print(KafkaConsumer(
            bootstrap_servers="{bootstrap}", security_protocol="SASL_PLAINTEXT", sasl_mechanism="PLAIN",
            sasl_plain_username="{username}", sasl_plain_password="{password}",
        ).topics())
        """
      Then it fails with "<error>"

  Rule: aiokafka
    > | Client | Release | What you see |
    > | [aiokafka](<package>) | [0.15.0](<release>) | it fails with [`Support for MetadataRequest v9 has not yet been added`](<error>) |
    Means: <package> aiokafka = aiokafka

    Scenario: On Dekaf
      Given a Dekaf topic
      And record 1 is published
      And the script needs the pip package "<package>==<release>"
      When a Python script runs:
        """
        import asyncio

        from aiokafka import AIOKafkaConsumer

        async def read():
            async with AIOKafkaConsumer(
                "{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest",
                security_protocol="SASL_PLAINTEXT", sasl_mechanism="PLAIN",
                sasl_plain_username="{username}", sasl_plain_password="{password}",
            ) as consumer:
                print(await consumer.getone())

        asyncio.run(read())
        """
      Then it fails with "<error>"

  @exempt
  Rule: Why Java and franz-go cannot
    > We infer that Java and franz-go are too new: they open with a version of ApiVersions that Dekaf cannot decode,
    > and their polls just stay empty.
    Reason: It explains the rows, from requests that no step shows. The model's own tests cover those.

  Rule: The Java client to keep
    > We found no setting that helps [Java](<client>), so keep `kafka-clients` at [4.3](<release>), also where a
    > framework chooses it for you.
    Unbound: kafka-clients: the artifact of the Java client

    Scenario: On Dekaf
      Given a Dekaf topic
      When a <client> <release> consumer starts
      And record 1 is published
      Then it reads 1

  @exempt
  Rule: Why the others cannot
    > The others are too old. The two Python clients lack the one version of Metadata that Dekaf offers. The rest look
    > offsets up with a version of ListOffsets that, we infer, Dekaf cannot answer.
    Reason: It explains the rows, from requests that no step shows. The model's own tests cover those.

  Rule: Sarama with a newer Version
    > [Sarama](<client>) [reads the topic](<outcome>) once its `Version` is [2.1.0](<version>).
    Means: <outcome> reads the topic = reads 1
    Means: <outcome> still fails = fails with "EOF"

    Scenario: The first release with leader epochs
      Given a Dekaf topic
      And record 1 is published
      When a <client> consumer is assigned partition 0 at BEGINNING with:
        # equivalent: the default is newer still
        | Version | <version> |
      Then it <outcome>
