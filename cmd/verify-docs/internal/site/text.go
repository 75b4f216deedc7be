package site

import (
	"cmp"
	"errors"
	"html"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A text is a page as one document draws it, with its marks, problems and pictures in place.
type text struct {
	*chapter
	Body template.HTML
	// Notices are those that have no place in Body.
	Notices  []notice
	root     string
	unplaced proofs
	// waiting are the pictures whose claims have been drawn, and which have found no place yet.
	waiting []*picture
	err     error
}

func (ch *chapter) draw(root string) *text {
	t := &text{chapter: ch, root: root, unplaced: ch.Unplaced()}
	t.Notices = slices.Clone(ch.notices)
	t.Body = template.HTML(ch.Parsed.HTML(page.Hooks{
		Sentence: t.sentence, Row: t.row, Code: t.code, After: t.after, OmitTitle: true,
		Link:  func(target string) string { return ch.site.link(ch, root, target) },
		Image: func(source string) string { return ch.Images[source].Address() },
	}))
	return t
}

// A unit is a sentence, row or code block, as its template draws it.
type unit struct {
	ID     string
	Status model.Status // the worst of its claims
	Claims string       // their ids
	Marks  []mark
	Label  string
	Long   bool // a row of a table that is too wide for a phone
	// Before and HTML are trusted markup. A row's marks go between them.
	Before, HTML template.HTML
}

// A mark is the badge that follows some text, shows its status, and links to its proof.
type mark struct {
	ID, Href, Title string
	Status          model.Status
	// Loud adds the name of the status to its glyph, because there is something to act on.
	Loud bool
}

func (t *text) unit(index int, markup string) unit {
	u := unit{ID: unitID(index), HTML: template.HTML(markup)}
	claims := t.proofsOf[index]
	if len(claims) == 0 {
		if !t.unplaced.anyQuotes(t.Parsed.Units[index]) {
			u.Status = view.Unproven
			u.Marks = []mark{{Href: t.root + Results + "#unproven", Title: view.Meanings[u.Status], Status: u.Status}}
		}
		return u
	}
	var ids []string
	for _, c := range claims {
		ids = append(ids, c.ID)
		if t.continuesAfter(c, index) {
			continue
		}
		m := c.Mark()
		if index != slices.Max(c.Units) {
			m.ID = ""
		}
		u.Marks = append(u.Marks, m)
	}
	u.Status, u.Claims = slices.MaxFunc(claims, bySeverity).Status, strings.Join(ids, " ")
	return u
}

// bySeverity orders the claims that share some text.
func bySeverity(a, b *proof) int {
	order := []model.Status{
		model.Exempt, model.Todo, model.Verified, model.Modelled, model.NotRun, model.KnownWrong, view.Drifted, model.Failed,
	}
	return slices.Index(order, a.Status) - slices.Index(order, b.Status)
}

// continuesAfter reports whether a claim also has the next sentence, so that one mark serves both.
func (t *text) continuesAfter(c *proof, index int) bool {
	if !slices.Contains(t.proofsOf[index+1], c) {
		return false
	}
	this, next := t.Parsed.Units[index], t.Parsed.Units[index+1]
	return this.Kind == page.Sentence && next.Kind == page.Sentence && next.Line <= this.EndLine+1
}

func (t *text) sentence(index int, markup string) string {
	// A space before the mark would let it wrap.
	trimmed := strings.TrimRight(markup, " ")
	return t.execute("sentence", t.unit(index, trimmed)) + markup[len(trimmed):]
}

// longRow is the number of characters from which a phone shows a row's cells one below another.
const longRow = 64

// row names each cell's column, and puts the marks in the first, which a narrow screen shows without scrolling.
func (t *text) row(index int, cells string) string {
	parts := strings.SplitAfter(cells, "<td")
	for i, header := range t.Parsed.HeaderCells(index) {
		if i < len(parts)-1 {
			parts[i] += ` data-column="` + html.EscapeString(header.Text) + `"`
		}
	}
	cells = strings.Join(parts, "")
	opened := strings.Index(cells, ">") + 1
	u := t.unit(index, cells[opened:])
	u.Before = template.HTML(cells[:opened])
	u.Long = utf8.RuneCountInString(t.Parsed.Units[index].Text) >= longRow
	return t.execute("row", u)
}

func (t *text) code(index int, source page.Unit) string {
	u := t.unit(index, highlight(source.Language, source.Text))
	u.Label = cmp.Or(source.Title, source.Language)
	return t.execute("code", u)
}

// noStyle serves since tokens get classes, and our own sheet has their colours. Chroma's styles would slow each start.
var noStyle = chroma.MustNewStyle("none", nil)

// highlight gives code as HTML with chroma's token classes, or merely escaped when the language is unknown.
func highlight(language, code string) string {
	const limit = 100_000 // bytes, above which lexing is not worth the wait
	if language == "" || len(code) > limit {
		return html.EscapeString(code)
	}
	if lexer := lexers.Get(language); lexer != nil {
		var out strings.Builder
		formatter := chromahtml.New(chromahtml.WithClasses(true), chromahtml.PreventSurroundingPre(true))
		tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code)
		if err == nil && formatter.Format(&out, noStyle, tokens) == nil {
			return out.String()
		}
	}
	return html.EscapeString(code)
}

// after draws what follows a block: the problems on its lines, its drifted claims, and its pictures.
func (t *text) after(indexes []int) string {
	var notes struct {
		Notices  []notice
		Drifted  proofs
		Pictures []*picture
	}
	here := func(n notice) bool { return slices.Contains(indexes, n.unit) }
	notes.Notices = lists.Filter(t.Notices, here)
	t.Notices = slices.DeleteFunc(t.Notices, here)
	for _, index := range indexes {
		t.waiting = append(t.waiting, t.pictures[index]...)
		startsHere := func(p *proof) bool { return p.Drift != nil && p.Units[0] == index }
		notes.Drifted = append(notes.Drifted, lists.Filter(t.proofsOf[index], startsHere)...)
	}
	if !t.leadsOn(slices.Max(indexes)) {
		notes.Pictures, t.waiting = t.waiting, nil
	}
	return t.execute("notes", notes)
}

// leadsOn reports whether a table, list or code block follows a unit in its section. The text before such a block may
// introduce it, so no picture goes between them.
func (t *text) leadsOn(index int) bool {
	units := t.Parsed.Units
	if index+1 == len(units) {
		return false
	}
	next := units[index+1]
	return next.Section == units[index].Section && (next.Kind != page.Sentence || next.InList)
}

func (t *text) execute(name string, data any) string {
	var out strings.Builder
	t.err = errors.Join(t.err, t.site.templates.ExecuteTemplate(&out, name, data))
	return out.String()
}
