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

  Rule: A Conn fails at a gap
    > At the gap that we infer, a [`Conn`](<api>) fails with [`unexpected EOF`](<error>). Connect again where it
    > stopped, and after the recovery it [reads the rest](<delivered>).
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
      And a kafka-go consumer is assigned partition 0 at 572 with:
        | API | <api> |
      Then the consumer has:
        | delivered | <delivered> |
