Feature: Pages that a generator built
  Docs: index.html#orders

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Everything is read
    > A new group reads everything.

    Scenario: A new group
      When a franz-go consumer starts
      Then it reads 1-5

  Rule: An old release
    > An old franz-go reads everything too.
    Versions: franz-go before 1.2

    Scenario: An old group
      When a franz-go consumer starts
      Then it reads 1-5

  Rule: A crash
    Docs: crashes/index.html#a-crash
    > A crash loses records or repeats them.

    Scenario Outline: It had committed <commit>
      Given a franz-go consumer in group "billing" starts with:
        | enable.auto.commit   | false             |
        | handler runs         | in its own thread |
        | handler stalls after | 2                 |
      And the consumer commits offset <commit>
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | <in all> |

      Examples:
        | commit | in all   |
        | 5      | 1-2      |
        | 1      | 1-2, 2-5 |
