Feature: Members
  Docs: guide/missing-records.md#members

  Rule: no-members
    > | Finding | What the cluster shows |
    > | `no-members` | Nobody is in the group |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published

    Scenario: "`no-members` … Nobody is in the group"
      When the consumer stops
      And records 4-8 are published
      And diagnose runs for group "billing"
      Then diagnose finds the problem "no-members", saying "a backlog of 5 offsets"
      And diagnose finds no other problem

    Scenario: With no backlog it is only a note
      When the consumer stops
      And diagnose runs for group "billing"
      Then diagnose finds the note "no-members"

    Scenario: The consumer still runs
      When records 4-8 are published
      And diagnose runs for group "billing"
      Then diagnose does not find "no-members"

  Rule: unowned-partition
    > | Finding | What the cluster shows |
    > | `unowned-partition` | The group has settled, and a partition of this topic has no owner |

    Background:
      Given a Kafka topic "orders"
      And a Kafka topic "refunds"
      And a librdkafka consumer in group "billing" starts on "refunds"

    Scenario: "`unowned-partition` … The group has settled, and a partition of this topic has no owner"
      When diagnose runs on "orders" for group "billing"
      Then diagnose finds the problem "unowned-partition" in partition 0, saying "0 of them subscribe"

    Scenario: Another member holds it
      Given a librdkafka consumer in group "billing" starts on "orders"
      When diagnose runs on "orders" for group "billing"
      Then diagnose does not find "unowned-partition"

  Rule: mixed-subscriptions
    > | Finding | What the cluster shows |
    > | `mixed-subscriptions` | The members subscribe to different topics |

    Background:
      Given a Kafka topic "orders" with 2 partitions
      And a Kafka topic "refunds"

    Scenario: "`mixed-subscriptions` … The members subscribe to different topics"
      Given KafkaJS members of group "billing" subscribe, first to "refunds" and then to "orders"
      And it prints "given 0 topics"
      When diagnose runs on "orders" for group "billing"
      Then diagnose finds the problem "mixed-subscriptions", saying "2 different subscriptions"
      And diagnose finds the problem "unowned-partition", saying "1 of them subscribe"
      And diagnose finds the note "idle-member", saying "It is no spare"

    Scenario: The leader's topic is shared with a member that does not read it
      Given KafkaJS members of group "billing" subscribe, first to "orders" and then to "refunds"
      And it prints "given 0 topics"
      When diagnose runs on "orders" for group "billing"
      Then diagnose finds the problem "unowned-partition", saying "which does not subscribe to the topic"
      And diagnose finds the problem "mixed-subscriptions", saying "Nobody reads"

    Scenario: Where each member gets its topic, it is only a note
      Given a librdkafka consumer in group "billing" starts on "refunds"
      And a librdkafka consumer in group "billing" starts on "orders"
      When diagnose runs on "orders" for group "billing"
      Then diagnose finds the note "mixed-subscriptions"

    Scenario: They subscribe to the same topic
      Given a KafkaJS consumer in group "billing" starts on "orders"
      And a KafkaJS consumer in group "billing" starts on "orders"
      When diagnose runs on "orders" for group "billing"
      Then diagnose does not find "mixed-subscriptions"

  Rule: no-such-topic
    > | Finding | What the cluster shows |
    > | `no-such-topic` | A member subscribes to a topic that does not exist |

    Scenario: "`no-such-topic` … A member subscribes to a topic that does not exist"
      Given a Kafka topic
      And a kafka-python member of group "billing" subscribes to "{topic}x"
      When diagnose runs for group "billing"
      Then diagnose finds the problem "no-such-topic", saying "may be a misspelling"
      And diagnose does not find "idle-member"

    Scenario: Its topic is another, which exists
      Given a Kafka topic "orders"
      And a Kafka topic "refunds"
      And a kafka-python member of group "billing" subscribes to "{topic:refunds}"
      When diagnose runs on "orders" for group "billing"
      Then diagnose finds the problem "unowned-partition", saying "0 of them subscribe"
      And diagnose does not find "no-such-topic"

    @step
    Scenario Outline: a kafka-python member of group "billing" subscribes to "<name>"
      Given a Python script starts:
        """
        from kafka import ConsumerRebalanceListener, KafkaConsumer

        class Listener(ConsumerRebalanceListener):
            joined = False
            def on_partitions_revoked(self, revoked): pass
            def on_partitions_assigned(self, assigned):
                if not self.joined:
                    print("joined")
                self.joined = True

        consumer = KafkaConsumer(bootstrap_servers="{bootstrap}", group_id="{group:billing}", allow_auto_create_topics=False)
        consumer.subscribe(["<name>"], listener=Listener())
        while True:
            consumer.poll(100)
        """
      And it prints "joined"

      Examples:
        | name   |
        | orders |

  Rule: idle-member
    > | Finding | What the cluster shows |
    > | `idle-member` | A member holds no partition |

    Scenario Outline: "`idle-member` … A member holds no partition"
      Given a Kafka topic with 1 partition
      And a Java consumer in group "billing" starts with:
        | group.protocol | <protocol> |
      And a Java consumer in group "billing" starts with:
        | group.protocol | <protocol> |
      When diagnose runs for group "billing"
      Then group "billing" has:
        | protocol | <protocol> |
      And diagnose finds the note "idle-member", saying "2 members, of which 1 with no partition"
      And diagnose finds no problem

      Examples:
        | protocol |
        | classic  |
        | consumer |

    Scenario: There is a partition for each
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And a librdkafka consumer in group "billing" starts
      When diagnose runs for group "billing"
      Then diagnose does not find "idle-member"

  @real-kafka
  Rule: rebalancing
    > | Finding | What the cluster shows |
    > | `rebalancing` | The group is in a rebalance |

    Scenario: "`rebalancing` … The group is in a rebalance"
      Given a Kafka topic
      # The second member begins a rebalance, which cannot end while the first is too busy to poll.
      And a Python script starts:
        """
        from confluent_kafka import Consumer
        from confluent_kafka.admin import AdminClient

        config, group = {"bootstrap.servers": "{bootstrap}"}, "{group:billing}"
        busy, late, admin = Consumer({**config, "group.id": group}), Consumer({**config, "group.id": group}), AdminClient(config)
        busy.subscribe(["{topic}"], on_revoke=lambda *_: None)
        while not busy.assignment():
            busy.poll(0.1)
        late.subscribe(["{topic}"])
        while len(admin.describe_consumer_groups([group])[group].result().members) < 2:
            late.poll(0.1)
        print("both have joined")
        while True:
            late.poll(0.1)
        """
      And it prints "both have joined"
      When diagnose runs for group "billing"
      And the script crashes
      Then diagnose finds the problem "rebalancing", saying "2 members"
      And diagnose finds no other problem

    Scenario: The rebalance is over
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And a librdkafka consumer in group "billing" starts
      When diagnose runs for group "billing"
      Then diagnose does not find "rebalancing"

  Rule: stuck
    > | Finding | What the cluster shows |
    > | `stuck` | A member holds the partition, and its commit does not move, although records lie past it |

    Background:
      Given a Kafka topic

    Scenario: "`stuck` … A member holds the partition, and its commit does not move, although records lie past it"
      Given records 0-4 are published with:
        | timestamp | 10 minutes ago |
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | enable.auto.commit   | false    |
        | after each record    | commit   |
        | handler stalls after | 2        |
      When diagnose runs for group "billing"
      Then diagnose finds the problem "stuck", saying "at offset 2, is 10 minutes old"
      And diagnose finds no other problem

    Scenario: A consumer that commits once a minute looks the same, so with a new record it is only a note
      Given a librdkafka consumer in group "billing" starts with:
        | auto.commit.interval.ms | 60000 |
      And records 0-1 are published
      And the consumer commits
      And records 2-4 are published
      When diagnose runs for group "billing"
      Then diagnose finds the note "stuck"
      And diagnose finds no problem

    Scenario: So does a Connect sink in a backfill, until the watch has lasted for its minute
      Given records 0-1 are published
      And a librdkafka consumer in group "billing" starts with:
        # A sink's task has this client id, and commits for itself.
        | client.id          | connector-consumer-archive-0 |
        | auto.offset.reset  | earliest                     |
        | enable.auto.commit | false                        |
      And the consumer commits
      And records 2-4 are published with:
        | timestamp | 10 minutes ago |
      When diagnose runs for group "billing"
      Then diagnose finds the note "stuck", saying "at offset 2, is 10 minutes old"
      And diagnose finds no problem

    Scenario: The handler gets going again while diagnose watches
      Given records 0-4 are published with:
        | timestamp | 10 minutes ago |
      And a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | enable.auto.commit   | false    |
        | after each record    | commit   |
        | handler stalls after | 2        |
      When diagnose starts for group "billing"
      And the handler resumes
      Then it reads 0-4
      And diagnose does not find "stuck"

  Rule: A healthy group has no problem
    > A group that is caught up has no problem, and neither has one that is busy and a little behind, one on a quiet
    > topic, or one that has just rebalanced.

    Scenario Outline: "A group that is caught up has no problem"
      Given a <broker> topic with 2 partitions
      And a <client> consumer in group "billing" starts
      And records 1-3 are published to partition 0
      And records 4-6 are published to partition 1
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      When diagnose runs for group "billing"
      Then diagnose finds no problem

      Examples:
        | broker | client       |
        | Kafka  | Java         |
        | Kafka  | kafka-python |
        | Kafka  | Sarama       |
        | Kafka  | KafkaJS      |
        | Dekaf  | librdkafka   |

    Scenario: "neither has one that is busy and a little behind"
      Given a Kafka topic
      # It commits every 5 seconds, by default. The records are old, as in a backfill.
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      And the consumer commits
      And records 4-6 are published with:
        # equivalent: new records are no problem either
        | timestamp | 10 minutes ago |
      When diagnose starts for group "billing"
      And records 7-9 are published
      Then diagnose finds no problem

    Scenario: "one on a quiet topic"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published with:
        | timestamp | 3 days ago |
      And the consumer commits
      When diagnose runs for group "billing"
      Then diagnose finds no problem

    Scenario: "one that has just rebalanced"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published to partition 1
      When diagnose starts for group "billing"
      And a librdkafka consumer in group "billing" starts
      Then diagnose finds no problem
