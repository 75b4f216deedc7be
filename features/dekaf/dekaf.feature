Feature: Dekaf
  Docs: guide/dekaf.md#dekaf

  @exempt
  Rule: What the scenarios run on
    > Estuary's Dekaf serves collections as Kafka topics. What this guide says of it was observed with real clients
    > on a model that follows Dekaf's source. Check first that your client can read it.
    Reason: It describes the method, and not a behaviour.
