Feature: From symptom to cause
  Docs: guide/missing-records.md#from-symptom-to-cause

  Rule: A new consumer reads nothing
    > | Symptom | Likely cause | Check |
    > | A new consumer reads nothing | It started at the end | `kcat -C` counts the records that it missed |

    Scenario: The default start, then a count
      Given a Kafka topic
      And records 10-20 are published
      When a librdkafka consumer in group "billing" starts
      Then it reads nothing
      When a shell script runs:
        """
        kcat -b {bootstrap} -t {topic} -C -e -q -f '%o\n' | wc -l
        """
      Then it prints "11"

  Rule: Every start reads everything again
    > | Symptom | Likely cause | Check |
    > | Every start reads everything again | Nothing was committed | The group has no committed offset |

    Scenario: franz-go without commits
      Given a Kafka topic
      And records 10-20 are published
      And a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 10-20
      When the consumer restarts
      Then it reads 10-20
      And group "billing" has:
        | committed offset | none |

  Rule: A gap after an outage
    > | Symptom | Likely cause | Check |
    > | There is a gap after an outage | Retention passed the commit | The commit is below the earliest offset |

    Scenario: The commit has expired
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 0-4 are published
      And it reads 0-4
      And the consumer stops
      And records 5-19 are published
      When records before 10 expire
      Then group "billing" has:
        | committed offset | 5 |
      And the topic has:
        | earliest offset | 10 |
      When the consumer restarts
      Then it reads nothing

  Rule: Records vanish after a backfill
    > | Symptom | Likely cause | Check |
    > | The start of a backfill is missing | The consumer ran through a collection reset | The leader epoch has gone up |

    Scenario: Java through a reset
      Given a Dekaf topic
      And a Java consumer in group "billing" starts
      And record 1 is published
      And it reads 1
      When the collection is reset
      And records 11-13 are published
      Then it reads 12-13
      And the topic has:
        | leader epoch | 2 |

  Rule: Old records come back
    > | Symptom | Likely cause | Check |
    > | Old records come back now and then | A callback rewinds at each rebalance | It happens when a member joins |

    Scenario: A member joins
      Given a Kafka topic
      And records 0-9 are published
      And a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback
      And it reads 7-9
      When another member joins group "billing"
      Then it reads 7-9

  Rule: Fewer records than offsets
    > | Symptom | Likely cause | Check |
    > | There are far fewer records than offsets | Dekaf offsets are bytes | Neighbouring offsets differ by more than 1 |

    Scenario: Two records, and a latest offset of 272
      Given a Dekaf topic
      And records 1-2 are published
      When a kcat consumer starts
      Then it reads 1-2
      And those records have:
        | offsets | 99, 199 |
      And the topic has:
        | latest offset | 272 |

  Rule: Spark reports data loss
    > | Symptom | Likely cause | Check |
    > | Spark stops with `offset was changed from` | A hand-off on Dekaf | The latest offset comes back, and the records with it |

    Scenario: The records outlive the query
      Given a Dekaf topic
      And records 1-5 are published
      And a Spark 4 query starts
      When the journal is handed off
      Then it fails with "offset was changed from"
      When the journal recovers
      And a kcat consumer starts
      Then it reads 1-5

  Rule: Rows of nulls in Spark
    > | Symptom | Likely cause | Check |
    > | Spark shows rows of nulls | PERMISSIVE hides a decoding error | `mode=FAILFAST` shows the error |

    Scenario: An old date on Spark 3.5
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value      |
        | id    | string | a          |
        | when  | date   | 0001-01-01 |
      When Spark 3.5 decodes it with:
        | mode | PERMISSIVE |
      Then the decoded record has:
        | field | value |
        | id    | null  |
        | when  | null  |
      When Spark 3.5 decodes it with:
        | mode | FAILFAST |
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

  Rule: An id is never found in Python
    > | Symptom | Likely cause | Check |
    > | Python never finds an id | It compares a `UUID` with a string | The field's type is `UUID` |

    Scenario: A uuid from Dekaf
      Given a Dekaf topic
      And this Avro record is published:
        | field | type | value                                |
        | id    | uuid | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
      When fastavro decodes it
      Then the decoded record has:
        | field | type | value                                |
        | id    | UUID | 6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90 |
