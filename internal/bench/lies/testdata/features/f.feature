@steps
Feature: F
  Docs: page.md

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Scenario: a new group starts with <policy>
    When a franz-go consumer in group "a" starts with:
      | auto.offset.reset | <policy> |

  Rule: A sentence
    > franz-go reads [10-20](<records>) of them with [`earliest`](<policy>),
    > as it has since [2020](<year>).
    Unbound: franz-go: the test of the lies must start no other client

    Scenario: The year is used, but decides nothing
      When a franz-go consumer in group "of-<year>" starts with:
        | auto.offset.reset | <policy> |
      Then it reads <records>

  Rule: A table
    Table: 1

    Scenario: Each row
      When a new group starts with <Policy>
      Then it reads <Reads>

  Rule: A row that is false as it stands
    > | Policy | Reads |
    > | [`earliest`](<policy>) | everything |

    Scenario: It fails with no lie
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | <policy> |
      Then it reads 10-19
