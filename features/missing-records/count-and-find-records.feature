Feature: Count and find records
  Docs: guide/missing-records.md#count-and-find-records

  Rule: The Count check covers every partition
    > This counts the records of every partition, at both isolation levels.
    Block: count

    Scenario Outline: "This counts the records of every partition, at both isolation levels"
      Given a <broker> topic with 2 partitions
      And records 1-2 are published to partition 0
      And records 3-6 are published to partition 1
      When the Count check <runs>
      Then it prints:
        """
        read_committed 6
        read_uncommitted 6
        """

      Examples:
        | broker | runs          |
        | Kafka  | runs          |
        | Dekaf  | runs on Dekaf |

  Rule: A busy topic does not set the Count check's two numbers apart
    > Both numbers end at the same offsets, so records that arrive meanwhile do not set them apart.
    Block: count

    Scenario: "Both numbers end at the same offsets, so records that arrive meanwhile do not set them apart"
      Given a Kafka topic
      And records 1-3 are published
      # {block} is the check, which runs kcat once for each isolation level. This publishes a record after each run.
      And the example is wrapped in:
        """
        kcat() {
          command kcat "$@"
          echo more | command kcat -b {bootstrap} -P -t {topic}
        }
        {block}
        """
      When the Count check runs
      Then it prints:
        """
        read_committed 3
        read_uncommitted 3
        """

  Rule: In the Count check, a failure does not look like an empty topic
    > If a read fails, it prints no number.
    Block: count

    Scenario: "If a read fails, it prints no number"
      Given a Kafka topic
      # The example is the Count check. Each row replaces a text in it, here to name a topic that does not exist.
      When the example runs with:
        | localhost:9092 | {bootstrap}      |
        | orders         | {topic}-misspelt |
      Then it fails with "Unknown topic"
      And it prints nothing

  Rule: Transactions lower the Count check's first number, that of read_committed
    > The first number is lower when a transaction was aborted or is still open. The check prints `read_committed 0`
    > when an open one stands at the start, however many records follow.
    Block: count

    Background:
      Given a Kafka topic

    Scenario Outline: "The first number is lower when a transaction was aborted or is still open"
      Given records 1-2 are published
      And records 3-5 are published in an <state> transaction
      When the Count check runs
      Then it prints:
        """
        read_committed 2
        read_uncommitted 5
        """

      Examples:
        | state   |
        | aborted |
        | open    |

    Scenario: "The check prints `read_committed 0` when an open one stands at the start, however many records follow"
      Given records 1-3 are published in an open transaction
      And records 4-100 are published
      When the Count check runs
      Then it prints:
        """
        read_committed 0
        read_uncommitted 100
        """

  Rule: The Find check covers every partition
    > This searches every partition for a key.
    Block: find.py

    Scenario: "This searches every partition for a key"
      Given a Kafka topic with 3 partitions
      # Each record has its number as its key.
      And records 1-2 are published to partition 0
      And records 10042-10045 are published to partition 1
      When the Find check looks for the key 10043
      Then it prints lines matching:
        """
        partition=1 offset=1 time=\S+ key=10043
        """

  Rule: The Find check matches only a whole key or field
    > It matches the whole of a text or integer key, or the whole of any field in a JSON or Avro key. For Avro keys,
    > which Dekaf always has, fill in `REGISTRY` as under Fields.
    Block: find.py

    Scenario: "It matches the whole of a text or integer key"
      Given a Kafka topic
      And records are published with these keys, written in Python:
        """
        "10043", (10043).to_bytes(4, "big"), (10043).to_bytes(8, "big"), (910043).to_bytes(8, "big")
        """
      When the Find check looks for the key 10043
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key=10043
        partition=0 offset=1 time=\S+ key=10043
        partition=0 offset=2 time=\S+ key=10043
        """

    Scenario: An integer key may be large
      Given a Kafka topic
      And records are published with these keys, written in Python:
        """
        (9000010043).to_bytes(8, "big"), (9000010044).to_bytes(8, "big")
        """
      When the Find check looks for the key 9000010043
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key=9000010043
        """

    Scenario: "It matches … the whole of any field in a JSON … key"
      Given a Kafka topic
      And records are published with these keys, written in Python:
        """
        '{"id": 10043}', '{"a": {"b": ["eu", "10043"]}}'
        """
      When the Find check looks for the key 10043
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key={'id': 10043}
        partition=0 offset=1 time=\S+ key={'a': {'b': \['eu', '10043'\]}}
        """

    Scenario: A key that only contains the number is no match
      Given a Kafka topic
      And records are published with these keys, written in Python:
        """
        '{"id": 100431}', '{"10043": 7}', "a10043", "910043"
        """
      When the Find check looks for the key 10043
      Then it prints "not in the topic: searched 4 keys, such as 910043"

    Scenario: "For Avro keys … fill in `REGISTRY`"
      Given a Kafka topic
      # avro() encodes a key behind the registry's header. The long then takes eight bytes, as a plain integer does.
      And records are published with these keys, written in Python:
        """
        avro("long", 10043), avro("string", "910043"), avro("string", "10043")
        """
      When the Find check looks for the key 10043
      Then it fails with "cannot tell: 3 of 3 keys"
      # The row replaces a line of the check, and so gives it the address of the schema registry.
      When the Find check, edited as follows, looks for the key 10043:
        | REGISTRY = {} | REGISTRY = {"url": "{registry}"} |
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key=10043
        partition=0 offset=2 time=\S+ key=10043
        """

    Scenario: "It matches … the whole of any field in … Avro keys, which Dekaf always has"
      Given a Dekaf topic with 2 partitions
      And records 10042-10045 are published to partition 1
      # Dekaf's offsets count bytes. Each record here takes 100, and has the offset of its last.
      # Dekaf wraps the key in _flow_key.
      When the Find check looks on Dekaf for the key 10043
      Then it prints lines matching:
        """
        partition=1 offset=199 time=\S+ key={'_flow_key': {'p1': '10043'}}
        """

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
            producer.produce("{topic}", key=key, value='{"order": 10043}')
        producer.flush()
        """

      Examples:
        | doc string |
        | "10043"    |

  Rule: Each record of a key has a line, with its time
    > A key can have many records, so go by the time to tell which is yours.
    Block: find.py

    Scenario: "A key can have many records, so go by the time to tell which is yours"
      Given a Kafka topic
      And a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", key='{"id":10044}', value="new")  # being current, it keeps retention away
        producer.produce("{topic}", key='{"id":10043}', value="new", timestamp=1767225600000)  # 2026-01-01, 00:00
        producer.produce("{topic}", key='{"id":10043}', value=None, timestamp=1767259800000)  # 09:30 that day
        producer.flush()
        """
      When the Find check looks for the key 10043
      # The page's block "output" has a line for each of the last two records, with those times.
      Then it prints block output

  Rule: The Find check names a deletion
    > | It says | Meaning |
    > | `tombstone` | The record is a deletion |
    Block: find.py

    Scenario: "`tombstone` … The record is a deletion"
      Given a Kafka topic
      # Both steps write a record with the key 10043, the second with a null value.
      And record 10043 is published
      And record 10043 is deleted
      When the Find check looks for the key 10043
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key=10043
        partition=0 offset=1 time=\S+ key=10043 tombstone
        """

  Rule: The Find check finds a record that read_committed hides, and says so
    > | It says | Meaning |
    > | `uncommitted` | Its transaction was aborted or is open, or it stands behind an open one, so consumers with `isolation.level=read_committed` do not get it |
    Block: find.py

    Background: The records have the offsets 0, 2, 4 and 5, since markers take 1 and 3
      Given a Kafka topic
      # All four have the key 10043.
      And record 10043 is published in an aborted transaction
      And record 10043 is published in a transaction
      And record 10043 is published in an open transaction
      And record 10043 is published

    Scenario: "`uncommitted` … Its transaction was aborted or is open, or it stands behind an open one"
      When the Find check looks for the key 10043
      Then it prints lines matching:
        """
        partition=0 offset=0 time=\S+ key=10043 uncommitted
        partition=0 offset=2 time=\S+ key=10043
        partition=0 offset=4 time=\S+ key=10043 uncommitted
        partition=0 offset=5 time=\S+ key=10043 uncommitted
        """

    Scenario: "consumers with `isolation.level=read_committed` do not get it"
      When a franz-go consumer starts with:
        | isolation.level | read_committed |
      Then it reads 10043
      And those records have:
        | offsets | 2 |

  Rule: After a miss, the Find check shows what the keys look like
    > | It says | Meaning |
    > | `not in the topic` | Every key was searched, and none matched. Check that you wrote yours in the form of the one that it shows |
    Block: find.py

    Background:
      Given a Kafka topic
      And record 1 is published with:
        | key | order-10043 |
      And record 2 is published with:
        | key | order-10044 |

    Scenario: "`not in the topic` … Every key was searched, and none matched"
      When the Find check looks for the key 10043
      Then it prints "not in the topic: searched 2 keys, such as order-10044"

    Scenario: "Check that you wrote yours in the form of the one that it shows"
      When the Find check looks for the key order-10043
      Then it prints a line matching "partition=0 offset=0 time=.* key=order-10043"

  Rule: A search that proves nothing is no miss
    > | It says | Meaning |
    > | `cannot tell` | The search was cut short, or met keys that it could not decode. Fill in `REGISTRY`, or add your format to `decode` |
    Block: find.py

    Scenario: "`cannot tell` … The search was cut short"
      # The journal is the log behind the partition, and a flush saves it to storage. A hand-off moves it to another
      # broker, which knows only what was flushed until the journal recovers. Record 10043 was not flushed, so it is a
      # gap, at which the search stops.
      Given a Dekaf topic
      And record 10042 is published
      And the journal is flushed
      And record 10043 is published
      And the journal is handed off
      And record 10044 is published
      # Each row replaces a text in the check: it gives up after 3 seconds, and logs in to Dekaf.
      When the Find check, edited as follows, looks for the key 10043:
        | poll(30)            | poll(3) |
        | "bootstrap.servers" | "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}", "bootstrap.servers" |
      Then it fails with "cannot tell: partitions [0] were not read to their end"

    Scenario: "`cannot tell` … met keys that it could not decode … add your format to `decode`"
      Given a Kafka topic
      And a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        for key in bytes.fromhex("08bb4e"), None, "7":  # the first is Protobuf for 10043
            producer.produce("{topic}", key=key, value="new")
        producer.flush()
        """
      When the Find check looks for the key 10043
      # It decodes the text "7", but neither the Protobuf key nor the missing one.
      Then it fails with "cannot tell: 2 of 3 keys"
      And it prints nothing
      # The edit teaches decode that Protobuf key: the tag 08, and then a number of two bytes.
      When the Find check, edited as follows, looks for the key 10043:
        | def decode(key: bytes) -> object: | def decode(key):\n    if key[:1] == b"\\x08": return key[1] - 128 + 128 * key[2] |
      Then it prints a line matching "partition=0 offset=0 time=.* key=10043"

    Scenario: "`cannot tell` … met keys that it could not decode. Fill in `REGISTRY`"
      # Dekaf's keys are Avro, and its offsets count bytes. The record takes 100, and has the offset of its last.
      Given a Dekaf topic
      And record 10043 is published
      # This adds Dekaf's login to the check's settings.
      And examples use these replacements:
        | "bootstrap.servers" | "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}", "bootstrap.servers" |
      When the Find check looks for the key 10043
      Then it fails with "cannot tell: 1 of 1 keys"
      When the Find check, edited as follows, looks for the key 10043:
        | REGISTRY = {} | REGISTRY = {"url": "{registry}", "basic.auth.user.info": "{username}:{password}"} |
      Then it prints a line matching "partition=0 offset=99 .*10043.*"

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      When the Find check, edited as follows, looks for the key 10043:
        | orders | {topic}-misspelt |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"
      And it prints nothing

  Rule: Records with no key are found by their value
    > If your records have no keys, put `record.value()` in place of `record.key()`, and it searches their fields.
    Block: find.py

    Scenario: "If your records have no keys, put `record.value()` in place of `record.key()`, and it searches their fields"
      Given a Kafka topic
      And a shell script runs:
        """
        echo '{"order": 10043}' | kcat -b {bootstrap} -P -t {topic}
        """
      # The row replaces the first text with the second in the check's code.
      When the Find check, edited as follows, looks for the key 10043:
        | record.key() | record.value() |
      Then it prints a line matching "partition=0 offset=0 time=.* key={'order': 10043}"

  Rule: The count waits at a gap
    > On Dekaf, if something was written during a hand-off, the count waits for the recovery.
    Block: count

    Background: Record 2 was not flushed, so until the recovery it is a gap between records 1 and 3
      Given a Dekaf topic
      And record 1 is published
      # The journal is the log behind the partition, and a flush saves it to storage. A hand-off moves it to another
      # broker, which knows only what was flushed until the journal recovers.
      And the journal is flushed
      And record 2 is published
      And the journal is handed off
      And record 3 is published

    Scenario: "On Dekaf, if something was written during a hand-off, the count waits for the recovery"
      # The count reads with kcat, which is held at the gap.
      When a kcat consumer starts
      And it reads 1
      Then it waits
      When the consumer stops
      # Now the count itself ({block}, "the example") starts, with Dekaf's address and login put in.
      And the example is wrapped in:
        """
        echo counting
        {block}
        """
      And the example starts with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN |
        | -t orders      | -X sasl.username={username} -X sasl.password={password} -t {topic} |
      Then it prints "counting"
      # Dekaf first answers 5 more requests, so the recovery comes while the count is running.
      When the journal recovers after 5 more requests
      Then it prints:
        """
        read_committed 3
        read_uncommitted 3
        """

  @exempt
  Rule: Dekaf can end a count too soon
    > On Dekaf, a count can also stop at a false end.
    Reason: It points to the section that tests it.
