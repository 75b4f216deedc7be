Feature: What true and false deliver
  Docs: guide/fail-on-data-loss.md#what-true-and-false-deliver

  # A journal is a partition's log. A hand-off replaces one of its brokers with a new one, which lacks what was not
  # flushed until the recovery.
  Background: Records 1-5 are flushed and end at offset 572, while 6-10 are not and end at 1144
    Given a Dekaf topic
    And records 1-5 are published
    And the journal is flushed
    And records 6-10 are published

  Rule: Only unflushed records matter
    > Unless the latest offset falls to 0, a hand-off does no harm if everything had been flushed.
    Unbound: 0: the last Rule here has that case

    Scenario: "a hand-off does no harm if everything had been flushed"
      Given the journal is flushed
      And a Spark 4 query starts with:
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20 |
      # equivalent: the claim is that it changes nothing
      When the journal is handed off
      # The query asks for the latest offset more often than it would retry, so a low one would have stopped it.
      And consumers make 10 more requests
      And records 11-12 are published
      Then it reads 11-12
      And it does not fail

  Rule: By default the query stops
    > Otherwise, on a quiet topic and with the default retries, what a query does depends on `failOnDataLoss`. The
    > default is `true`.
    Unbound: `true`: the scenario leaves the option unset, and the query stops at lost data, which is what `true` means

    # "Otherwise" means that some records were not flushed. The value "default" leaves the option unset.
    Scenario: "what a query does depends on `failOnDataLoss`. The default is `true`"
      Given a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        | failOnDataLoss              | default  |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      When the journal is handed off
      Then it fails with "offset was changed from 1144 to 572"
      When the journal recovers
      Then the query has:
        | duplicates | 0 |
        | lost       | 0 |
      # Under false it goes on from the lower offset that it was told, and so gets the unflushed records again.
      When the query restarts with:
        | failOnDataLoss | false |
      Then it repeats 6-10

  Rule: true stops the query, and false rewinds it
    Table: 1

    Scenario Outline: With <failOnDataLoss>, the query <Reaction>
      Given a Structured Streaming query starts with:
        | startingOffsets             | earliest         |
        | failOnDataLoss              | <failOnDataLoss> |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20               |
      And it reads 1-10
      When the journal is handed off
      Then it <Reaction>
      When the journal recovers
      Then its duplicates are <Duplicates>
      And its losses are <Losses>

      Examples:
        | failOnDataLoss | Reaction                                    | Duplicates                    | Losses |
        | true           | fails with offset was changed from          | none                          | none   |
        | false          | moves its checkpoint back to the last flush | every record since that flush | none   |

    @step
    Scenario: it fails with offset was changed from
      Then it fails with "offset was changed from 1144 to 572"

    @step
    Scenario: it moves its checkpoint back to the last flush
      Then its position falls back to 572

    @step
    Scenario: its duplicates are none
      Then the query has:
        | duplicates | 0 |

    @step
    Scenario: its duplicates are every record since that flush
      Then it repeats 6-10
      And the query has:
        | duplicates | 5 |

    @step
    Scenario: its losses are none
      Then the query has:
        | lost | 0 |

  Rule: A short fall goes unnoticed
    > If the recovery brings the latest offset back before Spark asks again, the query reads on. A write
    > brings that offset back too, with the same result.

    # Spark has been told the low offset once, and pauses before it asks again. Each scenario acts in that pause.
    Background: The latest offset has only just fallen
      Given a Spark query starts with:
        # equivalent: it only keeps a slow machine from missing the few pauses that Spark makes by default
        | fetchOffset.numRetries | 60 |
      And the journal is handed off
      And the topic has:
        | latest offset | 572 |

    Scenario: "If the recovery brings the latest offset back before Spark asks again, the query reads on"
      When the journal recovers
      Then the topic has:
        | latest offset | 1144 |
      When records 11-12 are published
      Then it reads 11-12

    Scenario: "A write brings that offset back too, with the same result"
      When records 11-12 are published
      Then it reads 11-12
      And the topic has:
        | latest offset | 1416 |

  Rule: Other hand-offs are no kinder
    > Replicas that disagree only put this off: under `true` the query fails with `offset was changed from` as soon as a
    > lookup and its retries all get the low offset. After a fall to 0, a query under `false` repeats the whole topic.

    Scenario: "Replicas that disagree only put this off: under `true` the query fails with `offset was changed from`"
      Given a Structured Streaming query starts with:
        # equivalent: true is the default
        | failOnDataLoss              | true |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 1    |
      When the journal is handed off, and its replicas answer at random
      Then it fails with "offset was changed from 1144 to 572"

    Scenario: "After a fall to 0, a query under `false` repeats the whole topic"
      Given a Structured Streaming query starts with:
        | startingOffsets             | earliest |
        | failOnDataLoss              | false    |
        # equivalent: a shorter interval only makes the scenario quicker
        | fetchOffset.retryIntervalMs | 20       |
      And it reads 1-10
      When the journal is handed off to a broker that knows nothing yet
      And its position falls back to 0
      And the journal recovers
      Then it repeats 1-10
