@real-kafka
Feature: Duplicates after a crash
  Docs: guide/kafka-streams.md#duplicates-after-a-crash

  Rule: A crash doubles what was not committed, unless it was in a transaction
    > By default, Streams processes each record at least once (`processing.guarantee=at_least_once`). After a crash it
    > goes back to its last commit, and writes the output since then a second time, at new offsets. Its stores are not
    > rolled back, so a count can come out too high.
    > With `processing.guarantee=exactly_once_v2`, the count is right and the first copy is aborted. But only a reader
    > with `isolation.level=read_committed` leaves that copy out, and it gets nothing until Streams commits. Whatever
    > your code does outside Kafka, such as a call in `foreach`, still happens twice, and a record that is in the input
    > twice still counts twice. On a single broker, first lower the broker's defaults
    > `transaction.state.log.replication.factor=3` and `transaction.state.log.min.isr=2`, which one broker cannot meet.

    Scenario: "By default, Streams processes each record at least once (`processing.guarantee=at_least_once`) … a count can come out too high. With `processing.guarantee=exactly_once_v2`, the count is right and the first copy is aborted. But only a reader with `isolation.level=read_committed` leaves that copy out … a call in `foreach`, still happens twice … lower the broker's defaults `transaction.state.log.replication.factor=3` and `transaction.state.log.min.isr=2`"
      Given Kafka Streams is set up
      And a Kafka topic "plain"
      And a Kafka topic "exact"
      And a Kafka topic "orders"
      And these records for Kafka Streams are published to "orders":
        """
        key  value
        ann  tea
        ann  tea
        """
      When this Kafka Streams code starts as "app":
        """
        // The only commit is the one that a stop makes, and a restart does not wait for the old session to end.
        props.put("commit.interval.ms", "900000");
        props.put("group.instance.id", "only");
        props.put("statestore.cache.max.bytes", "0");
        System.out.println("processing.guarantee=" + new StreamsConfig(props).getString("processing.guarantee"));

        var orders = builder.stream("{topic:orders}");
        orders.groupByKey().count().toStream().foreach(print("plain count"));
        orders.to("{topic:plain}");
        another("exact", b -> {
          var same = b.stream("{topic:orders}");
          same.groupByKey().count().toStream().foreach(print("exact count"));
          same.to("{topic:exact}");
        }, "processing.guarantee=exactly_once_v2", "producer.transaction.timeout.ms=900000");
        """
      Then "app" prints in any order:
        """
        processing.guarantee=at_least_once
        plain count: ann 1
        plain count: ann 2
        exact count: ann 1
        exact count: ann 2
        """
      When a shell script "reader" runs with the arguments "2":
        """
        # Waits until so many records have been written to the topic, and counts those that such a reader gets.
        count() {
          kcat -b {bootstrap} -C -t $2 -X isolation.level=read_uncommitted -X fetch.wait.max.ms=50 -q -c $written >/dev/null
          echo "$1: $(kcat -b {bootstrap} -C -t $2 -X $3 -X fetch.wait.max.ms=50 -q -e | grep -c tea)"
        }
        written=$1
        count "plain" {topic:plain} isolation.level=read_committed
        count "exact, committed" {topic:exact} isolation.level=read_committed
        count "exact, all" {topic:exact} isolation.level=read_uncommitted
        """
      Then "reader" prints:
        """
        plain: 2
        exact, committed: 0
        exact, all: 2
        """
      When "app" crashes
      And "app" restarts
      Then "app" prints in any order:
        """
        processing.guarantee=at_least_once
        plain count: ann 3
        plain count: ann 4
        exact count: ann 1
        exact count: ann 2
        """
      When "app" stops
      And the script "reader" restarts with the arguments "4"
      Then "reader" prints:
        """
        plain: 4
        exact, committed: 2
        exact, all: 4
        """
      And Kafka has these defaults:
        | transaction.state.log.replication.factor | 3 |
        | transaction.state.log.min.isr            | 2 |
