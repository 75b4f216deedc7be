Feature: A partition with no leader
  Docs: guide/replicas.md#a-partition-with-no-leader

  Rule: Consumers are silent until the leader is back
    > When every replica that was in sync is down, the partition has no leader. A Java or librdkafka consumer reads nothing
    > from it, and does not fail. A KafkaJS producer fails with `There is no leader for this topic-partition`. Bring back the
    > broker that led last, and the consumers read on.
    Unbound: not fail: that is asserted last, since nothing shows it while there is no leader

    Scenario: "A Java or librdkafka consumer reads nothing … A KafkaJS producer fails with `There is no leader for this topic-partition` … the consumers read on"
      Given a Kafka topic with 3 replicas
      And its followers stop
      And records 1-3 are published
      # The followers run again, but neither is in sync.
      And its leader crashes
      And its followers return
      When a Java consumer "a" in group "billing" starts with:
        | auto.offset.reset | earliest |
      And a librdkafka consumer "b" in group "audit" starts with:
        | auto.offset.reset | earliest |
      Then "a" reads nothing
      And "b" reads nothing
      # It tries for some seconds, in which the consumers poll.
      When a KafkaJS producer sends record 4
      Then its deliveries fail with "There is no leader for this topic-partition"
      When its leader returns
      Then "a" reads 1-3
      And "b" reads 1-3
      And "a" does not fail
      And "b" does not fail

  Rule: Topics have one replica by default
    > A topic with one replica has no leader whenever its broker is down, and the default is
    > `default.replication.factor=1`.

    Scenario: "the default is `default.replication.factor=1`"
      Then Kafka has these defaults:
        | default.replication.factor | 1 |

  @exempt
  Rule: Where the finding and the other way out are
    > `diagnose` finds `no-leader`. Let a replica that is out of sync take over only if you can do without the records
    > that it lacks.
    Reason: It points to sections that have scenarios of their own.
