Feature: Three questions
  Docs: guide/missing-records.md#three-questions

  @exempt
  Rule: Where to begin
    > Pick one missing record, and follow it before you change anything.
    Reason: It is advice on how to use the list.

  Rule: The search finds a record only while the topic has it
    > Is it in the topic? Find its key. If the search ends with `not in the topic`, it never arrived or was removed.
    Block: find.py in #count-and-find-records

    Background:
      Given a Kafka topic

    Scenario: "If the search ends with `not in the topic`, it never arrived"
      When the Find check looks for the key 10043
      Then it prints "not in the topic: searched 0 keys"

    Scenario: "If the search ends with `not in the topic`, it … was removed"
      # Each record has its number as its key.
      Given records 10043-10044 are published
      When the Find check looks for the key 10043
      Then it prints a line matching "partition=0 offset=0 time=.* key=10043"
      When records before 10044 expire
      And the Find check looks for the key 10043
      Then it prints "not in the topic: searched 1 keys, such as 10044"

  Rule: A hand-off hides a record for a while
    > On Dekaf, look again later before you give it up, since a record can be out of reach during a hand-off.
    Block: find.py in #count-and-find-records

    Scenario: "On Dekaf, look again later before you give it up, since a record can be out of reach during a hand-off"
      Given a Dekaf topic
      And record 10042 is published
      # The journal is the log behind the partition, and a flush saves it to storage.
      And the journal is flushed
      And record 10043 is published
      # A hand-off moves the journal to another broker, which knows only what was flushed until the journal recovers.
      When the journal is handed off
      And the Find check looks on Dekaf for the key 10043
      Then it prints a line containing "not in the topic: searched 1 keys"
      When the journal recovers
      And the Find check looks on Dekaf for the key 10043
      # Dekaf's offsets count bytes. Record 10042 takes 100 and its transaction marker 72. So record 10043 takes bytes
      # 172-271, and has the offset of its last.
      Then it prints a line matching "partition=0 offset=271 .*10043.*"

  Rule: A group does not go back to a record that its commit has passed
    > Was it delivered? Compare its offset with your group's commit in that partition. If the commit is past it, the
    > group will not get it again, and may never have had it.
    Block: offsets.py in #offsets-and-commits

    Scenario: "If the commit is past it, the group will not get it again, and may never have had it"
      Given a Kafka topic
      And records 0-4 are published
      And group "billing" commits past record 2
      When the Offsets check runs for group "billing"
      Then it prints a line containing "commit=3"
      When a librdkafka consumer in group "billing" starts
      Then it skips 0-2
      And it reads 3-4

  Rule: A record whose offset shows up in your log was delivered, even if it cannot be decoded
    > Was it decoded? Log each offset before you decode. If the record shows up there, the fault is in the decoding.

    Scenario: "If the record shows up there, the fault is in the decoding"
      Given a Kafka topic
      # Its value is text, and no Avro.
      And record 100043 is published
      When a franz-go consumer starts
      Then it reads 100043
      # This is the offset that your log would show.
      And those records have:
        | offsets | 0 |
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "magic byte"

  @exempt
  Rule: How to read the tables
    Docs: guide/missing-records.md#from-symptom-to-cause
    Reason: It says how to use the tables, and what their rows were observed on. Each row has scenarios.
