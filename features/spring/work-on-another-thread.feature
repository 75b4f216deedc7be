@real-kafka
Feature: Work on another thread
  Docs: guide/spring.md#work-on-another-thread

  Rule: The commit does not wait for other threads
    > Spring counts a record as done when the listener returns. If the listener hands it to an executor, the offset is
    > committed while the work still runs, and the record is lost if that work never ends. The same goes for a `send` on
    > a `KafkaTemplate` whose future is ignored: when the broker refuses it, Spring logs
    > `Exception thrown when sending a message` and commits all the same. Call `join()` on the future, and the failure
    > reaches the error handler, at the cost of a wait for each send.

    # The broker refuses both sends. The error handler only prints what it is given.
    Scenario: "the record is lost if that work never ends. The same goes for a `send` on a `KafkaTemplate` … `Exception thrown when sending a message` … Call `join()` on the future"
      Given a Kafka topic with:
        | max.message.bytes | 5000 |
      And records 1-5 are published
      When a Spring Boot application starts with:
        """
        final ExecutorService executor = Executors.newCachedThreadPool();
        @Lazy @Autowired KafkaTemplate<Object, Object> template;
        final String tooLarge = "x".repeat(6000);

        @KafkaListener(topics = "${app.in}")
        void listen(String order) {
          switch (order) {
            case "2" -> executor.submit(() -> new CompletableFuture<>().join()); // never ends
            case "3" -> { template.send("{topic}", order, tooLarge); template.flush(); }
            case "4" -> template.send("{topic}", order, tooLarge).join();
            default -> print(order);
          }
        }

        @Bean
        DefaultErrorHandler errorHandler() {
          return new DefaultErrorHandler((record, e) -> print("the handler got " + record.value()), new FixedBackOff(0, 0));
        }
        """
      Then it prints:
        """
        1
        the handler got 4
        5
        caught up
        """
      And it loses 2-4
      And group "example" has committed past record 5
      And it logs "Exception thrown when sending a message with key='3'"
      And the topic has:
        | latest offset | 5 |

  Rule: Acknowledgments in any order
    > To work in parallel, where order does not matter, set `spring.kafka.listener.ack-mode=manual` and
    > `spring.kafka.listener.async-acks=true`, and acknowledge each record when its work ends. Spring then commits only
    > up to the first unfinished record. It also pauses the consumer until the whole poll is acknowledged, so one
    > forgotten acknowledgment stops the listener, with no error.

    # Each poll gives three records. The work on record 5 never ends, and record 7 is in the third poll.
    Scenario: "set `spring.kafka.listener.ack-mode=manual` and `spring.kafka.listener.async-acks=true` … Spring then commits only up to the first unfinished record"
      Given a Kafka topic
      And records 1-7 are published
      When a Spring Boot application starts with the properties "spring.kafka.listener.ack-mode=manual spring.kafka.listener.async-acks=true spring.kafka.consumer.max-poll-records=3" and:
        """
        static { printSpringsLog(); }

        @KafkaListener(topics = "${app.in}")
        void listen(String order, Acknowledgment ack) {
          if (order.equals("5")) return;
          // The join only keeps the lines in order.
          CompletableFuture.runAsync(() -> { print(order); ack.acknowledge(); }).join();
        }

        boolean reported;

        @EventListener
        void report(ListenerContainerIdleEvent idle) {
          if (idle.isPaused() && !reported) { reported = true; print("paused"); }
        }
        """
      Then it prints:
        """
        1
        2
        3
        4
        6
        paused
        """
      And group "example" has committed past record 4
