Feature: The record was not delivered
  Docs: guide/symptoms.md#the-record-was-not-delivered

  Each scenario brings a symptom about by its cause, and then looks for a record's key, which is its number.

  Rule: A record whose offset shows up in your log was delivered, even if it cannot be decoded
    > If you get `key-passed`, first log each offset before you decode. If the record's offset shows up in that log, it
    > was delivered, so look at the decoding and your handler.

    Scenario: "If you get `key-passed`, first log each offset before you decode. If the record's offset shows up in that log, it was delivered"
      Given a Kafka topic
      # Its value is text, and no Avro.
      And record 100043 is published
      And a franz-go consumer in group "billing" starts
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      When diagnose runs for group "billing" with the key "100043"
      Then diagnose finds the note "key-passed", saying "at offset 0"
      And it reads 100043
      # This is the offset that your log would show.
      And those records have:
        | offsets | 0 |
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "magic byte"

  Rule: A new consumer starts past the records
    > | Check | Cause |
    > | A new group skips what was waiting | It started at the end |

    Scenario: "A new group skips what was waiting … It started at the end"
      Given a Kafka topic
      And records 1-3 are published
      # Its auto.offset.reset is latest by default.
      When a librdkafka consumer in group "billing" starts
      And record 4 is published
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      Then it skips 1-3
      And it starts at the end
      When diagnose runs for group "billing" with the key "2"
      Then diagnose finds the note "key-passed"

  Rule: A commit runs ahead of the handler
    > | Check | Cause |
    > | The missing records were being handled at a crash or a stop, and auto-commit is on | They were committed before they were handled |

    Scenario: "The missing records were being handled at a crash or a stop, and auto-commit is on … They were committed before they were handled"
      Given a Kafka topic
      And records 0-4 are published
      # The handler is the application's code. It gets stuck on record 2, while the client polls on and gets all five.
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        # equivalent: it is the default
        | enable.auto.commit   | true              |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then it loses 2-4
      When diagnose runs for group "billing" with the key "3"
      Then diagnose finds the note "key-passed"

  Rule: A commit covers a record that went wrong
    > | Check | Cause |
    > | A record that the handler could not process never comes again | A later commit covered it, or the framework gave it up |

    Scenario: "A record that the handler could not process never comes again … A later commit covered it"
      Given a Kafka topic
      And records 0-3 are published
      When a Python script runs:
        """
        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest", "enable.auto.commit": False})
        consumer.subscribe(["{topic}"])
        for record in consumer.consume(4):
            if record.offset() == 2:
                print("could not process 2")
            else:
                consumer.commit(record, asynchronous=False)
        consumer.close()
        """
      Then it prints "could not process 2"
      When diagnose runs for group "billing" with the key "2"
      Then diagnose finds the note "key-passed"
      When record 4 is published
      And a librdkafka consumer in group "billing" starts
      Then it reads 4

  Rule: Two applications share a group
    > | Check | Cause |
    > | Whole partitions are missing, and the group has a member that you do not know | Another application is in its group |

    Scenario: "Whole partitions are missing, and the group has a member that you do not know … Another application is in its group"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer "invoices" in group "billing" starts with:
        | client.id | invoices |
      When a librdkafka consumer "stranger" in group "billing" starts with:
        | client.id | stranger |
      And records 1-3 are published to partition 0
      And records 4-6 are published to partition 1
      # equivalent: its automatic commit would come while diagnose watches
      And "stranger" commits
      Then "invoices" reads 1-3
      When diagnose runs for group "billing" with the key "5"
      Then diagnose finds the note "key-passed" in partition 1

  Rule: Records expire while a group is down
    > | Check | Cause |
    > | A group skips records after an outage | Retention passed its commit, and it has committed again since |

    Scenario: "A group skips records after an outage … Retention passed its commit, and it has committed again since"
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 0-4 are published
      And the consumer stops
      When records 5-19 are published
      And records before 10 expire
      # Its auto.offset.reset is latest by default, so it also skips the records that are left.
      And the consumer restarts
      And record 20 is published
      And the consumer commits
      Then it skips 5-19
      When diagnose runs for group "billing" with the key "15"
      Then diagnose finds the note "key-passed"

  Rule: Sarama takes its commit for out of range in a hand-off
    > | Check | Cause |
    > | Sarama skips its backlog after a restart, on Dekaf | It restarted in a hand-off |

    Scenario: "Sarama skips its backlog after a restart, on Dekaf … It restarted in a hand-off"
      Given a Dekaf topic
      And a Sarama consumer in group "billing" starts
      And records 1-5 are published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And records 6-10 are published
      And the consumer stops
      And records 11-12 are published
      # A hand-off brings in a new broker, which knows only what was flushed. It and an old one answer in turn.
      When the journal is handed off, and its replicas disagree
      And the consumer restarts
      # equivalent: the record is skipped before the recovery
      And the journal recovers
      And record 13 is published
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      Then it skips 11-12
      When diagnose runs for group "billing" with the key "11" and the registry
      Then diagnose finds the note "key-passed"

  @exempt
  Rule: The rest of the table
    Reason: Each other row restates a section that has scenarios of its own.
