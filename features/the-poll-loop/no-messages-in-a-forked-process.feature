Feature: No messages in a forked process
  Docs: guide/the-poll-loop.md#no-messages-in-a-forked-process

  Rule: A child has none of its parent's threads
    > A librdkafka consumer that was made before a fork gets nothing in the child, and reports no error, because its
    > threads stay in the parent. So code that works in a single process goes silent under `multiprocessing`, or in a
    > server that forks its workers. Make the consumer in the process that polls it.

    Background:
      Given a Kafka topic
      And record 1 is published

    # The child polls once the parent's copy of the consumer has had a new record.
    Scenario: "A librdkafka consumer that was made before a fork gets nothing in the child, and reports no error … under `multiprocessing`"
      When a Python script runs:
        """
        import multiprocessing

        from confluent_kafka import Consumer, Producer, TopicPartition

        config, forking = {"bootstrap.servers": "{bootstrap}"}, multiprocessing.get_context("fork")
        arrived = forking.Event()

        def work():
            arrived.wait()
            print("the child got", consumer.poll(1))

        consumer = Consumer({**config, "group.id": "{group:billing}", "enable.auto.commit": False})
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        print("before the fork, it got", consumer.poll().key().decode())
        consumer.poll(0.2)
        child = forking.Process(target=work)
        child.start()
        producer = Producer(config)
        producer.produce("{topic}", key="2")
        producer.flush()
        print("the parent got", consumer.poll().key().decode())
        arrived.set(), child.join(), consumer.close()
        """
      Then it prints:
        """
        before the fork, it got 1
        the parent got 2
        the child got None
        """

    Scenario: "Make the consumer in the process that polls it"
      When a Python script runs:
        """
        import multiprocessing

        from confluent_kafka import Consumer, TopicPartition

        def work():
            consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}"})
            consumer.assign([TopicPartition("{topic}", 0, 0)])
            print("the child got", consumer.poll().key().decode())
            consumer.close()

        child = multiprocessing.get_context("fork").Process(target=work)
        child.start(), child.join()
        """
      Then it prints "the child got 1"
