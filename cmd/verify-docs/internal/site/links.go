package site

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/suggest"
)

// stem is a page's name as links may give it: from the docs root, without an extension.
func stem(name string) string {
	if page.IsPage(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return strings.TrimPrefix(path.Clean("/"+name), "/")
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pM\pN._-]+`)

// PageFiles gives the file that Render has for each of a run's pages. All are inside PagesDir, whatever names the
// results give, and they differ even on a file system that ignores case.
func PageFiles(run *model.Result) []string {
	const longest = 60 // characters, which even at four bytes each fit a file name
	taken, numbers := map[string]bool{}, map[string]int{}
	return lists.Map(run.AllPages(), func(linked model.LinkedPage) string {
		base := PagesDir
		for segment := range strings.SplitSeq(stem(linked.Page), "/") {
			base += "/" + unsafeInFileName.ReplaceAllString(suggest.Clip(segment, longest), "_")
		}
		name := base
		for key := strings.ToLower(base); taken[strings.ToLower(name)]; numbers[key]++ {
			name = fmt.Sprintf("%s-%d", base, 2+numbers[key])
		}
		taken[strings.ToLower(name)] = true
		return name + ".html"
	})
}

// link turns a link on a page into one within the site. A link to a file that
// the site does not hold gives nothing, and so stays plain text.
func (s *site) link(from *chapter, root, target string) string {
	u, err := url.Parse(target)
	switch {
	case err != nil:
		return ""
	case u.Scheme != "":
		return target
	case u.Host != "":
		return "https:" + target
	case u.Path == "":
		return "#" + u.EscapedFragment()
	}
	to := s.find(from, u.Path)
	if to == nil {
		return ""
	}
	return root + (&url.URL{Path: to.file, Fragment: u.Fragment}).String()
}

// find accepts a file name or a Docusaurus route, which may start with the site's base path.
func (s *site) find(from *chapter, target string) *chapter {
	rest, absolute := strings.CutPrefix(target, "/")
	if !absolute {
		return s.at(path.Join(path.Dir(from.Page), target))
	}
	for more := true; more; _, rest, more = strings.Cut(rest, "/") {
		if p := s.at(rest); p != nil {
			return p
		}
	}
	return nil
}

func (s *site) at(route string) *chapter {
	if route == ".." || strings.HasPrefix(route, "../") {
		return nil
	}
	for _, name := range []string{route, route + "/index", route + "/README"} {
		if p := s.byStem[stem(name)]; p != nil {
			return p
		}
	}
	return nil
}
