Feature: Offsets that are out of range
  Docs: guide/start-offsets.md#offsets-that-are-out-of-range

  The log holds offsets 10-19. Offset 5 has expired, and offset 9999 does not exist yet.

  Background:
    Given a Kafka topic
    And records 0-19 are published
    And records before 10 expire

  Rule: latest jumps to the end without an error
    > | `auto.offset.reset` in librdkafka | An offset that has expired, or lies past the end |
    > | `latest`, the default | jumps to the end, with no error |

    Scenario Outline: Offset <offset> under latest
      When a librdkafka consumer is assigned partition 0 at <offset> with:
        # equivalent: latest is the default
        | auto.offset.reset | latest |
      Then it reads nothing

      Examples:
        | offset |
        | 5      |
        | 9999   |

    Scenario: An offset in range is used
      When a librdkafka consumer is assigned partition 0 at 15
      Then it reads 15-19

  Rule: earliest replays the partition
    > | `auto.offset.reset` in librdkafka | An offset that has expired, or lies past the end |
    > | `earliest` | replays the whole partition |

    Scenario Outline: Offset <offset> under earliest
      When a librdkafka consumer is assigned partition 0 at <offset> with:
        | auto.offset.reset | earliest |
      Then it reads 10-19

      Examples:
        | offset |
        | 5      |
        | 9999   |

  Rule: error says so
    > | `auto.offset.reset` in librdkafka | An offset that has expired, or lies past the end |
    > | `error` | fails with `_AUTO_OFFSET_RESET` |

    Scenario Outline: Offset <offset> under error
      When a librdkafka consumer is assigned partition 0 at <offset> with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"

      Examples:
        | offset |
        | 5      |
        | 9999   |

  Rule: Java calls it none
    > The Java consumer's word for `error` is `none`, which librdkafka refuses.

    Scenario Outline: <client> with none
      When a <client> consumer is assigned partition 0 at 5 with:
        | auto.offset.reset | none |
      Then it fails with "<error>"

      Examples:
        | client     | error                     |
        | Java       | OffsetOutOfRangeException |
        | librdkafka | Invalid value             |
