Feature: What a fetch returns
  Docs: guide/byte-offsets.md#what-a-fetch-returns

  The scenarios tagged @live only read, and hold for any topic with data, so they can run against a real Dekaf.

  Rule: A first fetch near the end is a preview
    > We infer that a connection whose first fetch is [1](<nearest>) to [12](<farthest>) bytes below the latest offset
    > gets a data preview: [the oldest documents](<records>), under false offsets. So resume [one past](<resume>) the
    > last offset that you read, and never at it.
    Means: <nearest> 1 = 2071
    Means: <nearest> 0 = 2072
    Means: <farthest> 12 = 2060
    Means: <farthest> 13 = 2059
    Means: <records> the oldest documents = 1-12
    Means: <records> the newest documents = 9-20
    Means: <resume> one past = 2072
    Means: <resume> just at = 2071

    # The ACK is at 2071, and the latest offset is 2072.
    Scenario Outline: A fetch at <offset>
      Given a Dekaf topic
      And records 1-20 are published
      When a fetch starts at offset <offset>
      Then the reply has:
        | records | <served> |

      Examples:
        | offset     | served    |
        | 2059       | nothing   |
        | <farthest> | <records> |
        | <nearest>  | 1-2       |
        | <resume>   | nothing   |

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
    > On [Dekaf](<broker>), a wrong offset [just waits](<error>), and the consumer
    > [skips](<later>) whatever is written below it.
    Means: <later> skips = 8-10
    Means: <later> reads = 4-10
    Means: <error> just waits = none
    Means: <error> is refused too = OFFSET_OUT_OF_RANGE

    Scenario: Offset 9999 on <broker>
      Given a <broker> topic
      And records 1-3 are published
      When a fetch starts at offset 9999
      Then the reply has:
        | error   | <error> |
        | records | nothing |

    Scenario: The journal grows past offset 800
      Given a <broker> topic
      And records 1-3 are published
      When a fetch starts at offset 800
      Then the reply has:
        | records | nothing |
      When records 4-10 are published
      And a fetch starts at offset 800
      Then the reply has:
        | records | <later> |
