Feature: Offsets that are out of range
  Docs: guide/start-offsets.md#offsets-that-are-out-of-range

  Background: The log holds offsets 10-19, so 5 has expired and 9999 lies past the end
    Given a Kafka topic
    And records 0-19 are published
    And records before 10 expire

  Rule: The policy error tells of a wrong offset
    > Set `auto.offset.reset=error` when you assign an offset directly. librdkafka then tells you if the offset has
    > expired, or lies past the end.

    Scenario Outline: "Set `auto.offset.reset=error` … librdkafka then tells you if the offset … <fault>"
      When a librdkafka consumer is assigned partition 0 at <offset> with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"
      And it fails with "Broker: Offset out of range"

      Examples:
        | offset | fault             |
        | 5      | has expired       |
        | 9999   | lies past the end |

    Scenario: An offset in range is used
      When a librdkafka consumer is assigned partition 0 at 15 with:
        # equivalent: the claim is that the policy does not matter here
        | auto.offset.reset | error |
      Then it reads 15-19

  @exempt
  Rule: The policy error also applies where there is no commit
    > For a consumer that subscribes, first see what that policy does to a partition with no commit.
    Reason: It points to a section that has its scenarios in commits-and-crashes/commits-expire.feature.

  Rule: What each reset policy does at an offset that is out of range
    Table: 1

    Scenario Outline: At an offset that has expired, <Policy> <Result>
      When a librdkafka consumer is assigned partition 0 at 5 with:
        # equivalent: latest is the default
        | auto.offset.reset | <Policy> |
      Then it <Result>

      Examples:
        | Policy   | Result                          |
        | latest   | skips to the end, with no error |
        | earliest | replays the whole partition     |
        | error    | fails with _AUTO_OFFSET_RESET   |

    Scenario Outline: At an offset past the end, <Policy> <Result>
      When a librdkafka consumer is assigned partition 0 at 9999 with:
        # equivalent: latest is the default
        | auto.offset.reset | <Policy> |
      Then it <Result>

      Examples:
        | Policy   | Result                          |
        | latest   | skips to the end, with no error |
        | earliest | replays the whole partition     |
        | error    | fails with _AUTO_OFFSET_RESET   |

    @step
    Scenario: it skips to the end, with no error
      Then it skips 10-19
      And it does not fail

    @step
    Scenario: it replays the whole partition
      Then it reads 10-19

  Rule: At an offset that is out of range, librdkafka's default policy is latest
    > The default is `latest`.

    Scenario Outline: "The default is `latest`"
      When a librdkafka consumer "unset" is assigned partition 0 at <offset>
      And a librdkafka consumer "set" is assigned partition 0 at <offset> with:
        # equivalent: the claim is that this is the default
        | auto.offset.reset | latest |
      Then "unset" skips 10-19
      And "set" skips 10-19

      Examples:
        | offset |
        | 5      |
        | 9999   |

  Rule: Java and kafka-python call the strict policy none
    > librdkafka calls the strict policy `error`, and refuses `none`. Java and kafka-python call it `none`.

    Scenario Outline: "<client> call it `none`"
      When a <client> consumer is assigned partition 0 at 5 with:
        | auto.offset.reset | none |
      Then it fails with "<error>"

      Examples:
        | client       | error                     |
        | Java         | OffsetOutOfRangeException |
        | kafka-python | OffsetOutOfRangeError     |

    Scenario: "librdkafka calls the strict policy `error`, and refuses `none`"
      When a librdkafka consumer is assigned partition 0 at 5 with:
        | auto.offset.reset | error |
      Then it fails with "_AUTO_OFFSET_RESET"
      When a librdkafka consumer is assigned partition 0 at 5 with:
        | auto.offset.reset | none |
      Then it fails with "Invalid value"

  Rule: Outside a group, Sarama fails at an offset that is out of range
    > Sarama fails at an offset that is out of range when you give it a partition directly.

    Scenario Outline: "Sarama fails at an offset that is out of range when you give it a partition directly"
      When a Sarama consumer is assigned partition 0 at <offset> with:
        # equivalent: the claim is that the policy does not matter
        | Consumer.Offsets.Initial | <policy> |
      Then it fails with "outside the range of offsets"

      Examples:
        | offset | policy       |
        | 5      | OffsetOldest |
        | 5      | OffsetNewest |
        | 9999   | OffsetOldest |
        | 9999   | OffsetNewest |

  Rule: In a group, Sarama resets in silence when its commit is out of range
    > In a group it applies its reset policy with no error, so by default it starts at the end and skips the backlog.

    Scenario Outline: "In a group it applies its reset policy with no error, so by default it starts at the end and skips the backlog"
      Given group "billing" commits offset <offset>
      When a Sarama consumer in group "billing" starts
      And record 20 is published
      Then it starts at the end
      And it skips 10-19
      And it reads 20
      And it does not fail

      Examples:
        | offset |
        | 5      |
        | 9999   |

    Scenario: Under OffsetOldest it replays the partition
      Given group "billing" commits offset 5
      When a Sarama consumer in group "billing" starts with:
        | Consumer.Offsets.Initial | OffsetOldest |
      Then it reads 10-19

    Scenario: A commit in range is used
      Given group "billing" commits offset 15
      When a Sarama consumer in group "billing" starts
      Then it reads 15-19

  Rule: Sarama needs two settings to tell of a commit that is out of range
    > To get an error instead, set `Consumer.Group.ResetInvalidOffsets = false` and `Consumer.Return.Errors = true`, and
    > watch the group's `Errors()`. With the first setting alone, the member reads nothing and `Consume` returns no
    > error.

    Background:
      Given group "billing" commits offset 5

    Scenario: "set `Consumer.Group.ResetInvalidOffsets = false` and `Consumer.Return.Errors = true`, and watch the group's `Errors()`"
      When a Sarama member runs with "Consumer.Group.ResetInvalidOffsets = false" and "Consumer.Return.Errors = true"
      Then the script reads nothing
      And it prints:
        """
        Consume returned no error
        Errors() has ErrOffsetOutOfRange
        """

    Scenario: "With the first setting alone, the member reads nothing and `Consume` returns no error"
      When a Sarama member runs with "Consumer.Group.ResetInvalidOffsets = false" and "Consumer.Return.Errors = false"
      Then the script reads nothing
      And it prints "Consume returned no error"

    Scenario: With neither, the member goes by its policy
      When a Sarama member runs with "Consumer.Group.ResetInvalidOffsets = true" and "Consumer.Return.Errors = false"
      Then the script reads 10

    @step
    Scenario Outline: a Sarama member runs with "<first setting>" and "<second setting>"
      When a Go script runs:
        """
        package main

        import ("context"; "errors"; "fmt"; "log"; "github.com/IBM/sarama")

        // handler prints its first record, and ends the session.
        type handler struct{}

        func (handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
        func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
        func (handler) ConsumeClaim(_ sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
          fmt.Println(string((<-claim.Messages()).Key))
          return nil
        }

        func main() {
          config := sarama.NewConfig()
          config.Consumer.Offsets.Initial = sarama.OffsetOldest
          config.<first setting>
          config.<second setting>
          group, err := sarama.NewConsumerGroup([]string{"{bootstrap}"}, "{group:billing}", config)
          if err != nil { log.Fatal(err) }
          defer group.Close()
          if err := group.Consume(context.Background(), []string{"{topic}"}, handler{}); err != nil { log.Fatal(err) }
          fmt.Println("Consume returned no error")
          if len(group.Errors()) > 0 && errors.Is(<-group.Errors(), sarama.ErrOffsetOutOfRange) {
            fmt.Println("Errors() has ErrOffsetOutOfRange")
          }
        }
        """

      Examples:
        | first setting                              | second setting                |
        | Consumer.Group.ResetInvalidOffsets = false | Consumer.Return.Errors = true |
