Feature: Delivered, handled, committed
  Docs: guide/commits-and-crashes.md#delivered-handled-committed

  Background:
    Given a Kafka topic

  @exempt
  Rule: Three words
    > The client *delivers* a record, your code *handles* it, and the group *commits* an offset past it.
    Reason: It defines the words.

  Rule: A restart knows only the commit
    > A restart knows [only the commit](<records>).
    Means: <records> only the commit = 3-5
    Means: <records> what was delivered = nothing

    Scenario: Five are delivered, and two committed
      Given records 1-5 are published
      And a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And it reads 1-5
      And the consumer commits offset 2
      When the consumer restarts
      Then it reads <records>

  Rule: A crash loses records or repeats them
    > Say that records [1-5](<delivered>) are delivered, [1-2](<handled>) are handled, and the consumer crashes.
    > If it had committed all that was delivered, [3-5 are lost](<early>).
    > If it had committed nothing, [1-2 are handled twice](<late>).
    Means: <early> 3-5 are lost = 1-2
    Means: <early> none are lost = 1-5
    Means: <late> 1-2 are handled twice = 1-2, 1-5
    Means: <late> none are handled twice = 1-5

    Scenario Outline: It had committed <what>
      Given records 1-5 are published
      And a franz-go consumer in group "billing" starts with:
        # equivalent: it only keeps an auto-commit from racing with ours
        | enable.auto.commit   | false |
        | handler stalls after | 2     |
      And it reads <delivered>
      And the consumer has:
        | handled | <handled> |
      And the consumer commits offset <commit>
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | <in all> |

      Examples:
        | what    | commit | in all  |
        | all     | 5      | <early> |
        | nothing | 0      | <late>  |
