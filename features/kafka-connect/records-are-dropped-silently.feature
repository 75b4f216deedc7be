@real-kafka
Feature: Records are dropped silently
  Docs: guide/kafka-connect.md#records-are-dropped-silently

  Rule: A tolerated record is dropped and committed
    > With `errors.tolerance=all`, the worker drops each record that a converter or a transform refuses, and commits
    > past it. The task stays `RUNNING`, its lag is 0, and no error is logged. With the wrong converter, the worker
    > drops every record.
    > To check, look at the task's JMX metric `total-records-skipped`, under `kafka.connect:type=task-error-metrics`. It
    > counts only since the task started. Add `errors.log.enable=true` and `errors.log.include.messages=true`, and the
    > worker logs `Error encountered in task` for each such record, with its topic, partition and offset.
    > Fixing the cause does not bring those records back. Rewind the sink while the topic still has them.

    Scenario: "With `errors.tolerance=all`, the worker drops each record … The task stays `RUNNING`, its lag is 0 … `total-records-skipped`, under `kafka.connect:type=task-error-metrics` … Add `errors.log.enable=true` and `errors.log.include.messages=true`, and the worker logs `Error encountered in task`"
      Given a Kafka topic
      And records 1-3 are published
      And a Connect worker starts
      # These records have no envelope, so this is the wrong converter.
      When the Connect sink is created with:
        """
        errors.tolerance=all
        value.converter.schemas.enable=true
        """
      Then the Connect task commits the whole topic
      And group "sink" has:
        | lag | 0 |
      And the Connect worker answers "GET /probe/metric?name=total-records-skipped" with "200 3"
      When the Connect task's warnings and errors are printed
      Then it prints nothing

      # The converter now fits, and the transform refuses a value that has no fields.
      When the Connect sink is created with:
        """
        errors.log.enable=true
        errors.log.include.messages=true
        value.converter.schemas.enable=false
        transforms=id
        transforms.id.type=org.apache.kafka.connect.transforms.ExtractField$Value
        transforms.id.field=id
        """
      And record 4 is published
      Then the Connect task commits the whole topic
      And "worker" logs "Error encountered in task"
      When the Connect task's warnings and errors are printed
      Then it prints lines matching:
        """
        .*Error encountered in task .*TRANSFORMATION.*topic='verify-docs-[^']+', partition=0, offset=3,.*
        """
      And the Connect worker answers "GET /probe/metric?name=total-records-skipped" with "200 1"

      When the Connect sink is created with:
        """
        transforms=default
        """
      And record 5 is published
      Then "worker" prints "5"

    @step
    Scenario: the Connect task's warnings and errors are printed
      When a shell script runs:
        """
        echo 'GET /probe/log' > ../connect.in
        awk '/\[task-thread-.* (WARN|ERROR) org.apache.kafka.connect/' ../connect.out
        """
