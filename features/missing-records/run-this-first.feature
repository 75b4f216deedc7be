Feature: Run this first
  Docs: guide/missing-records.md#run-this-first

  @exempt
  Rule: How to call it
    > Give `diagnose` your topic, your group and the key of one missing record. Then read the section that it names.
    Block: answer
    Reason: The sample has times and hosts. A test of the command prints it from a written-out snapshot.

  Rule: diagnose leaves the group alone
    > The command joins no group and commits nothing, so you can run it beside your consumers.

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      # Each record has its number as its key.
      And records 1-2 are published

    Scenario: "The command joins no group … so you can run it beside your consumers"
      # equivalent: its automatic commit would come while diagnose watches
      Given the consumer commits
      When diagnose runs for group "billing" with the key "2"
      Then diagnose finds the note "key-passed"
      # A join would have revoked the consumer's partition. The number revoked is 0.
      And the consumer has:
        | revoked partitions | 0 |

    Scenario: "The command … commits nothing"
      # It commits past record 2 as it stops.
      Given the consumer stops
      And records 3-4 are published
      When diagnose runs for group "billing" with the key "4"
      Then diagnose finds the note "key-pending"
      And group "billing" has committed past record 2

  Rule: Restarting the consumers hides the evidence
    > After an outage, run it before you restart them, since their next commit hides where the group stood.

    Scenario: "After an outage, run it before you restart them, since their next commit hides where the group stood"
      Given a Kafka topic
      And records 0-8 are published
      And group "billing" commits offset 3
      And records before 6 expire
      When diagnose runs for group "billing"
      Then diagnose finds the problem "commit-below-earliest"
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And the consumer commits
      And diagnose runs for group "billing"
      Then diagnose finds no problem

  @exempt
  Rule: The other ways in
    > If your consumer printed an error, pipe the error or its whole stack trace into `verify-docs diagnose --error -`,
    > which names the sections that explain it. The manual has the flags, the logins and the ACLs. If you cannot run the
    > command, find your symptom, or look by hand.
    Reason: It points elsewhere. The command's own tests give --error real stack traces.

  @exempt
  Rule: How to read the findings
    Docs: guide/missing-records.md#what-it-finds
    Reason: It explains two words, and says what the page was observed on.

  @exempt
  Rule: Why some causes are only narrowed
    Docs: guide/missing-records.md#what-a-cluster-cannot-show
    Reason: It points to the page of symptoms.
