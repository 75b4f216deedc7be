@steps
Feature: A step for the page on what never arrived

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
