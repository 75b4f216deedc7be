Feature: A rebalance that does not end
  Docs: guide/groups-and-partitions.md#a-rebalance-that-does-not-end

  @real-kafka
  Rule: A member that does not poll holds the rebalance up
    > A rebalance needs every member to join again. A librdkafka member does so only when it polls, so while its handler
    > is stuck, a new member is given nothing. The rebalance ends once the stuck member polls again.

    Scenario: "A librdkafka member does so only when it polls, so while its handler is stuck, a new member is given nothing. The rebalance ends once the stuck member polls"
      Given a Kafka topic with 2 partitions
      # The first member is stuck for 20 of its heartbeats, from which it has long learnt of the rebalance.
      When a Python script runs:
        """
        from confluent_kafka import Consumer
        from confluent_kafka.admin import AdminClient

        config, group = {"bootstrap.servers": "{bootstrap}"}, "{group:billing}"
        admin = AdminClient(config)
        busy, late = (Consumer({**config, "group.id": group, "heartbeat.interval.ms": 100}) for _ in "12")
        busy.subscribe(["{topic}"], on_revoke=lambda *_: None)
        while not busy.assignment():
            busy.poll(0.1)
        late.subscribe(["{topic}"])
        while len(admin.describe_consumer_groups([group])[group].result().members) < 2:
            late.poll(0.1)
        late.poll(2)
        print("the new member holds", len(late.assignment()))
        while not late.assignment():
            busy.poll(0.1), late.poll(0.1)
        print("the new member holds", len(late.assignment()))
        """
      Then it prints:
        """
        the new member holds 0
        the new member holds 1
        """

  @exempt
  Rule: Where to look
    > Look for a slow handler, or a member that keeps restarting.
    Reason: It is advice on where to look.
