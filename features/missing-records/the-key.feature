Feature: The key
  Docs: guide/missing-records.md#the-key

  Unless a step says otherwise, each record has its number as its key.

  Rule: key-not-found
    > | Finding | What the cluster shows |
    > | `key-not-found` | No record has the key: it is not in the topic |

    Background:
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 0

    Scenario: "`key-not-found` … No record has the key"
      Given records 10044-10045 are published to partition 1
      When diagnose runs with the key "10043"
      Then diagnose finds the problem "key-not-found", saying "5 records"

    Scenario Outline: A record in an <state> transaction is found
      Given record 10043 is published to partition 1 in an <state> transaction
      When diagnose runs with the key "10043"
      Then diagnose does not find "key-not-found"

      Examples:
        | state   |
        | aborted |
        | open    |

  Rule: key-passed
    > | Finding | What the cluster shows |
    > | `key-passed` | The group's commit is past the record, which may never have been delivered |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 0-4 are published

    Scenario: "`key-passed` … The group's commit is past the record"
      Given the consumer commits offset 4
      When diagnose runs for group "billing" with the key "3"
      Then diagnose finds the note "key-passed", saying "at offset 3"
      And diagnose does not find "key-pending"

    Scenario: A commit at the record's own offset is not past it
      Given the consumer commits offset 3
      When diagnose runs for group "billing" with the key "3"
      Then diagnose does not find "key-passed"

  Rule: key-pending
    > | Finding | What the cluster shows |
    > | `key-pending` | The group has yet to commit past the record |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 0-1 are published
      And the consumer stops
      And records 2-4 are published

    Scenario: "`key-pending` … The group has yet to commit past the record"
      When diagnose runs for group "billing" with the key "4"
      Then diagnose finds the note "key-pending", saying "2 offsets ahead"

    Scenario: Once the group has caught up, the record is no longer pending
      Given the consumer restarts
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      When diagnose runs for group "billing" with the key "4"
      Then diagnose does not find "key-pending"

  Rule: key-aborted
    > | Finding | What the cluster shows |
    > | `key-aborted` | The key's last record is in an aborted transaction |

    Background:
      Given a Kafka topic
      And a librdkafka consumer starts
      And record 7 is published in an aborted transaction

    Scenario: "`key-aborted` … The key's last record is in an aborted transaction"
      Then it reads nothing
      When diagnose runs with the key "7"
      Then diagnose finds the problem "key-aborted", saying "at offset 0"

    Scenario: Its producer has sent it again
      When record 7 is published in a transaction
      Then it reads 7
      When diagnose runs with the key "7"
      Then diagnose does not find "key-aborted"

  Rule: key-deleted
    > | Finding | What the cluster shows |
    > | `key-deleted` | The key's last record is a deletion |

    Scenario: "`key-deleted` … The key's last record is a deletion"
      Given a Kafka topic
      And records 7-8 are published
      And record 7 is deleted
      When diagnose runs with the key "7"
      Then diagnose finds the problem "key-deleted", saying "at offset 2"

    Scenario: In Dekaf's cdc mode a deletion has a value, and counts too
      Given a Dekaf topic with:
        | deletions | cdc |
      And record 7 is published
      And record 7 is deleted
      When diagnose runs with the key "7" and the registry
      Then diagnose finds the problem "key-deleted"
      And diagnose does not find "tombstones"

    Scenario: The key has been written again since
      Given a Kafka topic
      And record 7 is deleted
      And record 7 is published
      When diagnose runs with the key "7"
      Then diagnose does not find "key-deleted"

  Rule: key-dead-lettered
    > | Finding | What the cluster shows |
    > | `key-dead-lettered` | The key is in a dead-letter topic of Spring, Connect or Kafka Streams |

    Background:
      Given a Kafka topic
      And records 0-4 are published

    Scenario: "`key-dead-lettered` … The key is in a dead-letter topic of Spring, Connect or Kafka Streams"
      Given record 2 has a dead letter with the headers of each framework, for group "billing"
      When diagnose runs with the key "2"
      Then diagnose finds the problem "key-dead-lettered", saying "from partition 0 at offset 2, after java.sql.SQLException"
      And diagnose finds the problem "key-dead-lettered", saying "The connector archive took it from partition 0 at offset 2"
      And diagnose finds the problem "key-dead-lettered", saying "Kafka Streams took it from partition 0 at offset 2"
      And diagnose finds no other problem

    Scenario: The dead letters have another key
      Given record 3 has a dead letter with the headers of each framework, for group "billing"
      When diagnose runs with the key "2"
      Then diagnose finds the note "dead-letters"
      And diagnose does not find "key-dead-lettered"

  Rule: key-late
    > | Finding | What the cluster shows |
    > | `key-late` | The key's record has an older timestamp than a record before it, so a window in Kafka Streams, Flink or Spark may have dropped it |
    Unbound: Flink or Spark: The finding is the same for each, and their own page shows what they drop.

    Background:
      Given a Kafka topic
      And record 1 is published with:
        | timestamp | 2 hours ago |
      And record 2 is published
      And record 3 is published with:
        | timestamp | 210 minutes ago |

    Scenario: "`key-late` … The key's record has an older timestamp than a record before it"
      When diagnose runs with the key "3"
      Then diagnose finds the note "key-late", saying "at offset 2 is dated 3 hours before"

    Scenario: A record that came in its order is not late
      When diagnose runs with the key "1"
      Then diagnose does not find "key-late"

  Rule: A key is matched whole
    > A key is matched whole, so 10043 never finds 910043. It can be text, a big-endian integer, or a field of a JSON or
    > Avro key.

    Background:
      Given a Kafka topic

    Scenario: "A key is matched whole, so 10043 never finds 910043"
      Given records are published with these keys, written in Python:
        """
        "910043", '{"id": 910043}', '{"10043": 7}', (910043).to_bytes(8, "big"), avro("long", 910043)
        """
      When diagnose runs with the key "10043" and the registry
      Then diagnose finds the problem "key-not-found", saying "5 records"
      # So the search did meet those digits, in each of the three text keys.
      And diagnose finds the problem "key-not-found", saying "only a part of 3 keys"

    Scenario Outline: "It can be text, a big-endian integer, or a field of a JSON or Avro key"
      Given records are published with these keys, written in Python:
        """
        "7", <key>
        """
      And group "billing" commits offset 2
      When diagnose runs for group "billing" with the key "10043" and the registry
      Then diagnose finds the note "key-passed", saying "at offset 1"

      Examples:
        | key                        |
        | "10043"                    |
        | (10043).to_bytes(4, "big") |
        | (10043).to_bytes(8, "big") |
        | '{"id":10043}'             |
        | avro("long", 10043)        |

    @step
    Scenario Outline: records are published with these keys, written in Python:
      Given a Python script runs:
        """
        from confluent_kafka import Producer

        def avro(schema, value):
            from confluent_kafka.schema_registry import SchemaRegistryClient
            from confluent_kafka.schema_registry.avro import AvroSerializer
            from confluent_kafka.serialization import SerializationContext
            serialize = AvroSerializer(SchemaRegistryClient({"url": "{registry}"}), f'"{schema}"')
            return serialize(value, SerializationContext("{topic}", "key"))

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        for key in [<doc string>]:
            producer.produce("{topic}", key=key, value="an order")
        producer.flush()
        """

      Examples:
        | doc string |
        | "10043"    |

  Rule: Avro keys need the registry
    > Avro keys need the registry, and Dekaf's are always Avro. Without the registry, the answer lists such keys as not
    > checked, and does not say that the key is missing.

    Background:
      Given a Dekaf topic
      And records 10042-10044 are published
      And group "billing" commits past record 10044

    Scenario: "Avro keys need the registry, and Dekaf's are always Avro"
      When diagnose runs for group "billing" with the key "10043" and the registry
      # Dekaf's offsets count bytes. Each record here takes 100, and has the offset of its last.
      Then diagnose finds the note "key-passed", saying "at offset 199"

    Scenario: "Without the registry, the answer lists such keys as not checked, and does not say that the key is missing"
      When diagnose runs for group "billing" with the key "10043"
      Then diagnose has not checked "3 keys"
      And diagnose does not find "key-not-found"
