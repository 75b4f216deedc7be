Feature: A broker that comes back empty
  Docs: guide/replicas.md#a-broker-that-comes-back-empty

  Rule: By default the data is in a temporary directory
    > If all topics or records are gone after a restart, the broker no longer has its data directory. By default that is
    > `log.dir=/tmp/kafka-logs`, which a reboot can clear, and a new container starts without. Set `log.dirs`, which
    > overrides it, to a volume that lasts. To consumers, each topic looks like one that was deleted and made again.
    Unbound: `log.dirs`: every broker of a run has its data where that setting says

    Scenario: "By default that is `log.dir=/tmp/kafka-logs`"
      Then Kafka has these defaults:
        | log.dir | /tmp/kafka-logs |
