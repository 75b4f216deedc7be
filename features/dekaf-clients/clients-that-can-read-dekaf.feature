Feature: Clients that can read Dekaf
  Docs: guide/dekaf-clients.md#clients-that-can-read-dekaf

  @exempt
  Rule: What the rows rest on
    Reason: It describes the method, and not a behaviour.
