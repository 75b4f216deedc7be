Feature: A slow handler
  Docs: guide/commits-and-crashes.md#a-slow-handler

  Six seconds is the shortest session that a broker allows, and librdkafka's limit may not be shorter than its session.
  Where the error is the broker's, the group commits once before the stall: a group with no member and no commit may be
  deleted, which gives another error.

  Background:
    Given a Kafka topic
    And records 1-3 are published

  Rule: The same records come again
    > A group [drops](<dropped>) a member that stays away for too long, and [refuses](<commit>) its commit.
    > The same records then [come again](<records>), and if they are always slow, they come for ever.
    Means: <dropped> drops = 1
    Means: <dropped> keeps = 0
    Means: <commit> refuses = none
    Means: <commit> accepts = 3
    Means: <records> come again = 1-3
    Means: <records> are skipped = nothing

    Scenario: Java
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false    |
        | max.poll.interval.ms | 6000     |
        | after each record    | commit   |
        | handler stalls after | 0        |
      And it reads 1-3
      When the handler stays stalled for 20 seconds
      Then group "billing" has:
        | committed offset | <commit> |
      When the handler resumes
      Then it fails with "CommitFailedException"
      And it reads <records>
      And the consumer has:
        | times dropped | <dropped> |

  @real-kafka
  Rule: Each client's limit
    Table: 1

    Scenario: <Client> is away for too long
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset            | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit           | false    |
        | <Longest time between polls> | 6100     |
        | after each record            | commit   |
        | handler stalls after         | 1        |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "<The commit fails with>"
      And the consumer has:
        | times dropped | 1 |

  @real-kafka
  Rule: librdkafka reports it twice
    > [librdkafka](<client>) has [`max.poll.interval.ms`](<limit>) too. Its commit fails with
    > [`Unknown member`](<of the commit>), and its next poll with [`_MAX_POLL_EXCEEDED`](<of the poll>).

    Scenario: The commit, and then the poll
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false    |
        | session.timeout.ms   | 6000     |
        | <limit>              | 6100     |
        | after each record    | commit   |
        | handler stalls after | 1        |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "<of the commit>"
      And it fails with "<of the poll>"

  Rule: A higher limit, or a smaller batch
    > Raise that limit above your slowest batch, and the commit is [accepted](<commit>).
    > In [Java](<client>) you can also make batches smaller: with [`max.poll.records=1`](<setting>), each poll gives
    > [one record](<records>).
    Means: <commit> accepted = 3
    Means: <commit> refused = none
    Means: <records> one record = 1
    Means: <records> every record = 1-3

    Scenario: The limit is above the stall
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: it only keeps an auto-commit from racing with the handler's
        | enable.auto.commit   | false    |
        | max.poll.interval.ms | 60000    |
        | <setting>            |          |
        | after each record    | commit   |
        | handler stalls after | 0        |
      And it reads <records>
      When the handler stays stalled for 8 seconds
      And the handler resumes
      Then it reads 2-3
      And group "billing" has:
        | committed offset | <commit> |

    Scenario: The limit is below it
      Given a Java consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | max.poll.interval.ms | 6000     |
        | after each record    | commit   |
        | handler stalls after | 0        |
      When the handler stays stalled for 20 seconds
      And the handler resumes
      Then it fails with "CommitFailedException"

  Rule: Go clients stay
    > [franz-go](<client>) and [Sarama](<client>) [stay in](<dropped>) their group while a handler is stuck, even past
    > the session timeout.
    Means: <dropped> stay in = 0
    Means: <dropped> leave = 1

    Scenario: <client> stalls past its session
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | session.timeout.ms   | 6000     |
        | handler stalls after | 0        |
      When the handler stays stalled for 8 seconds
      And the handler resumes
      Then the consumer has:
        | times dropped | <dropped> |
        | handled       | 1-3       |

    Scenario: KafkaJS is dropped
      Given a KafkaJS consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | session.timeout.ms   | 6000     |
        | handler stalls after | 0        |
      When the handler stays stalled for 20 seconds
      Then the consumer has:
        | times dropped | 1 |

  Rule: A rebalance does not wait for franz-go's handler
    > That lasts only until a rebalance. [franz-go](<client>) then [gives partitions away](<held>) without waiting for
    > the handler, unless you block it as the loop below does.
    Means: <held> gives partitions away = 1, 1
    Means: <held> keeps its partitions = 2, 0

    Scenario: A second member joins during the stall
      Given a Kafka topic "wide" with 2 partitions
      And records 1-3 are published
      And records 4-6 are published to partition 1
      And a <client> consumer "stuck" in group "billing" starts with:
        | handler stalls after | 0 |
      When a <client> consumer in group "billing" starts
      Then group "billing" has:
        | partitions of each | <held> |
      And "stuck" has:
        | handled | nothing |

  @real-kafka
  Rule: A rebalance drops a stuck Sarama
    > [Sarama](<client>) loses its partitions after [`Consumer.Group.Rebalance.Timeout`](<limit>), and their new owner
    > [gets the record in hand again](<records>).
    Means: <records> gets the record in hand again = 1
    Means: <records> skips the record in hand = 2

    # A rebalance lasts as long as the longest limit of any member, so the newcomer's is short too.
    Scenario: kcat joins during the stall, and reads one record
      Given a <client> consumer in group "example" starts with:
        | auto.offset.reset    | earliest |
        # equivalent: the default of a minute gives the same, later
        | <limit>              | 6s       |
        | handler stalls after | 0        |
      And it reads 1
      When a shell script runs:
        """
        kcat -b {bootstrap} -G {group} -X session.timeout.ms=6000 -X max.poll.interval.ms=6000 \
          -X auto.offset.reset=earliest -q -c 1 {topic}
        """
      Then it prints "<records>"
