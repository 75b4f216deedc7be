Feature: Auto-commit and a crash
  Docs: guide/commits-and-crashes.md#auto-commit-and-a-crash

  A handler stalls only in its consumer's first life, so "handled" lists both lives.
  Sarama has no poll: its loop marks each record once the handler has finished it, or has taken it for its own thread.

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Auto-commit goes by what was delivered
    > Auto-commit goes by what the client has [delivered](<commit>), so its safety depends on where your handler runs.
    > In this table, records [1-5](<records>) arrive, the handler gets stuck on the [third](<handled>), there is time
    > for an auto-commit, and the process crashes.
    Means: <commit> delivered = 5
    Means: <commit> handled = 2
    Means: <handled> third = 1-2
    Means: <handled> second = 1

    Scenario: Two of five are handled
      When a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2                 |
      And the consumer has time to auto-commit
      Then it reads <records>
      And the consumer has:
        | handled | <handled> |
      And group "billing" has:
        | committed offset | <commit> |

  Rule: What each client loses
    Table: 1
    Means: <Handler in the poll loop> 3 is lost = 1-2, 4-5
    Means: <Handler in the poll loop> 1-2 repeat = 1-2, 1-5
    Means: <Handler in the poll loop> it resumes at 3 = 1-5
    Means: <Handler in its own thread> 3-5 are lost = 1-2
    Means: <Handler in its own thread> 1-2 repeat = 1-2, 1-5

    Scenario Outline: <Client>, with a handler <where>
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest |
        | handler runs         | <where>  |
        | handler stalls after | 2        |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | <handled> |

      Examples:
        | where             | handled                     |
        | in the poll loop  | <Handler in the poll loop>  |
        | in its own thread | <Handler in its own thread> |

  Rule: A close commits too
    > A normal close commits too, so on [librdkafka](<client>), [Java](<client>) and [franz-go](<client>) it
    > [loses](<lost>) whatever still waits for a handler in its own thread.
    Means: <lost> loses = 3
    Means: <lost> keeps = 0

    Scenario: It closes before an auto-commit is due
      Given a <client> consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2                 |
      And it reads 1-5
      When the consumer restarts
      Then the consumer has:
        | never handled | <lost> |

  Rule: The restart goes on with the stuck record
    > The cure is to tell the client when each record is done.
    > Then the restart [goes on with the record that was stuck](<records>):
    Means: <records> goes on with the record that was stuck = 3-5
    Means: <records> skips the record that was stuck = 4-5

    Scenario: librdkafka stores each offset
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset        | earliest |
        | enable.auto.offset.store | false    |
        | after each record        | store    |
        | handler stalls after     | 2        |
      And it reads 1-3
      When the consumer restarts
      Then it reads <records>

  Rule: The cure in each client
    Table: 2
    Means: <Setting> `enable.auto.offset.store=false` = enable.auto.offset.store=false
    Means: <Setting> `enable.auto.commit=false` = enable.auto.commit=false
    Means: <Setting> `AutoCommitMarks()` = AutoCommitMarks=true
    Means: <Setting> `enable_auto_commit=False` = enable_auto_commit=False
    Means: <Setting> none = MarkMessage=false
    Means: <Setting> `autoCommit: false` = autoCommit=false
    Means: <Once a record is handled> store its offset = store
    Means: <Once a record is handled> mark it = store
    Means: <Once a record is handled> commit it = commit
    Means: <Once a record is handled> do nothing = default

    Scenario: <Client>, with a handler in its own thread
      Given a <Client> consumer in group "billing" starts with:
        | auto.offset.reset       | earliest                   |
        # equivalent: it only shortens the wait for an auto-commit
        | auto.commit.interval.ms | 100                        |
        | <Setting>               |                            |
        | after each record       | <Once a record is handled> |
        | handler runs            | in its own thread          |
        | handler stalls after    | 2                          |
      And the consumer has:
        | handled | 1-2 |
      And record 6 is published
      And it reads 1-6
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then the consumer has:
        | handled | 1-6 |
