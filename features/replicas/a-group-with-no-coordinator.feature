Feature: A group with no coordinator
  Docs: guide/replicas.md#a-group-with-no-coordinator

  Rule: One broker takes the group with it
    > A group needs its coordinator, the broker that leads its part of the topic `__consumer_offsets`. If that topic has
    > 1 replica and its broker is down, a Java or librdkafka member reads nothing, and does not fail, although your own
    > topic has a leader. It reads once that broker returns.
    >
    > A consumer with no `group.id`, such as `kcat -C`, still reads the records, which it could not do in a partition
    > with no leader. `diagnose` finds `no-coordinator`, and with `-X debug=cgrp` kcat logs `COORDINATOR_NOT_AVAILABLE`.
    Unbound: `__consumer_offsets`: the steps call it the offsets topic
    Unbound: `diagnose`: it is the subject of the step
    Unbound: `group.id`: kcat -C takes none

    Background:
      Given a Kafka topic with 3 replicas
      And the offsets topic has 1 replica, on its leader
      And records 1-3 are published

    Scenario: "If that topic has 1 replica and its broker is down, a Java or librdkafka member reads nothing, and does not fail … It reads once that broker returns"
      When its leader crashes
      And a Java consumer "a" in group "billing" starts with:
        | auto.offset.reset | earliest |
      And a librdkafka consumer "b" in group "audit" starts with:
        | auto.offset.reset | earliest |
      Then "a" reads nothing
      And "b" reads nothing
      When its leader returns
      Then "a" does not fail
      And "b" does not fail
      And "a" reads 1-3
      And "b" reads 1-3

    Scenario: "`kcat -C`, still reads the records … `no-coordinator`, and with `-X debug=cgrp` kcat logs `COORDINATOR_NOT_AVAILABLE`"
      When its leader crashes
      And a kcat -C consumer starts
      And diagnose runs for group "billing"
      Then the consumer reads 1-3
      And diagnose finds the problem "no-coordinator"
      When a shell script starts:
        """
        kcat -b {bootstrap} -G {group} -X debug=cgrp {topic}
        """
      Then the script logs "COORDINATOR_NOT_AVAILABLE"
      And the script logs "The coordinator is not available"

  Rule: Replicas of the offsets topic are the cure
    > With 3 replicas of `__consumer_offsets`, the group reads on when a broker crashes.
    Unbound: `__consumer_offsets`: the steps call it the offsets topic

    Scenario: "With 3 replicas of `__consumer_offsets`, the group reads on when a broker crashes"
      Given a Kafka topic with 3 replicas
      # equivalent: without it, the commits are on a broker that never stops
      And the offsets topic has 3 replicas
      And records 1-3 are published
      And group "billing" commits past record 1
      When its leader crashes
      And a librdkafka consumer in group "billing" starts
      Then it reads 2-3

  @exempt
  Rule: The setting does not add replicas later
    > `offsets.topic.replication.factor` counts only when that topic is first made, so on a cluster that has grown, add the
    > replicas with `kafka-reassign-partitions.sh`.
    Reason: It names Kafka's tool for the reassignment that the step "the offsets topic has 3 replicas" asks for.

  Rule: One broker cannot make the offsets topic
    Docs: guide/replicas.md#a-single-broker-as-in-docker
    > By default `offsets.topic.replication.factor=3`, which a single broker cannot meet. Producers work, and every
    > group reads nothing. diagnose finds `no-coordinator`, and with `-X debug=cgrp` kcat logs
    > `COORDINATOR_NOT_AVAILABLE`.

    Scenario: "By default `offsets.topic.replication.factor=3`"
      Then Kafka has these defaults:
        | offsets.topic.replication.factor | 3 |

    Scenario: "Producers work, and every group reads nothing. diagnose finds `no-coordinator`, and with `-X debug=cgrp` kcat logs `COORDINATOR_NOT_AVAILABLE`"
      Given a new broker with:
        | offsets.topic.replication.factor | default |
      And a Kafka topic
      When a librdkafka producer sends records 1-3
      Then the producer loses nothing
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And diagnose runs for group "billing"
      Then the consumer reads nothing
      And diagnose finds the problem "no-coordinator", saying "it wants 3 replicas, and the cluster has 1 broker"
      When a shell script starts:
        """
        kcat -b {bootstrap} -G {group} -X debug=cgrp {topic}
        """
      Then the script logs "COORDINATOR_NOT_AVAILABLE"
      And the script logs "The coordinator is not available"

  Rule: One replica suits one broker
    Docs: guide/replicas.md#a-single-broker-as-in-docker
    > Start that broker with `offsets.topic.replication.factor=1`, and the group reads the records. Do not use that
    > value on a larger cluster, where one broker that is down would then stop a group.

    Scenario: "Start that broker with `offsets.topic.replication.factor=1`, and the group reads the records"
      Given a new broker with:
        # equivalent: our brokers have that value unless a row says otherwise
        | offsets.topic.replication.factor | 1 |
      And a Kafka topic
      And records 1-3 are published
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3
