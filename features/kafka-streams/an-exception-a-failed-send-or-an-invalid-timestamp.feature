@real-kafka
Feature: An exception, a failed send or an invalid timestamp
  Docs: guide/kafka-streams.md#an-exception-a-failed-send-or-an-invalid-timestamp

  Rule: Each stops the application, unless a setting drops the record
    > By default, an exception in your own code stops the application, and it logs `Exception caught in process`. An
    > uncaught exception handler that answers `REPLACE_THREAD` only loops: the new thread meets the same record, after
    > it has processed everything since the last commit again. To get past the record, set
    > `processing.exception.handler` to `LogAndContinueProcessingExceptionHandler`. That drops the record, even if the
    > fault was brief, so name a dead-letter topic to keep it. The sign of such a drop is
    > `Exception caught during message processing` from an application that runs on.
    > A result that cannot be sent stops the application with `Error encountered sending record to topic`. If the cause
    > is `RecordTooLargeException`, raise both `max.request.size` and the topic's `max.message.bytes`. A
    > `production.exception.handler` that chooses to continue leaves the result out of the output topic, and logs
    > `Exception handler choose to CONTINUE processing`.
    > A record with no timestamp stops the application with `invalid (negative) timestamp`. If
    > `default.timestamp.extractor` is `LogAndSkipOnInvalidTimestamp`, or your own extractor returns a negative number,
    > Streams drops the record and logs `Skipping record due to negative extracted timestamp`. The dead-letter topic
    > does not get it. `UsePartitionTimeOnInvalidTimestamp` keeps it, and gives it the time of the records before it,
    > which may be in another window.
    > Each of these drops adds to `dropped-records-total`, and leaves no lag.

    Scenario: "it logs `Exception caught in process`. An uncaught exception handler that answers `REPLACE_THREAD` only loops … set `processing.exception.handler` to `LogAndContinueProcessingExceptionHandler` … `Exception caught during message processing` … stops the application with `Error encountered sending record to topic`. If the cause is `RecordTooLargeException`, raise both `max.request.size` and the topic's `max.message.bytes`. A `production.exception.handler` that chooses to continue leaves the result out of the output topic, and logs `Exception handler choose to CONTINUE processing`. A record with no timestamp stops the application with `invalid (negative) timestamp`. If `default.timestamp.extractor` is `LogAndSkipOnInvalidTimestamp` … logs `Skipping record due to negative extracted timestamp`. The dead-letter topic does not get it. `UsePartitionTimeOnInvalidTimestamp` keeps it … Each of these drops adds to `dropped-records-total`"
      Given Kafka Streams is set up
      And a Kafka topic "results"
      And a Kafka topic "dead-letters"
      And a Kafka topic "large" with:
        | max.message.bytes | 3000000 |
      And a Kafka topic "undated"
      And a Kafka topic "orders"
      And these records for Kafka Streams are published to "orders":
        """
        key  value
        ann  tea
        bob  oops
        cat  huge
        dan  tea
        """
      And these records for Kafka Streams are published to "undated":
        """
        key  value  time
        eve  tea    now
        fay  tea    none
        gus  tea    now
        """
      When this Kafka Streams code starts as "app":
        """
        ForeachAction<Object, Object> check = (customer, item) -> {
          if (item.equals("oops")) throw new IllegalArgumentException("no such item");
        };
        ValueMapper<Object, Object> expand = item -> item.equals("huge") ? "x".repeat(2_000_000) : item;

        // The second failure ends the loop.
        var answers = new ArrayDeque<>(List.of(
            StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.REPLACE_THREAD,
            StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT));
        another("replaced", b -> b.stream("{topic:orders}").peek(print("replaced")).foreach(check),
            "commit.interval.ms=3600000", "session.timeout.ms=6000", "heartbeat.interval.ms=1000")
            .setUncaughtExceptionHandler(exception -> answers.remove());
        another("throws", b -> b.stream("{topic:orders}").foreach(check));

        Consumer<StreamsBuilder> large = b -> b.stream("{topic:orders}").mapValues(expand).to("{topic:large}");
        another("too-large", large);
        another("raised", large, "max.request.size=3000000");

        another("undated", b -> b.stream("{topic:undated}").foreach((customer, item) -> {}));
        another("partition-time", b -> b.stream("{topic:undated}").foreach(print("partition-time")),
            "default.timestamp.extractor=org.apache.kafka.streams.processor.UsePartitionTimeOnInvalidTimestamp");

        // The main application drops all three records.
        class Handlers {
          public static class Resume implements ProductionExceptionHandler {
            public Response handleError(ErrorHandlerContext context, ProducerRecord<byte[], byte[]> record, Exception e) {
              return Response.resume();
            }

            public void configure(Map<String, ?> settings) {}
          }
        }
        props.put("processing.exception.handler", LogAndContinueProcessingExceptionHandler.class);
        props.put("errors.dead.letter.queue.topic.name", "{topic:dead-letters}");
        props.put("production.exception.handler", Handlers.Resume.class);
        props.put("default.timestamp.extractor", "org.apache.kafka.streams.processor.LogAndSkipOnInvalidTimestamp");
        builder.stream(List.of("{topic:orders}", "{topic:undated}")).peek(check).mapValues(expand).to("{topic:results}");
        """
      And Kafka Streams is asked to report
      Then "app" prints in any order:
        """
        replaced: ann tea
        replaced: bob oops
        replaced: ann tea
        replaced: bob oops
        replaced: state ERROR
        throws: state ERROR
        too-large: state ERROR
        raised: caught up, dropped-records-total 0
        undated: state ERROR
        partition-time: eve tea
        partition-time: fay tea
        partition-time: gus tea
        partition-time: caught up, dropped-records-total 0
        caught up, dropped-records-total 3
        """
      And "app" logs "Exception caught in process"
      And "app" logs "Exception caught during message processing"
      And "app" logs "Error encountered sending record to topic"
      And "app" logs "RecordTooLargeException"
      And "app" logs "Exception handler choose to CONTINUE processing"
      And "app" logs "invalid (negative) timestamp"
      And "app" logs "Skipping record due to negative extracted timestamp"
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic:results} -e -q -f 'result %k\n'
        kcat -b {bootstrap} -C -t {topic:dead-letters} -e -q -f 'dead letter %k\n'
        """
      Then it prints in any order:
        """
        result ann
        result dan
        result eve
        result gus
        dead letter bob
        """
