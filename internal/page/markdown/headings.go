package markdown

import (
	"regexp"
	"strings"

	"verifydocs/internal/page"
)

var (
	explicitID = regexp.MustCompile(`\s*\{#([^\s{}]+)\}$`)
	commentID  = regexp.MustCompile(`(?:\{\s*/\*\s*#(\S+?)\s*\*/\s*\}|<!--\s*#(\S+?)\s*-->)\s*$`)
)

// headingID gives a heading's id, and cuts an explicit one from its title.
func headingID(slugs page.Slugger, title *page.Prose, f *flattener, source string) string {
	for _, tag := range f.tags {
		if tag.listedID != "" {
			return tag.listedID
		}
	}
	if match := explicitID.FindStringSubmatch(source); match != nil {
		if at := explicitID.FindStringIndex(title.Text()); at != nil {
			title.Truncate(at[0])
		}
		return match[1]
	}
	if match := commentID.FindStringSubmatch(source); match != nil {
		return match[1] + match[2]
	}
	return slugs.Slug(strings.TrimSpace(f.Raw()))
}
