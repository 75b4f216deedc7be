Feature: Schema not found
  Docs: guide/schema-changes.md#schema-not-found

  Background: The registry has one schema, whose id is 1
    Given a Kafka topic
    And this Avro record is published:
      | field | type | value |
      | total | long | 500   |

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
    > If your registry has given that id to another schema, it decodes with that one, and may give wrong values with no
    > error. So point it at the producer's registry, or copy the schemas with their ids.

    # This record's header says 1, which in this registry is the Background's schema, with its total.
    Scenario Outline: "If your registry has given that id to another schema, it decodes with that one, and may give wrong values with no error"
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
