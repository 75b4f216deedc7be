package claims

import "verifydocs/internal/model"

// Page is the old name of Doc.
type Page = Doc

// SortProblems is model.SortProblems.
func SortProblems(problems []model.Problem) { model.SortProblems(problems) }
