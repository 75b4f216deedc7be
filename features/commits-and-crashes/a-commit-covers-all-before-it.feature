Feature: A commit covers all before it
  Docs: guide/commits-and-crashes.md#a-commit-covers-all-before-it

  Background: Each record's number is its offset
    Given a Kafka topic
    And records 0-4 are published

  Rule: A commit names the next offset
    > A commit names the offset that comes next, so after the record at offset 4, commit 5.
    > If you commit 4, each restart repeats that record, and the lag stays at 1.

    Background:
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 0-4

    Scenario: "A commit names the offset that comes next, so after the record at offset 4, commit 5"
      Given those records have:
        | offsets | 0, 1, 2, 3, 4 |
      When the consumer commits offset 5
      And the consumer stops
      And records 5-6 are published
      And the consumer restarts
      Then it reads 5-6

    Scenario: "If you commit 4, each restart repeats that record, and the lag stays at 1"
      When the consumer commits offset 4
      And the consumer restarts
      Then it repeats 4
      And it reads 4
      When the consumer restarts
      Then it reads 4
      And group "billing" has:
        | lag | 1 |

  Rule: A commit leaves nothing out
    > A partition has one commit, which cannot leave a record out.
    > Commit past a record that your handler could not finish, and you lose it.
    > To lose nothing, handle a partition's records in order, or commit only up to the first that is unfinished.

    Background: The handler never finishes record 2
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | enable.auto.commit   | false             |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And it reads 0-4
      And it has handled 0-1

    Scenario: "Commit past a record that your handler could not finish, and you lose it"
      When the consumer commits offset 3
      And the consumer restarts
      Then it loses 2

    Scenario: "To lose nothing … commit only up to the first that is unfinished"
      When the consumer commits offset 2
      And the consumer restarts
      Then it loses nothing
      And it has handled 0-4

  Rule: The last commit wins
    > The last commit wins, even when it is lower. A thread that commits late therefore makes a restart repeat records.

    Scenario: "The last commit wins, even when it is lower. A thread that commits late therefore makes a restart repeat records"
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 0-4
      And the consumer commits offset 5
      And group "billing" has:
        | committed offset | 5 |
      When the consumer commits offset 2
      Then group "billing" has:
        | committed offset | 2 |
      When the consumer restarts
      Then it repeats 2-4
