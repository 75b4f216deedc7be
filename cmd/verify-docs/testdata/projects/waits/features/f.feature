Feature: F
  Docs: page.md#page
  Rule: Reads
    > With `earliest`, franz-go reads the
    > 900 records that are there.
    Unbound: 900: any number will do

    Scenario: "With `earliest`, franz-go reads"
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-20

  @exempt
  Rule: Waits
    > It does not stop for 5 seconds.
    Reason: No step has a clock.
