@steps
Feature: F
  Docs: page.md

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Scenario Outline: a new group starts with <policy>
    When a franz-go consumer in group "a" starts with:
      | auto.offset.reset | <policy> |

    Examples:
      | policy |
      | latest |

  Scenario: a step that is at fault
    When no such thing happens

  Rule: A sentence
    > With `earliest`, franz-go reads 10-20,
    > as it has for two years.

    Scenario: "With `earliest`, franz-go reads 10-20"
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-20

  Rule: A table
    Table: 1

    Scenario Outline: Each row
      When a new group starts with <Policy>
      Then it <Result>

      Examples:
        | Policy   | Result      |
        | earliest | reads 10-20 |
        | latest   | skips 10-20 |

  Rule: A Rule that is at fault
    > It holds 3.

    Scenario: "It holds 3"
      Then it reads nothing
