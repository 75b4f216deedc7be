@real-kafka
Feature: Where a sink starts
  Docs: guide/kafka-connect.md#where-a-sink-starts

  Rule: A sink's position belongs to its name
    > A new sink starts at the beginning. It commits in the group `connect-NAME`, which outlives the connector. So a
    > connector that is deleted and made again under the same name carries on from that commit, and does not fill an
    > emptied table.
    > Some sinks keep their offsets in the target instead, and treat a record with a lower offset as a duplicate. When
    > the topic has been made again, or the sink is moved to another cluster, they drop new records until the offsets
    > catch up. If such a sink reports its offset, the worker logs `Ignoring invalid task provided offset`, with
    > `not yet consumed`.
    > To rewind a sink, send the worker the requests below. It then repeats all that the topic still has, so the target
    > must be able to take duplicates. Empty the target only if the topic still has all its rows. A rewind brings
    > nothing back with `consumer.override.auto.offset.reset=latest`, since a sink with no commit then gets only new
    > records.
    Block: rewind
    Unbound: connect-NAME: the step that waits for the commit looks in that group, under the connector's own name

    Scenario: "A new sink starts at the beginning … a connector that is deleted and made again under the same name carries on from that commit … the worker logs `Ignoring invalid task provided offset`, with `not yet consumed` … It then repeats all that the topic still has … with `consumer.override.auto.offset.reset=latest`"
      Given a Kafka topic
      And records 1-2 are published
      And a Connect worker starts
      And examples use these replacements:
        | orders-sink | {group:sink} |
      When the Connect sink is created with:
        """
        consumer.override.group.id=default
        """
      Then "worker" starts at the beginning
      And "worker" reads 1-2
      And the Connect task commits the whole topic
      When the Connect sink is created
      And record 3 is published
      Then "worker" reads 3
      And the Connect task commits the whole topic

      # The target remembers an earlier topic, which had 100 records.
      When the Connect sink is created with:
        """
        stored=100
        """
      Then "worker" logs "Ignoring invalid task provided offset"
      And "worker" logs "not yet consumed"

      When the Connect sink is created with:
        """
        stored=default
        """
      Then the Connect task commits the whole topic
      When the Connect worker is sent the block's requests
      Then it prints:
        """
        204
        200
        202
        """
      And "worker" reads 1-3
      And "worker" repeats 1-3
      # Deleting the offsets deletes the group, so the scenario leaves none behind.
      When the Connect worker is asked "PUT /connectors/{group:sink}/stop"
      And the Connect worker is asked "DELETE /connectors/{group:sink}/offsets"
      Then it prints a line matching "200 .*"
      When the Connect sink is created with:
        """
        consumer.override.group.id={group:sink}
        consumer.override.auto.offset.reset=latest
        announces=started
        """
      Then "worker" prints "started" among other lines
      When record 4 is published
      Then "worker" reads 4

  @exempt
  Rule: Offsets in the target are the connector's
    > A rewind does not touch offsets that are kept in the target, as users report of Snowflake's sink. Clear those as
    > the connector's manual says, or write to a new table.
    Reason: That connector needs an account. Its users report this in snowflake-kafka-connector#690 and #820.

  @exempt
  Rule: The same name is the same group
    > Two Connect clusters that have a sink of the same name, on the same brokers, share one group. Each then gets only
    > some of the partitions.
    Reason: It follows from the group's name, above, and from the section that it links to.
