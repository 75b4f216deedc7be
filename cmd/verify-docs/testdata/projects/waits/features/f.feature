Feature: F
  Docs: page.md#page
  Rule: Reads
    > With [`earliest`](<policy>), [franz-go](<client>) reads all
    > [900](<count>) records that are there.

    Scenario: s
      Given a Kafka topic
      And records 1-<count> are published
      When a <client> consumer in group "a" starts with:
        | auto.offset.reset | <policy> |
      Then it reads 1-<count>

  @exempt
  Rule: Waits
    > It does not wait for 5 seconds.
    Reason: No step has a clock.
