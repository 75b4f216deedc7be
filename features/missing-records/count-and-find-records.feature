Feature: Count and find records
  Docs: guide/missing-records.md#count-and-find-records

  Rule: Counting offsets gives the number of records
    > To count, print one offset for each record. The command reads every partition, and `-e` ends it at the end of
    > the topic.
    Block: count

    Scenario: Six records on Kafka
      Given a Kafka topic with 2 partitions
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints "6"

    Scenario: Six records on Dekaf
      Given a Dekaf topic with 2 journals
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN -X sasl.username={username} -X sasl.password={password} |
        | orders         | {topic}                                                                                                                    |
      Then it prints "6"

  Rule: A key is found with its partition and offset
    > To find a key, print its place after it, and let `grep -a` search through the binary bytes of Avro.
    Block: find

    Scenario: One key on Kafka
      Given a Kafka topic with 2 partitions
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints "10043 in partition 1 at offset 1"

    Scenario: One key on Dekaf
      Given a Dekaf topic with 2 journals
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN -X sasl.username={username} -X sasl.password={password} |
        | orders         | {topic}                                                                                                                    |
      Then it prints "10043 in partition 1 at offset 199"

  Rule: kcat -Q gives the two ends
    > To see where a partition begins and ends, ask for the offsets at the times -2 and -1.
    Block: ends

    Scenario: The ends on Kafka
      Given a Kafka topic with 2 partitions
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |
      Then it prints:
        """
        {topic} [1] offset 0
        {topic} [1] offset 4
        """

    Scenario: The ends on Dekaf
      Given a Dekaf topic with 2 journals
      And records 10040-10041 are published
      And records 10042-10045 are published to partition 1
      When the example runs with:
        | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN -X sasl.username={username} -X sasl.password={password} |
        | orders         | {topic}                                                                                                                    |
      Then it prints:
        """
        {topic} [1] offset 0
        {topic} [1] offset 472
        """
