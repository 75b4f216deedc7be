Feature: A message is lost after the listener throws
  Docs: guide/spring.md#a-message-is-lost-after-the-listener-throws

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: The default error handler gives up
    > When a `@KafkaListener` throws an exception, Spring makes 10 attempts with no pause between them, and then commits
    > past the record, which is lost. The group shows no lag. To find such records, search the log for `exhausted for`,
    > which the `DefaultErrorHandler` writes with the topic, partition and offset. Some exceptions, such as a
    > `ClassCastException`, get no second attempt. Nor does one that the listener catches itself: to Spring, that record
    > is done.

    Scenario: "When a `@KafkaListener` throws an exception, Spring makes 10 attempts … commits past the record, which is lost … `exhausted for`, which the `DefaultErrorHandler` writes … a `ClassCastException`, get no second attempt"
      When a Spring Boot application starts with:
        """
        int attempts;
        Object last;

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          attempts++;
          switch (order) {
            case "2" -> throw new IllegalStateException("the database is down");
            case "3" -> throw new ClassCastException();
            case "4" -> { try { Integer.parseInt("four"); } catch (NumberFormatException ignored) {} }
            default -> print(order);
          }
        }

        @Bean
        RecordInterceptor<Object, Object> count() {
          return (record, consumer) -> {
            if (attempts > 0 && !record.value().equals(last)) {
              print("attempts at " + last + ": " + attempts);
              attempts = 0;
            }
            last = record.value();
            return record;
          };
        }
        """
      Then it prints:
        """
        1
        attempts at 1: 1
        attempts at 2: 10
        attempts at 3: 1
        attempts at 4: 1
        5
        caught up
        """
      And it loses 2-4
      And group "example" has:
        | lag | 0 |
      And it logs "exhausted for"
      And it logs "DefaultErrorHandler - Backoff FixedBackOffExecution[interval=0, currentAttempts=10, maxAttempts=9]"

  @exempt
  Rule: The cures
    > So let the exception out, and choose what comes after it: retry for ever, stop, or keep the record in a
    > dead-letter topic. A container factory of your own needs the handler set on it.
    Reason: It only points to the sections that prove each cure.

  Rule: A handler that never gives up
    Docs: guide/spring.md#retry-for-ever
    > This handler loses nothing and keeps the order, however long a database is down. `setClassifications` makes it
    > retry every kind of exception. A record that can never succeed holds up all those behind it, so alert on lag. A
    > batch listener gets its whole batch again at each attempt.
    Block: Retry.java

    # Record 2 succeeds at its 13th attempt, with an exception that is otherwise not retried. Record 6 never succeeds.
    Scenario: "This handler loses nothing and keeps the order, however long a database is down. `setClassifications` makes it retry every kind of exception"
      Given the example is part of a Spring Boot application with:
        """
        {block}

        int second, sixth;

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          if (order.equals("2") && ++second < 13) throw new ClassCastException();
          if (order.equals("6")) {
            if (++sixth == 13) print("6 is tried for the 13th time");
            throw new IllegalStateException("the database is down");
          }
          print(order);
        }

        final List<List<String>> batches = new ArrayList<>();

        @KafkaListener(topics = "${app.in}", groupId = "${app.batches}", batch = "true")
        void listenToBatches(List<String> orders) {
          if (orders.contains("2") && batches.add(orders) && batches.size() < 13) throw new ClassCastException();
          if (orders.contains("2")) print(batches.size() + " times " + new HashSet<>(batches));
          if (orders.contains("6")) throw new IllegalStateException("the database is down");
        }
        """
      When the example starts with the arguments "app.batches={group:batches}" with:
        # equivalent: it only shortens the pause
        | 1000 | 100 |
      Then it prints among other lines:
        """
        1
        2
        3
        4
        5
        """
      And it prints "13 times [[1, 2, 3, 4, 5]]" among other lines
      And it prints among other lines:
        """
        caught up
        caught up
        """
      And it loses nothing
      And it repeats nothing
      When records 6-7 are published
      Then it prints "6 is tried for the 13th time"
      And group "example" has committed past record 5
      And group "batches" has committed past record 5

  Rule: A handler that stops
    Docs: guide/spring.md#stop-the-container
    > This handler stops the listener's container at the first exception, and logs `Stopped container`. The record is
    > not committed, so it comes again when the container is started. Even a brief fault stops the listener while the
    > application runs on, so alert on that. For a batch listener, the whole batch comes again.
    Block: Stop.java

    Scenario: "stops the listener's container at the first exception, and logs `Stopped container`. The record is not committed, so it comes again"
      Given the example is part of a Spring Boot application with:
        """
        {block}

        boolean down = true;

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          if (order.equals("3") && down) { down = false; throw new IllegalStateException("the database is down"); }
          print(order);
        }

        int batches;

        @KafkaListener(id = "batches", groupId = "${app.batches}", topics = "${app.in}", batch = "true", autoStartup = "false")
        void listenToBatches(List<String> orders) {
          print(orders);
          if (++batches == 1) throw new IllegalStateException("the database is down");
        }

        @EventListener
        void startAgain(ConcurrentContainerStoppedEvent stopped) {
          print("stopped, and started again");
          CompletableFuture.runAsync(stopped.getSource(MessageListenerContainer.class)::start);
        }

        @Lazy @Autowired KafkaListenerEndpointRegistry all;

        // The batch listener has its turn once the other has caught up.
        @EventListener
        void startBatches(ListenerContainerIdleEvent idle) {
          if (reached.size() == 1 && !started) { started = true; all.getListenerContainer("batches").start(); }
        }

        volatile boolean started;
        """
      When the example starts with the arguments "app.batches={group:batches}"
      Then it prints:
        """
        1
        2
        stopped, and started again
        3
        4
        5
        caught up
        [1, 2, 3, 4, 5]
        stopped, and started again
        [1, 2, 3, 4, 5]
        caught up
        """
      And it logs "Stopped container"
