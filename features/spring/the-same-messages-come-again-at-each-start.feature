Feature: The same messages come again at each start
  Docs: guide/spring.md#the-same-messages-come-again-at-each-start

  Rule: A seek or a new group id passes over the commit
    > If a listener gets old messages again although its group's commit is past them, look for a seek. An
    > `initialOffset` in `topicPartitions` wins over the commit at every start. A `ConsumerSeekAware` that calls
    > `seekToBeginning` in `onPartitionsAssigned` wins at every rebalance too. Remove the seek, unless the listener has
    > to rebuild something in memory.
    > A listener with `topicPartitions` also does not join its group, so every instance of the application gets every
    > record. Use `topics` to share the work.
    > If the group has another name at each start, as with `${random.uuid}` in it, there is never a commit to go by.
    > With `earliest`, the whole topic comes again. Give the group a fixed name, unless every instance needs every
    > record. A listener's `id` also replaces the application's group id, unless you set `groupId` or
    > `idIsGroup = false`, so adding or changing an `id` starts a new group.
    Unbound: `earliest`: Every application here starts with it.

    # An earlier run has handled record 1. The two listeners with topicPartitions stand for two instances.
    Scenario: "An `initialOffset` in `topicPartitions` wins over the commit at every start. A `ConsumerSeekAware` that calls `seekToBeginning` in `onPartitionsAssigned` wins at every rebalance too … with `topicPartitions` also does not join its group … Use `topics` … `${random.uuid}` … A listener's `id` also replaces the application's group id, unless you set `groupId` or `idIsGroup = false`, so adding or changing an `id` starts a new group"
      Given a Kafka topic
      And records 1-2 are published
      And group "example" commits past record 1
      And group "assigned" commits past record 1
      And group "seeks" commits past record 1
      When a Spring Boot application starts with the properties "app.assigned={group:assigned} app.seeks={group:seeks} app.id={group:id}" and:
        """
        static { set("spring.kafka.listener.idle-event-interval=1h"); }

        @KafkaListener(id = "one", groupId = "${app.assigned}", topicPartitions = @TopicPartition(topic = "${app.in}",
            partitionOffsets = @PartitionOffset(partition = "0", initialOffset = "0")))
        @KafkaListener(id = "two", groupId = "${app.assigned}", topicPartitions = @TopicPartition(topic = "${app.in}",
            partitionOffsets = @PartitionOffset(partition = "0", initialOffset = "0")))
        void assigned(String order) { print("with an initial offset: " + order); }

        static class Seeks implements ConsumerSeekAware {
          int calls;

          @Override
          public void onPartitionsAssigned(Map<org.apache.kafka.common.TopicPartition, Long> given, ConsumerSeekCallback callback) {
            callback.seekToBeginning(given.keySet());
          }

          @KafkaListener(topics = "${app.in}", groupId = "${app.seeks}")
          void listen(String order, org.apache.kafka.clients.consumer.Consumer<?, ?> consumer) {
            print((++calls > 2 ? "after a rebalance: " : "after a seek: ") + order);
            if (calls == 2) consumer.enforceRebalance();
          }
        }

        @Bean static Seeks seeks() { return new Seeks(); }

        @KafkaListener(topics = "${app.in}", groupId = "${spring.kafka.consumer.group-id}${random.uuid}")
        void random(String order) { print("in a random group: " + order); }

        @KafkaListener(topics = "${app.in}", id = "${app.id}")
        void withId(String order) { print("with an id: " + order); }

        @KafkaListener(topics = "${app.in}", id = "plain", idIsGroup = false)
        void plain(String order) { print("in the application's group: " + order); }
        """
      Then it prints in any order:
        """
        with an initial offset: 1
        with an initial offset: 2
        with an initial offset: 1
        with an initial offset: 2
        after a seek: 1
        after a seek: 2
        after a rebalance: 1
        after a rebalance: 2
        in a random group: 1
        in a random group: 2
        with an id: 1
        with an id: 2
        in the application's group: 2
        """
