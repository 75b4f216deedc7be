Feature: A batch listener loses the rest of its batch
  Docs: guide/spring.md#a-batch-listener-loses-the-rest-of-its-batch

  Rule: The whole batch is given up, unless the listener names the record
    > When a batch listener throws, Spring cannot tell which record was at fault. It gives the listener the whole batch
    > 10 times, logs `Records discarded`, and commits past all of it. The records before the bad one are repeated, and
    > those after it are lost with it. A manual ack mode does not save them.
    > Name the bad record in a `BatchListenerFailedException`, as below. Only that one is then retried and given up, and
    > the listener gets the rest. Spring commits all those before it, so use this only if you finish records in order.
    > With a manual ack mode, a batch that you do not acknowledge does not come again. Call `nack(index, sleep)` with
    > the index of the first unfinished record. Spring commits those before it, and gives you the rest again. The form
    > with no index throws `nack(sleep) is not supported by this Acknowledgment`.
    Block: Batch.java

    # Each listener has a group of its own, and its first poll gives records 1-3. Only the first prints bare numbers.
    Scenario: "the whole batch 10 times, logs `Records discarded`, and commits past all of it. The records before the bad one are repeated, and those after it are lost … Name the bad record in a `BatchListenerFailedException` … Call `nack(index, sleep)` … `nack(sleep) is not supported by this Acknowledgment`"
      Given a Kafka topic
      And records 1-4 are published
      And the example is part of a Spring Boot application with:
        """
        static {
          set("spring.kafka.consumer.max-poll-records=3", "app.throws={group:throws}", "app.manual={group:manual}",
              "app.silent={group:silent}", "app.nacks={group:nacks}");
        }

        int attempts;

        @KafkaListener(topics = "${app.in}", groupId = "${app.throws}", batch = "true")
        void throwing(List<String> orders) {
          if (orders.contains("2")) attempts++; else print("attempts: " + attempts);
          for (String order : orders) {
            if (order.equals("2")) throw new IllegalStateException("the database is down");
            print(order);
          }
        }

        {block}

        final List<String> named = new ArrayList<>(), silent = new ArrayList<>(), nacked = new ArrayList<>();

        void handle(String order) {
          named.add(order);
          if (order.equals("2")) throw new IllegalStateException("the database is down");
          if (order.equals("4")) print("with the record named: " + String.join(" ", named).replaceAll("2( 2)+", "2 2 ..."));
        }

        // It throws, by calling the wrong form of nack.
        @KafkaListener(topics = "${app.in}", groupId = "${app.manual}", batch = "true", ackMode = "MANUAL")
        void throwing(List<String> orders, Acknowledgment ack) {
          if (orders.contains("2")) ack.nack(Duration.ofMillis(10));
          ack.acknowledge();
          print("after throwing with manual acks: " + orders);
        }

        @KafkaListener(topics = "${app.in}", groupId = "${app.silent}", batch = "true", ackMode = "MANUAL")
        void notAcknowledging(List<String> orders) {
          silent.add(orders.toString());
          if (orders.contains("4")) print("with no acknowledgment: " + silent);
        }

        @KafkaListener(topics = "${app.in}", groupId = "${app.nacks}", batch = "true", ackMode = "MANUAL")
        void nacking(List<String> orders, Acknowledgment ack) {
          int index = 1;
          var sleep = Duration.ofMillis(10);
          nacked.add(orders.toString());
          if (nacked.size() == 1) ack.nack(index, sleep); else print("with nack: " + nacked);
        }
        """
      When the example starts with:
        | "orders" | "${app.in}" |
      Then it prints in any order:
        """
        1
        1
        1
        1
        1
        1
        1
        1
        1
        1
        attempts: 10
        4
        with the record named: 1 2 2 ... 3 4
        after throwing with manual acks: [4]
        with no acknowledgment: [[1, 2, 3], [4]]
        with nack: [[1, 2, 3], [2, 3, 4]]
        caught up
        caught up
        caught up
        caught up
        caught up
        """
      And it logs "Records discarded"
      And group "throws" has committed past record 4
      And it repeats 1
      And it loses 2-3
      And group "manual" has committed past record 4
      And group "example" has committed past record 4
      And group "nacks" has committed past record 1
      And it logs "nack(sleep) is not supported by this Acknowledgment"

  @exempt
  Rule: The handlers that give up nothing
    > To give up no record at all, retry for ever or stop the container. Both work for batches.
    Reason: It only points to two sections, whose scenarios each have a batch listener.
