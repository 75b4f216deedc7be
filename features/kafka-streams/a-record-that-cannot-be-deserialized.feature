@real-kafka
Feature: A record that cannot be deserialized
  Docs: guide/kafka-streams.md#a-record-that-cannot-be-deserialized

  Background: The application takes values for UUIDs
    Given Java examples are Kafka Streams applications
    And a Kafka topic "orders"
    And these records for Kafka Streams are published to "orders":
      """
      key  value
      ann  00000000-0000-0000-0000-000000000001
      """

  Rule: The default handler stops the application
    > By default, one record that cannot be deserialized stops the application. It logs
    > `Deserialization exception handler is set to fail upon a deserialization error` and goes to the state `ERROR`,
    > while the process around it can live on and look healthy. The record is not committed, so a restart stops at it
    > again.

    Scenario: "It logs `Deserialization exception handler is set to fail upon a deserialization error` and goes to the state `ERROR`"
      When this Kafka Streams code starts as "app":
        """
        builder.stream("{topic:orders}", Consumed.with(Serdes.String(), Serdes.UUID()))
            .foreach((customer, orderId) -> System.out.println(customer));
        """
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        ann
        caught up, dropped-records-total 0
        """
      When these records for Kafka Streams are published to "orders":
        """
        key  value
        bob  oops
        cat  00000000-0000-0000-0000-000000000003
        """
      And Kafka Streams is asked to report
      Then "app" prints "state ERROR"
      And "app" logs "Deserialization exception handler is set to fail upon a deserialization error"
      And group "example" has committed offset 1 in "orders"

  Rule: The other handler drops the record
    > With `LogAndContinueExceptionHandler`, Streams drops the record and commits past it. It logs
    > `Skipping record due to deserialization error`, and adds to `dropped-records-total`. A wrong serde then drops
    > every record, and leaves no output and no lag. So name a dead-letter topic too, which gets each dropped record as
    > it was, and create that topic first.
    Block: dead-letters

    Scenario: "With `LogAndContinueExceptionHandler`, Streams drops the record and commits past it. It logs `Skipping record due to deserialization error`, and adds to `dropped-records-total`"
      # The last record is unreadable too, so no good one carries the commit past it.
      Given these records for Kafka Streams are published to "orders":
        """
        key  value
        bob  oops
        cat  00000000-0000-0000-0000-000000000003
        dan  oops-again
        """
      And a Kafka topic "dead-letters"
      When the example "app" starts on "orders" with:
        | "orders"       | "{topic:orders}"       |
        | "dead-letters" | "{topic:dead-letters}" |
      And Kafka Streams is asked to report
      Then "app" prints:
        """
        ann
        cat
        caught up, dropped-records-total 2
        """
      And "app" logs "Skipping record due to deserialization error"
      And group "example" has committed offset 4 in "orders"
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic:dead-letters} -e -q -f '%k %s\n'
        """
      Then it prints:
        """
        bob oops
        dan oops-again
        """

  @exempt
  Rule: Older releases have no dead-letter topic
    > The dead-letter setting needs Streams 4.2 or later.
    Reason: Only one release of Streams is run. The StreamsConfig of 4.2.1 has the setting, and that of 4.1.0 does not.
