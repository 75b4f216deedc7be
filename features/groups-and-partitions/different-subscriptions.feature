Feature: Different subscriptions
  Docs: guide/groups-and-partitions.md#different-subscriptions

  Rule: KafkaJS assigns only its leader's topics
    > Give all the members of a group the same topics. KafkaJS assigns only the topics of the member that leads the
    > group, so a member that subscribes to another topic holds no partition, and does not fail. With every other client
    > here, each member reads its own topic.

    Background:
      Given a Kafka topic "orders"
      And a Kafka topic "refunds"

    Scenario: "KafkaJS assigns only the topics of the member that leads the group, so a member that subscribes to another topic holds no partition, and does not fail"
      When KafkaJS members of group "billing" subscribe, first to "refunds" and then to "orders"
      # These are the topics of the second member.
      Then it prints "given 0 topics"
      And it does not fail

    Scenario Outline: "With every other client here, each member reads its own topic"
      Given a <client> consumer "first" in group "billing" starts on "refunds"
      When a <client> consumer "second" in group "billing" starts on "orders"
      And records 1-2 are published to "refunds"
      And records 3-4 are published to "orders"
      Then "first" reads 1-2
      And "second" reads 3-4

      Examples:
        | client       |
        | librdkafka   |
        | Java         |
        | franz-go     |
        | kafka-python |
        | Sarama       |

  Rule: KafkaJS leaves part of its leader's topic unread too
    > The leader's topic suffers too. KafkaJS deals that topic's partitions out to all the members, and one that did not
    > subscribe to it logs `Consumer group received unsubscribed topics` and drops its share. Those partitions go
    > unread, although the broker shows an owner for them. To tell this from a spare member, run diagnose on the idle
    > member's topic. In this case it finds `mixed-subscriptions` and `unowned-partition`, and more partitions would not
    > help.

    Background:
      Given a Kafka topic "orders" with 2 partitions
      And a Kafka topic "refunds" with 2 partitions

    Scenario: "KafkaJS deals that topic's partitions out to all the members, and one … logs `Consumer group received unsubscribed topics` and drops its share"
      When a KafkaJS member on "{topic:orders}" is joined by one on "{topic:refunds}"
      Then it prints "they hold 1 and 0 partitions, and the broker shows 2"
      And it logs "Consumer group received unsubscribed topics"

    Scenario: "In this case it finds `mixed-subscriptions` and `unowned-partition`"
      Given a KafkaJS member on "{topic:orders}" is joined by one on "{topic:refunds}"
      And it prints "they hold 1 and 0 partitions, and the broker shows 2"
      When diagnose runs on "refunds" for group "billing"
      Then diagnose finds the problem "mixed-subscriptions"
      And diagnose finds the problem "unowned-partition"

  @exempt
  Rule: Different applications need different groups
    > If the members are different applications, give each a group of its own.
    Reason: It points to the section that tests it.

  Rule: With the same topics, KafkaJS leaves no partition out
    > If they are one application, subscribe every member to all the application's topics, and each partition has a
    > reader. A rolling deployment that adds a topic mixes the subscriptions until the last old member has stopped.

    Background:
      Given a Kafka topic "orders" with 2 partitions
      And a Kafka topic "refunds" with 2 partitions

    Scenario: "subscribe every member to all the application's topics, and each partition has a reader"
      When a KafkaJS member on "{topic:orders},{topic:refunds}" is joined by one on "{topic:orders},{topic:refunds}"
      Then it prints "they hold 2 and 2 partitions, and the broker shows 4"

    Scenario: "A rolling deployment that adds a topic mixes the subscriptions"
      When a KafkaJS member on "{topic:orders}" is joined by one on "{topic:orders},{topic:refunds}"
      # Those are the two of "orders".
      Then it prints "they hold 1 and 1 partitions, and the broker shows 2"
