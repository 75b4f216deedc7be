Feature: What a fetch returns
  Docs: guide/byte-offsets.md#what-a-fetch-returns

  The scenarios tagged @live only read, and hold for any topic with data, so they can run against a real Dekaf.

  Rule: A first fetch near the end is a preview
    > A connection whose first fetch is 1 to 12 bytes below the latest offset gets a data preview: the oldest
    > documents, under false offsets. So continue one past the last offset that you got, and never at it.

    Background: Offsets count bytes. The last message is a control record at 2071, so the latest offset is 2072
      Given a Dekaf topic
      And records 1-20 are published

    # No document lies in those last bytes, so whatever comes is a preview. It has a record for each byte, and at
    # least two.
    Scenario: "A connection whose first fetch is 1 to 12 bytes below the latest offset gets a data preview: the oldest documents"
      When a fetch starts 1 byte below the latest offset
      Then the reply has:
        | records | 1-2 |
      When a fetch starts 12 bytes below the latest offset
      Then the reply has:
        | records             | 1-12 |
        | consecutive offsets | yes  |

    Scenario: One byte further down, there is no preview
      When a fetch starts 13 bytes below the latest offset
      Then the reply has:
        | records | nothing |

    Scenario: "continue one past the last offset that you got"
      When a fetch starts at offset 2072
      Then the reply has:
        | records | nothing |

  @live
  Rule: Offsets are sparse
    > Outside a data preview, records from Dekaf never have consecutive offsets.

    # A data preview is Dekaf's special reply to a first fetch in the last few bytes, and this fetch is not one.
    Scenario: "records from Dekaf never have consecutive offsets"
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      Then the reply has:
        | consecutive offsets | no |

  @live
  Rule: A fetch inside a document serves it
    > A fetch that starts inside a document returns that document whole.

    # A document is a record. Offsets count bytes, so a fetch can start in the middle of one.
    Background:
      Given a Dekaf topic that has data

    Scenario: "A fetch that starts inside a document returns that document whole"
      When a fetch starts inside the first document
      Then the reply has:
        | first record | the first document |

    Scenario: A fetch that starts just after it does not
      When a fetch starts just after the first document
      Then the reply has:
        | first record | a later one |

  @live
  Rule: A fetch past the end is empty
    > A fetch past the end of the journal returns no records and no error.

    # A journal is a partition's log, and the head is its end.
    Scenario: "A fetch past the end of the journal returns no records and no error"
      Given a Dekaf topic that has data
      When a fetch starts past the head
      Then the reply has:
        | error        | none |
        | first record | none |

  Rule: Kafka refuses a fetch past the end
    > Kafka answers such a fetch with `OFFSET_OUT_OF_RANGE`, which is what triggers `auto.offset.reset`.

    Scenario: "Kafka answers such a fetch with `OFFSET_OUT_OF_RANGE`, which is what triggers `auto.offset.reset`"
      Given a Kafka topic
      And records 1-3 are published
      When a fetch starts at offset 9999
      Then the reply has:
        | error | OFFSET_OUT_OF_RANGE |
      When a Java consumer is assigned partition 0 at 9999 with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

  Rule: Dekaf gives a consumer that is past the end no reason to reset
    > On Dekaf a consumer at such an offset does not fail, and skips whatever is written below it.

    # Offsets count bytes. Records 1-3 end at 372, and the script starts at 800.
    # Record 7 will be at 771, and record 8 at 871.
    Scenario: "On Dekaf a consumer at such an offset does not fail, and skips whatever is written below it"
      Given a Dekaf topic
      And records 1-3 are published
      When a Python script starts:
        """
        from confluent_kafka import Consumer, KafkaError, KafkaException, TopicPartition

        consumer = Consumer({
            "bootstrap.servers": "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN",
            "sasl.username": "{username}", "sasl.password": "{password}", "group.id": "{group}",
            "auto.offset.reset": "error", "enable.partition.eof": True,
        })
        consumer.assign([TopicPartition("{topic}", 0, 800)])
        answered = False
        while True:
            record = consumer.poll(0.1)
            if record is None:
                continue
            if not record.error():
                print(chr(record.key()[-1]))  # the record's number
            elif record.error().code() != KafkaError._PARTITION_EOF:
                raise KafkaException(record.error())
            elif not answered:
                answered = True
                print("nothing at 800")
        """
      And it prints "nothing at 800"
      And records 4-9 are published
      Then the script skips 1-7
      And the script reads 8-9
      And the script does not fail
