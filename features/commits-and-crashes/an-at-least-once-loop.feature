Feature: An at-least-once loop
  Docs: guide/commits-and-crashes.md#an-at-least-once-loop

  Each wrapper's handler prints its record, and gets stuck on the one that the program's argument names.
  Two settings are added. An instance id lets a restart take over at once, and a short interval would expose an
  auto-commit.

  Background:
    Given a Kafka topic
    And records 1-5 are published
    And examples use these replacements:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |
    And Python examples are wrapped in:
      """
      import sys, threading

      def handle(record):
          print(record.key().decode())
          if record.key().decode() == sys.argv[1]:
              threading.Event().wait()

      {block}
      """

  Rule: A crash repeats the batch
    > Turn auto-commit off, handle a batch, and only then commit it.
    > A crash then [repeats the batch and loses nothing](<first>), so make `handle` safe to repeat.
    Block: loop.py
    Means: <first> repeats the batch and loses nothing = 1
    Means: <first> resumes at the record that was being handled = 3

    Scenario: Python crashes in a batch
      When the example starts with the arguments "3" with:
        | "billing" | "{group}", "group.instance.id": "one", "auto.commit.interval.ms": 10 |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "6"
      Then it prints:
        """
        <first>
        2
        3
        4
        5
        """
      When records 6-6 are published
      Then it prints "6"
      And group "example" has:
        | committed offset | 5 |

    Scenario: The handler throws in the second batch of a backlog
      Given records 6-250 are published
      And the example is wrapped in:
        """
        def handle(record):
            if record.key() == b"150":
                raise RuntimeError("cannot handle 150")

        {block}
        """
      When the example runs with:
        | billing     | {group}    |
        # equivalent: it only makes each batch a full one
        | timeout=0.5 | timeout=60 |
      Then it fails with "cannot handle 150"
      And group "example" has:
        | committed offset | 100 |

  Rule: The loop in Java
    Block: Loop.java

    Scenario: Java crashes in a batch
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
            stuck = args[0];
            {block}
          }
        }
        """
      When the example starts with the arguments "3" with:
        | "billing" | "{group}", "group.instance.id", "one", "auto.commit.interval.ms", 10 |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "6"
      Then it prints:
        """
        1
        2
        3
        4
        5
        """
      When records 6-6 are published
      Then it prints "6"
      And group "example" has:
        | committed offset | 5 |

  Rule: The loop in Go
    Block: loop.go

    Scenario: Go crashes in a batch
      Given the example is wrapped in:
        """
        package main

        import ("context"; "fmt"; "log"; "os"; "github.com/twmb/franz-go/pkg/kgo")

        func handle(record *kgo.Record) error {
          fmt.Println(string(record.Key))
          if string(record.Key) == os.Args[1] { select {} }
          return nil
        }

        func run(ctx context.Context) error {
          {block}
        }

        func main() { log.Fatal(run(context.Background())) }
        """
      When the example starts with the arguments "3" with:
        | "billing") | "{group}"), kgo.InstanceID("one") |
      Then it prints "3" among other lines
      When the example crashes
      And the example restarts with the arguments "6"
      Then it prints:
        """
        1
        2
        3
        4
        5
        """
      When records 6-6 are published
      Then it prints "6"
      And group "example" has:
        | committed offset | 5 |
