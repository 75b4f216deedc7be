Feature: Every consumer gets the same messages
  Docs: guide/groups-and-partitions.md#every-consumer-gets-the-same-messages

  Background:
    Given a Kafka topic

  Rule: Only the members of one group split a topic
    > Instances split a topic only if they subscribe under one group id. If their ids differ, each reads every record.
    > So do two that are assigned the same partition, even under one id, because an assigned consumer never joins its
    > group. diagnose then finds `no-members` while both run. Subscribe every instance under the same id, and each
    > record goes to one of them. Keep separate ids if each instance needs all the records, as for a cache.

    Scenario: "If their ids differ, each reads every record"
      When a librdkafka consumer "a" in group "billing-1" starts
      And a librdkafka consumer "b" in group "billing-2" starts
      And records 1-3 are published
      Then "a" reads 1-3
      And "b" reads 1-3

    Scenario: "So do two that are assigned the same partition, even under one id … diagnose then finds `no-members` while both run"
      When a librdkafka consumer "a" in group "billing" is assigned partition 0 at BEGINNING
      And a librdkafka consumer "b" in group "billing" is assigned partition 0 at BEGINNING
      And records 1-3 are published
      And "a" commits
      And diagnose runs for group "billing"
      Then "a" reads 1-3
      And "b" reads 1-3
      And diagnose finds the note "no-members"

    Scenario: "Subscribe every instance under the same id, and each record goes to one of them"
      When a librdkafka consumer "a" in group "billing" starts
      And a librdkafka consumer "b" in group "billing" starts
      And records 1-3 are published
      Then group "billing" reads 1-3
