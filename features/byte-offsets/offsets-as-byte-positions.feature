Feature: Offsets as byte positions
  Docs: guide/byte-offsets.md#offsets-as-byte-positions

  @exempt
  Rule: The scenarios run on a model
    Reason: It describes the method, and not a behaviour.
