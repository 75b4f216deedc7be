Feature: An at-least-once loop
  Docs: guide/commits-and-crashes.md#an-at-least-once-loop

  Background: In the page's block of code, the broker and the topic are replaced with this scenario's
    Given a Kafka topic
    And records 1-5 are published
    And examples use these replacements:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Rule: A crash repeats the batch
    > Turn auto-commit off, handle a batch, and only then commit it.
    > A crash then repeats the batch and loses nothing, so make `handle` safe to call twice for a record.
    Block: loop.py

    Scenario: "Turn auto-commit off … A crash then repeats the batch and loses nothing"
      Given a librdkafka consumer in group "billing" starts with:
        | auto.offset.reset    | earliest  |
        | enable.auto.commit   | false     |
        | handler stalls after | 2 records |
      And the consumer has time to auto-commit
      When the consumer crashes
      And the consumer restarts
      Then it repeats 1-2
      And it loses nothing

    # The block is a librdkafka loop with auto-commit off. It calls handle for each record of a batch of up to 100,
    # and then commits.
    Scenario: "handle a batch, and only then commit it … make `handle` safe to call twice for a record"
      Given the example is wrapped in:
        """
        import sys, threading

        def handle(record):
            print(record.key().decode())
            if record.key().decode() == sys.argv[2]:
                threading.Event().wait()

        {block}
        """
      When the example starts with the arguments "--stall-on 3" with:
        # This replaces the block's group, and adds two settings. An instance id lets the restart take over at once,
        # and the short interval would expose an auto-commit.
        | "billing" | "{group:billing}", "group.instance.id": "one", "auto.commit.interval.ms": 10 |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "--stall-on 6"
      Then it prints:
        """
        1
        2
        3
        4
        5
        """
      When record 6 is published
      Then it prints "6"
      But group "billing" has committed past record 5

    Scenario: If the handler throws in the second batch of 100, only the first is committed
      Given records 6-250 are published
      And the example is wrapped in:
        """
        def handle(record):
            if record.key() == b"150":
                raise RuntimeError("cannot handle 150")

        {block}
        """
      When the example runs with:
        | billing     | {group:billing} |
        # equivalent: it only makes each batch a full one
        | timeout=0.5 | timeout=60      |
      Then it fails with "cannot handle 150"
      And group "billing" has committed past record 100

  Rule: The loop in Java repeats the batch after a crash
    Block: Loop.java

    # The block is a Java loop with auto-commit off. It calls handle for each record of a batch, and then commits.
    Scenario: It crashes on the third record, and handles all five after its restart
      Given the example is wrapped in:
        """
        import java.time.Duration;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.StringDeserializer;

        public class Loop {
          static String stuck;

          static void handle(ConsumerRecord<String, String> record) throws InterruptedException {
            System.out.println(record.key());
            if (record.key().equals(stuck)) Thread.currentThread().join();
          }

          public static void main(String[] args) throws InterruptedException {
            stuck = args[1];
            {block}
          }
        }
        """
      When the example starts with the arguments "--stall-on 3" with:
        # This replaces the block's group, and adds two settings. An instance id lets the restart take over at once,
        # and the short interval would expose an auto-commit.
        | "billing" | "{group:billing}", "group.instance.id", "one", "auto.commit.interval.ms", 10 |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "--stall-on 6"
      Then it prints:
        """
        1
        2
        3
        4
        5
        """
      When record 6 is published
      Then it prints "6"
      But group "billing" has committed past record 5

  Rule: The loop in Go repeats the batch after a crash
    Block: loop.go

    # The block is a franz-go loop with auto-commit off. It calls handle for each record of a batch, and then commits.
    Scenario: It crashes on the third record, and handles all five after its restart
      Given the example is wrapped in:
        """
        package main

        import ("context"; "fmt"; "log"; "os"; "github.com/twmb/franz-go/pkg/kgo")

        func handle(record *kgo.Record) error {
          fmt.Println(string(record.Key))
          if string(record.Key) == os.Args[2] { select {} }
          return nil
        }

        func run(ctx context.Context) error {
          {block}
        }

        func main() { log.Fatal(run(context.Background())) }
        """
      When the example starts with the arguments "--stall-on 3" with:
        # This replaces the block's group, and adds an instance id, which lets the restart take over at once.
        | "billing") | "{group:billing}"), kgo.InstanceID("one") |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "--stall-on 6"
      Then it prints:
        """
        1
        2
        3
        4
        5
        """
      When record 6 is published
      Then it prints "6"
      But group "billing" has committed past record 5
