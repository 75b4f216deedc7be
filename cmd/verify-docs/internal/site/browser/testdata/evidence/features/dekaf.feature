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

    Scenario: Two groups meet a hand-off
      Given a Dekaf topic
      And records 1-3 are published
      And a franz-go consumer "billing" in group "billing" starts
      And a franz-go consumer "audit" in group "audit" starts with:
        | auto.offset.reset | latest |
      When the journal is handed off, and its replicas disagree
      And the journal recovers
      And "billing" stops
      And group "billing" commits past record 1
      And "billing" restarts
      And "audit" stops
      Then "billing" repeats 2-3
