Feature: Spark and failOnDataLoss
  Docs: guide/fail-on-data-loss.md#spark-and-failondataloss

  @exempt
  Rule: The hand-offs are Gazette's, and Spark ran on the model
    Reason: It describes the evidence, and not a behaviour.
