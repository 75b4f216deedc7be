@steps
Feature: Running the checks of "Records look missing"
  Each step runs the block on its Rule's Block: line, with the scenario's addresses in place of the page's.

  Scenario: the List check runs on Dekaf
    When the example runs with:
      | dekaf.estuary-data.com:9092 | {bootstrap} |
      | acme/sales/dekaf            | {username}  |
      | YOUR_TOKEN                  | {password}  |
      | orders                      | {topic}     |

  Scenario: the Count check runs
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Scenario: the Count check runs on Dekaf
    When the example runs with:
      | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN |
      | -t orders      | -t {topic} -X sasl.username={username} -X sasl.password={password} |

  Scenario Outline: the Find check looks for the key <key>
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |
      | 10043          | <key>       |

    Examples:
      | key   |
      | 10043 |

  Scenario Outline: the Find check, edited as follows, looks for the key <key>:
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |
      | 10043          | <key>       |
      | <table>        |             |

    Examples:
      | key   | table |
      | 10043 |       |

  Scenario Outline: the Find check looks on Dekaf for the key <key>
    When the example runs with:
      | "localhost:9092" | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
      | REGISTRY = {}    | REGISTRY = {"url": "{registry}", "basic.auth.user.info": "{username}:{password}"} |
      | orders           | {topic}                                                                           |
      | 10043            | <key>                                                                             |

    Examples:
      | key   |
      | 10043 |

  Scenario: the Offsets check runs
    It is for scenarios that have no group.
    When the Offsets check runs for group "billing"

  Scenario: the Offsets check runs on Dekaf
    When the Offsets check runs on Dekaf for group "billing"

  Scenario Outline: the Offsets check runs for group "<group>"
    When the example runs with:
      | localhost:9092 | {bootstrap}     |
      | orders         | {topic}         |
      | billing        | {group:<group>} |

    Examples:
      | group   |
      | billing |

  Scenario Outline: the Offsets check runs on Dekaf for group "<group>"
    When the example runs with:
      | "localhost:9092" | "{bootstrap}", "security.protocol": "SASL_SSL", "sasl.mechanisms": "PLAIN", "sasl.username": "{username}", "sasl.password": "{password}", "ssl.ca.location": "{ca}" |
      | orders           | {topic}         |
      | billing          | {group:<group>} |

    Examples:
      | group   |
      | billing |

  Scenario: the Last offsets check runs
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Scenario: the Last offsets check runs on Dekaf
    When the example runs with:
      | localhost:9092 | {bootstrap} -X security.protocol=SASL_SSL -X sasl.mechanisms=PLAIN |
      | -t orders      | -t {topic} -X sasl.username={username} -X sasl.password={password} |

  Scenario Outline: the Members check runs for group "<group>"
    A member's host depends on the broker's network, so any host is printed as HOST.
    When the example runs with:
      | localhost:9092 | {bootstrap}            |
      | orders         | {topic}                |
      | billing        | {group:<group>}        |
      | member.host    | member.host and "HOST" |

    Examples:
      | group   |
      | billing |

  Scenario: the Settings check runs
    When the example runs with:
      | localhost:9092 | {bootstrap} |
      | orders         | {topic}     |

  Scenario: the Headers check counts the values by first byte and schema id
    It is the block "headers" of schema-changes.md, since a Rule can run only a block of its own page.
    When a shell script runs:
      """
      kcat -b {bootstrap} -C -t {topic} -e -q -X isolation.level=read_uncommitted -f '%R%s' | python3 -c '
      import struct, sys
      while prefix := sys.stdin.buffer.read(4):
          size, = struct.unpack(">i", prefix)
          value = sys.stdin.buffer.read(max(size, 0))
          if size < 5:
              print("NULL" if size < 0 else "SHORT")
          else:
              print(*struct.unpack_from(">BI" if value[0] == 0 else ">B", value))
      ' | sort | uniq -c
      """

  Scenario: the Fields check runs on Dekaf
    When the example runs with:
      | https://dekaf.estuary-data.com | {registry} |
      | acme/sales/dekaf               | {username} |
      | YOUR_TOKEN                     | {password} |
      | orders                         | {topic}    |

  Scenario: the Fields check runs without credentials
    When the example runs with:
      | https://dekaf.estuary-data.com                         | {registry} |
      | "basic.auth.user.info": "acme/sales/dekaf:YOUR_TOKEN", |            |
      | orders                                                 | {topic}    |
