package site

// sidebarLength is how many pages the sidebar of a page lists. If each listed all, a site would grow with the square of
// their number.
const sidebarLength = 30

// A sidebar is the part of the guide that a document lists beside its text.
type sidebar struct {
	Entries []sidebarEntry
	// Partial is true if it leaves pages out.
	Partial bool
}

// A sidebarEntry is a page, and the name of its folder if that is to stand above it.
type sidebarEntry struct {
	*chapter
	Folder  string
	Current bool
}

// Sidebar lists the pages around the document's own. The front page, the search and the results list them all.
func (d document) Sidebar() (s sidebar) {
	all := d.Site.Chapters
	shown := all
	if d.Text != nil && d.Index == nil && len(all) > sidebarLength {
		first := min(max(0, d.Text.position-sidebarLength/2), len(all)-sidebarLength)
		shown, s.Partial = all[first:first+sidebarLength], true
	}
	for i, ch := range shown {
		entry := sidebarEntry{chapter: ch, Current: d.Text != nil && d.Text.chapter == ch}
		if ch.Previous != nil && (i == 0 || ch.Previous.folder != ch.folder) {
			entry.Folder = ch.folder
		}
		s.Entries = append(s.Entries, entry)
	}
	return s
}
