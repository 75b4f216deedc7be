Feature: The other checks

  Rule: Last offsets looks at one partition
    Docs: guide/missing-records.md#last-offsets
    > This prints the offsets of the last records in partition 0. Give `-p` the partition that lags or has the gap.
    Block: last

    Background:
      Given a Kafka topic with 2 partitions

    Scenario: "This prints the offsets of the last records in partition 0"
      Given records 0-29 are published to partition 0
      When the Last offsets check runs
      Then it prints "20 21 22 23 24 25 26 27 28 29"

    Scenario: "Give `-p` the partition that lags or has the gap"
      Given records 0-2 are published to partition 1
      # The example is the check, a kcat command, and each row replaces a text in it.
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
        | -p 0           | -p 1        |
      Then it prints "0 1 2"

  Rule: Members lists who holds what
    Docs: guide/missing-records.md#members
    > On Kafka, this lists the members of a group, each with its `client.id`, host, partitions of the topic and assignor.
    Block: members.py

    Scenario: "this lists the members of a group, each with its `client.id`, host, partitions of the topic and assignor"
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts with:
        | client.id | invoices |
      When the Members check runs for group "billing"
      # HOST stands for the member's address, and range is the assignor.
      Then it prints "invoices on HOST holds [0, 1] by range"

    Scenario: Partitions of another topic are left out
      Given a Kafka topic "refunds"
      And a librdkafka consumer in group "billing" starts on "refunds" with:
        | client.id | refunds |
      And a Kafka topic "orders"
      And a librdkafka consumer in group "billing" starts on "orders" with:
        | client.id | invoices |
      # The check is about "orders". HOST stands for a member's address.
      When the Members check runs for group "billing"
      Then it prints:
        """
        invoices on HOST holds [0] by range
        refunds on HOST holds [] by range
        """

  @real-kafka
  Rule: A rebalance is not taken for idle members
    Docs: guide/missing-records.md#members
    > During a rebalance members can seem to hold nothing, so it then tells you to run it again.
    Block: members.py

    Scenario: "During a rebalance members can seem to hold nothing, so it then tells you to run it again"
      Given a Kafka topic
      # A second member begins a rebalance, which cannot end while the first is too busy to poll. The check runs at
      # {block}.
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
      When the Members check runs for group "billing"
      Then it fails with "the group is rebalancing: run this again"

  @real-kafka
  Rule: Settings shows what is in force
    Docs: guide/missing-records.md#settings
    > On Kafka, this prints the settings by which a topic refuses or removes records. The output is that of a topic
    > with the defaults.
    Block: settings.py

    Scenario: "The output is that of a topic with the defaults"
      Given a Kafka topic
      When the Settings check runs
      Then it prints:
        """
        cleanup.policy=delete
        retention.ms=604800000
        retention.bytes=-1
        delete.retention.ms=86400000
        message.timestamp.type=CreateTime
        max.message.bytes=1048588
        """
      # The page shows the same lines, in its block "output".
      When the Settings check runs
      Then it prints block output

    Scenario: "this prints the settings by which a topic refuses or removes records"
      Given a Kafka topic with:
        | retention.ms      | 3600000 |
        | max.message.bytes | 2000    |
      When the Settings check runs
      Then it prints among other lines:
        """
        retention.ms=3600000
        max.message.bytes=2000
        """

  Rule: Fields shows the newest schema
    Docs: guide/missing-records.md#fields
    > This prints the name and type of each field in the newest schema. For a registry other than Dekaf's, change the
    > address, and drop the credentials if it needs none.
    Block: fields.py

    Scenario: "This prints the name and type of each field in the newest schema … drop the credentials if it needs none"
      Given a Kafka topic
      And this Avro record "old" is published:
        | field | type   | value |
        | id    | string | a     |
      And this Avro record "new" is published:
        | field | type    | value |
        | total | long    | 700   |
        | paid  | boolean | true  |
      # This puts in the address of the topic's own registry, and deletes the line with the credentials.
      When the Fields check runs without credentials
      Then it prints:
        """
        total: long
        paid: boolean
        """
