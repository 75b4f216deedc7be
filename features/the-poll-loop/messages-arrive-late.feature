Feature: Messages arrive late
  Docs: guide/the-poll-loop.md#messages-arrive-late

  Background:
    Given a Kafka topic

  Rule: A consumer that is behind is not stuck
    > A consumer that is only behind seems to miss the newest messages. diagnose finds `key-pending` for such a record,
    > and does not find `stuck`, because the commit keeps rising.

    Scenario: "diagnose finds `key-pending` for such a record, and does not find `stuck`, because the commit keeps rising"
      Given records 1-2000 are published
      And a Python script starts:
        """
        import time

        from confluent_kafka import Consumer

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group:billing}",
                             "auto.offset.reset": "earliest"})
        consumer.subscribe(["{topic}"])
        consumer.commit(consumer.poll(), asynchronous=False)
        print("at work")
        while True:
            time.sleep(0.3)  # the slow handler
            consumer.commit(consumer.poll(), asynchronous=False)
        """
      And it prints "at work"
      When diagnose runs for group "billing" with the key "2000"
      Then diagnose finds the note "key-pending"
      And diagnose does not find "stuck"

  @exempt
  Rule: What to do about a lag
    > To check by hand, list the offsets and commits twice, some minutes apart. If the commit stands still below the
    > latest offset, the consumer is stuck. If it rises and the lag grows, speed the handler up or add members, before
    > retention passes the commit. More members do not help once each has one partition, or when the lag is all in one.
    Reason: It points to the sections that test each of these.

  @real-kafka
  Rule: A minimum size holds a small message back
    > On a quiet topic, messages that come seconds late and in bursts have another cause. The broker holds a fetch until
    > it has the minimum number of bytes that the client asked for, or until the client's time limit for a fetch is up.
    > With a `MinBytes` of 10000, kafka-go gets a small message after about ten seconds, its default `MaxWait`. Set
    > `MinBytes` to 1, at the cost of more requests.

    Background:
      Given record 1 is published

    Scenario: "With a `MinBytes` of 10000, kafka-go gets a small message after about ten seconds, its default `MaxWait`"
      When a kafka-go program shows "MinBytes 10000"
      Then it prints:
        """
        1
        over 8 seconds: true
        """

    # Its MaxWait is an hour, so the record does not come because the time is up.
    Scenario: "Set `MinBytes` to 1"
      When a kafka-go program shows "MinBytes 1 1h"
      Then it reads 1
