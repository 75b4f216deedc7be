Feature: A slow handler
  Docs: guide/commits-and-crashes.md#a-slow-handler

  Background:
    Given a Kafka topic
    And records 1-3 are published

  Rule: A member that is dropped repeats its records
    > A group drops a member that goes too long without a poll, and refuses its commit.
    > The member then repeats the same records.

    Scenario: "A group drops a member … and refuses its commit. The member then repeats the same records"
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false     |
        | max.poll.interval.ms | 6000      |
        | after each record    | commit    |
        | handler stalls after | 0 records |
      And it reads 1-3
      When the handler stays stalled for 20 seconds
      Then group "billing" has no commit
      When the handler resumes
      And it fails with "CommitFailedException"
      Then it repeats 1-3
      And the consumer has:
        | times dropped | 1 |

  @real-kafka
  Rule: Each client has a limit, and an error for a commit that comes too late
    Table: 1

    Scenario Outline: Past <Longest time between polls>, <Client> is dropped and its commit fails
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset            | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit           | false    |
        # That is about 6 seconds, and the handler takes 20.
        | <Longest time between polls> | 6100     |
        | after each record            | commit   |
        # One commit comes first, since a group with no member and no commit may be deleted, which gives another error.
        | handler stalls after         | 1 record |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "<The commit's error>"
      And the consumer has:
        | times dropped | 1 |

      Examples:
        | Client       | Longest time between polls | The commit's error                          |
        | Java         | max.poll.interval.ms       | CommitFailedException                       |
        | kafka-python | max_poll_interval_ms       | CommitFailedError                           |
        | KafkaJS      | sessionTimeout             | The coordinator is not aware of this member |

  @real-kafka
  Rule: A librdkafka consumer that is dropped gets two errors
    > librdkafka has `max.poll.interval.ms` too. Its commit fails with `Unknown member`, and its next poll fails with
    > `_MAX_POLL_EXCEEDED`.

    Scenario: "librdkafka has `max.poll.interval.ms` too. Its commit fails with `Unknown member`, and its next poll fails with `_MAX_POLL_EXCEEDED`"
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false    |
        # The limit may not be shorter than the session, and no broker allows a shorter session than this.
        | session.timeout.ms   | 6000     |
        | max.poll.interval.ms | 6100     |
        | after each record    | commit   |
        | handler stalls after | 1 record |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "Unknown member"
      And it fails with "_MAX_POLL_EXCEEDED"

    Scenario: If it makes no commit, only the poll fails
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an automatic commit from failing first
        | enable.auto.commit   | false    |
        | session.timeout.ms   | 6000     |
        | max.poll.interval.ms | 6100     |
        | handler stalls after | 1 record |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "_MAX_POLL_EXCEEDED"
      And it fails with "Application maximum poll interval"

  Rule: A longer max.poll.interval.ms, or a smaller batch, keeps a slow member in its group
    > Raise your client's limit above the time that your slowest batch takes, and the commit is accepted. The price is
    > that a member which hangs keeps its partitions for longer. In Java you can also make batches smaller, by lowering
    > `max.poll.records`.

    Scenario: "Raise your client's limit above the time that your slowest batch takes, and the commit is accepted"
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false     |
        | max.poll.interval.ms | 60000     |
        | after each record    | commit    |
        | handler stalls after | 0 records |
      When the handler stays stalled for 8 seconds
      And the handler resumes
      Then group "billing" has committed past record 3
      And it repeats nothing

    Scenario: With the limit below the batch's time, the commit is refused
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | max.poll.interval.ms | 6000      |
        | after each record    | commit    |
        | handler stalls after | 0 records |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "CommitFailedException"
      And it fails with "commit cannot be completed since the consumer is not part of an active group"

    Scenario: "In Java you can also make batches smaller, by lowering `max.poll.records`"
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | max.poll.records     | 1         |
        # A handler that is stuck on its first record lets the client poll only once.
        | handler stalls after | 0 records |
      Then the consumer has:
        | delivered | 1 |
      When the handler resumes
      Then it has handled 1-3

  Rule: The Go clients stay in their group
    > franz-go and Sarama stay in their group while a handler is stuck, even past the session timeout.

    Scenario Outline: "<client> stay in their group while a handler is stuck, even past the session timeout"
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | session.timeout.ms   | 6000      |
        | handler stalls after | 0 records |
      When the handler stays stalled for 8 seconds
      And the handler resumes
      Then the consumer has:
        | times dropped | 0   |
        | handled       | 1-3 |

      Examples:
        | client   |
        | franz-go |
        | Sarama   |

    Scenario: KafkaJS is dropped
      Given a KafkaJS consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | session.timeout.ms   | 6000      |
        | handler stalls after | 0 records |
      When the handler stays stalled for 20 seconds
      Then the consumer has:
        | times dropped | 1 |

  Rule: franz-go keeps the partitions of a stuck handler only until a rebalance
    > That lasts only until a rebalance. franz-go then gives partitions away while the handler is still stuck.

    Scenario: "That lasts only until a rebalance. franz-go then gives partitions away while the handler is still stuck"
      Given a Kafka topic "wide" with 2 partitions
      And records 1-3 are published to partition 0 of "wide"
      And records 4-6 are published to partition 1 of "wide"
      And a franz-go consumer "stuck" in group "billing" starts on "wide" with:
        | handler stalls after | 0 records |
      When a franz-go consumer "newcomer" in group "billing" starts on "wide"
      Then group "billing" has:
        # Each of the two members holds one partition.
        | partitions of each | 1, 1 |
      And "stuck" has handled nothing

  @real-kafka
  Rule: franz-go can hold a rebalance back while its handler is stuck, but not for ever
    > With `BlockRebalanceOnPoll()`, as in the loop below, it keeps them until you allow the rebalance, or until
    > `RebalanceTimeout` has passed.

    Background:
      Given the topic grows to 2 partitions

    Scenario: "With `BlockRebalanceOnPoll()` … it keeps them until you allow the rebalance"
      When a member joins while franz-go is stuck for 8 seconds, with a rebalance timeout of 60
      Then it prints "a partition moved after AllowRebalance"

    Scenario: "it keeps them … until `RebalanceTimeout` has passed"
      When a member joins while franz-go is stuck for 30 seconds, with a rebalance timeout of 2
      Then it prints "a partition moved while the handler was stuck"

    @step
    Scenario Outline: a member joins while franz-go is stuck for <stall> seconds, with a rebalance timeout of <limit>
      When a Go script runs:
        """
        package main

        import ("context"; "fmt"; "log"; "time"; "github.com/twmb/franz-go/pkg/kgo")

        func join(option kgo.Opt) *kgo.Client {
          client, err := kgo.NewClient(option, kgo.SeedBrokers("{bootstrap}"), kgo.ConsumerGroup("{group:billing}"),
            kgo.ConsumeTopics("{topic}"), kgo.RebalanceTimeout(<limit>*time.Second), kgo.HeartbeatInterval(time.Second))
          if err != nil { log.Fatal(err) }
          return client
        }

        func main() {
          stuck := join(kgo.BlockRebalanceOnPoll())
          if err := stuck.PollRecords(context.Background(), 1).Err(); err != nil { log.Fatal(err) }
          moved := make(chan bool)
          join(kgo.OnPartitionsAssigned(func(_ context.Context, _ *kgo.Client, gained map[string][]int32) {
            if len(gained["{topic}"]) > 0 { moved <- true }
          }))
          select {
          case <-moved:
            fmt.Println("a partition moved while the handler was stuck")
          case <-time.After(<stall> * time.Second):
            stuck.AllowRebalance()
            <-moved
            fmt.Println("a partition moved after AllowRebalance")
          }
        }
        """

      Examples:
        | stall | limit |
        | 8     | 60    |

  @real-kafka
  Rule: A rebalance drops a stuck Sarama
    > Sarama's partitions are taken away after `Consumer.Group.Rebalance.Timeout`, and their new owner reads the stuck
    > record again.

    Scenario: "Sarama's partitions are taken away after `Consumer.Group.Rebalance.Timeout`, and their new owner reads the stuck record again"
      When a Sarama consumer "stuck" in group "billing" starts with:
        | auto.offset.reset                | earliest  |
        # equivalent: the default of a minute gives the same, later
        | Consumer.Group.Rebalance.Timeout | 6s        |
        | handler stalls after             | 0 records |
      And "stuck" reads 1
      And a librdkafka consumer "newcomer" in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # A rebalance lasts as long as the longest limit of any member, so the newcomer's is short too.
        | session.timeout.ms   | 6000     |
        | max.poll.interval.ms | 6000     |
      Then "newcomer" reads 1-3
      And "stuck" has handled nothing
