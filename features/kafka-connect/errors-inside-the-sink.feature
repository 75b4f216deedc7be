@real-kafka
Feature: Errors inside the sink
  Docs: guide/kafka-connect.md#errors-inside-the-sink

  Rule: What the sink throws is not tolerated, and a retriable error is retried without end
    > `errors.tolerance=all` does not cover the write itself, such as a row that a database rejects. When the sink's
    > `put` throws, the task fails with `Exiting WorkerSinkTask due to unrecoverable exception`, and the dead-letter
    > topic stays empty. The task stays down when the cause has gone, even if you restart its connector. Add
    > `includeTasks=true` to `POST /connectors/NAME/restart`, and the task carries on.
    > A record that cannot be written becomes a dead letter only if the connector hands it to the worker's
    > `ErrantRecordReporter`. The task then goes on without it.
    > If the sink throws a `RetriableException`, the worker gives it the same batch again and again. The task stays
    > `RUNNING`, its commit stands still, and the worker logs `RetriableException from SinkTask`. Whatever the sink
    > wrote of that batch is repeated each time. Once the cause is gone, the task goes on by itself.
    Unbound: POST /connectors/NAME/restart: the request has the connector's own name

    Scenario: "`errors.tolerance=all` does not cover the write itself … When the sink's `put` throws, the task fails with `Exiting WorkerSinkTask due to unrecoverable exception` … Add `includeTasks=true` … only if the connector hands it to the worker's `ErrantRecordReporter` … If the sink throws a `RetriableException` … The task stays `RUNNING`, its commit stands still, and the worker logs `RetriableException from SinkTask`. Whatever the sink wrote of that batch is repeated"
      Given a Kafka topic "dead"
      And a Kafka topic
      And records 1-3 are published
      And a Connect worker starts
      When the Connect sink is created with:
        """
        errors.tolerance=all
        errors.deadletterqueue.topic.name={topic:dead}
        refuses=1
        by=ConnectException
        """
      Then the Connect task fails with "Exiting WorkerSinkTask due to unrecoverable exception"

      When the Connect sink stops refusing 1
      And the Connect worker answers "POST /connectors/{group:sink}/restart" with "204.*"
      Then the Connect task fails with "refused"
      When the Connect worker answers "POST /connectors/{group:sink}/restart?includeTasks=true" with "202 .*"
      Then the Connect task commits the whole topic
      And "worker" reads 1-3

      When the Connect sink is created with:
        """
        refuses=5
        by=ErrantRecordReporter
        """
      And records 4-6 are published
      Then the Connect task commits the whole topic
      And "worker" reads 4, 6
      # A dead letter for record 1 would have come first.
      When Connect's dead letter at offset 0 is printed as "dead letter %s"
      Then it prints "dead letter 5"

      # With no task running, the next records come in one batch.
      When the Connect worker answers "DELETE /connectors/{group:sink}" with "204.*"
      And records 7-9 are published
      And the Connect sink is created with:
        """
        refuses=8
        by=RetriableException
        """
      Then "worker" prints among other lines:
        """
        7
        7
        7
        """
      And the Connect worker answers "GET /connectors/{group:sink}/tasks/0/status" with "200 .*RUNNING.*"
      And group "sink" has committed past record 6
      And "worker" logs "RetriableException from SinkTask"
      When the Connect sink stops refusing 8
      Then the Connect task commits the whole topic
      And "worker" repeats 7

  @exempt
  Rule: The choice is the connector's
    > Each connector chooses whether to throw, report or retry, and many have settings of their own for it.
    Reason: It is about connectors that are not run here.
