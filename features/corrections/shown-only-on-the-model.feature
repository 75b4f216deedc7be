Feature: Shown only on the model
  Docs: guide/corrections.md#shown-only-on-the-model

  # "It" in a quote's first sentence is Estuary's page about Dekaf. The model is our stand-in for Dekaf.
  Background:
    Given a Dekaf topic

  @exempt
  Rule: These entries rest on the model
    > The clients here are real, but the server is our model of Dekaf, so Dekaf itself could differ. What a hand-off
    > hides was observed on real Gazette, and the hand-off that hides a planned batch ran on Spark 4 only.
    > The two kcat commands ran as the page prints them, with only connection flags added. An earlier example there
    > decodes Avro with `-s avro`, and we did not try them with that.
    Reason: It describes the method, and not a behaviour.

  Rule: grep takes Avro keys for binary
    > To locate a record, it prints each key with its partition and offset, and pipes that into `grep`. An Avro key
    > starts with a zero byte, so the input counts as binary, and the matching line is not printed. `grep -a` does print
    > it, if the key is a string. A key that is a number is not stored as digits, so even that finds no match: use our
    > check.

    # Each record's key is its number, as an Avro string. Its place is its partition and offset. sed keeps only that,
    # and drops the notice that some versions of grep print for a binary match.
    Scenario: "pipes that into `grep`. An Avro key starts with a zero byte, so the input counts as binary, and the matching line is not printed"
      Given records 1001-1003 are published
      When kcat prints each key with its place, into: grep 1002 | sed -n 's/ key=.*//p'
      Then it prints nothing

    # Record 1002 is the second, in partition 0 at byte offset 199.
    Scenario: "`grep -a` does print it, if the key is a string"
      Given records 1001-1003 are published
      When kcat prints each key with its place, into: grep -a 1002 | sed -n 's/ key=.*//p'
      Then it prints "p=0 o=199"

    # The id becomes the key. grep -c counts the lines that match: the record is there, and its number is not found.
    Scenario: "A key that is a number is not stored as digits, so even that finds no match"
      Given this Avro record is published:
        | field | type | value |
        | id    | long | 1002  |
      When kcat prints each key with its place, into: grep -a -c key=
      Then it prints "1"
      When kcat prints each key with its place, into: grep -a -c 1002 || true
      Then it prints "0"

    @step
    Scenario Outline: kcat prints each key with its place, into: <command>
      When a shell script runs:
        """
        kcat -C -e -q -b {bootstrap} -t {topic} -o beginning -f 'p=%p o=%o key=%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} > keys
        < keys <command>
        """

      Examples:
        | command   |
        | grep 1002 |

  Rule: Counting keys miscounts
    > To count records, it prints each key and pipes that into `wc -l`. A record whose key has five characters counts
    > twice, since Avro writes that length as a newline byte.

    # A record's key is its number as an Avro string, and there are six records.
    Scenario: "it prints each key and pipes that into `wc -l`. A record whose key has five characters counts twice"
      Given records 10001-10006 are published
      When kcat prints each key into wc -l
      Then it prints "12"

    Scenario: Keys of four characters are counted right
      Given records 1001-1006 are published
      When kcat prints each key into wc -l
      Then it prints "6"

    @step
    Scenario: kcat prints each key into wc -l
      When a shell script runs:
        """
        kcat -C -e -q -b {bootstrap} -t {topic} -o beginning -f '%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} | wc -l
        """

  Rule: Avro is not UTF-8
    > Its sample for kafka-python decodes each value as UTF-8. Values are Avro, so a document with the number 1000 in
    > it raises `UnicodeDecodeError`.

    Scenario: "kafka-python decodes each value as UTF-8 … a document with the number 1000 in it raises `UnicodeDecodeError`"
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 1000  |
      And the script needs the pip package "kafka-python==3.0.13"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer(
            "{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest", fetch_max_wait_ms=25,
            security_protocol="SASL_SSL", sasl_mechanism="PLAIN",
            sasl_plain_username="{username}", sasl_plain_password="{password}",
        )
        print(next(consumer).value.decode("utf-8"))
        """
      Then it fails with "UnicodeDecodeError"

  Rule: The registry is read-only
    > It says that the registry lets you manage schemas, as well as retrieve them. In Dekaf's source, all its routes
    > only retrieve. On the model a `GET` succeeds, and a `DELETE` gets 405.

    Scenario: "On the model a `GET` succeeds"
      When the registry gets "GET /subjects/{topic}-value/versions/latest"
      Then the reply has:
        | status | 200 |

    Scenario: "a `DELETE` gets 405"
      When the registry gets "DELETE /subjects/{topic}-value/versions/latest"
      Then the reply has:
        | status | 405 |

  Rule: With failOnDataLoss off, Spark can skip a planned batch
    > It says that with `failOnDataLoss=false`, a checkpoint and a sink that deduplicates, Spark skips no data when
    > the latest offset falls briefly. That holds when the hand-off begins between batches. But if it hides a batch
    > that is already planned, and ends just after the poll time-out, Spark can skip that batch for good.

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Offsets count bytes.
    Background: Records 1-5 are flushed, and end at offset 572
      Given records 1-5 are published
      And the journal is flushed
      And a Spark query starts with:
        | startingOffsets             | earliest |
        | failOnDataLoss              | false    |
        | kafkaConsumer.pollTimeoutMs | 5000     |
      And it reads 1-5

    Scenario: "with `failOnDataLoss=false` … Spark skips no data … That holds when the hand-off begins between batches"
      Given records 6-10 are published
      And it reads 6-10
      When the journal is handed off
      # The latest offset is now the last flush, and Spark rewinds to it.
      And its position falls back to 572
      And the journal recovers
      And records 11-12 are published
      Then it skips nothing

    # Spark plans a batch of records 6-10, and the hand-off hides them. "It reads nothing" outlasts the poll time-out.
    Scenario: "if it hides a batch that is already planned, and ends just after the poll time-out, Spark can skip that batch"
      Given the query restarts with:
        # equivalent: it only widens the time in which the recovery can come
        | fetchOffset.numRetries | 900 |
      When the next fetch meets a hand-off
      And records 6-10 are published
      And it reads nothing
      And the journal recovers
      And records 11-12 are published
      Then it skips 6-10

  Rule: A restart from the checkpoint fails again
    > Its other advice is to keep `failOnDataLoss=true`, and after a data-loss error to restart the query from its
    > checkpoint. But the checkpoint then holds the low offset, so the restart fails again, even after the recovery.

    # A journal is a partition's log. A hand-off to another broker lowers its latest offset to the last flush, until it
    # recovers. Offsets count bytes: records 1-5 end at 572, and 6-10 at 1144.
    Scenario: "keep `failOnDataLoss=true` … the restart fails again, even after the recovery"
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a Structured Streaming query starts with:
        # equivalent: true is the default
        | failOnDataLoss              | true |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20   |
      And the journal is handed off
      And it fails with "offset was changed from 1144 to 572"
      When the journal recovers
      And the topic has:
        | latest offset | 1144 |
      And the query restarts
      Then it fails with "offset was changed from 1144 to 572"

  @exempt
  Rule: The model cannot rule the error out
    > It says that in a hand-off, clients built on librdkafka may log `OFFSET_OUT_OF_RANGE` and apply their reset
    > policy. We found nothing in Dekaf's source that sends this error, so the model never does, and a run on it
    > cannot rule the error out.
    Reason: Only a real Dekaf can show whether it ever sends this error.

  Rule: librdkafka does not reset by itself in a hand-off
    > The model shows only that librdkafka does not reset by itself: it keeps its position and repeats nothing,
    > whether it runs through the hand-off or restarts in it.

    # A journal is a partition's log. A hand-off to another broker lowers its latest offset to the last flush, at byte
    # 572, until it recovers. Under earliest, a reset would repeat everything.
    Scenario: "librdkafka … keeps its position and repeats nothing, whether it runs through the hand-off or restarts in it"
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      # These fetches, and those before the recovery, give it the chance to reset.
      And consumers make 3 more requests
      And the consumer restarts
      And the topic has:
        | latest offset | 572 |
      And the journal recovers after 3 more requests
      And the topic has:
        | latest offset | 1144 |
      And record 11 is published
      Then it repeats nothing
      And it reads 11
      And it does not fail
