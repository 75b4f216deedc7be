Feature: Estuary's Dekaf page
  Docs: guide/corrections.md#estuarys-dekaf-page

  @exempt
  Rule: The source
    > These come from the pull request that added consumer guidance to Estuary's page on Dekaf, from its review, and
    > from the page itself.
    Reason: It names a source.

  Rule: false does not keep the offset
    > With `failOnDataLoss=false`, Spark is said to keep its offset. It moves its checkpoint back and repeats
    > records (Spark 3.5 and 4, on the model).

    Scenario Outline: <spark> rewinds
      Given a Dekaf topic
      And records 1-5 are published
      And a <spark> query starts with:
        | startingOffsets | earliest |
        | failOnDataLoss  | false    |
      And it reads 1-5
      When the journal is handed off
      Then its position falls back to 0
      When the journal recovers
      Then it reads 1-5

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: A restart does not resume
    > A restart is said to resume a query that `failOnDataLoss=true` stopped. It fails again with the same error
    > (Spark 3.5 and 4, on the model).

    Scenario Outline: <spark> fails twice
      Given a Dekaf topic
      And records 1-5 are published
      And a <spark> query starts
      And the journal is handed off
      And it fails with "offset was changed from 572 to 0"
      When the journal recovers
      And the query restarts
      Then it fails with "offset was changed from 572 to 0"
      And the topic has:
        | latest offset | 572 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: librdkafka does not reset in a hand-off
    > librdkafka is said to report an offset out of range in a hand-off, and to reset. It gets no such error and
    > keeps its position (librdkafka 2.16, on the model).

    Scenario: A consumer that would report any reset
      Given a Dekaf topic
      And records 1-5 are published
      And a librdkafka consumer is assigned partition 0 at 0 with:
        # equivalent: the claim is that the policy is never applied
        | auto.offset.reset | error |
      And it reads 1-5
      When the journal is handed off
      Then the topic has:
        | latest offset | 0 |
      When the journal recovers after 3 more requests
      And record 6 is published
      Then it reads 6

  Rule: maxOffsetsPerTrigger no longer drops records
    > An early version warned that `maxOffsetsPerTrigger` drops records. Since July 2026 it drops none (Spark 4, on
    > the model).

    Scenario Outline: Dekaf <behaviour>
      Given a Dekaf topic with:
        | fetch inside a document | <behaviour> |
      And records 1-3 are published
      When a Spark 4 query starts with:
        | startingOffsets      | earliest |
        | maxOffsetsPerTrigger | 230      |
      Then it reads <records>

      Examples:
        | behaviour | records |
        | serves it | 1-3     |
        | skips it  | 1-2     |

  Rule: 1582-10-15 decodes
    > 1582-10-15 is given as a date that Spark cannot read. It decodes, and the day before is the last that fails
    > (Spark 3.5 and 4, with EXCEPTION).

    Scenario Outline: Both days on <spark>
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1582-10-15 |
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1582-10-15 |
      When this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1582-10-14 |
      And <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: PERMISSIVE nulls the record, and only on 3.5 by default
    > PERMISSIVE is said to null an old date. Spark 3.5 nulls the whole record, and Spark 4 reads the date, because
    > its default rebase mode is CORRECTED.

    Scenario Outline: <spark> with its default rebase mode
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When <spark> decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value  |
        | id    | <id>   |
        | when  | <date> |

      Examples:
        | spark     | id   | date       |
        | Spark 3.5 | null | null       |
        | Spark 4   | a    | 1000-01-01 |

  Rule: LEGACY is wrong for Dekaf's dates
    > CORRECTED and LEGACY are offered as two ways to read old dates. LEGACY changes the dates that Dekaf writes
    > (Spark 3.5 and 4, on the model).

    Scenario Outline: <spark> with LEGACY
      Given a Dekaf topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 1000-01-01 |
      When <spark> decodes it with:
        | datetimeRebaseMode | LEGACY |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 0999-12-27 |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: A uuid is an object in Python only
    > A uuid is said to decode to a UUID object. That holds in Python, while Spark 4 and hamba/avro give a string.

    Scenario Outline: <decoder>
      Given a Kafka topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When <decoder> decodes it
      Then the decoded record has:
        | field | type   | value                                |
        | id    | <type> | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |

      Examples:
        | decoder    | type   |
        | fastavro   | UUID   |
        | Spark 4    | string |
        | hamba/avro | string |

  Rule: Counting keys miscounts
    > Printing keys into `wc -l` is said to count records. An Avro key of five characters holds a newline byte, so
    > six such records count as twelve (kcat 1.7, on the model).

    Scenario Outline: Keys <keys>
      Given a Dekaf topic
      And records <keys> are published
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -e -q -f '%k\n' \
          -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} | wc -l
        """
      Then it prints "<count>"

      Examples:
        | keys        | count |
        | 10001-10006 | 12    |
        | 1001-1006   | 6     |

  Rule: Avro is not UTF-8
    > The kafka-python sample decodes each value as UTF-8. Values are Avro, so that can raise `UnicodeDecodeError`
    > (kafka-python 3.0, on the model).

    Scenario: A value with a number in it
      Given a Dekaf topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 1000  |
      And the script needs the pip package "kafka-python==3.0.12"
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
    > The registry is said to let you manage schemas. It only serves them (on the model).

    Scenario Outline: <request>
      Given a Dekaf topic that has data
      When the registry gets "<request>"
      Then the reply has:
        | status | <status> |

      Examples:
        | request                                        | status |
        | GET /subjects/{topic}-value/versions/latest    | 200    |
        | DELETE /subjects/{topic}-value/versions/latest | 405    |

  Rule: Leader epochs do not reset every consumer
    > Leader epochs are said to tell consumers when to reset their offsets. The Java consumer keeps its old offset,
    > and misses the start of the backfill (Java 4.4, on the model).

    Scenario: Java runs through a reset
      Given a Dekaf topic
      And a Java consumer in group "billing" starts
      And records 1-2 are published
      And it reads 1-2
      When the collection is reset
      And records 11-15 are published
      Then it reads 13-15

  Rule: A split is not harmless
    > A split is said to break no reader. A group that restarts afterwards can lose its commits (librdkafka 2.16, on
    > the model, and inferred from Dekaf's source).

    Scenario: A latest group misses what came while it was down
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And records 1-5 are published
      And it reads 1-5
      And the consumer stops
      And records 6-10 are published
      When the journal is split
      And the consumer restarts
      Then the consumer has:
        | lost | 5 |
