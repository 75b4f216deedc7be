Feature: Offsets that are out of range
  Docs: guide/start-offsets.md#offsets-that-are-out-of-range

  The log holds offsets 10-19. Offset 5 has expired, and offset 9999 does not exist yet.

  Background:
    Given a Kafka topic
    And records 0-19 are published
    And records before 10 expire

  Rule: The policy error tells of a wrong offset
    > Set `auto.offset.reset=[error](<policy>)` when you assign an offset directly. [librdkafka](<client>) then
    > [tells you](<outcome>) if the offset [has expired](<offset>), or [lies past the end](<offset>).
    > For a consumer that subscribes, first read what that policy does to a partition with no commit.
    Means: <outcome> tells you = fails with "_AUTO_OFFSET_RESET"
    Means: <outcome> says nothing = reads nothing
    Means: <offset> has expired = 5
    Means: <offset> lies past the end = 9999
    Means: <offset> is in the log = 15

    Scenario: Offset <offset>
      When a <client> consumer is assigned partition 0 at <offset> with:
        | auto.offset.reset | <policy> |
      Then it <outcome>

    Scenario: An offset in range is used
      When a librdkafka consumer is assigned partition 0 at 15 with:
        # equivalent: the claim is that the policy does not matter here
        | auto.offset.reset | error |
      Then it reads 15-19

  Rule: What each policy does
    Table: 1
    Means: <Policy> `latest` = latest
    Means: <Policy> the default = default
    Means: <Policy> `earliest` = earliest
    Means: <Policy> `error` = error
    Means: <At such an offset, the consumer> jumps to the end, with no error = reads nothing
    Means: <At such an offset, the consumer> replays the whole partition = reads 10-19
    Means: <At such an offset, the consumer> fails with `_AUTO_OFFSET_RESET` = fails with "_AUTO_OFFSET_RESET"

    Scenario Outline: Offset <offset> under <Policy>
      When a librdkafka consumer is assigned partition 0 at <offset> with:
        # equivalent: latest is the default
        | auto.offset.reset | <Policy> |
      Then it <At such an offset, the consumer>

      Examples:
        | offset |
        | 5      |
        | 9999   |

  Rule: Java and kafka-python call it none
    > In [Java](<one client>) and [kafka-python](<client>), the word for [`error`](<word>) is [`none`](<other word>),
    > which [librdkafka](<other client>) [refuses](<refusal>).
    Means: <refusal> refuses = Invalid value
    Means: <refusal> takes too = _AUTO_OFFSET_RESET

    Scenario Outline: <reader> with <policy>
      When a <reader> consumer is assigned partition 0 at 5 with:
        | auto.offset.reset | <policy> |
      Then it fails with "<error>"

      Examples:
        | reader         | policy       | error                     |
        | <client>       | <other word> | OffsetOutOfRangeError     |
        | <one client>   | <other word> | OffsetOutOfRangeException |
        | <other client> | <word>       | _AUTO_OFFSET_RESET        |
        | <other client> | <other word> | <refusal>                 |

  Rule: Sarama tells outside a group
    > [Sarama](<client>) [fails](<outcome>) at [such an offset](<offset>) when you read a partition directly.
    Means: <offset> such an offset = each of 5; 9999
    Means: <offset> an offset in the log = 15
    Means: <outcome> fails = fails with "outside the range of offsets"
    Means: <outcome> jumps to the end = reads nothing

    Scenario Outline: Offset <offset> under <policy>
      When a <client> consumer is assigned partition 0 at <offset> with:
        # equivalent: the claim is that the policy does not matter
        | Consumer.Offsets.Initial | <policy> |
      Then it <outcome>

      Examples:
        | policy       |
        | OffsetOldest |
        | OffsetNewest |

  Rule: In a group, Sarama resets in silence
    > In a group it applies its policy in silence, which by default [skips to the end](<records>).
    Means: <records> skips to the end = 20
    Means: <records> replays the partition = 10-20

    Scenario Outline: A commit at <commit>, under <policy>
      Given a franz-go consumer in group "billing" starts with:
        | enable.auto.commit | false |
      And the consumer commits offset <commit>
      And the consumer stops
      When a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | <policy> |
      And record 20 is published
      Then it reads <reads>

      Examples:
        | commit | policy       | reads     |
        | 5      | default      | <records> |
        | 9999   | default      | <records> |
        | 5      | OffsetOldest | 10-20     |
        | 15     | default      | 15-20     |

  Rule: Sarama needs two settings to tell
    > To be told, set `Consumer.Group.ResetInvalidOffsets` to [`false`](<reset>) and `Consumer.Return.Errors` to
    > [`true`](<errors>), and read the group's `Errors()`. With the first setting alone, the member
    > [reads nothing](<read>) and `Consume` returns [no error](<returned>).
    Means: <read> reads nothing = 0
    Means: <read> reads on = 1
    Means: <returned> no error = false
    Means: <returned> the error = true

    Scenario Outline: An expired commit, with Consumer.Return.Errors at <value>
      Given a franz-go consumer in group "example" starts with:
        | enable.auto.commit | false |
      And the consumer commits offset 5
      And the consumer stops
      When a Go script runs with the arguments "<reset> <value>":
        """
        package main

        import ("context"; "errors"; "fmt"; "log"; "os"; "github.com/IBM/sarama")

        type handler struct{ claims int }

        func (*handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
        func (*handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
        func (h *handler) ConsumeClaim(sarama.ConsumerGroupSession, sarama.ConsumerGroupClaim) error {
          h.claims++
          return nil
        }

        func main() {
          config := sarama.NewConfig()
          config.Consumer.Group.ResetInvalidOffsets = os.Args[1] == "true"
          config.Consumer.Return.Errors = os.Args[2] == "true"
          group, err := sarama.NewConsumerGroup([]string{"{bootstrap}"}, "{group}", config)
          if err != nil { log.Fatal(err) }
          var h handler
          err = group.Consume(context.Background(), []string{"{topic}"}, &h)
          told := len(group.Errors()) > 0 && errors.Is(<-group.Errors(), sarama.ErrOffsetOutOfRange)
          fmt.Println("partitions read:", h.claims, "failed:", err != nil, "told:", told)
          group.Close()
        }
        """
      Then it prints "partitions read: <read> failed: <returned> told: <told>"

      Examples:
        | value    | told  |
        | <errors> | true  |
        | false    | false |
