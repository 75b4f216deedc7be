@real-kafka
Feature: Where a source starts
  Docs: guide/kafka-connect.md#where-a-source-starts

  Rule: A source's position belongs to its name
    > A source has no consumer group. The worker saves how far the source has got, under the connector's name. That is
    > its position, or source offset, and `GET /connectors/orders-source/offsets` shows it. So a source that is deleted
    > and made again under the same name sends no old data, even to a new, empty topic.
    > To get the old data again, send the source the requests that rewind a sink, or give it a new name. Whatever the
    > topic still has is then in it twice.
    Block: rewind in #where-a-sink-starts

    Scenario: "`GET /connectors/orders-source/offsets` shows it. So a source that is deleted and made again under the same name sends no old data, even to a new, empty topic"
      Given a Kafka topic "first"
      And a Kafka topic "second"
      And the Connect source's table gets the rows "1 2"
      And a Connect worker starts
      And examples use these replacements:
        | orders-sink | orders-source |
      When the Connect source is created with:
        """
        topic={topic:first}
        """
      Then the Connect source's position is saved at the last row
      And the Connect source's first rows in "{topic:first}" are "1 2"
      And the Connect worker answers "GET /connectors/orders-source/offsets" with "200 .*row.:2.*"
      When the Connect source is created with:
        """
        topic={topic:second}
        """
      And the Connect source's table gets the rows "3"
      Then the Connect source's first rows in "{topic:second}" are "3"
      When the Connect worker is sent the block's requests
      Then the Connect source's first rows in "{topic:second}" are "3 1 2 3"
      When the Connect source is created with:
        """
        name=another-source
        topic={topic:first}
        """
      Then the Connect source's first rows in "{topic:first}" are "1 2 1 2 3"
