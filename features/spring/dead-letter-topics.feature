Feature: Dead-letter topics
  Docs: guide/spring.md#dead-letter-topics

  Rule: A failed record goes to a topic that must exist
    > This handler tries a record 3 times, and then publishes it to a dead-letter topic (DLT) and commits. That topic's
    > name is the original's with `-dlt` at the end. The headers `kafka_dlt-original-topic`, `kafka_dlt-original-offset`
    > and `kafka_dlt-exception-message` say where the record came from, and why. Later records overtake a dead letter,
    > so do not use this handler where order matters.
    > Spring does not create the dead-letter topic. If the broker does not either, the log has
    > `Dead-letter publication to` and `not present in metadata`, and the listener gets the same record again and again.
    > Create the topic, and the listener moves on. If the topic has too few partitions, Spring warns of a
    > `non-existent partition` and uses another.
    Block: DeadLetters.java

    # The records are in the second partition, which the dead-letter topic will lack.
    Scenario: "tries a record 3 times … `-dlt` … `kafka_dlt-original-topic`, `kafka_dlt-original-offset` and `kafka_dlt-exception-message` … `Dead-letter publication to` and `not present in metadata` … `non-existent partition`"
      Given a Kafka topic with 2 partitions
      And records 1-5 are published to partition 1
      And the example is part of a Spring Boot application with:
        """
        {block}

        int second, fourth;

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          if (order.equals("2") && ++second == 7) print("2 comes for the seventh time");
          if (order.equals("4")) print("attempt " + ++fourth + " at 4");
          if (order.equals("2") || order.equals("4")) throw new IllegalStateException("the database is down");
          print(order);
        }
        """
      When the example "app" starts with the arguments "spring.kafka.producer.properties.max.block.ms=500" with:
        # equivalent: it only shortens the pause
        | 1000 | 10 |
      Then it prints:
        """
        1
        2 comes for the seventh time
        """
      And it logs "Dead-letter publication to"
      And it logs "not present in metadata"
      And group "example" has in partition 1:
        | committed offset | 1 |
      When a topic for Spring is made, named like the first with "-dlt" at the end
      Then "app" prints:
        """
        3
        attempt 1 at 4
        attempt 2 at 4
        attempt 3 at 4
        5
        caught up
        """
      And "app" logs "non-existent partition"
      And group "example" has in partition 1:
        | lag | 0 |
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:reader}"})
        consumer.assign([TopicPartition("{topic}" + "-dlt", 0, 0)])
        letter = consumer.poll()
        headers = dict(letter.headers())
        print("value", letter.value().decode())
        print("from orders:", headers["kafka_dlt-original-topic"].decode() == "{topic}")
        print("offset", int.from_bytes(headers["kafka_dlt-original-offset"], "big"))
        print(headers["kafka_dlt-exception-message"].decode().split("; ")[-1])
        """
      Then it prints:
        """
        value 2
        from orders: True
        offset 1
        the database is down
        """

  Rule: An older release has another name, and passes over a future's exception
    Docs: guide/spring.md#dead-letters-do-not-arrive
    > In spring-kafka 3.2.10 the dead-letter topic's name still ends in `.DLT`, so an upgrade to 3.3 sends dead letters
    > to another topic.
    > In the older release, a listener that returns a `CompletableFuture` gets no retry and no dead letter when the
    > future ends in an exception. Spring logs `Future, Mono, or suspend function was completed with an exception`, and
    > commits. Call `join()` in a listener that returns nothing, at the cost of handling one record at a time.
    Unbound: 3.3: The release that changed the name. The Rule above runs a later one.

    # Two listeners read the record, each in its own group, and only one dead letter comes of it.
    Scenario: "In spring-kafka 3.2.10 the dead-letter topic's name still ends in `.DLT` … returns a `CompletableFuture` gets no retry and no dead letter … `Future, Mono, or suspend function was completed with an exception`, and commits. Call `join()`"
      Given a Kafka topic
      And a topic for Spring is made, named like the first with ".DLT" at the end
      And record 1 is published
      When a Spring Boot 3 application with spring-kafka 3.2.10 starts with:
        """
        @Bean
        DefaultErrorHandler errorHandler(KafkaTemplate<?, ?> template) {
          return new DefaultErrorHandler(new DeadLetterPublishingRecoverer(template), new FixedBackOff(0, 1));
        }

        @KafkaListener(topics = "${app.in}")
        CompletableFuture<Void> listen(String order) {
          print("an attempt that returns its future");
          return CompletableFuture.failedFuture(new IllegalStateException("the database is down"));
        }

        static { set("app.joins={group:joins}"); }

        @KafkaListener(topics = "${app.in}", groupId = "${app.joins}")
        void listenAndJoin(String order) {
          print("an attempt that joins it");
          CompletableFuture.failedFuture(new IllegalStateException("the database is down")).join();
        }
        """
      Then it prints in any order:
        """
        an attempt that returns its future
        an attempt that joins it
        an attempt that joins it
        caught up
        caught up
        """
      And it logs "Future, Mono, or suspend function was completed with an exception"
      And group "example" has committed past record 1
      When a shell script runs:
        """
        kcat -C -b {bootstrap} -t {topic}.DLT -e -q
        """
      Then it prints "1"
