Feature: Reach the topic with kcat
  Docs: guide/missing-records.md#reach-the-topic-with-kcat

  @exempt
  Rule: What the checks need
    > The checks need kcat, or Python with `confluent-kafka[avro]`. Put in your own address, topic and group.
    Reason: It is what every scenario of this page does.

  Rule: The checks leave the group alone
    > [No check](<records>) joins your group or commits for it.
    Block: find.py in #count-and-find-records
    Means: <records> No check = 10043-10044
    Means: <records> One check = nothing

    # Find is the one check with a consumer that reads. The offsets check has its own scenario beside a running group.
    Scenario: Even under the group's own name, the search commits nothing
      Given a Kafka topic
      And group "billing" has read 1-2 and stopped
      And records 10043-10044 are published
      When the find check runs with:
        | "find.py" | "{group:billing}" |
      Then it prints "partition=0 offset=2 time=TIME key=10043"
      When the consumer restarts
      Then it reads <records>

  Rule: kcat lists the partitions of a Dekaf topic
    > On [Dekaf](<broker>), add the `security` and `sasl` options below to every kcat command, and the same
    > settings to each Python `CONFIG`.
    Block: list
    Means: <broker> Dekaf = Dekaf
    Means: <broker> Kafka = Kafka
    Unbound: `security` and `sasl`: the beginnings of the names in the block
    Unbound: kcat: the command that the block runs
    Unbound: CONFIG: a name in the other checks, whose scenarios on Dekaf add the settings to it

    Scenario: Two journals, over TLS
      Given a <broker> topic with 2 partitions
      When the list check runs
      Then it prints:
        """
        partition 0
        partition 1
        """

  @exempt
  Rule: Debian's kcat needs a newer librdkafka
    > If it says `Required feature not supported by broker`, its librdkafka is too old for Dekaf, as version 2.0.2
    > in Debian 12 is.
    Reason: It depends on the library that the system ships, and scenarios always run kcat on the pinned one.
