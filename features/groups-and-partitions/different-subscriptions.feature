Feature: Different subscriptions
  Docs: guide/groups-and-partitions.md#different-subscriptions

  Rule: KafkaJS assigns only its leader's topics
    > Give all the members of a group the same topics. KafkaJS assigns only those of the member that leads the group, so
    > a member that subscribes to another topic holds no partition, and does not fail. With librdkafka, each member reads
    > its own topic.

    Background:
      Given a Kafka topic "orders"
      And a Kafka topic "refunds"

    Scenario: "KafkaJS assigns only those of the member that leads the group, so a member that subscribes to another topic holds no partition, and does not fail"
      When KafkaJS members of group "billing" subscribe, first to "refunds" and then to "orders"
      # These are the topics of the second member.
      Then it prints "given 0 topics"
      And it does not fail

    Scenario: "With librdkafka, each member reads its own topic"
      Given a librdkafka consumer "first" in group "billing" starts on "refunds"
      When a librdkafka consumer "second" in group "billing" starts on "orders"
      And records 1-2 are published to "refunds"
      And records 3-4 are published to "orders"
      Then "first" reads 1-2
      And "second" reads 3-4

  @exempt
  Rule: Different applications need different groups
    > If the members are different applications, give each a group of its own.
    Reason: It points to the section that tests it.
