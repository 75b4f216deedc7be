Feature: What a fetch returns
  Docs: guide/byte-offsets.md#what-a-fetch-returns

  The scenarios tagged @live only read, and hold for any topic with data, so they can run against a real Dekaf.

  @live
  Rule: Offsets are sparse
    > Outside a data preview, no two records from Dekaf have consecutive offsets.

    Scenario: A fetch from the start
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      Then the reply has:
        | consecutive offsets | no |

  @live
  Rule: A fetch inside a document serves it
    > A fetch that starts inside a document returns that document whole.

    Scenario Outline: A fetch <place>
      Given a Dekaf topic that has data
      When a fetch starts <place>
      Then the reply has:
        | first record | <first> |

      Examples:
        | place                         | first              |
        | inside the first document     | the first document |
        | just after the first document | a later one        |

  @live
  Rule: A fetch past the head is empty
    > A fetch past the end of the journal returns no records and no error.

    Scenario: Far past the head
      Given a Dekaf topic that has data
      When a fetch starts past the head
      Then the reply has:
        | error        | none |
        | first record | none |

  Rule: Kafka refuses the same fetch
    > Kafka answers such a fetch with `OFFSET_OUT_OF_RANGE`, which is what triggers `auto.offset.reset`. On Dekaf, a
    > wrong offset just waits.

    Scenario Outline: Offset 9999 on <broker>
      Given a <broker> topic
      And records 1-3 are published
      When a fetch starts at offset 9999
      Then the reply has:
        | error   | <error> |
        | records | nothing |

      Examples:
        | broker | error               |
        | Kafka  | OFFSET_OUT_OF_RANGE |
        | Dekaf  | none                |
