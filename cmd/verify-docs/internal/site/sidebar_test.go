package site

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/model"
	growth "verifydocs/internal/testkit/sample"
)

// manyPages is a run in which each page has a failed claim and a problem.
func manyPages(count int) *model.Result {
	run := &model.Result{}
	for i := range count {
		name := fmt.Sprintf("part-%d/%03d.md", i/50, i)
		run.Pages = append(run.Pages, model.LinkedPage{Page: name, Path: name, Source: fmt.Sprintf("# Page %d\nIt reads.\n", i)})
		run.Claims = append(run.Claims, &model.Claim{Page: name, Quote: "It reads.", Status: model.Failed})
		run.Problems = append(run.Problems, model.Problem{Path: name, Line: 2, Reason: "a dead link"})
	}
	return run
}

func TestTenTimesThePagesMakeTenTimesTheSite(t *testing.T) {
	var sizes []int
	growth.GrowsLinearly(t, sidebarLength, func(pages int) func() {
		run := manyPages(pages)
		return func() {
			size := 0
			for _, content := range render(t, run) {
				size += len(content)
			}
			sizes = append(sizes, size)
		}
	})
	assert.Less(t, sizes[1], 11*sizes[0])
}

func TestASidebarListsThePagesAroundItsOwn(t *testing.T) {
	files := render(t, manyPages(100))
	sidebarOf := func(file string) string {
		_, rest, _ := strings.Cut(files[file], `<nav aria-label="Pages">`)
		sidebar, _, _ := strings.Cut(rest, "</nav>")
		return sidebar
	}
	for file, want := range map[string][2]int{
		"pages/part-0/000.html": {0, 29}, "pages/part-1/070.html": {55, 84}, "pages/part-1/099.html": {70, 99},
		Index: {0, 99}, Results: {0, 99}, Search: {0, 99},
	} {
		listed := regexp.MustCompile(`\d{3}\.html`).FindAllString(sidebarOf(file), -1)
		if assert.Len(t, listed, want[1]-want[0]+1, file) {
			assert.Equal(t, fmt.Sprintf("%03d.html", want[0]), listed[0], file)
		}
		assert.Equal(t, len(listed) < 100, strings.Contains(sidebarOf(file), "All 100 pages"), file)
		assert.GreaterOrEqual(t, strings.Count(sidebarOf(file), `class="badge failed"`), len(listed), file)
	}
	assert.Contains(t, sidebarOf("pages/part-1/070.html"), `<span class="folder">part-1</span>`)
	assert.Regexp(t, `070.html" aria-current="page"`, sidebarOf("pages/part-1/070.html"))
}
