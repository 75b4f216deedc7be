Feature: Retries never end, or cause rebalances
  Docs: guide/spring.md#retries-never-end-or-cause-rebalances

  Rule: A new exception resets the count, and a back-off keeps the consumer from polling
    > Spring's count of attempts starts again whenever the exception's class changes. So a listener that throws two
    > kinds in turn is retried for ever, whatever the limit. Call `setResetStateOnExceptionChange(false)` on the
    > handler, and the limit holds.
    > Spring sleeps through a back-off on the consumer's thread. If one back-off outlasts `max.poll.interval.ms`, the
    > client logs `consumer poll timeout has expired` and leaves the group, as with any slow handler. Another consumer
    > then gets the record at once, and the same happens to it. The handler below pauses the consumer instead, so that
    > it goes on polling. All the consumer's partitions are held up during the pause.
    Block: LongBackOff.java

    # Four listeners read the topic, each in its own group. Only the last has the page's handler, whose back-off is
    # shortened for record 1, to show that the pause ends.
    Scenario: "retried for ever, whatever the limit. Call `setResetStateOnExceptionChange(false)` … If one back-off outlasts `max.poll.interval.ms`, the client logs `consumer poll timeout has expired` … Another consumer then gets the record … it goes on polling"
      Given a Kafka topic
      And records 1-2 are published
      And the example is part of a Spring Boot application with:
        """
        {block}

        interface Handler extends ContainerPostProcessor<Object, Object, AbstractMessageListenerContainer<Object, Object>> {}

        @Bean static Handler resets() {
          return container -> container.setCommonErrorHandler(new DefaultErrorHandler(new FixedBackOff(0, 2)));
        }

        @Bean static Handler counts() {
          var handler = new DefaultErrorHandler(new FixedBackOff(0, 2));
          handler.setResetStateOnExceptionChange(false);
          return container -> container.setCommonErrorHandler(handler);
        }

        final Map<String, Integer> attempts = new ConcurrentHashMap<>();

        @KafkaListener(groupId = "${app.resets}", topics = "${app.in}", containerPostProcessor = "resets")
        @KafkaListener(groupId = "${app.counts}", topics = "${app.in}", containerPostProcessor = "counts")
        void twoKinds(String order) {
          String name = KafkaUtils.getConsumerGroupId().equals(properties.get("app.resets")) ? "by default" : "with the call";
          if (order.equals("2")) { print(name + ", attempts: " + attempts.get(name)); return; }
          int attempt = attempts.merge(name, 1, Integer::sum);
          if (attempt < 12) throw attempt % 2 == 0 ? new IllegalStateException() : new ArithmeticException();
        }

        @Bean static Handler sleeps() {
          return container -> container.setCommonErrorHandler(new DefaultErrorHandler(new FixedBackOff(600_000, 2)));
        }

        @KafkaListener(topics = "${app.in}", concurrency = "2", containerPostProcessor = "sleeps",
            properties = {"max.poll.interval.ms=1000", "heartbeat.interval.ms=200"})
        void sleeping(String order) {
          print("a consumer that will sleep gets " + order);
          throw new IllegalStateException("the database is down");
        }

        @Bean static Handler pauses() {
          return container -> ((DefaultErrorHandler) container.getCommonErrorHandler())
              .setBackOffFunction((record, e) -> record.value().equals("1") ? new FixedBackOff(100, 2) : null);
        }

        int calls, polls;

        @KafkaListener(id = "pausing", groupId = "${app.pausing}", topics = "${app.in}", containerPostProcessor = "pauses")
        void pausing(String order) {
          print("the consumer that pauses gets " + order);
          if (++calls != 2) throw new IllegalStateException("the database is down");
        }

        // Spring sends this event after a poll.
        @EventListener(condition = "event.listenerId.startsWith('pausing')")
        void report(ListenerContainerIdleEvent idle) {
          if (calls == 3 && idle.isPaused() && ++polls == 3) print("it polls during the back-off");
        }
        """
      When the example starts with the arguments "app.pausing={group:pausing} app.resets={group:resets} app.counts={group:counts}" with:
        | SimpleAsyncTaskScheduler | org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler |
      Then it prints in any order:
        """
        a consumer that will sleep gets 1
        a consumer that will sleep gets 1
        the consumer that pauses gets 1
        the consumer that pauses gets 1
        the consumer that pauses gets 2
        it polls during the back-off
        by default, attempts: 12
        with the call, attempts: 3
        caught up
        caught up
        """
      And it logs "consumer poll timeout has expired"
