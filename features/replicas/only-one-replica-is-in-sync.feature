Feature: Only one replica is in sync
  Docs: guide/replicas.md#only-one-replica-is-in-sync

  Rule: All can be one
    > `acks=all` means all the replicas that are in sync, and by default `min.insync.replicas=1` lets that be the leader
    > alone. A record then has one copy. If a follower takes over, the producer loses it.

    Scenario: "by default `min.insync.replicas=1`"
      Given a Kafka topic
      Then the topic has these settings:
        | min.insync.replicas | 1 |

    Scenario: "`acks=all` means all the replicas that are in sync … If a follower takes over, the producer loses it"
      Given a Kafka topic with 3 replicas with:
        | unclean.leader.election.enable | true |
      When its followers stop
      And a librdkafka producer sends records 1-3 with:
        # equivalent: it is librdkafka's default
        | acks | all |
      Then the producer has:
        | sent | 1-3 |
      And the topic has:
        | replicas in sync | 1 |
      When its leader crashes
      And its followers return
      Then the producer loses 1-3

  Rule: Two copies outlive one broker
    > Give a topic three replicas and `min.insync.replicas=2`. One broker can then crash, and a producer with `acks=all`
    > loses nothing.

    Scenario: "`min.insync.replicas=2`. One broker can then crash, and a producer with `acks=all` loses nothing"
      Given a Kafka topic with 3 replicas with:
        # equivalent: it counts only once a second broker is down, as in the next Rule
        | min.insync.replicas | 2 |
      When a librdkafka producer sends records 1-3 with:
        # equivalent: it is librdkafka's default
        | acks | all |
      And its leader crashes
      And the producer sends records 4-6
      Then the producer loses nothing
      And the topic has:
        | replicas in sync | 2 |

  Rule: With too few replicas, the leader refuses
    > With two of the three brokers down, the leader refuses that producer's records. A producer that retries until the
    > brokers return loses nothing.

    Scenario: "A producer that retries until the brokers return loses nothing"
      Given a Kafka topic with 3 replicas with:
        | min.insync.replicas | 2 |
      When its followers stop
      And a librdkafka producer sends records 1-3
      Then the topic has:
        | latest offset | 0 |
      When its followers return
      Then the producer loses nothing

  Rule: What a lone replica refuses, and what it hides
    > One that gives up says so only in its reports: Java's fail with `NotEnoughReplicasException`, and librdkafka's
    > with `Not enough in-sync replicas`. So the price of this setting is that writes stop while those brokers are down.
    >
    > Meanwhile the leader still takes records with `acks=1`, but a consumer reads none of them until the followers
    > return.
    Versions: kafka since 3.7

    Background:
      Given a Kafka topic with 3 replicas with:
        | min.insync.replicas | 2 |
      And its followers stop

    Scenario: "Java's fail with `NotEnoughReplicasException`, and librdkafka's with `Not enough in-sync replicas`"
      When a Java producer sends record 1 with:
        | retries | 0 |
      Then its deliveries fail with "NotEnoughReplicasException"
      And its deliveries fail with "Messages are rejected since there are fewer in-sync replicas than required"
      When a librdkafka producer sends record 2 with:
        | retries | 0 |
      Then its deliveries fail with "Not enough in-sync replicas"

    Scenario: "the leader still takes records with `acks=1`, but a consumer reads none of them until the followers return"
      When a librdkafka producer sends record 3 with:
        | acks | 1 |
      Then the producer has:
        | sent | 3 |
      When a franz-go consumer starts
      Then the consumer reads nothing
      When its followers return
      Then the consumer reads 3
