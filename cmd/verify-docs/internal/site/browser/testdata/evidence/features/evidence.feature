# Proofs of every shape. Those under "Faults" fail on purpose.
Feature: Evidence
  Docs: evidence.md#policies

  Background:
    Given a Kafka topic

  Rule: Contrast first
    > With `earliest`, a new group reads what is waiting.

    Scenario: From the end, it does not
      Given records 1-3 are published
      When a franz-go consumer starts with:
        | auto.offset.reset | latest |
      Then it reads nothing

    Scenario: "With `earliest`, a new group reads what is waiting"
      Given records 1-3 are published
      When a franz-go consumer starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

  Rule: Rows
    Table: 1

    Scenario: With no records, the policy does not matter
      When a franz-go consumer starts
      Then it reads nothing

    Scenario Outline: Under <Policy>
      Given records 1-3 are published
      When a franz-go consumer starts with:
        | auto.offset.reset | <Policy> |
      Then it reads <Records>

      Examples:
        | Policy   | Records |
        | earliest | 1-3     |
        | latest   | nothing |

  Rule: A cure
    > Set `auto.offset.reset=earliest` for a position past the end, which otherwise fails with `OFFSET_OUT_OF_RANGE`.

    Scenario: "Set `auto.offset.reset=earliest` for a position past the end"
      When a franz-go consumer is assigned partition 0 at 99 with:
        | auto.offset.reset | earliest |
      Then it does not fail

    Scenario: "otherwise fails with `OFFSET_OUT_OF_RANGE`"
      When a franz-go consumer is assigned partition 0 at 99 with:
        | ConsumeResetOffset | NoResetOffset() |
      Then it fails with "OFFSET_OUT_OF_RANGE"

  Rule: Untitled
    > An empty topic gives no records.

    Scenario: A group gets none
      When a consumer of ours comes along
      Then it reads nothing

    Scenario: Nor does a lone consumer
      When a franz-go consumer is assigned partition 0 at 0
      Then it reads nothing

    @step
    Scenario: a consumer of ours comes along
      When a franz-go consumer starts with:
        | auto.offset.reset | earliest |

  Rule: Many clients
    > franz-go and Sarama read the same records.

    Scenario Outline: "<client> read the same records"
      Given records 1-3 are published
      When a <client> consumer starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

      Examples:
        | client   |
        | franz-go |
        | Sarama   |

  Rule: Long texts
    Docs: evidence.md#programs
    > A script that has looked at each of the many things that can go wrong between a producer and a consumer, one after
    > another and in the order in which a record meets them, and that has found nothing at all to remark on in any of
    > them but one, says a great deal, though all that matters is the line with `disk is full`, which stands far from
    > both ends.

    Scenario: "A script that has looked at each of the many things that can go wrong between a producer and a consumer, one after another and in the order in which a record meets them, and that has found nothing at all to remark on in any of them but one, says a great deal, though all that matters is the line with `disk is full`, which stands far from both ends"
      When a shell script runs:
        """
        for check in $(seq 1 40); do
          if [ "$check" = 20 ]; then
            echo "check $check: the disk is full"
          else
            echo "check $check: fine"
          fi
        done
        echo "all checked"
        """
      Then it prints a line containing "disk is full"

  Rule: The registry
    Docs: evidence.md#models
    > The registry answers.

    Scenario: It lists its subjects
      When the registry gets "GET /subjects"
      Then the reply has:
        | status | 200 |

  Rule: A wrong number
    Docs: evidence.md#faults
    > A new group reads 7 records.

    Scenario: "A new group reads 7 records"
      Given records 1-3 are published
      When a franz-go consumer starts
      Then it reads 7

  Rule: A wrong further case
    Docs: evidence.md#faults
    > A record is delivered.

    Scenario: "A record is delivered"
      Given record 1 is published
      When a franz-go consumer starts
      Then it reads 1

    Scenario: So is one that nobody sent
      When a franz-go consumer starts
      Then it reads 1

    Scenario: With no record, none is
      When a franz-go consumer starts
      Then it reads nothing

  @exempt
  Rule: Custom
    Docs: evidence.md#untested
    > Most teams keep the default.
    Reason: No scenario can ask them.

  @todo
  Rule: Later
    Docs: evidence.md#untested
    > A later release may differ.
