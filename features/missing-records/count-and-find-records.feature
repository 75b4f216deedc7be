Feature: Count and find records
  Docs: guide/missing-records.md#count-and-find-records

  Rule: The count covers every partition
    > This counts the records of [every partition](<count>), at both isolation levels.
    Block: count
    Means: <count> every partition = 6
    Means: <count> the first partition = 2

    Scenario Outline: Six records on <broker>
      Given a <broker> topic with 2 partitions
      And records 1-2 are published
      And records 3-6 are published to partition 1
      When the check <runs>
      Then it prints:
        """
        read_committed <count>
        read_uncommitted <count>
        """

      Examples:
        | broker | runs          |
        | Kafka  | runs          |
        | Dekaf  | runs on Dekaf |

  Rule: A busy topic does not set the numbers apart
    > Both numbers end at the same offsets, so records that arrive meanwhile [do not set them apart](<count>).
    Block: count
    Means: <count> do not set them apart = 3
    Means: <count> set them apart = 4

    Scenario: A record arrives after each read
      Given a Kafka topic
      And records 1-3 are published
      And the example is wrapped in:
        """
        kcat() {
          command kcat "$@"
          echo more | command kcat -b {bootstrap} -P -t {topic}
        }
        {block}
        """
      Then the count check prints <count> committed and 3 in all

  Rule: A failure is no count of 0
    > If a read fails, it prints [no number](<output>).
    Block: count
    Means: <output> no number = nothing
    Means: <output> zero = "read_committed 0" among other lines

    Scenario: A misspelt topic
      Given a Kafka topic
      When the example runs with:
        | localhost:9092 | {bootstrap}    |
        | orders         | {topic}-absent |
      Then it fails with "Unknown topic"
      And it prints <output>

  Rule: Transactions lower the first number
    > The first number is [lower](<count>) when a transaction was aborted or is still open. It is [0](<at the start>)
    > when an open one stands at the start, however many records follow.
    Block: count
    Means: <count> lower = 2
    Means: <count> the same = 5

    Scenario Outline: Three records in <kind> transaction
      Given a Kafka topic
      And records 1-2 are published
      And records 3-5 are published in <kind> transaction
      Then the count check prints <count> committed and 5 in all

      Examples:
        | kind       |
        | an aborted |
        | an open    |

    Scenario: An open transaction comes first
      Given a Kafka topic
      And record 1 is published in an open transaction
      And records 2-100 are published
      Then the count check prints <at the start> committed and 100 in all

  Rule: Only a whole key or field matches
    > This searches [every partition](<partition>) for a key. It matches [the whole](<longer>) of a text or integer key,
    > or the whole of any field in a JSON or Avro key. For Avro keys, which Dekaf always has, fill in `REGISTRY` as under
    > Fields.
    Block: find.py
    Unbound: REGISTRY: a variable of the block, which the Avro scenarios fill in
    Means: <partition> every partition = 1
    Means: <partition> the first partition = 0
    Means: <longer> the whole = "not in the topic: searched 4 keys, such as 910043"
    Means: <longer> a part = "partition=0 offset=3 time=TIME key=910043" among other lines

    Scenario: The last of three partitions is empty
      Given a Kafka topic with 3 partitions
      And records 1-2 are published
      And records 10042-10045 are published to partition 1
      When the find check runs
      Then it prints "partition=<partition> offset=1 time=TIME key=10043"

    Scenario: Keys that only contain it
      Given a Kafka topic
      And records with the keys '{"id":100431}', '{"10043":7}', "a10043", "910043" are published
      When the find check runs
      Then it prints <longer>

    Scenario: JSON and integers
      Given a Kafka topic
      And records with the keys '{"id":10043}', '{"a": {"b": ["eu", "10043"]}}', (10043).to_bytes(4, "big"), (10043).to_bytes(8, "big"), (910043).to_bytes(8, "big") are published
      When the find check runs
      Then it prints:
        """
        partition=0 offset=0 time=TIME key={'id': 10043}
        partition=0 offset=1 time=TIME key={'a': {'b': ['eu', '10043']}}
        partition=0 offset=2 time=TIME key=10043
        partition=0 offset=3 time=TIME key=10043
        """

    Scenario: A large integer
      Given a Kafka topic
      And records with the keys (9000010043).to_bytes(8, "big"), (9000010044).to_bytes(8, "big") are published
      When the find check runs with:
        | 10043 | 9000010043 |
      Then it prints "partition=0 offset=0 time=TIME key=9000010043"

    # With its header, this Avro long takes eight bytes, as a plain integer does.
    Scenario: Avro, without the registry and with it
      Given a Kafka topic
      And records with the keys avro("long", 10043), avro("string", "910043"), avro("string", "10043") are published
      When the find check runs
      Then it fails with "cannot tell: 3 of 3 keys"
      When the find check runs with:
        | REGISTRY = {} | REGISTRY = {"url": "{registry}"} |
      Then it prints:
        """
        partition=0 offset=0 time=TIME key=10043
        partition=0 offset=2 time=TIME key=10043
        """

    Scenario: On Dekaf
      Given a Dekaf topic with 2 journals
      And records 10042-10045 are published to partition 1
      When the find check runs on Dekaf
      Then it prints "partition=1 offset=199 time=TIME key={'_flow_key': {'p1': '10043'}}"

  Rule: Each record of a key has a line, with its time
    > A key can have [many](<last>) records, so go by the time to tell which is yours.
    Block: find.py
    Means: <last> many = 10043
    Means: <last> no two = 10045

    Scenario: Two orders, and a deletion
      Given a Kafka topic
      And a Python script runs:
        """
        from confluent_kafka import Producer

        producer = Producer({"bootstrap.servers": "{bootstrap}"})
        producer.produce("{topic}", key='{"id":10044}', value="new")  # being current, it keeps retention away
        producer.produce("{topic}", key='{"id":10043}', value="new", timestamp=1767225600000)
        producer.produce("{topic}", key='{"id":<last>}', value=None, timestamp=1767259800000)
        producer.flush()
        """
      When the check runs
      Then it prints block output

  Rule: A deletion is named
    > | It says | Meaning |
    > | [`tombstone`](<word>) | The record is [a deletion](<cause>) |
    Block: find.py
    Means: <cause> a deletion = deleted
    Means: <cause> an update = published

    Scenario: A record and its deletion
      Given a Kafka topic
      And record 10043 is published
      And record 10043 is <cause>
      When the find check runs
      Then it prints:
        """
        partition=0 offset=0 time=TIME key=10043
        partition=0 offset=1 time=TIME key=10043 <word>
        """

  Rule: A record that read_committed hides is found, and named
    > | It says | Meaning |
    > | [`uncommitted`](<word>) | Its transaction [was aborted](<first>) or [is open](<second>), or it stands behind an open one, so `read_committed` consumers do not get it |
    Block: find.py
    Means: <first> was aborted = an aborted
    Means: <first> was committed = a
    Means: <second> is open = an open
    Means: <second> has ended = a

    Scenario: The key is aborted, committed, open and held back
      Given a Kafka topic
      And record 10043 is published in <first> transaction
      And record 10043 is published in a transaction
      And record 10043 is published in <second> transaction
      And record 10043 is published
      When the find check runs
      Then it prints:
        """
        partition=0 offset=0 time=TIME key=10043 <word>
        partition=0 offset=2 time=TIME key=10043
        partition=0 offset=4 time=TIME key=10043 <word>
        partition=0 offset=5 time=TIME key=10043 <word>
        """

  Rule: A miss shows what the keys look like
    > | It says | Meaning |
    > | [`not in the topic`](<words>) | Every key was read, and none matched. Check that you wrote yours in the form of the one that it shows |
    Block: find.py

    Scenario: The keys have a prefix
      Given a Kafka topic
      And records with the keys "order-10043", "order-10044" are published
      When the find check runs
      Then it prints "<words>: searched 2 keys, such as order-10044"
      When the find check runs with:
        | 10043 | order-10043 |
      Then it prints "partition=0 offset=0 time=TIME key=order-10043"

  Rule: A search that proves nothing is no miss
    > | It says | Meaning |
    > | [`cannot tell`](<words>) | The search was cut short, or met keys that it could not read. Fill in `REGISTRY`, or add your format to `decode` |
    Block: find.py
    Unbound: REGISTRY: a variable of the block, which the Avro scenarios above fill in
    Unbound: decode: a function of the block

    Scenario: A key of Protobuf, and a null one
      Given a Kafka topic
      And records with the keys bytes.fromhex("08bb4e"), None, "7" are published
      When the find check runs
      Then it fails with "<words>: 2 of 3 keys"
      And it prints nothing

    Scenario: The read stops at a gap
      Given a Dekaf topic
      And record 10042 is published
      And the journal is flushed
      And record 10043 is published
      And the journal is handed off
      And record 10044 is published
      When the example runs with:
        | "localhost:9092" | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
        | orders           | {topic}                                                                                                                                                             |
        | poll(30)         | poll(3)                                                                                                                                                             |
      Then it fails with "<words>: partitions [0] were not read to their end"

    Scenario: A misspelt topic is an error
      Given a Kafka topic
      When the find check runs with:
        | orders | {topic}-absent |
      Then it fails with "UNKNOWN_TOPIC_OR_PART"
      And it prints nothing

  Rule: Records with no key are found by their value
    > If your records have no keys, put [`record.value()`](<part>) in place of `record.key()`, and it searches their
    > fields.
    Block: find.py

    Scenario: A JSON value
      Given a Kafka topic
      And records with the keys None are published
      When the find check runs with:
        | record.key() | <part> |
      Then it prints "partition=0 offset=0 time=TIME key={'order': 10043}"

  Rule: The count waits at a gap
    > On Dekaf, if something was written during a hand-off, we infer that the count [waits for the recovery](<count>).
    Block: count
    Means: <count> waits for the recovery = 3
    Means: <count> ends at the gap = 1

    Scenario: One record before the gap, one in it and one after it
      Given a Dekaf topic
      And record 1 is published
      And the journal is flushed
      And record 2 is published
      And the journal is handed off
      And record 3 is published
      And a kcat consumer starts
      And it reads 1
      And the consumer stops
      And the example is wrapped in:
        """
        echo counting
        {block}
        """
      When the example starts with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN |
        | -t orders      | -X sasl.username={username} -X sasl.password={password} -t {topic} |
      Then it prints "counting"
      When the journal recovers after 5 more requests
      Then it prints:
        """
        read_committed <count>
        read_uncommitted <count>
        """
