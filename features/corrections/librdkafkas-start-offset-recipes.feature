Feature: librdkafka's start offset recipes
  Docs: guide/corrections.md#librdkafkas-start-offset-recipes

  @exempt
  Rule: The source
    > These come from librdkafka's wiki page on setting the start offset by hand, and from the Python recipe that it
    > quotes.
    Reason: It names a source.

  Rule: The callback does not set only the start
    > A rebalance callback that calls `assign` is offered as the way to start at an offset. It starts there again at
    > every eager rebalance, and fails under `cooperative-sticky` (librdkafka 2.16).

    Scenario: Eager
      Given a Kafka topic
      And records 0-9 are published
      And a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback
      And it reads 7-9
      When another member joins group "billing"
      Then the consumer has:
        | duplicates | 3 |

    Scenario: Cooperative
      Given a Kafka topic
      When a librdkafka consumer in group "billing" is assigned partition 0 at 0 by its rebalance callback with:
        | partition.assignment.strategy | cooperative-sticky |
      Then it fails with "_STATE"

  Rule: One offset for every partition skips the short ones
    > The Python recipe sets the same offset on every partition. A partition that is shorter than that is out of
    > range, so its records are skipped without an error (librdkafka 2.16).

    Scenario: Offset 1234 in a partition of ten records
      Given a Kafka topic
      And records 0-9 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 1234 by its rebalance callback
      Then the consumer has:
        | lost | 10 |
