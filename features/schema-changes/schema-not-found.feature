Feature: Schema not found
  Docs: guide/schema-changes.md#schema-not-found

  Background: The registry has one schema, whose id is 1
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | total | long | 500   |

  @exempt
  Rule: The error has several causes
    > `Schema not found`, with error code `40403`, does not always mean that a schema is missing. Go by the id in the
    > error, and by the records' Kafka headers.
    Reason: It introduces the table.

  @exempt
  Rule: The id can be in a Kafka header
    > | Check | Cause |
    > | A Kafka header names the schema | The schema id is in that header, and the value begins with 0 by chance |
    Reason: It points to the section that tests it.

  Rule: Half of an id of eight bytes is 0
    > | Check | Cause |
    > | The id is 0 | Apicurio's serializer wrote an id of eight bytes. Give it `apicurio.registry.as-confluent` |
    Unbound: `apicurio.registry.as-confluent`: the section that it links to tests that setting

    Scenario: "The id is 0 | Apicurio's serializer wrote an id of eight bytes"
      Given Apicurio's serdes run "apicurio.registry.headers.enabled=false write:gift"
      And a franz-go consumer starts
      When AvroDeserializer decodes the value that the consumer read
      Then it fails with "Schema 0 not found"

  Rule: Plain Avro can pass for a header
    > | Check | Cause |
    > | The id is huge, or changes from record to record | The value is plain Avro that begins with 0 by chance |

    # The false id is the length of the name, and its first three letters.
    Scenario: "The id is huge, or changes from record to record | The value is plain Avro that begins with 0 by chance"
      Given this Avro record "first" is published without a header:
        | field | type   | value     |
        | count | long   | 0         |
        | name  | string | anchovies |
      And this Avro record "second" is published without a header:
        | field | type   | value  |
        | count | long   | 0      |
        | name  | string | capers |
      When AvroDeserializer decodes "first"
      Then it fails with "Schema 308375139 not found"
      When AvroDeserializer decodes "second"
      Then it fails with "Schema 207839600 not found"

  @exempt
  Rule: The id can be another registry's
    > | Check | Cause |
    > | The producer's registry has that id | Your deserializer asks a different registry |
    Reason: The paragraph below it says the same, and is tested.

  Rule: An id that the registry lacks is an error
    > A schema id means something only in the registry that gave it out. If a topic was copied from another cluster, or
    > the registry was made again, the deserializer fails with `not found`.

    Scenario Outline: "A schema id means something only in the registry that gave it out. … the deserializer fails with `not found`"
      Given this Avro record is published with the schema id 41:
        | field | type | value |
        | total | long | 700   |
      When <deserializer> decodes it
      Then it fails with "not found"
      And it fails with "<its words>"

      Examples:
        | deserializer        | its words           |
        | AvroDeserializer    | 40403               |
        | hamba/avro/registry | Schema 41 not found |

  Rule: An id that means another schema gives wrong values
    > If your registry has given that id to another schema, the deserializer decodes with that schema, and may give
    > wrong values with no error. So point it at the producer's registry, or copy the schemas with their ids.

    # This record's header says 1, which in this registry is the Background's schema, with its total.
    Scenario Outline: "If your registry has given that id to another schema, the deserializer decodes with that schema, and may give wrong values with no error"
      Given this Avro record is published with the schema id 1:
        | field | type | value |
        | items | long | 3     |
      When <deserializer> decodes it
      Then it decodes to "total: 3"

      Examples:
        | deserializer        | its words           |
        | AvroDeserializer    | 40403               |
        | hamba/avro/registry | Schema 41 not found |

    # This time the producer registers its schema in the registry that the deserializer asks.
    Scenario Outline: "point it at the producer's registry"
      Given this Avro record is published:
        | field | type | value |
        | items | long | 3     |
      When <deserializer> decodes it
      Then it decodes to "items: 3"

      Examples:
        | deserializer        | its words           |
        | AvroDeserializer    | 40403               |
        | hamba/avro/registry | Schema 41 not found |
