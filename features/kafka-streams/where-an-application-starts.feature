@real-kafka
Feature: Where an application starts
  Docs: guide/kafka-streams.md#where-an-application-starts

  Rule: A new id starts at the beginning, and a reused one resumes
    > Unlike the plain Java consumer, a new Streams application starts at the beginning of its topics. Its
    > `application.id` is its consumer group, so one that reuses an id resumes at that group's commit, even with
    > `auto.offset.reset=earliest`, and seems to ignore the old records. To process them again, use a new
    > `application.id`. That emits all their output a second time.
    > A result keeps the timestamp of its input. So the output of old records can vanish soon after it is written, if
    > they are older than the output topic's `retention.ms`. Raise the retention before you process them.
    Unbound: plain Java consumer: its default is proved on the page that the link leads to

    Scenario: "a new Streams application starts at the beginning of its topics. Its `application.id` is its consumer group, so one that reuses an id resumes at that group's commit, even with `auto.offset.reset=earliest` … To process them again, use a new `application.id` … A result keeps the timestamp of its input. So the output of old records can vanish soon after it is written, if they are older than the output topic's `retention.ms`"
      Given Kafka Streams is set up
      And a Kafka topic "kept-for-a-week"
      And a Kafka topic "kept-for-good" with:
        | retention.ms | -1 |
      And a Kafka topic "orders" with:
        # equivalent: it keeps the broker from removing the old records, which a quick application reads first
        | retention.ms | -1 |
      And records 1-2 are published with:
        | timestamp | 8 days ago |
      When this Kafka Streams code starts as "app":
        """
        var orders = builder.stream("{topic:orders}").peek((key, value) -> System.out.println(value));
        orders.to("{topic:kept-for-a-week}");
        orders.to("{topic:kept-for-good}");

        // The restart has arguments, and brings along an application that has not run before.
        if (args.length > 0) {
          another("new", b -> b.stream("{topic:orders}").foreach(print("new")), "application.id={group:another}");
        }
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        1
        2
        caught up, dropped-records-total 0
        """
      And "app" starts at the beginning
      And group "example" has committed past record 2 in "orders"
      When "app" stops
      And the broker checks retention in "kept-for-a-week"
      Then the topic "kept-for-a-week" has:
        | earliest offset | 2 |
      And the topic "kept-for-good" has:
        | earliest offset | 0 |
        | latest offset   | 2 |
      When record 3 is published to "orders"
      # equivalent: the claim is that the policy no longer matters
      And the script "app" restarts with the arguments "auto.offset.reset=earliest"
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        3
        new: 1 1
        new: 2 2
        new: 3 3
        new: caught up, dropped-records-total 0
        caught up, dropped-records-total 0
        """
      And "app" resumes at its commit
