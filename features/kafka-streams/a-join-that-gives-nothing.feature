@real-kafka
Feature: A join that gives nothing
  Docs: guide/kafka-streams.md#a-join-that-gives-nothing

  Background:
    Given Java examples are Kafka Streams applications
    And a Kafka topic "customers" with 2 partitions

  Rule: Keys must be the same bytes
    > A `join` that finds no match emits nothing, a `leftJoin` gives null, and `dropped-records-total` counts neither.
    > First compare the keys as bytes, since keys that print alike can differ: Avro and plain text, an int and a long,
    > or Avro under two schema ids. Under a string serde, such keys never match, even with a `GlobalKTable`.
    > Give each topic the serde that wrote it. Then convert the stream's key to the table's type with `selectKey`, and
    > name the table's key serde in `Joined.with`. This costs a repartition topic.
    > This command shows the bytes of one key from each topic. An Avro key begins with a zero, and four bytes of schema
    > id.
    Block: key-bytes

    Scenario: "A `join` that finds no match emits nothing, a `leftJoin` gives null, and `dropped-records-total` counts neither … Under a string serde, such keys never match, even with a `GlobalKTable` … convert the stream's key to the table's type with `selectKey`, and name the table's key serde in `Joined.with`"
      Given a Kafka topic "orders" with 2 partitions
      And a Kafka topic "accounts" with 2 partitions
      And a Kafka topic "payments" with 2 partitions
      # All are in one partition, and the rows come first, so only the bytes can keep them apart.
      And a Python script runs:
        """
        import io
        import struct
        import time

        import fastavro
        from confluent_kafka import Producer

        def avro(schema_id, text):
            body = io.BytesIO()
            fastavro.schemaless_writer(body, "string", text)
            return struct.pack(">bi", 0, schema_id) + body.getvalue()

        producer, now = Producer({"bootstrap.servers": "{bootstrap}"}), int(1000 * time.time())
        for case, customer, order in [
            ("Avro and text", avro(1, "ann"), b"ann"),
            ("long and int", struct.pack(">q", 7), struct.pack(">i", 7)),
            ("two schema ids", avro(1, "bob"), avro(2, "bob")),
            ("the same bytes", avro(1, "cat"), avro(1, "cat")),
        ]:
            producer.produce("{topic:customers}", "London", customer, 0, timestamp=now - 1000)
            producer.produce("{topic:orders}", case, order, 0, timestamp=now)
        producer.flush()
        """
      When the example runs with:
        | localhost:9092   | {bootstrap}                      |
        | orders customers | {topic:orders} {topic:customers} |
      Then it prints:
        """
         61 6e 6e
         00 00 00 00 01 06 61 6e 6e
        """
      When this Kafka Streams code starts as "app":
        """
        builder.stream("{topic:orders}").leftJoin(builder.table("{topic:customers}"), (order, city) -> order + " " + city)
            .foreach((key, joined) -> System.out.println("left join: " + joined));
        another("global", b -> {
          GlobalKTable<String, String> customers = b.globalTable("{topic:customers}");
          b.stream("{topic:orders}", Consumed.with(Serdes.String(), Serdes.String()))
              .join(customers, (key, order) -> key, (order, city) -> order + " " + city)
              .foreach((key, joined) -> System.out.println("global: " + joined));
        });

        try (var longs = new KafkaProducer<>(props, new LongSerializer(), new StringSerializer());
            var ints = new KafkaProducer<>(props, new IntegerSerializer(), new StringSerializer())) {
          longs.send(new ProducerRecord<>("{topic:accounts}", null, System.currentTimeMillis() - 1000, 7L, "ann")).get();
          ints.send(new ProducerRecord<>("{topic:payments}", 7, "card")).get();
        }
        var accounts = builder.table("{topic:accounts}", Consumed.with(Serdes.Long(), Serdes.String()));
        builder.stream("{topic:payments}", Consumed.with(Serdes.Integer(), Serdes.String()))
            .selectKey((id, payment) -> id.longValue())
            .join(accounts, (payment, owner) -> owner, Joined.with(Serdes.Long(), Serdes.String(), Serdes.String()))
            .foreach(print("converted"));
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        left join: Avro and text null
        left join: long and int null
        left join: two schema ids null
        left join: the same bytes London
        global: the same bytes London
        converted: 7 ann
        global: caught up, dropped-records-total 0
        caught up, dropped-records-total 0
        """

  Rule: A key must be in the same partition of both topics
    Docs: guide/kafka-streams.md#keys-in-different-partitions
    > A join only matches records in partitions of the same number. Producers differ in where they put a key:
    > librdkafka's default partitioner is not Java's, so a join of their topics misses some keys, and
    > `dropped-records-total` does not count them. To check, look one key up in both topics, and compare its partitions.
    > Give librdkafka `partitioner=murmur2_random`, which agrees with Java. That moves keys to other partitions, but not
    > the records that are already written. So a table's topic has to be copied anew. For a stream's old records, call
    > `repartition()` on the stream before the join, which copies it into a topic that is partitioned Java's way.

    Scenario: "librdkafka's default partitioner is not Java's, so a join of their topics misses some keys, and `dropped-records-total` does not count them … Give librdkafka `partitioner=murmur2_random`, which agrees with Java … call `repartition()` on the stream before the join, which copies it into a topic that is partitioned Java's way"
      Given a Kafka topic "orders" with 2 partitions
      When this Kafka Streams code starts as "app":
        """
        try (var producer = new KafkaProducer<>(props, new StringSerializer(), new StringSerializer())) {
          for (var key : List.of("ann", "bob", "cat", "dan")) {
            var sent = producer.send(new ProducerRecord<>("{topic:customers}", key, "London")).get();
            System.out.println(key + " in partition " + sent.partition());
          }
        }

        KStream<String, String> orders = builder.stream("{topic:orders}");
        KTable<String, String> customers = builder.table("{topic:customers}");
        orders.join(customers, (item, city) -> item).foreach(print("join"));
        orders.repartition().join(customers, (item, city) -> item).foreach(print("repartitioned"));
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        ann in partition 0
        bob in partition 0
        cat in partition 1
        dan in partition 1
        caught up, dropped-records-total 0
        """
      When a Python script "producer" runs with the arguments "tea":
        """
        import sys

        from confluent_kafka import Producer

        item, *settings = sys.argv[1:]
        producer = Producer({"bootstrap.servers": "{bootstrap}", **dict(setting.split("=") for setting in settings)})
        for key in ["ann", "bob", "cat", "dan"]:
            producer.produce("{topic:orders}", item, key,
                             on_delivery=lambda _, record: print(key, "in partition", record.partition()))
            producer.flush()
        """
      Then it prints:
        """
        ann in partition 1
        bob in partition 0
        cat in partition 0
        dan in partition 1
        """
      When Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        join: bob tea
        join: dan tea
        repartitioned: ann tea
        repartitioned: bob tea
        repartitioned: cat tea
        repartitioned: dan tea
        caught up, dropped-records-total 0
        """
      When the script "producer" restarts with the arguments "milk partitioner=murmur2_random"
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        join: ann milk
        join: bob milk
        join: cat milk
        join: dan milk
        repartitioned: ann milk
        repartitioned: bob milk
        repartitioned: cat milk
        repartitioned: dan milk
        caught up, dropped-records-total 0
        """

  Rule: The topics must have as many partitions as each other
    Docs: guide/kafka-streams.md#keys-in-different-partitions
    > Both topics also need the same number of partitions. Streams checks that only if the topology has a repartition
    > topic somewhere, and then stops and logs `Topics not co-partitioned`. Otherwise it runs, and the join misses keys
    > in the same way. If you cannot make the numbers agree, use a global table.

    Scenario: "Streams checks that only if the topology has a repartition topic somewhere, and then stops and logs `Topics not co-partitioned`. Otherwise it runs"
      Given a Kafka topic "orders" with 3 partitions
      And these records for Kafka Streams are published to "customers":
        """
        partition  key  value   time
        0          ann  London  now-1
        0          bob  Paris   now-1
        """
      And these records for Kafka Streams are published to "orders":
        """
        partition  key  value
        0          ann  tea
        2          bob  tea
        """
      When this Kafka Streams code starts as "app":
        """
        KStream<String, String> orders = builder.stream("{topic:orders}");
        orders.join(builder.table("{topic:customers}"), (item, city) -> city).foreach(print("join"));
        another("repartitioning", b -> {
          var same = b.stream("{topic:orders}");
          same.join(b.table("{topic:customers}"), (item, city) -> city).foreach(print("other join"));
          same.repartition().foreach(print("elsewhere"));
        });
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        join: ann London
        repartitioning: state ERROR
        caught up, dropped-records-total 0
        """
      And "app" logs "Topics not co-partitioned"

  Rule: A stream's record misses a row that is dated later, and a record outside its window
    Docs: guide/kafka-streams.md#timestamps-that-do-not-fit
    > Where the keys and the partitions agree, look at the timestamps. A stream's record is joined with the table as it
    > was at that record's time, as far as Streams has fetched the table. So it misses a row that is dated later, even
    > if the row was published first, and it can miss one that is written at the same moment.
    > With no row, a `join` drops the record without counting it, a `leftJoin` gives null, and neither tries again when
    > the row arrives. A join of two tables does emit when it arrives, so use `toTable()` if only the latest record of
    > each key matters.
    > Two streams match only where their timestamps are within the join's window of each other, however close together
    > the records arrive. A pair that is further apart is not counted as dropped either. Compare the timestamps of a
    > pair that should have matched, and widen `JoinWindows` to cover the gap, which keeps both streams in a store for
    > that much longer.

    Scenario: "With no row, a `join` drops the record without counting it, a `leftJoin` gives null, and neither tries again when the row arrives. A join of two tables does emit when it arrives, so use `toTable()` … Two streams match only where their timestamps are within the join's window of each other … widen `JoinWindows` to cover the gap"
      Given a Kafka topic "orders" with 2 partitions
      And these records for Kafka Streams are published to "customers":
        """
        key  value   time
        ann  London  now-60
        dan  Oslo    now-35
        bob  Paris   now
        """
      And these records for Kafka Streams are published to "orders":
        """
        key  value  time
        ann  tea    now-30
        bob  tea    now-30
        cat  tea    now-30
        dan  tea    now-30
        """
      When this Kafka Streams code starts as "app":
        """
        // With a cache on each side, the two tables could give a match twice.
        props.put("statestore.cache.max.bytes", "0");

        KStream<String, String> orders = builder.stream("{topic:orders}");
        KTable<String, String> customers = builder.table("{topic:customers}");
        orders.join(customers, (item, city) -> city).foreach(print("join"));
        orders.leftJoin(customers, (item, city) -> city).foreach(print("left join"));
        orders.toTable().join(customers, (item, city) -> city).toStream().foreach(print("tables"));
        for (int minutes : List.of(10, 45)) {
          var window = JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofMinutes(minutes));
          orders.join(customers.toStream(), (item, city) -> city, window).foreach(print("within " + minutes));
        }
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        join: ann London
        join: dan Oslo
        left join: ann London
        left join: bob null
        left join: cat null
        left join: dan Oslo
        tables: ann London
        tables: bob Paris
        tables: dan Oslo
        within 10: dan Oslo
        within 45: ann London
        within 45: bob Paris
        within 45: dan Oslo
        caught up, dropped-records-total 0
        """
      When these records for Kafka Streams are published to "customers":
        """
        key  value
        cat  Rome
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        tables: cat Rome
        within 45: cat Rome
        caught up, dropped-records-total 0
        """

  Rule: A global table matches any row that it has
    Docs: guide/kafka-streams.md#a-global-table
    > A `GlobalKTable` is loaded in full before the stream is processed, so equal keys match whatever the timestamps and
    > the partitions are. But every instance holds the whole table, old records are joined with today's rows, and a row
    > that arrives after its record is still missed.
    Block: global-table

    Scenario: "A `GlobalKTable` is loaded in full before the stream is processed, so equal keys match whatever the timestamps and the partitions are"
      Given a Kafka topic "orders" with 3 partitions
      And these records for Kafka Streams are published to "customers":
        """
        partition  key  value   time
        0          ann  London  now-60
        0          ann  Oslo    now
        1          bob  Paris   now
        """
      And these records for Kafka Streams are published to "orders":
        """
        partition  key  value  time
        2          ann  tea    now-30
        2          bob  milk   now-30
        2          cat  cake   now-30
        """
      When the example "app" starts with:
        | "orders"    | "{topic:orders}"    |
        | "customers" | "{topic:customers}" |
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        tea Oslo
        milk Paris
        caught up, dropped-records-total 0
        """
