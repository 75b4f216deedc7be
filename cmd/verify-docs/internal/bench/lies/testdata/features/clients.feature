Feature: Clients
  Docs: clients.md

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: One client
    > With `latest`, franz-go skips 10-20.

    Scenario: "With `latest`, franz-go skips 10-20"
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | latest |
      Then it skips 10-20

  Rule: A list
    > With `earliest`, franz-go reads 10-20.

    Scenario Outline: "With `earliest`, <client> reads 10-20"
      When a <client> consumer in group "a" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-20

      Examples:
        | client   |
        | franz-go |

  Rule: A default
    > By default, franz-go starts at the beginning.

    Scenario: "By default, franz-go starts at the beginning"
      When a franz-go consumer in group "a" starts
      Then it starts at the beginning

  Rule: A table
    Table: 1

    Scenario Outline: <Client> starts at <Starts at>
      When a <Client> consumer in group "a" starts
      Then it starts at <Starts at>

      Examples:
        | Client   | Starts at     |
        | franz-go | the beginning |
