Feature: An unclean election
  Docs: guide/replicas.md#an-unclean-election

  The new leader has only records 1-3, so the cut is at offset 3. Records 7-9 then get the offsets that 4-6 had.

  Rule: The log is cut
    > With `unclean.leader.election.enable=true`, a follower that is out of sync can take over. The records that it lacks
    > are gone, even those that consumers have had, and new records get their offsets.

    Scenario: "With `unclean.leader.election.enable=true` … The records that it lacks are gone"
      Given only the leader has records 4-6 of 1-6, and an unclean election is allowed
      And a franz-go consumer "before" starts
      And "before" reads 1-6
      And the consumer stops
      When a follower takes over
      And records 7-9 are published
      # Even the broker that had them does not bring them back.
      And its leader returns
      And a franz-go consumer "after" starts
      Then "after" reads 1-3, 7-9
      And those records have:
        | offsets | 0, 1, 2, 3, 4, 5 |

  Rule: It is off by default
    > By default the setting is `false`, and the partition stays without a leader.

    # "A partition with no leader" has the scenario for the rest.
    Scenario: "By default the setting is `false`"
      Given a Kafka topic
      Then the topic has these settings:
        | unclean.leader.election.enable | false |

  @exempt
  Rule: How to read the table
    > The cut is the offset at which the lost records began, and a consumer that had read past it must go back there.
    > The table shows what each client does with `auto.offset.reset=earliest`. The running consumer is up during the
    > election, and the restarted one comes back after new records have taken the lost offsets.
    Reason: It introduces the table, whose rows have scenarios.

  Rule: What each client does
    Table: 1

    @step
    Scenario: the running one goes back to the cut
      Then the position of "running" falls back to 3

    @step
    Scenario: the running one reports the loss, and goes back to the cut
      Then "running" fails with "lost records"
      And "running" reads nothing

    @step
    Scenario: the running one repeats the whole partition
      Then "running" reads 1-3

    @step
    Scenario: the running one reports errors, and repeats the whole partition
      Then "running" fails with "error while consuming"
      And "running" reads 1-3

    @step
    Scenario: the restarted one goes back to the cut
      Then "restarted" reads 7-12

    @step
    Scenario: the restarted one reports the loss, and goes back to the cut
      Then "restarted" fails with "lost records"
      And "restarted" reads 7-12

    @step
    Scenario: the restarted one skips the new records
      Then "restarted" skips 7-9
      And "restarted" reads 10-12

    Scenario Outline: <Client> has read past the cut
      Given only the leader has records 4-6 of 1-6, and an unclean election is allowed
      And a <Client> consumer "running" in group "audit" starts with:
        | auto.offset.reset | earliest |
      And "running" reads 1-6
      And a <Client> consumer "restarted" in group "billing" starts with:
        | auto.offset.reset | earliest |
      And "restarted" reads 1-6
      And the consumer "restarted" commits
      And the consumer "restarted" stops
      When a follower takes over
      Then the running one <Running consumer>
      When records 7-12 are published
      And the consumer "restarted" restarts
      Then the restarted one <Restarted consumer>
      And "running" reads 7-12

      Examples:
        | Client       | Running consumer                                | Restarted consumer                         |
        | Java         | goes back to the cut                            | goes back to the cut                       |
        | franz-go     | reports the loss, and goes back to the cut      | reports the loss, and goes back to the cut |
        | librdkafka   | goes back to the cut                            | skips the new records                      |
        | kafka-python | goes back to the cut                            | skips the new records                      |
        | KafkaJS      | repeats the whole partition                     | skips the new records                      |
        | Sarama       | reports errors, and repeats the whole partition | skips the new records                      |

  @exempt
  Rule: A race that the table leaves out
    > KafkaJS and Sarama notice only that their position is out of range. So even a running one skips the new records,
    > if those take the lost offsets before its next fetch.
    Reason: Timing decides that. The last column stages the same state.

  Rule: A bare commit hides the cut, and a lower one is the cure
    > To find the cut at a restart, a client needs the leader epoch that it committed with the offset. So Java too skips
    > the new records if your code commits a bare offset, as `new OffsetAndMetadata(offset)` does.
    >
    > A client that skips gives no error. So after such an election, stop each group whose commit is above the cut, and
    > move that commit back to the cut. The group then skips nothing. Leave a lower commit where it is, since raising it
    > would pass over records.
    Unbound: A client that skips: the scenario has that under "Java too skips"
    Unbound: `new OffsetAndMetadata(offset)`: that is what the step "commits offset 6" calls

    Scenario: "Java too skips the new records if your code commits a bare offset … move that commit back to the cut. The group then skips nothing"
      Given only the leader has records 4-6 of 1-6, and an unclean election is allowed
      And a Java consumer in group "billing" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 1-6
      And the consumer commits offset 6
      And the consumer stops
      When a follower takes over
      Then the topic has:
        | latest offset | 3 |
      When records 7-12 are published
      And the consumer restarts
      Then it skips 7-9
      And it does not fail
      When the consumer stops
      And group "billing" commits offset 3
      And the consumer restarts
      Then it skips nothing

  @exempt
  Rule: When the cut is not known
    > The cut is the latest offset just after the election, and `diagnose` gives it if the commit has an epoch. If you
    > do not know it, choose an earlier offset, and accept the repeats. If you move the commit with
    > `kafka-consumer-groups.sh --reset-offsets`, name the partition, as in `--topic orders:2`, or the tool moves the
    > commits of all partitions.
    Reason: It is advice. The scenario above reads the cut, that of the finding has diagnose give it, and Kafka's tool was not run.

  Rule: Java can be told to fail
    > If your application must know of the loss, give Java `auto.offset.reset=none`. It then fails with
    > `LogTruncationException`, which names the cut.

    Scenario: "give Java `auto.offset.reset=none`. It then fails with `LogTruncationException`, which names the cut"
      Given only the leader has records 4-6 of 1-6, and an unclean election is allowed
      And group "billing" commits offset 0
      When a Java consumer in group "billing" starts with:
        | auto.offset.reset | none |
      And a follower takes over
      Then it fails with "LogTruncationException"
      And it fails with "offset=3"
