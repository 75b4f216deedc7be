Feature: librdkafka's start offset recipes
  Docs: guide/corrections.md#librdkafkas-start-offset-recipes

  @exempt
  Rule: The source
    > The source is librdkafka's wiki page on setting the start offset by hand. This was shown on real software.
    Reason: It names a source.

  Rule: The callback needs an eager strategy
    > To start at an offset, it sets that in the rebalance callback and calls [`assign`](<how>). The page names no
    > assignment strategy, and this [works](<eager>) under the default one. Under
    > [`cooperative-sticky`](<cooperative>) the call fails with [`_STATE`](<error>), so use the incremental call
    > there.
    Means: <how> `assign` = by its rebalance callback
    Means: <eager> works = reads 7-9
    Means: <eager> fails = fails with "_STATE"

    Scenario Outline: Under <strategy>
      Given a Kafka topic
      And records 0-9 are published
      When a librdkafka consumer in group "billing" is assigned partition 0 at 7 <how> with:
        | partition.assignment.strategy | <strategy> |
      Then it <outcome>

      Examples:
        | strategy      | outcome              |
        | default       | <eager>              |
        | <cooperative> | fails with "<error>" |
