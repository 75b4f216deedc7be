Feature: Outcomes
  Docs: page.md#page

  Each scenario's name begins with its verdict. A false one differs from a true one only in its last step.

  Rule: Each outcome has one verdict
    > Timing decides no verdict.

    Scenario Outline: <verdict>: <policy> on <kind>: <outcome>
      Given a <kind> topic
      And records 10-20 are published
      When a librdkafka consumer in group "g" starts with:
        | auto.offset.reset | <policy> |
      And records 21-30 are published
      Then <outcome>

      Examples:
        | verdict | outcome                    | policy   | kind  |
        | True    | it starts at the end       | latest   | Kafka |
        | True    | it skips 10-20             | latest   | Kafka |
        | False   | it loses 10-20             | latest   | Kafka |
        | False   | it resumes at 21           | latest   | Kafka |
        | False   | it starts at the beginning | latest   | Kafka |
        | True    | it starts at the beginning | earliest | Kafka |
        | True    | it skips nothing           | earliest | Kafka |
        | True    | it does not fail           | earliest | Kafka |
        | False   | it starts at the end       | earliest | Kafka |
        | True    | it starts at the end       | latest   | Dekaf |
        | True    | it skips 10-20             | latest   | Dekaf |
        | False   | it loses 10-20             | latest   | Dekaf |
        | False   | it resumes at 21           | latest   | Dekaf |
        | False   | it starts at the beginning | latest   | Dekaf |
        | True    | it starts at the beginning | earliest | Dekaf |
        | True    | it skips nothing           | earliest | Dekaf |
        | True    | it does not fail           | earliest | Dekaf |
        | False   | it starts at the end       | earliest | Dekaf |

    Scenario Outline: <verdict>: a commit in the middle, on <kind>: <outcome>
      Given a <kind> topic
      And records 10-20 are published
      And group "g" commits past record 14
      When a franz-go consumer in group "g" starts
      Then <outcome>

      Examples:
        | verdict | outcome                  | kind  |
        | True    | it resumes at its commit | Kafka |
        | True    | group "g" resumes at 15  | Kafka |
        | False   | it resumes at 16         | Kafka |
        | False   | it starts at the end     | Kafka |
        | True    | it resumes at its commit | Dekaf |
        | True    | group "g" resumes at 15  | Dekaf |
        | False   | it resumes at 16         | Dekaf |
        | False   | it starts at the end     | Dekaf |
        | True    | it resumes at offset 5   | Kafka |

    Scenario Outline: <verdict>: a commit that retention has passed: <outcome>
      Given a Kafka topic
      And records 10-20 are published
      And group "g" commits past record 12
      And records before 15 expire
      Then <outcome>

      Examples:
        | verdict | outcome                                 |
        | True    | the commit is below the earliest offset |
        | False   | the commit is at the earliest offset    |
        | True    | group "g" has committed past record 12  |
        | False   | group "g" has committed past record 11  |
        | True    | group "g" has committed offset 3        |
        | True    | group "g" has a commit                  |
        | False   | group "g" has no commit                 |

    Scenario Outline: <verdict>: an empty topic: <outcome>
      Given a Kafka topic
      When a franz-go consumer in group "g" starts
      Then <outcome>

      Examples:
        | verdict | outcome                    |
        | False   | it starts at the beginning |
        | False   | it starts at the end       |
        | False   | it skips nothing           |
        | False   | it loses nothing           |
        | False   | it repeats nothing         |
        | True    | group "g" has no commit    |

    Scenario Outline: <verdict>: a commit before the handler has finished: <outcome>
      Given a Kafka topic
      And records 1-5 are published
      And a franz-go consumer in group "g" starts with:
        | handler stalls after | 2                 |
        | handler runs         | in its own thread |
      When the consumer commits
      And the consumer restarts
      Then <outcome>

      Examples:
        | verdict | outcome             |
        | True    | it loses 3-5        |
        | True    | group "g" loses 3-5 |
        | True    | it has handled 1-2  |
        | False   | it skips 3-5        |
        | False   | it loses nothing    |
        | False   | it repeats 3-5      |

    Scenario Outline: <verdict>: a restart with no commit: <outcome>
      Given a Kafka topic
      And records 1-5 are published
      And a franz-go consumer in group "g" starts with:
        | kgo.DisableAutoCommit() | |
      When the consumer restarts
      Then <outcome>

      Examples:
        | verdict | outcome                  |
        | True    | it repeats 1-5           |
        | True    | it loses nothing         |
        | False   | it repeats nothing       |
        | False   | it resumes at its commit |

    Scenario Outline: <verdict>: a mark after each record: <outcome>
      Given a Kafka topic
      And records 1-5 are published
      And a Sarama consumer in group "g" starts with:
        | Consumer.Offsets.Initial | sarama.OffsetOldest |
        | handler stalls after     | 2                   |
        | handler runs             | in its own thread   |
        | after each record        | mark it             |
      When the consumer restarts
      Then <outcome>

      Examples:
        | verdict | outcome            |
        | True    | it resumes at 3    |
        | True    | it loses nothing   |
        | True    | it repeats nothing |

    Scenario Outline: <verdict>: a producer that <ends>: <outcome>
      Given a Kafka topic
      And a librdkafka producer sends records 3-5 with:
        | linger.ms | 30000 |
      When the producer <ends>
      Then <outcome>

      Examples:
        | verdict | outcome                    | ends    |
        | True    | the producer loses 3-5     | crashes |
        | False   | the producer loses nothing | crashes |
        | True    | it loses nothing           | flushes |
        | True    | it does not fail           | flushes |
        | False   | it loses 3-5               | flushes |

    Scenario Outline: <verdict>: a program that <goes>: <outcome>
      Given a Kafka topic
      And records 10-20 are published
      And group "example" commits past record 14
      When a shell script <goes>:
        """
        kcat -b {bootstrap} -G {group} -q -u <flag> {topic}
        """
      Then <outcome>

      Examples:
        | verdict | outcome                            | goes   | flag |
        | True    | it resumes at its commit           | runs   | -e   |
        | True    | it skips 10-14                     | runs   | -e   |
        | True    | it reads 15-20                     | runs   | -e   |
        | True    | it does not fail                   | runs   | -e   |
        | False   | it loses 10-14                     | runs   | -e   |
        | True    | the script reads 15-20             | starts |      |
        | False   | the script starts at the beginning | starts |      |

    Scenario Outline: <verdict>: a fetch <bytes> bytes below the latest offset gets only the ACK
      Given a Dekaf topic
      And records 1-2 are published
      When a fetch starts <bytes> bytes below the latest offset
      Then the reply has:
        | records | nothing |

      Examples:
        | verdict | bytes |
        | True    | 72    |
        | False   | 73    |
