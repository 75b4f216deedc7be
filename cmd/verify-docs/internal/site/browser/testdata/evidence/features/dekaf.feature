Feature: Dekaf
  Docs: evidence.md#models

  Rule: Dekaf
    > The last records of a collection can be fetched.

    Scenario: A fetch from the start
      Given a Dekaf topic
      And records 1-3 are published
      When a fetch starts at the earliest offset
      Then the reply has:
        | error | none |
