@real-kafka
Feature: Tombstones in a sink
  Docs: guide/kafka-connect.md#tombstones

  Rule: A tombstone reaches the sink unless it is filtered out
    > A record with a null value passes through `JsonConverter`, and reaches the sink as a null. A sink that does not
    > expect one fails, typically with a `NullPointerException`, even with `errors.tolerance=all`. The settings below
    > drop tombstones before the sink sees them. It then never hears of a deletion, so deleted rows stay in its target.
    Block: no-tombstones

    Scenario: "passes through `JsonConverter` … A sink that does not expect one fails, typically with a `NullPointerException`, even with `errors.tolerance=all`"
      Given a Kafka topic
      And record 1 is deleted
      And record 2 is published
      And a Connect worker starts
      When the Connect sink is created with:
        """
        errors.tolerance=all
        """
      Then the Connect task fails with "NullPointerException"
      And the script fails with "Exiting WorkerSinkTask due to unrecoverable exception"
      When the Connect sink is created with the block's settings
      Then the Connect task commits the whole topic
      And "worker" prints "2"

  @exempt
  Rule: Deleting is the connector's
    > If the target is to mirror the topic, turn on the connector's own handling of deletions instead.
    Reason: It is about connectors that are not run here.
