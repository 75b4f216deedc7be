@real-kafka
Feature: A sink that holds records until it flushes
  Docs: guide/kafka-connect.md#a-sink-that-holds-records-until-it-flushes

  The batching is our own sink's. The scenario shows what the worker commits for such a sink, and gives it again.

  Background:
    Given a Kafka topic
    And records 1-5 are published
    And a Connect worker starts

  Rule: The commit waits only for a sink that says what it has written
    > When the last records never show up, though the task is `RUNNING` and logs no error, the sink may be holding them
    > until a batch is full. Sinks for files and object stores work that way, with a setting such as `flush.size`. The
    > check is to publish more: once there are enough, the missing records appear.
    > Such a sink should tell the worker what it has written, in `preCommit`. Its lag then does not clear on a quiet
    > topic, and a new task gets the held records again.
    > A sink that holds records and implements neither `preCommit` nor `flush` has them committed anyway. Its lag is 0,
    > and it loses them when its task stops. If the sink is yours, write them out in `flush`, which the worker calls
    > before each commit.

    Scenario: "the task is `RUNNING` … with a setting such as `flush.size` … in `preCommit`. Its lag then does not clear … a new task gets the held records again. A sink that holds records and implements neither `preCommit` nor `flush` has them committed anyway. Its lag is 0, and it loses them when its task stops. If the sink is yours, write them out in `flush`"
      When the Connect sink is created with:
        """
        flush.size=3
        implements=preCommit
        """
      Then "worker" prints:
        """
        holds 1
        holds 2
        1
        2
        3
        holds 4
        holds 5
        """
      And the Connect worker answers "GET /connectors/{group:sink}/tasks/0/status" with "200 .*RUNNING.*"
      # The old task makes a last commit as it stops.
      When the Connect sink is created
      Then "worker" prints:
        """
        holds 4
        holds 5
        """
      And group "sink" has:
        | lag | 2 |
      When record 6 is published
      Then "worker" prints:
        """
        4
        5
        6
        """
      And the Connect task commits the whole topic

      When the Connect sink is created with:
        """
        implements=default
        """
      And records 7-8 are published
      Then the Connect task commits the whole topic
      And group "sink" has:
        | lag | 0 |
      When the Connect sink is created with:
        """
        implements=flush
        """
      And record 9 is published
      Then "worker" loses 7-8

  @exempt
  Rule: The limit on time is the connector's
    > To get held records out sooner, set the connector's own time limit. The price is smaller files, and in some sinks
    > duplicates after a crash. In Confluent's S3 sink the limit is `rotate.schedule.interval.ms`, which goes by the
    > clock. Its `rotate.interval.ms` normally goes by the records' timestamps, and so waits for another record.
    Reason: That connector is not on Maven Central. Its maintainers say this in kafka-connect-storage-cloud#70.
