Feature: Reach the topic with kcat
  Docs: guide/missing-records.md#reach-the-topic-with-kcat

  @exempt
  Rule: What the checks need
    > The checks need kcat, or Python with `confluent-kafka`. Put in your own address, topic and group.
    Reason: It is what every scenario of this page does.

  Rule: kcat lists the partitions of a Dekaf topic
    > On [Dekaf](<broker>), add these `-X` options to every command on this page, and the same settings to each
    > Python `CONFIG`.
    Block: list
    Means: <broker> Dekaf = Dekaf
    Means: <broker> Kafka = Kafka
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
