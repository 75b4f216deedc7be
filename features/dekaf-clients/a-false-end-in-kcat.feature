Feature: A false end in kcat
  Docs: guide/dekaf-clients.md#a-false-end-in-kcat

  @exempt
  Rule: The watermark is inferred
    > That this error comes with a high watermark of 0 is inferred from Dekaf's source.
    Reason: It describes the evidence, and not a behaviour.

  Rule: kcat takes an error at offset 0 for the end
    > When a document does not fit the topic's schema, Dekaf answers for its partition with an error until the schema
    > changes. At offset 0, kcat takes that for the end: with `-e` it reads nothing, prints `Reached end of topic` and
    > succeeds.

    Background: Records 1-2 lack the total that the schema has come to demand
      Given a Dekaf topic
      And records 1-2 are published
      And this Avro record is published:
        | field | type   | value |
        | id    | string | a     |
        | total | long   | 500   |

    Scenario: "When a document does not fit the topic's schema, Dekaf answers for its partition with an error"
      When a fetch starts at offset 0
      Then the reply has:
        | error | LEADER_NOT_AVAILABLE |

    Scenario: "At offset 0, kcat takes that for the end: with `-e` it reads nothing, prints `Reached end of topic` and succeeds"
      When kcat reads from offset 0 to the end
      Then the script reads nothing
      And it prints "Reached end of topic"
      And it succeeds

    Scenario: "until the schema changes"
      # Every document fits this schema.
      Given this Avro record is published:
        | field | type   | value |
        | id    | string | b     |
      When kcat reads from offset 0 to the end
      Then the script reads 1-2

    # It prints the last character of each key, which is the record's number.
    @step
    Scenario: kcat reads from offset 0 to the end
      When a shell script runs:
        """
        kcat -b {bootstrap} -X security.protocol=SASL_PLAINTEXT -X sasl.mechanisms=PLAIN \
          -X sasl.username={username} -X sasl.password={password} -C -t {topic} -p 0 -o 0 -e -f '%k\n' >keys 2>log
        sed -E 's/.*(.)$/\1/' keys
        grep -o 'Reached end of topic' log
        """

  @exempt
  Rule: The offsets tell an empty partition from a stalled one
    > So before you conclude that a partition is empty, look at its offsets.
    Reason: It points to the section that tests it.
