Feature: When latest loses records
  Docs: guide/reset-policies.md#when-latest-loses-records

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: With no commit, latest skips what came in the meantime
    > A [`latest`](<policy>) group that stops with [no commit](<commit>) [skips](<records>) whatever is published while
    > it is down. That is a risk before its first record, when some clients have nothing to commit.
    Means: <commit> no commit = none
    Means: <commit> a commit = 11
    Means: <records> skips = nothing
    Means: <records> reads = 21-30

    Scenario: A restart before the first record
      Given a franz-go consumer in group "billing" starts with:
        | auto.offset.reset | <policy> |
      And the consumer stops
      And group "billing" has:
        | committed offset | <commit> |
      And records 21-30 are published
      When the consumer restarts
      Then it reads <records>

  Rule: What each client commits before its first record
    Table: 1
    Means: <Before its first record, it commits> nothing = none
    Means: <Before its first record, it commits> its position, as it closes = 11
    Means: <Records published while it is down> are skipped = nothing
    Means: <Records published while it is down> are read = 21-30

    Scenario: <Client> restarts before its first record
      Given a <Client> consumer in group "billing" starts with:
        # equivalent: latest is the default of most clients
        | auto.offset.reset | latest |
      And the consumer stops
      And group "billing" has:
        | committed offset | <Before its first record, it commits> |
      And records 21-30 are published
      When the consumer restarts
      Then it reads <Records published while it is down>

  Rule: An expired commit counts as none
    > When retention [has passed](<oldest>) a group's commit, the policy [applies again](<setting>). On
    > [librdkafka](<client>), [Java](<client>), [franz-go](<client>), [kafka-python](<client>), [Sarama](<client>) and
    > [KafkaJS](<client>), [`latest`](<policy>) then [skips](<records>) even the records that survive,
    > while [`earliest`](<other policy>) [reads](<other records>) them.
    Means: <oldest> has passed = 25
    Means: <oldest> has not reached = 15
    Means: <setting> applies again = auto.offset.reset
    Means: <records> skips = nothing
    Means: <records> reads = 25-30
    Means: <other records> reads = 25-30
    Means: <other records> skips = nothing

    Scenario Outline: <client> with <value> after retention
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      And records before <oldest> expire
      When a <client> consumer in group "billing" starts with:
        | <setting> | <value> |
      Then it reads <reads>

      Examples:
        | value          | reads           |
        | <policy>       | <records>       |
        | <other policy> | <other records> |

  Rule: latest becomes an offset after the assignment
    > [`latest`](<policy>) becomes an offset [only after](<offset>) the partitions are assigned. A record that is
    > published between those moments [is skipped](<outcome>), so do not take the assignment as a sign that the
    > consumer is ready.
    Means: <offset> only after = 1
    Means: <offset> before = 0
    Means: <outcome> is skipped = end of the partition
    Means: <outcome> is read = record

    Scenario Outline: A record published inside the callback, under <value>
      Given a Kafka topic "empty"
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer

        def publish(*_):
            producer = Producer({"bootstrap.servers": "{bootstrap}"})
            producer.produce("{topic}", "early", partition=0)
            producer.flush()

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}", "auto.offset.reset": "<value>",
                             "enable.partition.eof": True, "fetch.wait.max.ms": 25})
        consumer.subscribe(["{topic}"], on_assign=publish)
        first = consumer.poll()
        print("end of the partition" if first.error() else "record", "at", first.offset())
        consumer.close()
        """
      Then it prints "<first>"

      Examples:
        | value    | first                 |
        | <policy> | <outcome> at <offset> |
        | earliest | record at 0           |

  Rule: NoResetOffset starts at the end
    > In [franz-go](<client>), a bare [`NoResetOffset()`](<bare>) also starts a new group at [the end](<records>).
    > Add [`.AtStart()`](<added>) to start at [the beginning](<other records>), or use [`AtCommitted()`](<strict>) to
    > [get an error](<outcome>) at any partition that has no commit.
    Means: <records> the end = nothing
    Means: <records> the beginning = 10-20
    Means: <other records> the beginning = 10-20
    Means: <other records> the end = nothing
    Means: <outcome> get an error = fails with "no prior committed offset"
    Means: <outcome> start at the beginning = reads 10-20

    Scenario Outline: <offset> with no commit
      When a <client> consumer in group "billing" starts with:
        | ConsumeResetOffset | <offset> |
      Then it <does>

      Examples:
        | offset               | does                  |
        | <bare>               | reads <records>       |
        | <bare><added>        | reads <other records> |
        | NewOffset().<strict> | <outcome>             |
