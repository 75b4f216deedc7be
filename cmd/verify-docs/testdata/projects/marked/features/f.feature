Feature: F
  Docs: page.md#page
  Rule: R
    > With [`latest`](<policy>), a new group starts at [the end](<records>).
    Means: <records> the end = 21-30
    Means: <records> the beginning = 10-30

    Scenario: It starts
      Given a Kafka topic
      And records 10-20 are published
      When a franz-go consumer in group "a" starts with:
        | auto.offset.reset | <policy> |
      And records 21-30 are published
      Then it reads <records>
