Feature: An open transaction holds back the rest
  Docs: guide/transactions.md#an-open-transaction-holds-back-the-rest

  Rule: read_committed stops at the last stable offset
    > A `read_committed` consumer stops at the first record of the oldest open transaction, which is the partition's
    > last stable offset. It waits there with no error, and gets none of the later records, even those of other
    > producers. A `read_uncommitted` consumer reads on.

    Background:
      Given a Kafka topic
      And records 1-2 are published
      And records 3-4 are published in an open transaction
      And records 5-6 are published

    Scenario Outline: "A `read_committed` consumer stops at … the partition's last stable offset. It waits there with no error"
      When a <client> consumer starts with:
        | auto.offset.reset | earliest       |
        | isolation.level   | read_committed |
      And it reads 1-2
      Then it waits
      # Offset 2 is record 3, the first of the open transaction.
      And the topic has:
        | last stable offset | 2 |
      # It was held, and had not passed the later records.
      When the transaction aborts
      Then it has handled 1-2, 5-6

      Examples:
        | client     |
        | librdkafka |
        | Java       |
        | franz-go   |

    Scenario: "A `read_uncommitted` consumer reads on"
      When a kcat consumer starts with:
        | isolation.level | read_uncommitted |
      Then it reads 1-6

  Rule: An open transaction holds back only its own partition, and only until it ends
    > The other partitions are not held back. Once the transaction commits, the consumer reads that transaction's
    > records and those behind it. If it aborts, the consumer reads only those behind it.

    Background:
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 0 in an open transaction
      And records 4-5 are published to partition 0
      And a franz-go consumer starts with:
        | isolation.level | read_committed |

    Scenario: "The other partitions are not held back"
      When record 6 is published to partition 1
      Then it reads 6

    Scenario: "Once the transaction commits, the consumer reads that transaction's records and those behind it"
      When the transaction commits
      Then it reads 1-5

    Scenario: "If it aborts, the consumer reads only those behind it"
      When the transaction aborts
      Then it reads 4-5

  @real-kafka
  Rule: The broker aborts a transaction that has timed out
    > A producer that dies leaves its transaction open until `transaction.timeout.ms` has passed, and the broker then
    > aborts it.

    Scenario: "A producer … leaves its transaction open until `transaction.timeout.ms` has passed, and the broker then aborts it"
      Given a Kafka topic
      And a kcat consumer starts with:
        # equivalent: it is kcat's default
        | isolation.level | read_committed |
      When records 1-3 are published in an open transaction with:
        # equivalent: a longer one gives the same, later
        | transaction.timeout.ms | 5000 |
      And records 4-5 are published
      # Its producer goes away, and this waits for the broker to abort it.
      And the transaction times out
      Then it reads 4-5

    Scenario: Before that time has passed, it stays open
      Given a Kafka topic
      And a kcat consumer starts with:
        # equivalent: it is kcat's default
        | isolation.level | read_committed |
      When records 1-3 are published in an open transaction with:
        # equivalent: any time that outlasts the scenario gives the same
        | transaction.timeout.ms | 600000 |
      And records 4-5 are published
      Then it waits

  @real-kafka
  Rule: A dead producer's successor aborts its open transaction at once
    > To end it sooner, restart the application that owns it: a producer that starts with the same `transactional.id`
    > aborts it at once.

    Background: A producer dies with records 1-3 in its transaction, which holds back 4-5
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
      And a kcat consumer starts with:
        # equivalent: it is kcat's default
        | isolation.level | read_committed |
      And it reads nothing

    Scenario: "a producer that starts with the same `transactional.id` aborts it at once"
      When a Python script runs:
        """
        from confluent_kafka import Producer

        Producer({"bootstrap.servers": "{bootstrap}", "transactional.id": "{topic}"}).init_transactions()
        """
      Then it reads 4-5

    Scenario: A producer with another id leaves it open
      When a Python script runs:
        """
        from confluent_kafka import Producer

        Producer({"bootstrap.servers": "{bootstrap}", "transactional.id": "{topic}-new"}).init_transactions()
        """
      Then it waits

  @real-kafka
  Rule: A second producer with the same transactional.id fences an owner that still runs
    > Do not start such a producer by hand, since a slow owner looks the same as a dead one. If the owner still runs, its
    > commit then fails with `_FENCED`, and that transaction's records are discarded.

    Scenario: "If the owner still runs, its commit then fails with `_FENCED`, and that transaction's records are discarded"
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
      Then it fails with "_FENCED"
      And it fails with "This instance has been fenced by a newer instance"
      When record 2 is published
      And a kcat consumer starts with:
        # equivalent: it is kcat's default
        | isolation.level | read_committed |
      Then it reads 2
