Feature: A scenario at rest
  Docs: page.md#page

  Each scenario's name begins with its verdict. A false one expects what a step would see if it did not wait.

  Rule: Timing decides no verdict
    > Timing decides no verdict.

    Scenario Outline: <verdict>: <client> stops, and has committed <value>
      Given a Kafka topic
      And records 1-20 are published
      When a <client> consumer in group "g" starts with:
        | auto.offset.reset | earliest |
      And the consumer stops
      Then group "g" has:
        | committed offset | <value> |

      Examples:
        | verdict | value | client     |
        | True    | 20    | librdkafka |
        | False   | none  | librdkafka |
        | True    | 20    | Sarama     |
        | False   | none  | Sarama     |

    Scenario Outline: <verdict>: a consumer stops after a write, and has committed <value>
      Given a Kafka topic
      And a librdkafka consumer in group "g" starts
      When records 1-9 are published
      And the consumer stops
      Then group "g" has:
        | committed offset | <value> |

      Examples:
        | verdict | value |
        | True    | 9     |
        | False   | none  |

    Scenario Outline: <verdict>: a consumer restarts after a write, and then reads <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts with:
        | enable.auto.commit | false |
      When records 1-3 are published
      And the consumer restarts
      Then it reads <value>

      Examples:
        | verdict | value    |
        | True    | 1-3, 1-3 |
        | False   | 1-3      |

    Scenario Outline: <verdict>: a consumer commits after a write, and its lag is <value>
      Given a Kafka topic
      And a <client> consumer in group "g" starts
      When records 1-5 are published
      And the consumer commits
      Then group "g" has:
        | lag | <value> |

      Examples:
        | verdict | value | client   |
        | True    | 0     | franz-go |
        | False   | 5     | franz-go |
        | True    | 0     | Sarama   |
        | False   | 5     | Sarama   |

    Scenario Outline: <verdict>: a handler commits until it stalls, and the commit is <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts with:
        | enable.auto.commit   | false  |
        | after each record    | commit |
        | handler stalls after | 3      |
      When records 1-5 are published
      Then group "g" has:
        | committed offset | <value> |

      Examples:
        | verdict | value |
        | True    | 3     |
        | False   | none  |

    Scenario Outline: <verdict>: a handler stalls in the first of two writes, and it was given <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts with:
        | handler stalls after | 1 |
      When record 1 is published
      And record 2 is published
      And record 3 is published
      Then it reads <value>

      Examples:
        | verdict | value |
        | True    | 1-2   |
        | False   | 1-3   |

    Scenario Outline: <verdict>: a consumer crashes after a write, and has handled <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts with:
        | handler runs | in its own thread |
      When records 1-5 are published
      And the consumer crashes
      Then the consumer has:
        | handled | <value> |

      Examples:
        | verdict | value   |
        | True    | 1-5     |
        | False   | nothing |

    Scenario Outline: <verdict>: <client> sends, and the running consumer reads <value>
      Given a Kafka topic
      And a franz-go consumer "reader" in group "g" starts
      When a <client> producer sends records 1-3
      Then "reader" reads <value>

      Examples:
        | verdict | value   | client   |
        | True    | 1-3     | franz-go |
        | False   | nothing | franz-go |
        | True    | 1-3     | Sarama   |
        | False   | nothing | Sarama   |

    Scenario Outline: <verdict>: a producer needs no acknowledgement, and the latest offset is <value>
      Given a Kafka topic
      When a franz-go producer sends records 1-3 with:
        | acks | 0 |
      Then the topic has:
        | latest offset | <value> |

      Examples:
        | verdict | value |
        | True    | 3     |
        | False   | 0     |

    Scenario Outline: <verdict>: a producer has a short linger, and the latest offset is <value>
      Given a Kafka topic
      When a franz-go producer sends records 1-3 with:
        | linger.ms | 200 |
      Then the topic has:
        | latest offset | <value> |

      Examples:
        | verdict | value |
        | True    | 3     |
        | False   | 0     |

    Scenario Outline: <verdict>: a producer has a long linger, and the latest offset is <value>
      Given a Kafka topic
      When a franz-go producer sends records 1-3 with:
        | linger.ms | 60000 |
      Then the topic has:
        | latest offset | <value> |

      Examples:
        | verdict | value |
        | True    | 0     |
        | False   | 3     |

    Scenario Outline: <verdict>: a producer crashes, and has sent <value>
      Given a Kafka topic
      When a Sarama producer sends records 1-3
      And the producer crashes
      Then the producer has:
        | sent | <value> |

      Examples:
        | verdict | value   |
        | True    | 1-3     |
        | False   | nothing |

    Scenario Outline: <verdict>: a producer sends before a consumer starts at the end, which reads <value>
      Given a Kafka topic
      When a franz-go producer sends records 1-3
      And a Sarama consumer in group "g" starts
      Then it reads <value>

      Examples:
        | verdict | value   |
        | True    | nothing |
        | False   | 1-3     |

    Scenario Outline: <verdict>: a producer sends before a step publishes, and the order is <value>
      Given a Kafka topic
      When a franz-go producer sends records 1-3
      And records 4-5 are published
      And a franz-go consumer in group "g" starts
      Then it reads <value>

      Examples:
        | verdict | value    |
        | True    | 1-5      |
        | False   | 4-5, 1-3 |

    Scenario Outline: <verdict>: records expire after a write, and the running consumer reads <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts
      When records 1-5 are published
      And records before 4 expire
      Then it reads <value>

      Examples:
        | verdict | value |
        | True    | 1-5   |
        | False   | 4-5   |

    Scenario Outline: <verdict>: a second member joins after a write, and they were given <value>
      Given a Kafka topic with 2 partitions
      And a franz-go consumer in group "g" starts
      When records 1-2 are published
      And records 3-4 are published to partition 1
      And a franz-go consumer in group "g" starts
      Then group "g" has:
        | delivered to each | <value> |

      Examples:
        | verdict | value |
        | True    | 4, 0  |
        | False   | 2, 2  |

    Scenario Outline: <verdict>: an idle member stops, and the other has been revoked <value> times
      Given a Kafka topic
      And a librdkafka consumer "a" in group "g" starts with:
        | group.instance.id | a |
      And a librdkafka consumer "b" in group "g" starts
      When "b" stops
      Then "a" has:
        | revoked partitions | <value> |

      Examples:
        | verdict | value |
        | True    | 2     |
        | False   | 1     |

    Scenario Outline: <verdict>: a second member of one partition <value>
      Given a Kafka topic
      And a franz-go consumer in group "g" starts
      When a franz-go consumer in group "g" starts
      Then it <value>

      Examples:
        | verdict | value              |
        | True    | holds no partition |
        | False   | holds a partition  |

    Scenario Outline: <verdict>: at an open transaction, a consumer <value>
      Given a Kafka topic
      And a librdkafka consumer in group "g" starts
      When records 1-2 are published
      And records 3-4 are published in an open transaction
      Then it <value>

      Examples:
        | verdict | value         |
        | True    | waits         |
        | False   | does not wait |

    Scenario Outline: <verdict>: once the transaction has committed, it <value>
      Given a Kafka topic
      And a librdkafka consumer in group "g" starts
      When records 1-2 are published in an open transaction
      And the transaction commits
      Then it <value>

      Examples:
        | verdict | value         |
        | True    | does not wait |
        | False   | waits         |

    Scenario Outline: <verdict>: a consumer stops after a transaction's marker, with a lag of <value>
      Given a Kafka topic
      And a librdkafka consumer in group "g" starts with:
        | isolation.level | read_uncommitted |
      When records 1-2 are published in an open transaction
      And the transaction commits
      And the consumer stops
      Then group "g" has:
        | lag | <value> |

      Examples:
        | verdict | value |
        | True    | 0     |
        | False   | 1     |

    Scenario Outline: <verdict>: a hand-off comes after a write, and the running consumer reads <value>
      Given a Dekaf topic
      And a franz-go consumer in group "g" starts
      When records 1-2 are published
      And the journal is flushed
      And records 3-4 are published
      And the journal is handed off
      Then it reads <value>

      Examples:
        | verdict | value |
        | True    | 1-4   |
        | False   | 1-2   |

    Scenario Outline: <verdict>: at a gap, a consumer <value>
      Given a Dekaf topic
      And records 1-2 are published
      And the journal is flushed
      And records 3-4 are published
      And the journal is handed off
      And records 5-6 are published
      When a franz-go consumer in group "g" starts
      Then it <value>

      Examples:
        | verdict | value         |
        | True    | waits         |
        | False   | does not wait |

    Scenario Outline: <verdict>: in a hand-off with no write, a new consumer reads <value>
      Given a Dekaf topic
      And records 1-2 are published
      And the journal is flushed
      And records 3-4 are published
      And the journal is handed off
      When a franz-go consumer in group "g" starts
      Then it reads <value>

      Examples:
        | verdict | value |
        | True    | 1-2   |
        | False   | 1-4   |

    Scenario Outline: <verdict>: a collection is reset after a write, and the running consumer has been given <value>
      Given a Dekaf topic
      And a librdkafka consumer in group "g" starts with:
        | auto.offset.reset | earliest |
      When records 1-3 are published
      And the collection is reset
      And records 11-12 are published
      Then it reads <value>

      Examples:
        | verdict | value      |
        | True    | 1-3, 11-12 |
        | False   | 11-12      |
