Feature: Messages are lost at an orderly restart
  Docs: guide/commits-and-crashes.md#messages-are-lost-at-an-orderly-restart

  Background:
    Given a Kafka topic
    And records 1-5 are published

  Rule: Sarama commits the highest mark as it closes
    > It takes no crash to lose a handful of messages at each deployment. A consumer that hands records to goroutines,
    > threads or promises commits as it closes, while some are still at work. Their offsets are in your log as received,
    > and never as done. Sarama loses a record if you mark it before the work is done. It also loses one if each
    > goroutine marks its own record, or if you carry on after a failure, since a mark covers all earlier records. The
    > cure is to finish each record before you take the next.

    Scenario: "It takes no crash to lose a handful of messages … A consumer that hands records to goroutines, threads or promises commits as it closes"
      Given a Sarama consumer in group "billing" starts with:
        | auto.offset.reset    | earliest          |
        | handler runs         | in its own thread |
        | handler stalls after | 2 records         |
      And it reads 1-5
      When the consumer stops
      And the consumer restarts
      Then it loses 3-5

    Scenario: "Sarama loses a record if you mark it before the work is done"
      When a Sarama program that "marks-first" is stopped with record 3 unfinished
      Then it loses 3
      And group "billing" has committed past record 5

    Scenario: "It also loses one if each goroutine marks its own record"
      When a Sarama program that "marks-in-goroutines" is stopped with record 3 unfinished
      Then it loses 3
      And group "billing" has committed past record 5

    Scenario: "It also loses one … if you carry on after a failure, since a mark covers all earlier records"
      When a Sarama program that "passes-over-failures" is stopped with record 3 unfinished
      Then it loses 3
      And group "billing" has committed past record 5

    @step
    Scenario Outline: a Sarama program that "<way>" is stopped with record 3 unfinished
      When a Go script runs with the arguments "<way>":
        """
        package main

        import ("context"; "fmt"; "os"; "sync"; "github.com/IBM/sarama")

        type handler struct{}

        func (handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
        func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
        func (handler) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
          var others sync.WaitGroup
          others.Add(4)
          done := make([]string, 5)
          for i := range done {
            record := <-claim.Messages()
            work := func() {
              if string(record.Key) == "3" { return }
              done[i] = string(record.Key) + "\n"
              if os.Args[1] != "marks-first" { session.MarkMessage(record, "") }
              others.Done()
            }
            if os.Args[1] == "passes-over-failures" { work() } else { go work() }
            if os.Args[1] == "marks-first" { session.MarkMessage(record, "") }
          }
          others.Wait()
          for _, line := range done { fmt.Print(line) }
          return nil
        }

        func main() {
          config := sarama.NewConfig()
          config.Consumer.Offsets.Initial, config.Metadata.Full = sarama.OffsetOldest, false
          group, err := sarama.NewConsumerGroup([]string{"{bootstrap}"}, "{group:billing}", config)
          if err != nil { panic(err) }
          defer group.Close()
          if err := group.Consume(context.Background(), []string{"{topic}"}, handler{}); err != nil { panic(err) }
        }
        """

      Examples:
        | way         |
        | marks-first |

  Rule: KafkaJS goes by the promise that eachMessage returns
    > KafkaJS loses a record if `eachMessage` does not await the work. Await it, and `disconnect` lets the work finish.
    > The work must then end within the session timeout, or you have a slow handler.
    Unbound: loses: the program ends without the record, and its group has committed past it

    # The program disconnects when the work on record 5 begins. That work takes a second if the client is still in
    # the call by then, and otherwise outlasts the program.
    Scenario: "KafkaJS loses a record if `eachMessage` does not await the work"
      When a KafkaJS program is stopped in record 5, and "void" stands before its work
      Then it reads 1-4
      But group "billing" has committed past record 5

    Scenario: "Await it, and `disconnect` lets the work finish"
      When a KafkaJS program is stopped in record 5, and "await" stands before its work
      Then it reads 1-5
      And group "billing" has committed past record 5

    @step
    Scenario Outline: a KafkaJS program is stopped in record 5, and "<keyword>" stands before its work
      When a JavaScript script runs:
        """
        const { setTimeout } = require("node:timers/promises");
        const { Kafka } = require("kafkajs");

        const consumer = new Kafka({ brokers: ["{bootstrap}"] }).consumer({ groupId: "{group:billing}", maxWaitTimeInMs: 100 });
        let returned = false;
        async function handle(key) {
          if (key == "5") {
            consumer.disconnect().then(() => process.exit());
            await setTimeout(1000);
            if (returned) return;
          }
          console.log(key);
        }
        await consumer.subscribe({ topics: ["{topic}"], fromBeginning: true });
        await consumer.run({ eachMessage: async ({ message }) => {
          <keyword> handle(String(message.key));
          returned = message.key == "5";
        } });
        """

      Examples:
        | keyword |
        | await   |

  Rule: kafka-go's ReadMessage commits first
    > In a group, kafka-go's `ReadMessage` commits a record before your code sees it. Use `FetchMessage`, and call
    > `CommitMessages` once the work is done.

    # The program finishes record 1, gets record 2, and closes.
    Scenario: "In a group, kafka-go's `ReadMessage` commits a record before your code sees it"
      When a kafka-go program shows "ReadMessage"
      Then it reads 1
      But group "billing" has committed past record 2

    Scenario: "Use `FetchMessage`, and call `CommitMessages` once the work is done"
      When a kafka-go program shows "FetchMessage"
      Then it reads 1
      And group "billing" has committed past record 1
