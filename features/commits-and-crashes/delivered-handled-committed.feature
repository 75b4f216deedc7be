Feature: Delivered, handled, committed
  Docs: guide/commits-and-crashes.md#delivered-handled-committed

  Background: Records 1-5 have the offsets 0-4, and a commit names the next offset
    Given a Kafka topic
    And records 1-5 are published

  @exempt
  Rule: Three words
    > The client *delivers* a record, your code *handles* it, and the group *commits* an offset past it.
    Reason: It defines the words.

  Rule: A restart knows only the commit
    > A restart knows only the commit.

    Scenario: "A restart knows only the commit"
      Given a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 1-5
      And the consumer commits offset 2
      And group "billing" has committed past record 2
      When the consumer restarts
      Then it resumes at its commit
      And it reads 3-5

  Rule: A crash loses records or repeats them
    > Say that a consumer crashes partway through the records that were delivered to it. If it had committed them all,
    > it loses those that it had yet to handle. If it had committed none, it repeats those that it had handled.

    Background:
      Given a franz-go consumer in group "billing" starts with:
        # equivalent: it only keeps an auto-commit from racing with ours
        | enable.auto.commit   | false     |
        | handler stalls after | 2 records |
      And it reads 1-5
      And it has handled 1-2

    Scenario: "If it had committed them all, it loses those that it had yet to handle"
      Given the consumer commits offset 5
      And group "billing" has committed past record 5
      When the consumer crashes
      And the consumer restarts
      Then it loses 3-5
      And it repeats nothing

    Scenario: "If it had committed none, it repeats those that it had handled"
      Given group "billing" has no commit
      When the consumer crashes
      And the consumer restarts
      Then it repeats 1-2
      And it loses nothing
