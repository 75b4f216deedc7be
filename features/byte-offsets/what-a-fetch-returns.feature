Feature: What a fetch returns
  Docs: guide/byte-offsets.md#what-a-fetch-returns

  The scenarios tagged @live only read, and hold for any topic with data, so they can run against a real Dekaf.

  @live
  Rule: Offsets are sparse
    > Outside a data preview, records from Dekaf [never](<consecutive>) have consecutive offsets.
    Means: <consecutive> never = no
    Means: <consecutive> can = yes

    Scenario: A fetch from the start
      Given a Dekaf topic that has data
      When a fetch starts at the earliest offset
      Then the reply has:
        | consecutive offsets | <consecutive> |

  @live
  Rule: A fetch inside a document serves it
    > A fetch that starts [inside](<where>) a document [returns that document whole](<first>).
    Means: <where> inside = inside
    Means: <where> just after = just after
    Means: <first> returns that document whole = the first document
    Means: <first> skips that document = a later one

    Scenario Outline: A fetch <place> the first document
      Given a Dekaf topic that has data
      When a fetch starts <place> the first document
      Then the reply has:
        | first record | <record> |

      Examples:
        | place      | record      |
        | <where>    | <first>     |
        | just after | a later one |

  @live
  Rule: A fetch past the head is empty
    > A fetch [past the end](<place>) of the journal returns [no records](<first>) and [no error](<error>).
    Means: <place> past the end = past the head
    Means: <place> at the start = at the earliest offset
    Means: <first> no records = none
    Means: <first> the oldest records = the first document
    Means: <error> no error = none
    Means: <error> an error = OFFSET_OUT_OF_RANGE

    Scenario: Far past the head
      Given a Dekaf topic that has data
      When a fetch starts <place>
      Then the reply has:
        | error        | <error> |
        | first record | <first> |

  Rule: Kafka refuses the same fetch
    > [Kafka](<broker>) answers such a fetch with [`OFFSET_OUT_OF_RANGE`](<error>), which is what [triggers](<records>)
    > `auto.offset.reset`.
    Means: <records> triggers = 1-3
    Means: <records> bypasses = nothing

    Scenario: Offset 9999 on <broker>
      Given a <broker> topic
      And records 1-3 are published
      When a fetch starts at offset 9999
      Then the reply has:
        | error | <error> |
      When a Java consumer is assigned partition 0 at 9999 with:
        | auto.offset.reset | earliest |
      Then it reads <records>

  Rule: Dekaf gives no reason to reset
    > On [Dekaf](<broker>), a wrong offset [just waits](<error>).
    Means: <error> just waits = none
    Means: <error> is refused too = OFFSET_OUT_OF_RANGE

    Scenario: Offset 9999 on <broker>
      Given a <broker> topic
      And records 1-3 are published
      When a fetch starts at offset 9999
      Then the reply has:
        | error   | <error> |
        | records | nothing |
