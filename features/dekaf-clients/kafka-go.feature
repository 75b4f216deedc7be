Feature: kafka-go
  Docs: guide/dekaf-clients.md#kafka-go

  Rule: Only a Conn at a known offset reads
    > [kafka-go](<client>) can read if it never looks an offset up. A [`Conn`](<api>) that seeks to
    > [a number](<number>) with `SeekDontCheck` [reads the topic](<lost>), and one that seeks to
    > [the beginning](<end>) fails with [`EOF`](<error>).
    Means: <number> a number = 0
    Means: <number> the beginning = BEGINNING
    Means: <end> the beginning = BEGINNING
    Means: <end> a number = 0
    Means: <lost> reads the topic = 0
    Means: <lost> reads nothing = 5
    Unbound: SeekDontCheck: our driver passes it whenever a Conn is given a number

    Background:
      Given a Dekaf topic that has data

    Scenario: At a number
      When a <client> consumer is assigned partition 0 at <number> with:
        | API | <api> |
      Then the consumer has:
        | lost | <lost> |

    Scenario: At the beginning
      When a <client> consumer is assigned partition 0 at <end> with:
        # equivalent: a Reader fails in the same way
        | API | <api> |
      Then it fails with "<error>"

  Rule: A Conn delivers ACKs
    > A [`Conn`](<api>) [delivers](<delivered>) each ACK as a message, so skip those before you decode.
    Means: <delivered> delivers = yes
    Means: <delivered> does not deliver = no

    Scenario: Two transactions, of five records in all
      Given a Dekaf topic that has data
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | <api> |
      Then the consumer has:
        | control records | <delivered> |
        | delivered       | 7           |

  Rule: The other clients hide them
    > [librdkafka](<client>), [kcat](<client>), [Java](<client>), [franz-go](<client>), [kafka-python](<client>),
    > [Sarama](<client>), [Flink](<client>) and [Spark](<client>) [hide](<delivered>) them.
    Means: <delivered> hide = no
    Means: <delivered> deliver = yes

    Scenario: Two transactions
      Given a Dekaf topic
      And a <client> consumer starts
      When records 1-3 are published
      And records 4-5 are published
      Then the consumer has:
        | control records | <delivered> |
        | delivered       | 5           |

  Rule: Only the key tells an ACK from a deletion
    > Tell an ACK by its key, which is [`0000ffff`](<key>) in hex, since a deletion has [a null value too](<deletion>).
    Means: <deletion> a null value too = true
    Means: <deletion> a value = false

    Scenario: A document and its deletion, each with its ACK
      Given a Dekaf topic
      And record 1 is published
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
        key <key>, null true
        key 00[0-9a-f]{8}0231, null <deletion>
        key <key>, null true
        """

  Rule: A saved offset is no good after a reset
    > Before you resume at a saved offset, check that the epoch is as it was. After a reset that offset
    > [skips the start of the backfill](<lost>), so seek to [0](<offset>).
    Means: <lost> skips the start of the backfill = 5
    Means: <lost> skips nothing = 0

    Scenario: Offset 572 is from before the reset
      Given a Dekaf topic
      And the collection is reset
      And records 11-20 are published
      When a kafka-go consumer is assigned partition 0 at 572 with:
        | API | Conn |
      Then the consumer has:
        | lost | <lost> |
      When a kafka-go consumer is assigned partition 0 at <offset> with:
        | API | Conn |
      Then the consumer has:
        | lost | 0 |

  Rule: A Conn fails at a gap
    > At the gap that we infer, a [`Conn`](<api>) fails with [`unexpected EOF`](<error>). Connect again
    > [one past](<offset>) the offset of its last message, and after the recovery it [reads the rest](<delivered>).
    Means: <offset> one past = 572
    Means: <offset> at = 571
    Means: <delivered> reads the rest = 9
    Means: <delivered> reads only what follows the gap = 3

    # Records 1-5 end at 572. The rest is seven records and two ACKs.
    Scenario: Records 6-10 are the gap
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And the journal is handed off
      And the topic has:
        | latest offset | 572 |
      And records 11-12 are published
      When a kafka-go consumer is assigned partition 0 at 0 with:
        | API | <api> |
      Then it fails with "<error>"
      When the journal recovers
      And a kafka-go consumer is assigned partition 0 at <offset> with:
        | API | <api> |
      Then the consumer has:
        | delivered | <delivered> |
