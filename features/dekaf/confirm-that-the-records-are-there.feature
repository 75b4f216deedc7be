Feature: Confirm that the records are there
  Docs: guide/dekaf.md#confirm-that-the-records-are-there

  Rule: A second reader finds the records after recovery
    > Read the range again from a separate consumer, once the latest offset is back. While the hand-off lasts, a
    > fetch past the last flush comes back empty, which proves nothing.

    Scenario: Reading from the last flush
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      And a fetch starts at offset 0
      Then the reply has:
        | records | 1-5 |
      When a fetch starts at offset 572
      Then the reply has:
        | error   | none    |
        | records | nothing |
      When the journal recovers
      And a kcat consumer is assigned partition 0 at 572
      Then it reads 6-10

  @exempt
  Rule: Reading the collection itself
    Block: flowctl
    Reason: It needs an Estuary account.
