Feature: Corrections

  @exempt
  Rule: Each entry has the same form
    Docs: guide/corrections.md#corrections
    Reason: It describes the page.

  @exempt
  Rule: The first source is Estuary's page
    Docs: guide/corrections.md#estuarys-dekaf-page
    Reason: It names a source.
