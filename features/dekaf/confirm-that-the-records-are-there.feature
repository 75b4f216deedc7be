Feature: Confirm that the records are there
  Docs: guide/dekaf.md#confirm-that-the-records-are-there

  Rule: Only a read shows that a hand-off is over
    > Do not go by the latest offset. We infer that a fetch after the last flush [comes back empty](<during>) until
    > the recovery, even when that offset is back. So an empty read proves nothing: repeat it from a consumer
    > outside your group, such as `read.py`, which [gets the records](<after>) once the hand-off is over.
    Unbound: read.py: connect.feature runs it, and kcat here reads in the same way
    Means: <during> comes back empty = nothing
    Means: <during> has the records = 6-12
    Means: <after> gets the records = 6-12
    Means: <after> gets only the new ones = 11-12

    Scenario: Reading from the last flush
      Given a Dekaf topic
      And records 1-5 are published
      And the journal is flushed
      And records 6-10 are published
      When the journal is handed off
      And records 11-12 are published
      Then the topic has:
        | latest offset | 1416 |
      When a fetch starts at offset 572
      Then the reply has:
        | error   | none     |
        | records | <during> |
      When the journal recovers
      And a kcat consumer is assigned partition 0 at 572
      Then it reads <after>

  @exempt
  Rule: Reading the collection itself
    > You can also go around Dekaf, and read the collection itself. Make `--since` reach back to before the record was
    > written, since older documents are left out.
    Block: flowctl
    Reason: It needs an Estuary account. The flags are those of crates/flowctl/src/collection/read in estuary/flow.

  @exempt
  Rule: An old flowctl
    > If it asks for `--uncommitted`, upgrade flowctl. Releases from before that flag was removed cannot read a
    > collection with several journals.
    Reason: It needs an Estuary account. The pull request that the page links to lists both changes.
