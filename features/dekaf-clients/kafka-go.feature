Feature: kafka-go
  Docs: guide/dekaf-clients.md#kafka-go

  Background:
    Given a Dekaf topic

  @exempt
  Rule: The failed look-up is inferred
    > That a look-up of an offset fails is inferred from Dekaf's source. The gap was observed on real Gazette.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Only a Conn at a known offset reads
    > kafka-go can read if it never looks an offset up. A `Conn` that seeks to a number with `SeekDontCheck` reads the
    > topic, and one that seeks to the beginning fails with `EOF`.
    Unbound: `SeekDontCheck`: our driver passes it whenever a Conn is given a number
    Unbound: can read: an ACK has no record number for `it reads`, so the scenario counts what was delivered
    Unbound: reads the topic: the same

    Background:
      Given records 1-5 are published

    Scenario: "kafka-go can read if it never looks an offset up. A `Conn` that seeks to a number with `SeekDontCheck` reads the topic"
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then it skips nothing
      # Five records, and the ACK: the control record that ends their transaction.
      And the consumer has:
        | delivered | 6 |

    Scenario: "one that seeks to the beginning fails with `EOF`"
      When a kafka-go consumer is assigned partition 0 at BEGINNING with:
        # equivalent: a Reader fails in the same way
        | API | Conn |
      Then it fails with "EOF"

  Rule: kafka-go cannot join a group
    > kafka-go cannot join a group, even one that has a commit: a `ConsumerGroup` fails with `EOF`. Its subscription
    > lacks a field that Dekaf expects. With no group, you have to save your offsets yourself.

    # Its subscription says that it is of version 1, but has no list of the partitions that the member owns.
    Scenario: "kafka-go cannot join a group, even one that has a commit: a `ConsumerGroup` fails with `EOF`"
      # equivalent: the claim is that it does not help
      Given group "billing" commits offset 0
      When a Go script runs:
        """
        package main

        import ("context"; "log"; "github.com/segmentio/kafka-go"; "github.com/segmentio/kafka-go/sasl/plain")

        func main() {
            var group *kafka.ConsumerGroup
            group, err := kafka.NewConsumerGroup(kafka.ConsumerGroupConfig{
                ID: "{group:billing}", Brokers: []string{"{bootstrap}"}, Topics: []string{"{topic}"},
                Dialer: &kafka.Dialer{SASLMechanism: plain.Mechanism{Username: "{username}", Password: "{password}"}},
            })
            if err != nil { log.Fatal(err) }
            if _, err := group.Next(context.Background()); err != nil { log.Fatal(err) }
        }
        """
      Then it fails with "EOF"

  Rule: Only a Conn delivers ACKs
    > A `Conn` delivers each ACK as a message, so drop those before you decode. Every other client that can connect
    > hides them.

    # Five records, and two ACKs: the control records that end their two transactions.
    Scenario: "A `Conn` delivers each ACK as a message"
      Given records 1-3 are published
      And records 4-5 are published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then the consumer has:
        | control records | yes |
        | delivered       | 7   |

    # An ACK is the control record that ends each transaction on Dekaf.
    Scenario Outline: "Every other client that can connect hides them"
      # KafkaJS cannot start without a commit.
      Given group "billing" commits offset 0
      And a <client> consumer in group "billing" starts
      When records 1-3 are published
      And records 4-5 are published
      Then the consumer has:
        | control records | no |
        | delivered       | 5  |

      Examples:
        | client       |
        | librdkafka   |
        | kcat         |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |
        | KafkaJS      |
        | Flink        |
        | Spark        |

  Rule: Only the key tells an ACK from a deletion
    > Tell an ACK by its key, which is `0000ffff` in hex, and not by its null value, which a deletion has too.

    # An ACK is the control record that ends each transaction on Dekaf.
    # The script prints four messages: a document, its ACK, the document's deletion, and its ACK.
    # The document's key is a zero byte, a schema id, and the string "1" in Avro.
    Scenario: "Tell an ACK by its key, which is `0000ffff` in hex, and not by its null value, which a deletion has too"
      Given record 1 is published
      And record 1 is deleted
      When a Go script runs:
        """
        package main

        import (
            "context"
            "fmt"

            "github.com/segmentio/kafka-go"
            "github.com/segmentio/kafka-go/sasl/plain"
        )

        func must[T any](value T, err error) T {
            if err != nil {
                panic(err)
            }
            return value
        }

        func main() {
            dialer := kafka.Dialer{SASLMechanism: plain.Mechanism{Username: "{username}", Password: "{password}"}}
            conn := must(dialer.DialLeader(context.Background(), "tcp", "{bootstrap}", "{topic}", 0))
            must(conn.Seek(0, kafka.SeekAbsolute|kafka.SeekDontCheck))
            batch := conn.ReadBatchWith(kafka.ReadBatchConfig{MinBytes: 1, MaxBytes: 1 << 20, MaxWait: 100e6})
            for range 4 {
                message := must(batch.ReadMessage())
                fmt.Printf("key %x, null %t\n", message.Key, len(message.Value) == 0)
            }
        }
        """
      Then it prints lines matching:
        """
        key 00[0-9a-f]{8}0231, null false
        key 0000ffff, null true
        key 00[0-9a-f]{8}0231, null true
        key 0000ffff, null true
        """

  Rule: A saved offset is no good after a reset
    > Before you seek to a saved offset, check that the epoch is as it was. After a reset that offset skips the start
    > of the backfill, so seek to 0.

    # A reset empties the topic and raises its leader epoch, and a backfill fills it again, here with records 11-20.
    # Offsets count bytes.
    Background: The saved offset is 572, where five records ended, so records 11-15 of the backfill lie below it
      Given the collection is reset
      And records 11-20 are published

    Scenario: "After a reset that offset skips the start of the backfill"
      When a kafka-go consumer is assigned partition 0 at 572 with:
        | API | Conn |
      Then it skips 11-15

    Scenario: "so seek to 0"
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then it skips nothing

  Rule: A Conn that has caught up rides out a hand-off
    > A `Conn` that has caught up keeps its position in a hand-off, also where replicas disagree or the latest offset
    > falls to 0.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Offsets count bytes, and an ACK is the control record that ends each step's records.
    Scenario: "A `Conn` that has caught up keeps its position in a hand-off, also where replicas disagree or the latest offset falls to 0"
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      When the journal is handed off, and its replicas answer at random
      And the topic has:
        | latest offsets | 572, 1144 |
      And consumers make 30 more requests
      And the journal is handed off to a broker that knows nothing yet
      And the topic has:
        | latest offset | 0 |
      And the journal recovers after 10 more requests
      And records 11-12 are published
      Then it skips nothing
      # Records 1-12 and their three ACKs.
      And the consumer has:
        | delivered | 15 |

  Rule: A Conn fails at a gap
    > At a gap, a `Conn` fails with `unexpected EOF`. Connect again one past the offset of its last message, and after
    > the recovery it reads the rest.
    Unbound: reads: an ACK has no record number for `it reads`, so the scenario counts what was delivered

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Offsets count bytes, and an ACK is the control record that ends each step's records.
    Background: The ACK after records 1-5 is at offset 571, and records 6-10 are the gap
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And the journal is handed off
      And records 11-12 are published

    Scenario: "At a gap, a `Conn` fails with `unexpected EOF`"
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | Conn |
      Then it fails with "unexpected EOF"

    Scenario: "Connect again one past the offset of its last message, and after the recovery it reads the rest"
      When the journal recovers
      And a kafka-go consumer is assigned partition 0 at 572 with:
        | API | Conn |
      # Records 6-12 and their two ACKs, so the ACK at 571 did not come again.
      Then the consumer has:
        | delivered | 9 |
