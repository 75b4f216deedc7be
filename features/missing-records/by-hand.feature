Feature: By hand
  Docs: guide/missing-records.md#find-a-key

  @exempt
  Rule: What the checks need
    Docs: guide/missing-records.md#by-hand
    Reason: It is what every scenario of the two checks does.

  Rule: kcat finds a whole text key
    > This prints the partition and offset of each record whose key is the text that you give, even in aborted and open
    > transactions.
    Block: find

    Scenario: "This prints the partition and offset of each record whose key is the text that you give, even in aborted and open transactions"
      Given a Kafka topic with 2 partitions
      # Each record has its number as its key, and a transaction's marker takes an offset.
      And record 910043 is published to partition 1
      And record 10043 is published to partition 1 in an aborted transaction
      And record 10043 is published to partition 1 in an open transaction
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints:
        """
        1 1 10043
        1 3 10043
        """

  @exempt
  Rule: An Avro key must be decoded
    > For an Avro key, as on Dekaf, decode the records.
    Reason: It points to a script that has its own scenarios.
