Feature: Commits
  Docs: guide/missing-records.md#commits

  @real-kafka
  Rule: no-such-group
    > | Finding | What the cluster shows |
    > | `no-such-group` | The group is misspelt, has never run, or has expired |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      And the consumer stops

    Scenario: "`no-such-group` … The group is misspelt, has never run"
      When diagnose runs for group "biling"
      Then diagnose finds the problem "no-such-group", saying "The nearest names"
      And diagnose finds no other problem

    Scenario: "`no-such-group` … The group … has expired"
      When the commits of group "billing" expire
      And diagnose runs for group "billing"
      Then diagnose finds the problem "no-such-group"

    Scenario: A group that has only stopped still exists
      When diagnose runs for group "billing"
      Then diagnose does not find "no-such-group"

  Rule: no-commit
    > | Finding | What the cluster shows |
    > | `no-commit` | A partition holds records and has no commit, so the reset policy decides |

    Scenario: "`no-commit` … A partition holds records and has no commit, so the reset policy decides"
      Given a Kafka topic with 2 partitions
      And records 1-3 are published to partition 1
      # Its policy is latest by default.
      When a librdkafka consumer in group "billing" starts
      Then it skips 1-3
      When diagnose runs for group "billing"
      Then diagnose finds the problem "no-commit" in partition 1, saying "from offset 0 to 3"
      And diagnose finds no other problem

    Scenario: A partition that is empty needs no commit
      Given a Kafka topic with 2 partitions
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published to partition 1
      # equivalent: its automatic commit would come while diagnose watches
      And the consumer commits
      When diagnose runs for group "billing"
      Then group "billing" has no commit in partition 0
      And diagnose does not find "no-commit"

    Scenario: On Dekaf it does, since the other commits are hidden without it
      Given a Dekaf topic
      And a librdkafka consumer in group "billing" starts
      And records 1-3 are published
      And the consumer stops
      When the journal is split
      And diagnose runs for group "billing"
      Then diagnose finds the problem "no-commit" in partition 1, saying "hides its commits"
      And diagnose finds no other problem

  Rule: commit-below-earliest
    > | Finding | What the cluster shows |
    > | `commit-below-earliest` | Retention has passed the commit |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts
      And records 0-4 are published
      And the consumer stops
      And records 5-19 are published

    Scenario: "`commit-below-earliest` … Retention has passed the commit"
      When records before 10 expire
      And diagnose runs for group "billing"
      Then diagnose finds the problem "commit-below-earliest", saying "The commit is 5, and the earliest offset is 10"

    Scenario: Retention has taken only what the group had read
      When records before 5 expire
      And diagnose runs for group "billing"
      Then the commit is at the earliest offset
      And diagnose does not find "commit-below-earliest"

  Rule: commit-above-latest
    > | Finding | What the cluster shows |
    > | `commit-above-latest` | The commit is past the end of the partition |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps an automatic commit from replacing the one below
        | enable.auto.commit | false |
      And records 0-4 are published

    Scenario: "`commit-above-latest` … The commit is past the end of the partition"
      When the consumer commits offset 41
      And diagnose runs for group "billing"
      Then diagnose finds the problem "commit-above-latest", saying "36 offsets past the latest offset, 5"

    Scenario: A commit at the end is right
      When the consumer commits offset 5
      And diagnose runs for group "billing"
      Then diagnose does not find "commit-above-latest"

  Rule: commit-on-last-record
    > | Finding | What the cluster shows |
    > | `commit-on-last-record` | The commit names the last record, and not the offset after it |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And records 0-4 are published with:
        | timestamp | 10 minutes ago |

    Scenario: "`commit-on-last-record` … The commit names the last record, and not the offset after it"
      When the consumer commits offset 4
      And diagnose runs for group "billing"
      Then diagnose finds the problem "commit-on-last-record", saying "stayed at 4"
      And diagnose finds no other problem

    Scenario: The commit names the offset after it
      When the consumer commits offset 5
      And diagnose runs for group "billing"
      Then diagnose does not find "commit-on-last-record"

  Rule: marker-lag
    > | Finding | What the cluster shows |
    > | `marker-lag` | The lag is only a transaction's marker |

    Scenario Outline: "`marker-lag` … The lag is only a transaction's marker"
      Given a <broker> topic
      # franz-go commits the offset after its last record.
      And a franz-go consumer in group "billing" starts
      And records 1-3 are published in a transaction
      And the consumer commits
      When diagnose runs for group "billing"
      Then diagnose finds the note "marker-lag", saying "a lag of <lag>"
      And diagnose finds no problem

      # Dekaf's offsets count bytes, and the model's marker takes 72.
      Examples:
        | broker | lag |
        | Kafka  | 1   |
        | Dekaf  | 72  |

    Scenario: The same lag, with a record in it
      Given a Kafka topic
      And a franz-go consumer in group "billing" starts
      And records 1-3 are published
      And the consumer stops
      And record 4 is published
      When diagnose runs for group "billing"
      Then group "billing" has:
        | lag | 1 |
      And diagnose does not find "marker-lag"

  Rule: commit-went-back
    > | Finding | What the cluster shows |
    > | `commit-went-back` | A lower commit replaced a higher one while diagnose watched |

    Background:
      Given a Kafka topic
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps an automatic commit from replacing the one below
        | enable.auto.commit | false |
      And records 0-8 are published
      And the consumer commits offset 6
      # It has taken its first snapshot, and takes the rest after the next step.
      And diagnose starts for group "billing"

    Scenario: "`commit-went-back` … A lower commit replaced a higher one while diagnose watched"
      When the consumer commits offset 3
      Then diagnose finds the problem "commit-went-back", saying "from 6 to 3"

    Scenario: The commit goes forward
      When the consumer commits offset 9
      Then diagnose does not find "commit-went-back"
