@steps
Feature: Steps for the page on what never arrived

  Scenario: the example sends <records> under <settings>
    Both are Python expressions. The process ends as soon as the function returns, so nothing is sent afterwards.
    Given the example is wrapped in:
      """
      import os

      {block}

      send(Producer({"bootstrap.servers": "{bootstrap}", **<settings>}), "{topic}", <records>)
      os._exit(0)
      """
    When the example runs

  Scenario: the topic's retention.ms is lowered to a week
    When a Python script runs:
      """
      from confluent_kafka.admin import AdminClient, AlterConfigOpType, ConfigEntry, ConfigResource

      admin = AdminClient({"bootstrap.servers": "{bootstrap}"})
      week = ConfigEntry("retention.ms", "604800000", incremental_operation=AlterConfigOpType.SET)
      topic = ConfigResource("topic", "{topic}", incremental_configs=[week])
      admin.incremental_alter_configs([topic])[topic].result()
      while admin.describe_configs([topic])[topic].result()["retention.ms"].value != week.value:
          pass  # the broker hears of it after the controller
      """
