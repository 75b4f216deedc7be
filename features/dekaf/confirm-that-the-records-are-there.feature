Feature: Confirm that the records are there
  Docs: guide/dekaf.md#confirm-that-the-records-are-there

  @exempt
  Rule: The gap was observed, and flowctl was not run
    > The gap was observed on real Gazette. The command is from flowctl's source, and was not run.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Only a read shows that a hand-off is over
    > In a hand-off, do not go by the latest offset. A fetch after the last flush can come back empty until the
    > recovery, even once a write has restored that offset. So an empty result proves nothing: try again from a consumer
    > outside your group, such as `read.py`, which gets the records once the hand-off is over.
    Block: read.py in #connect

    # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
    # flushed until the recovery. Offsets count bytes.
    Background: Record 1 is flushed and ends at offset 172, record 2 is in the gap, and record 3 ends at 516
      Given a Dekaf topic
      And record 1 is published
      And the journal is flushed
      And record 2 is published
      And the journal is handed off
      And record 3 is published

    Scenario: "A fetch after the last flush can come back empty until the recovery, even once a write has restored that offset"
      Given the topic has:
        | latest offset | 516 |
      When a fetch starts at offset 172
      Then the reply has:
        | error   | none    |
        | records | nothing |
      When the journal recovers
      And a kcat consumer is assigned partition 0 at 172
      Then it reads 2-3

    # read.py prints the topic from its beginning: each record's partition, offset and value.
    Scenario: "`read.py`, which gets the records once the hand-off is over"
      When the journal recovers
      # Each row replaces a text in the page's code with this scenario's value.
      And the example "read.py" starts with:
        | dekaf.estuary-data.com:9092    | {bootstrap} |
        | https://dekaf.estuary-data.com | {registry}  |
        | acme/sales/dekaf               | {username}  |
        | YOUR_TOKEN                     | {password}  |
        | orders                         | {topic}     |
        | billing                        | {group}     |
      Then it prints:
        """
        0 99 {'id': '1', 'value': '1'}
        0 271 {'id': '2', 'value': '2'}
        0 443 {'id': '3', 'value': '3'}
        """

  @exempt
  Rule: flowctl reads the collection itself
    > You can also go around Dekaf, and read the collection itself. Make `--since` reach back to before the record was
    > written, since older documents are left out.
    Block: flowctl
    Reason: It needs an Estuary account. The flags are those of crates/flowctl/src/collection/read in estuary/flow.

  @exempt
  Rule: An old flowctl cannot
    > If it asks for `--uncommitted`, upgrade flowctl. Releases from before that flag was removed cannot read a
    > collection with several journals.
    Reason: It needs an Estuary account. The pull request that the page links to lists both changes.
