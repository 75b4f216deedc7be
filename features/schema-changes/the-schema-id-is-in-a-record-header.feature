Feature: The schema id is in a record header
  Docs: guide/schema-changes.md#the-schema-id-is-in-a-record-header

  Background:
    Given a Kafka topic

  @exempt
  Rule: The serializers are real, and their registries are not
    > This was observed with Apicurio's serializer 2.6.13 and confluent-kafka 2.16.1, and with a stand-in for each one's
    > registry.
    Reason: It describes the evidence, and not a behaviour.

  Rule: Two serializers leave the value plain, and its first field decides the error
    > If values have no magic byte, or only some seem to, their serializer may put the schema id in a Kafka header and
    > write plain Avro as the value. Apicurio's does so by default before release 3. Confluent's does with
    > `header_schema_id_serializer`.
    > A deserializer that looks only at the value then fails with `Invalid magic byte`. But a value whose first field is
    > null or 0 begins with a zero byte by chance. The deserializer takes its next four bytes for an id, and fails with
    > `40403`, although the registry has the schema.
    Versions: AvroDeserializer since 2.10.1
    Versions: librdkafka since 2.10.1
    Unbound: 3: only 2.6 is run here, and pull request 6016 of Apicurio Registry tells of the change
    Unbound: 0: the section on a schema that is not found tests a first field of 0

    Scenario: "Confluent's does with `header_schema_id_serializer`. A deserializer that looks only at the value then fails with `Invalid magic byte`"
      Given a franz-go consumer starts
      When Confluent's serializer publishes an order with header_schema_id_serializer
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "Invalid magic byte"

    # The false id is the length of "anchovies", and its first three letters.
    Scenario: "Apicurio's does so by default … fails with `Invalid magic byte`. But a value whose first field is null … fails with `40403`"
      Given Apicurio's serdes run "write:null write:gift"
      And a franz-go consumer is assigned partition 0 at 0
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "Invalid magic byte"
      # This publishes the first value again.
      When a shell script runs:
        """
        kcat -b {bootstrap} -C -t {topic} -c 1 -D '' | kcat -b {bootstrap} -P -t {topic}
        """
      And AvroDeserializer decodes the value that the consumer read
      Then it fails with "40403"
      And it fails with "Schema 308375139 not found"

  @exempt
  Rule: Debezium's topics have both kinds of value
    > So one topic can give both errors, as Debezium's do: `before` comes first, and is null in an insert.
    Reason: Debezium is not run here. Its records are shown in issue 4199 of Apicurio Registry.

  Rule: kcat counts the Kafka headers
    > This command counts the Kafka headers that name a schema. If your error has another cause, it prints nothing.
    Block: id-headers
    Versions: librdkafka since 2.10.1

    Background:
      Given examples use these replacements:
        | localhost:9092 | {bootstrap} |
        | orders         | {topic}     |

    Scenario: "This command counts the Kafka headers that name a schema"
      Given Apicurio's serdes run "write:gift write:null"
      And Confluent's serializer publishes an order with header_schema_id_serializer
      When the example runs
      Then it prints block output in any order

    Scenario: "If your error has another cause, it prints nothing"
      Given this Avro record is published without a header:
        | field | type   | value     |
        | id    | string | anchovies |
      When the example runs
      Then it prints nothing

  @exempt
  Rule: The cure is the right deserializer
    > The records are sound, so do not skip them, and do not cut five bytes off. Use the deserializer that belongs to
    > the serializer, and hand it the record's headers.
    Reason: It introduces the table, whose rows are tested.

  Rule: Apicurio's deserializer reads Apicurio's headers
    > | Header | Deserializer |
    > | `apicurio.value.globalId` | Apicurio's `AvroKafkaDeserializer` |
    Unbound: `apicurio.value.globalId`: the count above shows that the serializer writes it

    Scenario: "Apicurio's `AvroKafkaDeserializer`"
      When Apicurio's serdes run "write:gift write:null read"
      Then it prints:
        """
        {"note": "gift", "id": "anchovies"}
        {"note": null, "id": "anchovies"}
        """

  Rule: Confluent's deserializer reads Confluent's header, if it gets it
    > | Header | Deserializer |
    > | `__value_schema_id` | `AvroDeserializer`, with the headers in its `SerializationContext` |
    Versions: librdkafka since 2.10.1

    # The second call is the contrast: it leaves the headers out.
    Scenario: "`__value_schema_id` | `AvroDeserializer`, with the headers in its `SerializationContext`"
      Given Confluent's serializer publishes an order with header_schema_id_serializer
      When a Python script runs:
        """
        from confluent_kafka import Consumer, TopicPartition
        from confluent_kafka.schema_registry import SchemaRegistryClient
        from confluent_kafka.schema_registry.avro import AvroDeserializer
        from confluent_kafka.serialization import SerializationContext

        consumer = Consumer({"bootstrap.servers": "{bootstrap}", "group.id": "{group}"})
        consumer.assign([TopicPartition("{topic}", 0, 0)])
        record = consumer.poll()
        consumer.close()
        decode = AvroDeserializer(SchemaRegistryClient({"url": "{registry}"}))
        print(*dict(record.headers()))
        print(decode(record.value(), SerializationContext("{topic}", "value", record.headers())))
        decode(record.value(), SerializationContext("{topic}", "value"))
        """
      Then it prints:
        """
        __value_schema_id
        {'id': 'anchovies'}
        """
      And it fails with "Invalid magic byte"

  Rule: Apicurio's serializer can write Confluent's header
    > If consumers must keep Confluent's deserializer, change Apicurio's serializer instead. With
    > `apicurio.registry.headers.enabled=false`, `apicurio.registry.as-confluent=true` and
    > `apicurio.registry.use-id=contentId`, it writes the five-byte header, and `AvroDeserializer` reads the new records.

    Scenario: "With `apicurio.registry.headers.enabled=false`, `apicurio.registry.as-confluent=true` and `apicurio.registry.use-id=contentId` … `AvroDeserializer` reads the new records"
      When Apicurio's serdes run "apicurio.registry.headers.enabled=false apicurio.registry.as-confluent=true apicurio.registry.use-id=contentId write:null"
      And a franz-go consumer is assigned partition 0 at 0
      And AvroDeserializer decodes the value that the consumer read
      Then it decodes to "note: null, id: anchovies"

  @exempt
  Rule: Apicurio's registry has an API for Confluent's clients
    > Point that deserializer at Apicurio's Confluent-compatible API, which by default goes by content ids.
    Reason: Apicurio's registry is not run here. This is from its documentation.

  Rule: Apicurio's consumers must change first
    > The records that are already in the topic stay as they are. Apicurio's own deserializer fails on the new ones, so
    > first give it the last two of those settings, and it reads both kinds.
    Unbound: reads: it prints the orders

    # The topic gets an old record and a new one. It is read with the two settings, and then with none.
    Scenario: "Apicurio's own deserializer fails on the new ones, so first give it the last two of those settings, and it reads both kinds"
      When Apicurio's serdes run "write:old headers.enabled=false as-confluent=true use-id=contentId write:new headers.enabled=default read as-confluent=default use-id=default read"
      Then it prints:
        """
        {"note": "old", "id": "anchovies"}
        {"note": "new", "id": "anchovies"}
        {"note": "old", "id": "anchovies"}
        """
      And it fails with "at offset 1"
