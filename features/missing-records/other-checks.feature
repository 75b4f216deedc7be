Feature: The other checks

  Rule: The last offsets of one partition
    Docs: guide/missing-records.md#last-offsets
    > This prints the offsets of [the last](<offsets>) records in partition [0](<partition>). Give `-p` the partition
    > that lags or has the gap.
    Block: last
    Means: <offsets> the last = 2 3 4 5 6 7 8 9 10 11
    Means: <offsets> the first = 0 1 2 3 4 5 6 7 8 9

    Scenario: Twelve records
      Given a Kafka topic with 2 partitions
      And records 1-12 are published to partition <partition>
      When the check runs
      Then it prints "<offsets>"

    Scenario: Another partition
      Given a Kafka topic with 2 partitions
      And records 1-2 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
        | -p 0           | -p 1        |
      Then it prints "0 1"

  Rule: The members of a group
    Docs: guide/missing-records.md#members
    > On [Kafka](<broker>), this lists the members of a group, each with its `client.id`, host, [partitions](<held>)
    > of the topic and assignor.
    Block: members.py
    Means: <held> partitions = [0, 1]
    Means: <held> number of partitions = 2

    Scenario: One member with two partitions
      Given a <broker> topic with 2 partitions
      And a librdkafka consumer in group "billing" starts with:
        | client.id | invoices |
      Then the members check prints:
        """
        invoices on HOST holds <held> by range
        """

    Scenario: Another member reads another topic
      Given a <broker> topic "refunds"
      And a librdkafka consumer in group "billing" starts with:
        | client.id | refunds |
      And a <broker> topic "orders"
      And a librdkafka consumer in group "billing" starts with:
        | client.id | invoices |
      Then the members check prints:
        """
        invoices on HOST holds [0] by range
        refunds on HOST holds [] by range
        """

  @real-kafka
  Rule: A rebalance is not taken for idle members
    Docs: guide/missing-records.md#members
    > During a rebalance members can seem to hold nothing, so it then [tells you to run it again](<outcome>).
    Block: members.py
    Means: <outcome> tells you to run it again = fails with "the group is rebalancing: run this again"
    Means: <outcome> lists them all the same = succeeds

    Scenario: The first member is too busy to join again
      Given a Kafka topic
      And the example is wrapped in:
        """
        from confluent_kafka import Consumer
        from confluent_kafka.admin import AdminClient

        config = {"bootstrap.servers": "{bootstrap}"}
        busy, late = (Consumer({**config, "group.id": "{group:billing}", "session.timeout.ms": 6000}) for _ in "12")
        busy.subscribe(["{topic}"], on_revoke=lambda *_: None)
        while not busy.assignment():
            busy.poll(0.1)
        late.subscribe(["{topic}"])
        watcher = AdminClient(config)
        while len(watcher.describe_consumer_groups(["{group:billing}"])["{group:billing}"].result().members) < 2:
            late.poll(0.1)
        {block}
        """
      When the members check runs
      Then it <outcome>

  @real-kafka
  Rule: A topic's settings
    Docs: guide/missing-records.md#settings
    > On [Kafka](<broker>), this prints the settings by which a topic refuses or removes records. The output is that of
    > a topic with [the defaults](<policy>).
    Block: settings.py
    Means: <policy> the defaults = default
    Means: <policy> compaction = compact

    Scenario: A new topic
      Given a <broker> topic with:
        | cleanup.policy | <policy> |
      When the check runs
      Then it prints block output

  Rule: The fields of the newest schema
    Docs: guide/missing-records.md#fields
    > This prints the name and type of each field in [the newest](<field>) schema. For a registry other than Dekaf's,
    > change the address, and drop the credentials if it needs none.
    Block: fields.py
    Means: <field> the newest = total: long
    Means: <field> the oldest = id: string

    Scenario: Two schemas in a registry without credentials
      Given a Kafka topic
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record is published:
        | field | type | value |
        | total | long | 700   |
      When the fields check runs on Kafka
      Then it prints "<field>"
