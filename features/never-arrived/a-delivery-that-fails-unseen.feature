@real-kafka
Feature: A delivery that fails unseen
  Docs: guide/never-arrived.md#a-delivery-that-fails-unseen

  No record fits in 50 bytes, since a batch's header alone takes more.

  Rule: Only the report tells
    > When the broker refuses a record, the send and the flush both succeed. The failure goes
    > [only to that record's delivery report](<failed>), which is a callback, a future or a promise.
    Means: <failed> only to that record's delivery report = 1
    Means: <failed> nowhere = nothing

    # An error from the send or the flush would fail the scenario, since no step expects one.
    Scenario Outline: <client> raises nothing
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      And a <client> producer sends record 1
      When the producer flushes
      Then the producer has:
        | failed | <failed> |
      And the topic has:
        | latest offset | 0 |

      Examples:
        | client       |
        | librdkafka   |
        | kafka-python |
        | Java         |
        | franz-go     |

  Rule: The limit is the topic's
    > This is what the report says of a record [above](<limit>) the topic's `max.message.bytes`.
    Means: <limit> above = 50
    Means: <limit> below = 5000

    Scenario: One record
      Given a Kafka topic with:
        | max.message.bytes | <limit> |
      And a franz-go producer sends record 1
      When the producer flushes
      Then the producer has:
        | failed | 1 |

  Rule: Each client's words
    Table: 1

    Scenario: <Client> sends too much
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      And a <Client> producer sends record 1
      When the producer flushes
      Then its deliveries fail with "<The report says>"

  Rule: Without acknowledgements, even the report is silent
    > With `acks=[0](<acks>)` the broker does not answer, so the report counts a refused record as [sent](<report>).
    > Use `acks=[all](<safe acks>)`.
    Means: <safe acks> all = all
    Means: <safe acks> 0 = 0

    Scenario Outline: With acks at <value>
      Given a Kafka topic with:
        | max.message.bytes | 50 |
      And a librdkafka producer sends record 1 with:
        | acks | <value> |
      When the producer flushes
      Then the producer has:
        | <counted as> | 1 |
      And the topic has:
        | latest offset | 0 |

      Examples:
        | value       | counted as |
        | <acks>      | <report>   |
        | <safe acks> | failed     |

  Rule: The function waits for every record
    > Read every report. This function returns only when the broker has taken [every record](<records>).
    Block: send.py
    Means: <records> every record = 1-5
    Means: <records> the first record = 1

    Scenario: More records than the queue holds, and the process then ends at once
      Given a Kafka topic
      When the example sends [(n, n) for n in "12345"] under {"linger.ms": 200, "queue.buffering.max.messages": 2}
      And a kcat consumer starts
      Then it reads <records>

    Scenario: The source of the records fails halfway
      Given a Kafka topic
      When the example sends ((n, str(int(n))) for n in "12x") under {"linger.ms": 60000}
      Then it fails with "ValueError"
      When a kcat consumer starts
      Then it reads 1-2

  Rule: It raises for a record that was refused
    > Otherwise it [raises the broker's reason](<outcome>), whether a record is too large or a compacted topic refuses it
    > for having no key.
    Block: send.py
    Means: <outcome> raises the broker's reason = fails with
    Means: <outcome> prints the broker's reason = prints

    Scenario Outline: A topic with <setting> at <value>
      Given a Kafka topic with:
        | <setting> | <value> |
      When the example sends [(None, "1")] under {}
      Then it <outcome> "<reason>"

      Examples:
        | setting           | value   | reason                           |
        | max.message.bytes | 50      | Message size too large           |
        | cleanup.policy    | compact | Broker failed to validate record |

  Rule: It says which records to send again
    > It names [the records that failed](<key>), since sending all of them again would repeat the others.
    Block: send.py
    Means: <key> the records that failed = 2
    Means: <key> the records that arrived = 1

    Scenario: One of three is too large
      Given a Kafka topic with:
        | max.message.bytes | 500 |
      When the example sends [("1", "1"), ("2", "2" * 600), ("3", "3")] under {"batch.num.messages": 1}
      Then it fails with "not delivered: [(b'<key>', 'Broker: Message size too large')]"
      When a kcat consumer starts
      Then it reads 1, 3

  Rule: A time-out is a failed delivery
    > A record that cannot be delivered within `message.timeout.ms` ends there too, as [`Message timed out`](<error>).
    Block: send.py

    Scenario: The topic is not there
      Given a Kafka topic
      And examples use these replacements:
        | produce(topic | produce(topic + "-absent" |
      When the example sends [("1", "1")] under {"message.timeout.ms": 1000, "allow.auto.create.topics": False}
      Then it fails with "<error>"

  Rule: A full queue refuses the record at once
    > A full queue is different: `produce` raises [`BufferError`](<error>) and never takes the record, so call `poll`
    > and [send it again](<again>).
    Means: <again> send it again = producer.produce("{topic}", "2")
    Means: <again> carry on = pass

    Scenario: A queue for one record
      Given a Kafka topic
      When a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}", "queue.buffering.max.messages": 1})
        producer.produce("{topic}", "1", on_delivery=lambda error, record: None)
        try:
            producer.produce("{topic}", "2")
        except Exception as error:
            print(type(error).__name__)
            while len(producer):
                producer.poll(0.1)
            <again>
        producer.flush()
        """
      Then it prints "<error>"
      When a kcat consumer starts
      Then it reads 1-2
