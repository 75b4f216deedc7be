Feature: Six steps on one topic
  Docs: guide/reset-policies.md#six-steps-on-one-topic

  Each row runs on its own, from the state that the rows above it would leave.

  Background:
    Given a Kafka topic
    And records 10-20 are published

  Rule: A new group with earliest reads what is there
    > | Step | What happens | The consumer reads |
    > | 1 | Records 10-20 are published, and a new group starts with `earliest` | 10-20 |

    Scenario Outline: Step 1 on <client>
      When a <client> consumer in group "first" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-20

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

  Rule: A committed group resumes
    > | Step | What happens | The consumer reads |
    > | 2 | It commits and stops, 21-30 are published, and it starts again | 21-30 |

    Scenario Outline: Step 2 on <client>
      Given a <client> consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 10-20
      And the consumer commits
      And the consumer stops
      And records 21-30 are published
      When the consumer restarts
      Then it reads 21-30

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

    Scenario: Without the commit it starts over
      Given a librdkafka consumer in group "first" starts with:
        | auto.offset.reset  | earliest |
        | enable.auto.commit | false    |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When the consumer restarts
      Then it reads 10-30

  Rule: Another group's commit does not count
    > | Step | What happens | The consumer reads |
    > | 3 | A second group starts with `earliest` | 10-30 |

    Scenario Outline: Step 3 on <client>
      Given records 21-30 are published
      And a <client> consumer in group "first" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-30
      And the consumer stops
      When a <client> consumer in group "second" starts with:
        | auto.offset.reset | earliest |
      Then it reads 10-30
      And group "first" has:
        | committed offset | 21 |

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

  Rule: A running consumer gets what is new
    > | Step | What happens | The consumer reads |
    > | 4 | 31-40 are published while it runs | 31-40 |

    Scenario Outline: Step 4 on <client>
      Given records 21-30 are published
      And a <client> consumer in group "second" starts with:
        | auto.offset.reset | earliest |
      And it reads 10-30
      When records 31-40 are published
      Then it reads 31-40

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

  Rule: A new group with latest skips what is there
    > | Step | What happens | The consumer reads |
    > | 5 | A third group starts with `latest` | nothing |

    Scenario Outline: Step 5 on <client>
      Given records 21-40 are published
      When a <client> consumer in group "third" starts with:
        | auto.offset.reset | latest |
      Then it reads nothing

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

  Rule: A latest consumer gets what is new
    > | Step | What happens | The consumer reads |
    > | 6 | 41-50 are published while it runs | 41-50 |

    Scenario Outline: Step 6 on <client>
      Given records 21-40 are published
      And a <client> consumer in group "third" starts with:
        | auto.offset.reset | latest |
      When records 41-50 are published
      Then it reads 41-50

      Examples:
        | client     |
        | DStream    |
        | librdkafka |
        | franz-go   |

  Rule: Step 2 depends on a commit
    > Step 2 depends on the commit. All three clients make one by default as they close, which is why it is easy to
    > overlook. With `enable.auto.commit=false` and no commit of your own, step 2 reads 10-30.

    Scenario Outline: <client> with automatic commits at <automatic> reads <records>
      Given a <client> consumer in group "first" starts with:
        | auto.offset.reset  | earliest    |
        | enable.auto.commit | <automatic> |
      And it reads 10-20
      And the consumer stops
      And records 21-30 are published
      When the consumer restarts
      Then it reads <records>

      Examples:
        | client     | automatic | records |
        | DStream    | default   | 21-30   |
        | DStream    | false     | 10-30   |
        | librdkafka | default   | 21-30   |
        | librdkafka | false     | 10-30   |
        | franz-go   | default   | 21-30   |
        | franz-go   | false     | 10-30   |
