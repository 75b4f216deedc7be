package claims

// Page is the old name of Doc.
type Page = Doc
