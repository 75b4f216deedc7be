Feature: A partition stays paused
  Docs: guide/the-poll-loop.md#a-partition-stays-paused

  Rule: A pause outlasts a rebalance
    > A paused partition gives no messages and no error, while the others go on. In librdkafka it stays paused after a
    > rebalance. Log each `pause` and `resume`, and look for a pause that has no resume. Once you call `resume`,
    > its backlog arrives.
    Unbound: `pause` and `resume`, and look for a pause that has no resume: it is advice on where to look

    # A second member joins and leaves. Only then are the records published, first to the paused partition.
    Scenario: "A paused partition gives no messages and no error … In librdkafka it stays paused after a rebalance … Once you call `resume`, its backlog arrives"
      Given a Kafka topic with 2 partitions
      When a Python script runs:
        """
        from confluent_kafka import Consumer, Producer, TopicPartition

        config, paused = {"bootstrap.servers": "{bootstrap}"}, [TopicPartition("{topic}", 0)]
        consumer, visitor = (Consumer({**config, "group.id": "{group:billing}", "auto.offset.reset": "earliest",
                                       "heartbeat.interval.ms": 100}) for _ in "12")

        def poll_until_it_holds(count):
            while len(consumer.assignment()) != count:
                consumer.poll(0.1)

        consumer.subscribe(["{topic}"])
        poll_until_it_holds(2)
        consumer.pause(paused)
        visitor.subscribe(["{topic}"])
        poll_until_it_holds(1)
        visitor.close()
        poll_until_it_holds(2)
        producer = Producer(config)
        for partition in 0, 1:
            producer.produce("{topic}", "text", partition=partition)
            producer.flush()
        print("from partition", consumer.poll().partition(), "and then", consumer.poll(1))
        consumer.resume(paused)
        print("from partition", consumer.poll().partition())
        consumer.close()
        """
      Then it prints:
        """
        from partition 1 and then None
        from partition 0
        """
