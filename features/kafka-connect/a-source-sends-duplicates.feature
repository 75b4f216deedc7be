@real-kafka
Feature: A source sends duplicates
  Docs: guide/kafka-connect.md#a-source-sends-duplicates

  Rule: The saved position is behind what was sent
    > The worker saves a source's position every `offset.flush.interval.ms`, and when its task stops cleanly. After a
    > crash, the source sends everything since the last save again. The copies have new offsets, so a consumer takes
    > them for new records. A shorter interval narrows the window, but consumers must still be able to take duplicates.
    > A source that goes back to the saved position at each poll sends duplicates even without a crash. It sends the
    > same rows at every poll until the next save. If the source is yours, ask for that position only when the task
    > starts, and keep it in memory from then on.

    # An hour outlasts the scenario on any machine.
    Scenario: "The worker saves a source's position every `offset.flush.interval.ms` … After a crash, the source sends everything since the last save again"
      Given a Kafka topic "polls"
      And a Kafka topic "orders"
      And the Connect source's table gets the rows "1 2"
      And a Connect worker starts with "offset.flush.interval.ms=3600000"
      When the Connect source is created with:
        """
        topic={topic:polls}
        position=saved
        """
      Then the Connect source's first rows in "{topic:polls}" are "1 2 1 2 1 2"

      When the Connect source is created with:
        """
        topic={topic:orders}
        """
      And the Connect source's table gets the rows "3"
      Then the Connect source's first rows in "{topic:orders}" are "3"
      When the Connect source's table gets the rows "4"
      Then the Connect source's first rows in "{topic:orders}" are "3 4"

      When "worker" crashes
      And the script "worker" restarts with the arguments "{bootstrap} {topic} offset.flush.interval.ms=100"
      Then "worker" prints "ready"
      When the Connect source is created with:
        """
        topic={topic:orders}
        """
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic:orders}" are "3 4 3 4"

      # Now that the position is saved, going back to it brings nothing old.
      When the Connect source is created with:
        """
        topic={topic:orders}
        position=saved
        """
      And the Connect source's table gets the rows "5"
      Then the Connect source's first rows in "{topic:orders}" are "3 4 3 4 5"

  @exempt
  Rule: What follows from the saved position
    > If it is not yours, make its poll interval longer than the worker's flush interval, which delays its rows.
    > A source that sends everything again at each restart is not finding its saved position. Look at its offsets, and
    > at whether a standalone worker's `offset.storage.file.filename` outlives its container.
    > To prevent duplicates after a crash, distributed workers have `exactly.once.source.support`, which was not run
    > here. It needs a connector that supports it, and consumers with `read_committed`.
    Reason: The first two follow from the scenario above and from where-a-source-starts.feature. No distributed worker is run.
