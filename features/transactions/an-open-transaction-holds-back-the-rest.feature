Feature: An open transaction holds back the rest
  Docs: guide/transactions.md#an-open-transaction-holds-back-the-rest

  Rule: read_committed stops at the last stable offset
    > A [`read_committed`](<level>) consumer [stops at the first record of the oldest open transaction](<records>),
    > which is the partition's [last stable offset](<offset>). It gets no error and none of the later records, even
    > those of other producers. A [`read_uncommitted`](<other level>) consumer [reads on](<other records>).
    Means: <records> stops at the first record of the oldest open transaction = 1-2
    Means: <records> skips the open transaction = 1-2, 5-6
    Means: <offset> last stable offset = last stable offset
    Means: <offset> latest offset = latest offset
    Means: <other records> reads on = 1-6
    Means: <other records> stops there too = 1-2

    # The abort shows that the consumer was waiting, and had not passed 5-6.
    Scenario Outline: <client> waits
      Given a Kafka topic
      And records 1-2 are published
      And records 3-4 are published in an open transaction
      And records 5-6 are published
      When a <client> consumer starts with:
        | auto.offset.reset | earliest |
        | isolation.level   | <level>  |
      Then it reads <records>
      And the topic has:
        | <offset> | 2 |
      When the transaction aborts
      Then it reads 5-6

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | franz-go   |

    Scenario: The other level does not
      Given a Kafka topic
      And records 1-2 are published
      And records 3-4 are published in an open transaction
      And records 5-6 are published
      When a kcat consumer starts with:
        | isolation.level | <other level> |
      Then it reads <other records>

  Rule: It holds back one partition, until it ends
    > The other partitions [are not held back](<meanwhile>). Once the transaction [commits](<end>), the consumer reads
    > [its records and those behind it](<records>). If it [aborts](<other end>), the consumer reads
    > [only those behind it](<other records>).
    Means: <meanwhile> are not held back = 6
    Means: <meanwhile> are held back too = nothing
    Means: <records> its records and those behind it = 1-5
    Means: <records> only those behind it = 4-5
    Means: <other records> its records and those behind it = 1-5
    Means: <other records> only those behind it = 4-5

    Scenario Outline: The transaction <ends>
      Given a Kafka topic with 2 partitions
      And records 1-3 are published in an open transaction
      And records 4-5 are published
      And record 6 is published to partition 1
      When a franz-go consumer starts with:
        | isolation.level | read_committed |
      Then it reads <meanwhile>
      When the transaction <ends>
      Then it reads <reads>

      Examples:
        | ends        | reads           |
        | <end>       | <records>       |
        | <other end> | <other records> |

  @real-kafka
  Rule: The broker aborts a transaction that has timed out
    > A producer that dies leaves its transaction open until `transaction.timeout.ms` has passed, and the broker then
    > [aborts it](<records>).
    Means: <records> aborts it = 4-5
    Means: <records> commits it = 1-5

    Scenario: The producer goes away
      Given a Kafka topic
      And a kcat consumer starts
      And records 1-3 are published in an open transaction with:
        # equivalent: the step that waits for the time-out is refused without it
        | transaction.timeout.ms | 5000 |
      And records 4-5 are published
      When the transaction times out
      Then it reads <records>

  @real-kafka
  Rule: A successor aborts it at once
    > To end it sooner, restart the application that owns it: a producer that starts with [the same](<id>)
    > `transactional.id` [aborts it](<records>) at once.
    Means: <records> aborts it = 4-5
    Means: <records> commits it = 1-5
    Means: <id> the same = {topic}
    Means: <id> a new = {topic}-new

    Scenario: A producer dies in its transaction
      Given a Kafka topic
      And a Python script runs:
        """
        import os
        from confluent_kafka import Producer

        producer = Producer({
            "bootstrap.servers": "{bootstrap}", "transactional.id": "{topic}", "transaction.timeout.ms": 600000,
        })
        producer.init_transactions()
        producer.begin_transaction()
        for number in "123":
            producer.produce("{topic}", number)
        producer.flush()
        os._exit(0)
        """
      And records 4-5 are published
      And a kcat consumer starts
      And it reads nothing
      When a Python script runs:
        """
        from confluent_kafka import Producer

        Producer({"bootstrap.servers": "{bootstrap}", "transactional.id": "<id>"}).init_transactions()
        """
      Then it reads <records>

  @real-kafka
  Rule: The successor fences a producer that still runs
    > Do not start such a producer by hand, since a slow owner looks the same as a dead one. If the owner still runs, its
    > commit then [fails with `_FENCED`](<outcome>), and that transaction's records [are discarded](<records>).
    Means: <outcome> fails with `_FENCED` = fails with "_FENCED"
    Means: <outcome> succeeds = succeeds
    Means: <records> are discarded = 2
    Means: <records> are kept = 1-2

    Scenario: The owner commits afterwards
      Given a Kafka topic
      When a Python script runs:
        """
        from confluent_kafka import Producer

        config = {"bootstrap.servers": "{bootstrap}", "transactional.id": "{topic}"}
        owner = Producer(config)
        owner.init_transactions()
        owner.begin_transaction()
        owner.produce("{topic}", "1")
        owner.flush()
        Producer(config).init_transactions()
        owner.commit_transaction()
        """
      Then it <outcome>
      When record 2 is published
      And a kcat consumer starts
      Then it reads <records>
