Feature: Three questions
  Docs: guide/missing-records.md#three-questions

  @exempt
  Rule: Where to begin
    > Pick one missing record, and follow it before you change anything.
    Reason: It is advice on how to use the list.

  Rule: Is it in the topic?
    > Is it in the topic? Find its key. If the search ends with [`not in the topic`](<output>), it never arrived or was
    > removed.
    Block: find.py in #count-and-find-records

    Scenario: Before it arrives, while it is there, and after it has expired
      Given a Kafka topic
      When the find check runs
      Then it prints "<output>: searched 0 keys"
      When records 10043-10044 are published
      And the find check runs
      Then it prints "partition=0 offset=0 time=TIME key=10043"
      When records before 10044 expire
      And the find check runs
      Then it prints "<output>: searched 1 keys, such as 10044"

  Rule: A hand-off hides a record for a while
    > On [Dekaf](<broker>), look again later before you call it lost, since we infer that a record can be
    > [out of reach](<output>) during a hand-off.
    Block: find.py in #count-and-find-records
    Means: <output> out of reach = not in the topic: searched 1 keys
    Means: <output> found = offset=271

    Scenario: The record was not flushed
      Given a <broker> topic
      And record 10042 is published
      And the journal is flushed
      And record 10043 is published
      When the journal is handed off
      Then the topic has:
        | latest offset | 172 |
      When the find check runs on Dekaf
      Then it prints a line containing "<output>"
      When the journal recovers
      And the find check runs on Dekaf
      Then it prints a line containing "partition=0 offset=271"

  Rule: Was it delivered?
    > Was it delivered? Compare its offset with your group's commit in that partition. If the commit is
    > [past it](<commit>), the group [will not get it again](<records>), and may never have had it.
    Block: offsets.py in #offsets-and-commits
    Means: <commit> past it = 3
    Means: <commit> at it = 2
    Means: <records> will not get it again = 3-4
    Means: <records> will get it again = 2-4

    Scenario: The record at offset 2, which the group never read
      Given a Kafka topic
      And records 0-4 are published
      And a librdkafka consumer in group "billing" starts with:
        # equivalent: it only keeps a slow machine's automatic commit from replacing ours
        | enable.auto.commit | false |
      And it reads nothing
      When the consumer commits offset <commit>
      Then the offsets check prints "earliest=0 commit=<commit> stable=5 latest=5 epoch=0"
      When the consumer restarts
      Then it reads <records>

  Rule: Was it decoded?
    > Was it decoded? Log each offset before you decode. If the record [shows up there](<offsets>), the fault is in the
    > decoding.
    Means: <offsets> shows up there = 0
    Means: <offsets> is missing there = none

    Scenario: A record is delivered, and its decoder fails
      Given a Kafka topic
      And record 100043 is published
      When a franz-go consumer starts
      Then it reads 100043
      And those records have:
        | offsets | <offsets> |
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "magic byte"

  @exempt
  Rule: How to read the tables
    Docs: guide/missing-records.md#from-symptom-to-cause
    Reason: It says how to use the tables, whose rows have scenarios.
