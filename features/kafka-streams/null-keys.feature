@real-kafka
Feature: Null keys
  Docs: guide/kafka-streams.md#null-keys

  Background:
    Given Java examples are Kafka Streams applications
    And a Kafka topic "orders"

  Rule: Aggregations and joins drop records with a null key or value
    > An aggregation or an inner join gives no output for records with a null key, which is what a producer sends unless
    > you give it one. `count` drops them and logs `Skipping record due to null key or value`, a `join` logs
    > `Skipping record due to null join key or value`, and a `KTable` logs `Skipping record due to null key`. Each adds
    > to `dropped-records-total`.
    > The count and the join drop a record with a null value too, while a `KTable` takes it for a deletion. A `groupBy`
    > that returns null drops the record without adding to the metric.

    Scenario: "`count` drops them and logs `Skipping record due to null key or value`, a `join` logs `Skipping record due to null join key or value`, and a `KTable` logs `Skipping record due to null key`. Each adds to `dropped-records-total` … a `KTable` takes it for a deletion. A `groupBy` that returns null drops the record"
      Given a Kafka topic "customers"
      And these records for Kafka Streams are published to "customers":
        """
        key   value   time
        ann   London  now-1
        null  Paris   now-1
        """
      When this Kafka Streams code starts as "app":
        """
        KStream<String, String> orders = builder.stream("{topic:orders}");
        KTable<String, String> customers = builder.table("{topic:customers}");

        customers.toStream().foreach(print("table"));
        orders.groupByKey().count().toStream().foreach(print("count"));
        orders.join(customers, (item, city) -> item + " " + city).foreach(print("join"));
        orders.groupBy((customer, item) -> (String) null).count().toStream().foreach(print("regrouped"));
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        table: ann London
        caught up, dropped-records-total 1
        """
      # The next word tells this line from the count's, which begins alike.
      And "app" logs "Skipping record due to null key. topic"
      When these records for Kafka Streams are published to "orders":
        """
        key   value
        null  milk
        """
      And Kafka Streams is asked to report
      Then "app" prints "caught up, dropped-records-total 3"
      And "app" logs "Skipping record due to null key or value"
      And "app" logs "Skipping record due to null join key or value"
      And "app" logs "Skipping record due to null key"
      When these records for Kafka Streams are published to "orders":
        """
        key  value
        ann  null
        ann  tea
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        count: ann 1
        join: ann tea London
        caught up, dropped-records-total 5
        """
      When these records for Kafka Streams are published to "customers":
        """
        key  value
        ann  null
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        table: ann null
        caught up, dropped-records-total 5
        """

  Rule: With stand-ins, every record counts
    > Before you group or join, give each record a key, and use a stand-in for any null key or value that should count.
    > This costs a repartition topic, and all records with the stand-in key go to one task.
    Block: rekey

    Scenario: "Before you group or join, give each record a key, and use a stand-in for any null key or value that should count"
      Given these records for Kafka Streams are published to "orders":
        """
        key   value
        null  milk
        ann   null
        """
      When the example "app" starts with:
        | "orders" | "{topic:orders}" |
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        unknown 1
        ann 1
        caught up, dropped-records-total 0
        """
