Feature: Shown only on the model
  Docs: guide/corrections.md#shown-only-on-the-model

  Background:
    Given a Dekaf topic

  @exempt
  Rule: What these rest on
    > The clients here are real, but the server is our model of Dekaf, so Dekaf itself could differ.
    Reason: It describes the method, and not a behaviour.

  Rule: grep takes Avro keys for binary
    > To locate a record, it prints each key with its place and pipes that into [`grep`](<theirs>). An Avro key starts
    > with a zero byte, so the input counts as binary, and the command [prints no match](<plain>). With
    > [`grep -a`](<ours>) it [prints the place](<cured>) of a key that is a string. A key that is a number is not
    > stored as digits, so that [prints no match either](<number>): use our check.
    Means: <number> prints no match either = 0
    Means: <number> prints the place too = 1
    Means: <plain> prints no match = prints nothing
    Means: <plain> prints the match = prints "p=0 o=199"
    Means: <cured> prints the place = prints "p=0 o=199"
    Means: <cured> still prints nothing = prints nothing

    # sed drops the key's bytes, and the notice that some versions of grep print in place of a match.
    Scenario Outline: The page's command with <search>
      Given records 1001-1003 are published
      When a shell script runs:
        """
        kcat -C -e -q -b {bootstrap} -t {topic} -o beginning -f 'p=%p o=%o key=%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} > keys
        <search> 1002 < keys | sed -n 's/ key=.*//p'
        """
      Then it <outcome>

      Examples:
        | search   | outcome |
        | <theirs> | <plain> |
        | <ours>   | <cured> |

    Scenario: A key that is a number
      Given this Avro record is published:
        | field | type | value |
        | id    | long | 1002  |
      When a shell script runs:
        """
        kcat -C -e -q -b {bootstrap} -t {topic} -o beginning -f 'p=%p o=%o key=%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} > keys
        echo "$(<ours> -c key= keys) record, $(<ours> -c 1002 keys || true) found"
        """
      Then it prints "1 record, <number> found"

  Rule: Counting keys miscounts
    > To count records, it prints each key and pipes that into [`wc -l`](<count>). Avro writes the length of a key of
    > [five](<stem>) characters as a newline byte, so [6](<records>) such records count as [12](<lines>).
    Means: <stem> five = 1000
    Means: <stem> four = 100

    Scenario Outline: Keys from <first>
      Given records <first>-<last> are published
      When a shell script runs:
        """
        kcat -C -e -q -b {bootstrap} -t {topic} -o beginning -f '%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} | <count>
        """
      Then it prints "<printed>"

      Examples:
        | first   | last            | printed |
        | <stem>1 | <stem><records> | <lines> |
        | 1001    | 1006            | 6       |

  Rule: Avro is not UTF-8
    > Its sample for [kafka-python](<package>) decodes each value as [UTF-8](<encoding>). Values are Avro, so a
    > document with the number [1000](<number>) in it raises [`UnicodeDecodeError`](<error>).
    Means: <package> kafka-python = kafka-python
    Means: <encoding> UTF-8 = utf-8
    Means: <encoding> Latin-1 = latin-1

    Scenario: A value with a number in it
      Given this Avro record is published:
        | field | type   | value    |
        | id    | string | a        |
        | total | long   | <number> |
      And the script needs the pip package "<package>==3.0.13"
      When a Python script runs:
        """
        from kafka import KafkaConsumer

        consumer = KafkaConsumer(
            "{topic}", bootstrap_servers="{bootstrap}", auto_offset_reset="earliest", fetch_max_wait_ms=25,
            security_protocol="SASL_SSL", sasl_mechanism="PLAIN",
            sasl_plain_username="{username}", sasl_plain_password="{password}",
        )
        print(next(consumer).value.decode("<encoding>"))
        """
      Then it fails with "<error>"

  Rule: The registry is read-only
    > It says that the registry lets you manage schemas, as well as retrieve them. It only serves them: a
    > [`GET`](<read>) [succeeds](<served>), and a [`DELETE`](<write>) gets [405](<refused>).
    Means: <served> succeeds = 200
    Means: <served> fails = 405

    Scenario Outline: <method>
      When the registry gets "<method> /subjects/{topic}-value/versions/latest"
      Then the reply has:
        | status | <status> |

      Examples:
        | method  | status    |
        | <read>  | <served>  |
        | <write> | <refused> |

  Rule: false can skip a planned batch
    > It says that with [`failOnDataLoss=false`](<setting>), a checkpoint and a sink that deduplicates, a brief fall
    > of the latest offset skips no data. That [holds](<between>) when the hand-off begins between batches. But we
    > infer that if it hides a batch that is already planned, and ends just after the poll time-out, [Spark](<spark>)
    > [can skip that batch for good](<planned>).
    Means: <between> holds = 0
    Means: <between> is false = 5
    Means: <planned> can skip that batch for good = 5
    Means: <planned> reads that batch later = 0

    Background:
      Given records 1-5 are published
      And the journal is flushed
      And a <spark> query starts with:
        | startingOffsets             | earliest |
        | <setting>                   |          |
        | kafkaConsumer.pollTimeoutMs | 5000     |
      And it reads 1-5

    Scenario: Between batches
      Given records 6-10 are published
      And it reads 6-10
      When the journal is handed off
      And its position falls back to 572
      And the journal recovers
      And records 11-12 are published
      Then the query has:
        | lost | <between> |

    Scenario: After a batch is planned
      Given the query restarts with:
        # equivalent: it only widens the time in which the recovery can come
        | fetchOffset.numRetries | 900 |
      When the next fetch meets a hand-off
      And records 6-10 are published
      And it reads nothing
      And the journal recovers
      And records 11-12 are published
      Then the query has:
        | lost | <planned> |

  Rule: A restart does not resume
    > Its other advice is to keep [`failOnDataLoss=true`](<setting>), and restart [the query](<spark>) on that error,
    > so that it resumes from its checkpoint. The checkpoint then holds the low offset, so the restart
    > [fails again](<outcome>), even after the recovery.
    Means: <spark> the query = each of Spark 4; Spark 3.5
    Means: <outcome> fails again = fails with "offset was changed from 1144 to 572"
    Means: <outcome> resumes = reads nothing

    Scenario: A restart after the recovery
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a <spark> query starts with:
        # equivalent: true is the default
        | <setting>                   |    |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20 |
      And the journal is handed off
      And it fails with "offset was changed from 1144 to 572"
      When the journal recovers
      Then the topic has:
        | latest offset | 1144 |
      When the query restarts
      Then it <outcome>

  Rule: librdkafka does not reset in a hand-off
    > It says that in a hand-off, clients built on [librdkafka](<client>) may log `OFFSET_OUT_OF_RANGE` and apply
    > their reset policy. We could not make that happen, and found nothing in Dekaf's source that sends this error.
    > [librdkafka](<client>) [keeps its position](<records>), whether it runs through the hand-off or restarts in it.
    Means: <records> keeps its position = 11
    Means: <records> starts again = 1-11
    Unbound: OFFSET_OUT_OF_RANGE: the error that does not come

    Scenario: A reset would read everything again
      Given records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      And a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-10
      When the journal is handed off
      And consumers make 3 more requests
      And the consumer restarts
      Then the topic has:
        | latest offset | 572 |
      When the journal recovers after 3 more requests
      Then the topic has:
        | latest offset | 1144 |
      When record 11 is published
      Then it reads <records>
