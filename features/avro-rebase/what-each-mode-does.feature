Feature: What each mode does
  Docs: guide/avro-rebase.md#what-each-mode-does

  Background:
    Given a Kafka topic
    And this Avro record is published:
      | field | type   | value      |
      | id    | string | a          |
      | when  | date   | 1582-10-14 |

  Rule: EXCEPTION fails the record
    > | Rebase mode | With `mode=FAILFAST`, the default | With `mode=PERMISSIVE` |
    > | EXCEPTION | fails with `READ_ANCIENT_DATETIME` among its causes | every field is null, the id too |

    Scenario Outline: <spark> with EXCEPTION and <mode>
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION |
        | mode               | <mode>    |
      Then it fails with "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME"

      Examples:
        | spark     | mode     |
        | Spark 4   | FAILFAST |
        | Spark 4   | default  |
        | Spark 3.5 | FAILFAST |
        | Spark 3.5 | default  |

    Scenario Outline: <spark> with EXCEPTION and PERMISSIVE
      When <spark> decodes it with:
        | datetimeRebaseMode | EXCEPTION  |
        | mode               | PERMISSIVE |
      Then the decoded record has:
        | field | value |
        | id    | null  |
        | when  | null  |

      Examples:
        | spark     |
        | Spark 4   |
        | Spark 3.5 |

  Rule: CORRECTED keeps the date
    > | Rebase mode | With `mode=FAILFAST`, the default | With `mode=PERMISSIVE` |
    > | CORRECTED | 1582-10-14 | 1582-10-14 |

    Scenario Outline: <spark> with CORRECTED and <mode>
      When <spark> decodes it with:
        | datetimeRebaseMode | CORRECTED |
        # equivalent: the claim is that both modes give the same
        | mode               | <mode>    |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1582-10-14 |

      Examples:
        | spark     | mode       |
        | Spark 4   | FAILFAST   |
        | Spark 4   | PERMISSIVE |
        | Spark 3.5 | FAILFAST   |
        | Spark 3.5 | PERMISSIVE |

  Rule: LEGACY shifts the date
    > | Rebase mode | With `mode=FAILFAST`, the default | With `mode=PERMISSIVE` |
    > | LEGACY | 1582-10-04 | 1582-10-04 |

    Scenario Outline: <spark> with LEGACY and <mode>
      When <spark> decodes it with:
        | datetimeRebaseMode | LEGACY |
        # equivalent: the claim is that both modes give the same
        | mode               | <mode> |
      Then the decoded record has:
        | field | value      |
        | id    | a          |
        | when  | 1582-10-04 |

      Examples:
        | spark     | mode       |
        | Spark 4   | FAILFAST   |
        | Spark 4   | PERMISSIVE |
        | Spark 3.5 | FAILFAST   |
        | Spark 3.5 | PERMISSIVE |
