Feature: Each client's default
  Docs: guide/reset-policies.md#each-clients-default

  Records 10-20 are in the topic before the consumer starts, and 21-30 come after. A reader that starts at the
  end gets only 21-30.

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: librdkafka starts at the end
    > | Client | With no commit, it starts at | What changes that |
    > | librdkafka | the end | `auto.offset.reset=earliest` |

    Scenario Outline: librdkafka with <value> reads <records>
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value    | records |
        | default  | 21-30   |
        | earliest | 10-30   |

  Rule: Java starts at the end
    > | Client | With no commit, it starts at | What changes that |
    > | Java | the end | `auto.offset.reset=earliest` |

    Scenario Outline: Java with <value> reads <records>
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value    | records |
        | default  | 21-30   |
        | earliest | 10-30   |

  Rule: franz-go starts at the beginning
    > | Client | With no commit, it starts at | What changes that |
    > | franz-go | the beginning | `ConsumeResetOffset(NewOffset().AtEnd())` |

    Scenario Outline: franz-go with <value> reads <records>
      When a franz-go consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value   | records |
        | default | 10-30   |
        | latest  | 21-30   |

  Rule: kcat -G, in a group starts at the end
    > | Client | With no commit, it starts at | What changes that |
    > | `kcat -G`, in a group | the end | `-X auto.offset.reset=earliest` |

    Scenario Outline: kcat -G, in a group with <value> reads <records>
      When a kcat consumer in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value    | records |
        | default  | 21-30   |
        | earliest | 10-30   |

  Rule: kcat -C starts at the beginning
    > | Client | With no commit, it starts at | What changes that |
    > | `kcat -C` | the beginning | `-o end` |

    Scenario Outline: kcat -C with <value> reads <records>
      When a kcat consumer starts with:
        | -o | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value   | records |
        | default | 10-30   |
        | end     | 21-30   |

  Rule: Spark DStreams starts at the end
    > | Client | With no commit, it starts at | What changes that |
    > | Spark DStreams | the end | `auto.offset.reset=earliest` |

    Scenario Outline: Spark DStreams with <value> reads <records>
      When a DStream job in group "billing" starts with:
        | auto.offset.reset | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value    | records |
        | default  | 21-30   |
        | earliest | 10-30   |

  Rule: Spark Structured Streaming starts at the end
    > | Client | With no commit, it starts at | What changes that |
    > | Spark Structured Streaming | the end | `startingOffsets=earliest` |

    Scenario Outline: <spark> with <value> reads <records>
      When a <spark> query starts with:
        | startingOffsets | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | spark     | value    | records |
        | Spark 4   | default  | 21-30   |
        | Spark 4   | earliest | 10-30   |
        | Spark 3.5 | default  | 21-30   |
        | Spark 3.5 | earliest | 10-30   |

  Rule: Flink KafkaSource starts at the beginning
    > | Client | With no commit, it starts at | What changes that |
    > | Flink `KafkaSource` | the beginning | `OffsetsInitializer.latest()` |

    Scenario Outline: Flink KafkaSource with <value> reads <records>
      When a Flink job in group "billing" starts with:
        | startingOffsets | <value> |
      And records 21-30 are published
      Then it reads <records>

      Examples:
        | value    | records |
        | default  | 10-30   |
        | latest() | 21-30   |
