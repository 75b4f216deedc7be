Feature: Retry topics change the order
  Docs: guide/spring.md#retry-topics-change-the-order

  Rule: Later records overtake a failed one, and other groups get it again
    > `@RetryableTopic` moves a failed record to a retry topic, and goes on with the next. Later records overtake it,
    > even those with the same key. Where order matters, retry in place.
    > Retry topics also cause duplicates. Their names depend only on the original topic's name, so all groups that use
    > `@RetryableTopic` on it share them. When one group's listener throws, the others get the record again, from the
    > retry topic. Give each group a `retryTopicSuffix` and a `dltTopicSuffix` of its own, once the old retry topics are
    > drained.

    # The second attempt at record 1 ends only once record 2 is handled, which a retry in place would never allow.
    # Two more groups read the topic, and never throw.
    Scenario: "`@RetryableTopic` moves a failed record to a retry topic, and goes on with the next. Later records overtake it, even those with the same key … all groups that use `@RetryableTopic` on it share them … the others get the record again, from the retry topic. Give each group a `retryTopicSuffix` and a `dltTopicSuffix`"
      Given a Kafka topic
      And records 1-2 are published with:
        | key | alice |
      When a Spring Boot application starts with:
        """
        final CountDownLatch second = new CountDownLatch(1);
        volatile boolean down = true;

        @RetryableTopic
        @KafkaListener(topics = "${app.in}")
        void listen(ConsumerRecord<String, String> record) throws InterruptedException {
          if (down) { down = false; throw new IllegalStateException("the database is down"); }
          if (record.value().equals("1")) second.await();
          print(record.value() + " from " + (record.topic().contains("-retry") ? "a retry topic" : "the topic"));
          second.countDown();
        }

        static { set("app.shipping={group:shipping}", "app.audit={group:audit}"); }

        int copies;

        @RetryableTopic
        @KafkaListener(topics = "${app.in}", groupId = "${app.shipping}")
        synchronized void shipping(String order) {
          if (order.equals("1") && ++copies == 2) print("shipping gets 1 again");
        }

        @RetryableTopic(retryTopicSuffix = "-audit-retry", dltTopicSuffix = "-audit-dlt")
        @KafkaListener(id = "audit", topics = "${app.in}", groupId = "${app.audit}")
        void audit(String order) {}

        @Bean
        ApplicationRunner printTopics(KafkaListenerEndpointRegistry all) {
          return arguments -> print("audit reads " + all.getListenerContainersMatching(id -> id.startsWith("audit")).stream()
              .map(one -> one.getContainerProperties().getTopics()[0].replace("{topic}", "orders").replaceAll("-[0-9]+$", ""))
              .sorted().toList());
        }
        """
      Then it prints among other lines:
        """
        2 from the topic
        1 from a retry topic
        """
      And it prints "shipping gets 1 again" among other lines
      And it prints "audit reads [orders, orders-audit-dlt, orders-audit-retry]" among other lines

  @exempt
  Rule: Older releases read the main topic several times
    > Before 2.7.13 and 2.8.5, a listener with both `@RetryableTopic` and `topicPartitions` got every record several
    > times, because its retry and dead-letter consumers read the main topic too. That is from Spring's source, and was
    > not run.
    Reason: It is taken from the change that mended it, "GH-2220: Fix TopicPartitionOffset for Retry Topics".
