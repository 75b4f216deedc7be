Feature: Clients that can read Dekaf
  Docs: guide/dekaf-clients.md#clients-that-can-read-dekaf

  @exempt
  Rule: The scenarios run on a model
    Reason: It describes the method, and not a behaviour.
