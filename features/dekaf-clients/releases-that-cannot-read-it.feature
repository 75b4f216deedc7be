Feature: Releases that cannot read it
  Docs: guide/dekaf-clients.md#releases-that-cannot-read-it

  @exempt
  Rule: That a real Dekaf closes the connection is inferred
    > The model closes the connection on an ApiVersions request that is too new, or a ListOffsets request that is too
    > old. That a real Dekaf does the same is inferred from its source.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Java 4.4 never connects
    > | Client | Release | Symptom |
    > | Java | 4.4 | it never connects, and `partitionsFor` fails with `TimeoutException` |
    Unbound: `partitionsFor`: our driver calls it when it is given a time-out, since a poll would wait for ever

    Scenario: "Java | 4.4 | it never connects, and `partitionsFor` fails with `TimeoutException`"
      Given a Dekaf topic
      When a Java 4.4 consumer starts with:
        | default.api.timeout.ms | 3000 |
      Then it fails with "TimeoutException"
      And the consumer has:
        | release | 4.4 |

    Scenario: The same release reads Kafka
      Given a Kafka topic
      When a Java 4.4 consumer starts
      And record 1 is published
      Then it reads 1

  Rule: franz-go never connects with its defaults
    > | Client | Release | Symptom |
    > | franz-go, with no cap on its versions | 1.22 | it never connects, and `Ping` fails with `is TLS missing?` |
    Unbound: `Ping`: our driver calls it on every Dekaf topic

    Scenario: "franz-go, with no cap on its versions | 1.22 | it never connects, and `Ping` fails with `is TLS missing?`"
      Given a Dekaf topic
      When a franz-go consumer starts with:
        # No cap on the versions of its requests. Without this row, the scenario would get one for Dekaf.
        | MaxVersions | default |
      Then it fails with "is TLS missing?"
      And the consumer has:
        | release | 1.22 |

  Rule: Sarama fails with an old Version
    > | Client | Release | Symptom |
    > | Sarama, with `Version` at 2.0.0 | 1.62 | it fails with `EOF` |

    Scenario: "Sarama, with `Version` at 2.0.0 | 1.62 | it fails with `EOF`"
      Given a Dekaf topic
      And record 1 is published
      When a Sarama consumer is assigned partition 0 at BEGINNING with:
        | Version | 2.0.0 |
      Then it fails with "EOF"
      And the consumer has:
        | release | 1.62 |

    Scenario: The same consumer reads Kafka
      Given a Kafka topic
      And record 1 is published
      When a Sarama consumer is assigned partition 0 at BEGINNING with:
        # equivalent: Kafka takes the default too
        | Version | 2.0.0 |
      Then it reads 1

  Rule: kafka-go's Reader fails, even at a known offset
    > | Client | Release | Symptom |
    > | kafka-go | 0.4 | a `Reader` fails with `EOF` |

    Scenario: "kafka-go | 0.4 | a `Reader` fails with `EOF`"
      Given a Dekaf topic
      And record 1 is published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        # equivalent: a Reader is our driver's default
        | API | Reader |
      Then it fails with "EOF"
      And the consumer has:
        | release | 0.4 |

    Scenario: The same consumer reads Kafka
      Given a Kafka topic
      And record 1 is published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        # equivalent: a Reader is our driver's default
        | API | Reader |
      Then it reads 1

  Rule: KafkaJS never finds its place in a new group
    > | Client | Release | Symptom |
    > | KafkaJS | 2.2.4 | a new group reads nothing, and reports no error |

    # Once it has joined, the script ends at the first record, warning or error, or at its tenth try to find its place.
    # What comes before is the coordinator's affair: it sometimes turns a first JoinGroup away, and KafkaJS asks again.
    Scenario: "KafkaJS | 2.2.4 | a new group reads nothing, and reports no error"
      Given a Dekaf topic
      And record 1 is published
      And the script needs the npm package "kafkajs@2.2.4"
      When a JavaScript script runs:
        """
        const { Kafka } = require("kafkajs");

        const end = (text) => { console.log(text); process.exit(); };
        const recordNumber = (message) => message.key.toString().at(-1);
        let joined = false;
        const consumer = new Kafka({
          brokers: ["{bootstrap}"], sasl: { mechanism: "plain", username: "{username}", password: "{password}" },
          logCreator: () => ({ label, log }) => !joined || label === "INFO" || end(`${log.message}: ${log.error}`),
        }).consumer({ groupId: "{group}" });
        consumer.on(consumer.events.GROUP_JOIN, () => { joined = true; });
        let tries = 0;
        consumer.on(consumer.events.REQUEST, ({ payload }) => {
          if (payload.apiName === "OffsetFetch" && ++tries === 10) end("no error after 10 tries");
        });
        consumer.subscribe({ topics: ["{topic}"], fromBeginning: true })
          .then(() => consumer.run({ eachMessage: ({ message }) => end(recordNumber(message)) }));
        """
      Then the script reads nothing
      And it prints "no error after 10 tries"

    Scenario: A new group reads Kafka
      Given a Kafka topic
      When a KafkaJS consumer starts
      And record 1 is published
      Then it reads 1

  Rule: kafka-python fails before 3.0
    > | Client | Release | Symptom |
    > | kafka-python | 2.3.3 | it fails with `IncompatibleBrokerVersion` |

    Scenario: "kafka-python | 2.3.3 | it fails with `IncompatibleBrokerVersion`"
      Given a Dekaf topic
      And the script needs the pip package "kafka-python==2.3.3"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        print(KafkaConsumer(
            bootstrap_servers="{bootstrap}", security_protocol="SASL_PLAINTEXT", sasl_mechanism="PLAIN",
            sasl_plain_username="{username}", sasl_plain_password="{password}",
        ).topics())
        """
      Then it fails with "IncompatibleBrokerVersion"

  Rule: aiokafka lacks Dekaf's version of Metadata
    > | Client | Release | Symptom |
    > | `aiokafka` | 0.15.0 | it fails with `Support for MetadataRequest v9 has not yet been added` |

    Scenario: "`aiokafka` | 0.15.0 | it fails with `Support for MetadataRequest v9 has not yet been added`"
      Given a Dekaf topic
      And record 1 is published
      And the script needs the pip package "aiokafka==0.15.0"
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
      Then it fails with "Support for MetadataRequest v9 has not yet been added"

  @exempt
  Rule: Java and franz-go are too new
    > Java and franz-go are too new: they open with a version of ApiVersions that the server cannot decode, and their
    > polls just stay empty.
    Reason: It explains the rows, from requests that no step shows. The model's own tests cover those.

  Rule: Java 4.3 is the release to keep
    > We found no setting that helps Java, so keep `kafka-clients` at 4.3, also where a framework chooses it for you.
    Unbound: `kafka-clients`: it is the artifact that a Java consumer runs on

    Scenario: "Java … keep `kafka-clients` at 4.3"
      Given a Dekaf topic
      When a Java 4.3 consumer starts
      And record 1 is published
      Then it reads 1
      And the consumer has:
        | release | 4.3 |

    Scenario: Release 4.4 never connects
      Given a Dekaf topic
      When a Java 4.4 consumer starts with:
        | default.api.timeout.ms | 3000 |
      Then it fails with "TimeoutException"

  @exempt
  Rule: Dekaf does not reset the connection
    > Dekaf closes such a connection cleanly.
    Reason: It explains the rows, from requests that no step shows. The model's own tests cover those.

  Rule: A reset makes franz-go ask again
    > If a proxy on the way turns that into a TCP reset, franz-go asks again with an older version, and reads with no
    > cap.

    Background:
      Given a Dekaf topic
      And record 1 is published

    Scenario: "If a proxy on the way turns that into a TCP reset, franz-go asks again with an older version, and reads with no cap"
      When a Go script runs with the arguments "reset":
        """
        package main

        import (
            "context"; "fmt"; "io"; "log"; "net"; "os"
            "github.com/twmb/franz-go/pkg/kgo"
            "github.com/twmb/franz-go/pkg/sasl/plain"
        )

        func must[T any](value T, err error) T {
            if err != nil { log.Fatal(err) }
            return value
        }

        // relay ends the client's connection when Dekaf ends its own. A linger of 0 makes that a reset.
        func relay(client net.Conn) {
            dekaf := must(net.Dial("tcp", "{bootstrap}"))
            go io.Copy(dekaf, client)
            io.Copy(client, dekaf)
            if os.Args[1] == "reset" { client.(*net.TCPConn).SetLinger(0) }
            client.Close()
        }

        func main() {
            proxy := must(net.Listen("tcp", "127.0.0.1:0"))
            go func() { for { go relay(must(proxy.Accept())) } }()
            dial := func(context.Context, string, string) (net.Conn, error) {
                return net.Dial("tcp", proxy.Addr().String())
            }
            client := must(kgo.NewClient(kgo.SeedBrokers("{bootstrap}"), kgo.Dialer(dial), kgo.ConsumeTopics("{topic}"),
                kgo.SASL(plain.Auth{User: "{username}", Pass: "{password}"}.AsMechanism()), kgo.FetchMaxWait(100e6)))
            if err := client.Ping(context.Background()); err != nil { log.Fatal(err) }
            key := client.PollRecords(context.Background(), 1).Records()[0].Key
            fmt.Println(string(key[len(key)-1:]))
        }
        """
      Then the script reads 1
      When the script restarts with the arguments "close"
      Then it fails with "is TLS missing?"

  @exempt
  Rule: The others are too old
    > The table's other clients are too old. The two Python clients lack the one version of Metadata that Dekaf offers.
    > The rest look offsets up with a version of ListOffsets that the server cannot answer.
    Reason: It explains the rows, from requests that no step shows. The model's own tests cover those.

  Rule: A newer Version cures Sarama
    > Sarama reads the topic once its `Version` is 2.1.0.

    Scenario: "Sarama reads the topic once its `Version` is 2.1.0"
      Given a Dekaf topic
      And record 1 is published
      When a Sarama consumer is assigned partition 0 at BEGINNING with:
        # equivalent: the default is newer still
        | Version | 2.1.0 |
      Then it reads 1

    Scenario: With an older Version, it fails
      Given a Dekaf topic
      And record 1 is published
      When a Sarama consumer is assigned partition 0 at BEGINNING with:
        | Version | 2.0.0 |
      Then it fails with "EOF"

  @exempt
  Rule: A disconnect has other causes
    > If a client that used to read the topic is disconnected, and you have not changed its release, look for another
    > cause.
    Reason: It points to the section that tests it.
