Feature: Corrections

  @exempt
  Rule: How to read an entry
    Docs: guide/corrections.md#corrections
    Reason: It describes the page.

  @exempt
  Rule: Estuary's page
    Docs: guide/corrections.md#estuarys-dekaf-page
    Reason: It names a source.
