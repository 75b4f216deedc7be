package report

import (
	"cmp"
	"fmt"

	"verifydocs/internal/model"
)

// FoldTodos gives the problems with one warning for all the @todo claims of a page that has several.
func FoldTodos(problems []model.Problem) (folded []model.Problem) {
	pageOf := func(p model.Problem) string { return cmp.Or(p.PagePath, p.Path) }
	counts := map[string]int{}
	for _, p := range problems {
		if p.Reason == model.TodoReason {
			counts[pageOf(p)]++
		}
	}
	for _, p := range problems {
		switch count := counts[pageOf(p)]; {
		case p.Reason != model.TodoReason || count == 1:
			folded = append(folded, p)
		case count > 1:
			reason := fmt.Sprintf("%d @todo claims have no scenario yet; --todo lists them", count)
			folded, counts[pageOf(p)] = append(folded, model.Problem{Path: pageOf(p), Reason: reason, Warning: true}), 0
		}
	}
	return folded
}
