Feature: Dekaf
  Docs: guide/dekaf.md#dekaf

  @exempt
  Rule: The scenarios run on a model
    Reason: It describes the method, and not a behaviour.
