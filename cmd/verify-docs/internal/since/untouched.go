package since

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// untouched names the features that are sure to have meant at the base what they mean today, so that they need not be
// read again. Such a feature and its pages are the same there, and have no problems. None is sure if the definitions of
// own steps may differ.
func untouched(now *claims.Guide, docsThen, featuresThen source.Tree) map[string]bool {
	troubled := map[string]bool{}
	for _, p := range now.Problems {
		troubled[p.Path], troubled[p.PagePath] = true, true
	}
	samePage := map[*claims.Doc]bool{}
	for _, p := range now.Pages {
		samePage[p] = !troubled[p.Path] && isSame(now.Docs, docsThen, p.Name)
	}
	names, same := map[string]bool{}, map[string]bool{}
	for _, f := range now.Files {
		same[f.Name] = isSame(now.Features, featuresThen, f.Name)
		if len(f.Definitions) > 0 && !same[f.Name] {
			return nil
		}
		if same[f.Name] && !troubled[f.Path] && len(f.Definitions) == 0 &&
			!slices.ContainsFunc(f.Links, func(link *claims.Link) bool { return !samePage[link.Page] }) {
			names[f.Name] = true
		}
	}
	featuresThen.Walk(func(name string, entry fs.DirEntry, err error) {
		if err == nil && !same[name] && (entry.Type() == fs.ModeSymlink || strings.EqualFold(path.Ext(name), ".feature")) {
			content, err := featuresThen.Read(name)
			if text, _ := page.Decode(content); err != nil || strings.Contains(text, feature.StepsTag) {
				clear(names)
			}
		}
	})
	return names
}

func isSame(now, then source.Tree, name string) bool {
	is, err := now.Read(name)
	was, errThen := then.Read(name)
	return err == nil && errThen == nil && bytes.Equal(is, was)
}

// without gives the project less the claims of some features.
func (p Project) without(features map[string]bool) Project {
	rest := *p.Guide
	rest.Files, rest.Anchors = lists.Filter(p.Files, func(f *claims.File) bool { return !features[f.Name] }), nil
	for _, f := range rest.Files {
		rest.Anchors = append(rest.Anchors, f.Anchors...)
	}
	p.Guide = &rest
	return p
}
