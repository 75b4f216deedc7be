Feature: librdkafka's start offset recipes
  Docs: guide/corrections.md#librdkafkas-start-offset-recipes

  @exempt
  Rule: The source is librdkafka's wiki
    > The source is librdkafka's wiki page on setting the start offset by hand. This was shown on real software,
    > through the Python binding.
    Reason: It names a source.

  Rule: The wiki's rebalance callback needs an eager strategy
    > To start at an offset, it sets that in the rebalance callback and calls `assign`. The page names no assignment
    > strategy, and this works under the default one. Under `cooperative-sticky` the call fails with `_STATE`, so use
    > the incremental call there.
    Unbound: `assign`: it is the call that "by its rebalance callback" makes

    Background:
      Given a Kafka topic
      And records 0-9 are published

    Scenario: "it sets that in the rebalance callback and calls `assign` … this works under the default one"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback
      Then it reads 7-9

    Scenario: "Under `cooperative-sticky` the call fails with `_STATE`"
      When a librdkafka consumer in group "billing" is assigned partition 0 at 7 by its rebalance callback with:
        | partition.assignment.strategy | cooperative-sticky |
      Then it fails with "_STATE"
