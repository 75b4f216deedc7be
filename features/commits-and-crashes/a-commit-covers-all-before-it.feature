Feature: A commit covers all before it
  Docs: guide/commits-and-crashes.md#a-commit-covers-all-before-it

  Records 0-4 have the offsets 0 to 4.

  Background:
    Given a Kafka topic
    And records 0-4 are published
    And a Java consumer in group "billing" starts with:
      | auto.offset.reset  | earliest |
      | enable.auto.commit | false    |
    And it reads 0-4

  Rule: A commit names the next offset
    > A commit names the [next](<again>) offset to read, so after the record at offset [4](<last>), commit [5](<commit>).
    Means: <again> next = 5
    Means: <again> last handled = 6

    Scenario: The restart reads from that offset
      Given those records have:
        | offsets | 0, 1, 2, 3, <last> |
      When the consumer commits offset <commit>
      And records 5-6 are published
      And it reads 5-6
      And the consumer restarts
      Then it reads <again>-6

  Rule: A commit of the last record repeats it
    > If you commit [4](<commit>), that record [comes again](<records>) at each restart, and the lag stays at [1](<lag>).
    Means: <records> comes again = 4
    Means: <records> is skipped = nothing

    Scenario: Two restarts
      When the consumer commits offset <commit>
      And the consumer restarts
      Then it reads <records>
      When the consumer restarts
      Then it reads <records>
      And group "billing" has:
        | lag | <lag> |

  Rule: A commit leaves nothing out
    > A partition has one commit, which cannot leave a record out.
    > Commit past a record whose handler failed, and a restart [skips](<past>) it.
    > So handle a partition's records in order, or commit only [up to the first that is unfinished](<safe>).
    Means: <past> skips = 4
    Means: <past> repeats = 2-4
    Means: <safe> up to the first that is unfinished = 2
    Means: <safe> up to the last that is finished = 4

    Scenario: Record 2 is unfinished, and record 3 is committed
      When the consumer commits offset 4
      And the consumer restarts
      Then it reads <past>

    Scenario: The commit stops at record 2
      When the consumer commits offset <safe>
      And the consumer restarts
      Then it reads 2-4

  Rule: The last commit wins
    > The [last](<commit>) commit wins, even when it is lower.
    > A thread that commits late therefore makes a restart [repeat](<records>) records.
    Means: <commit> last = 2
    Means: <commit> highest = 5
    Means: <records> repeat = 2-4
    Means: <records> skip = nothing

    Scenario: Offset 5, and then offset 2
      Given the consumer commits offset 5
      And group "billing" has:
        | committed offset | 5 |
      When the consumer commits offset 2
      Then group "billing" has:
        | committed offset | <commit> |
      When the consumer restarts
      Then it reads <records>
