package claims

import (
	"io/fs"
	"net/url"
	"path"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// maxImageSize is the size in bytes of the largest image that results hold.
const maxImageSize = 2_000_000

// LoadImages reads the images that the pages show, for the results. One that
// is remote, too large or not under the docs root is left out, and the site then only names it.
func (g *Guide) LoadImages() {
	for _, p := range g.Pages {
		p.images = map[string]model.Image{}
		for _, source := range p.ImageSources() {
			if image, ok := readImage(g.Docs, p.Name, source); ok {
				p.images[source] = image
			}
		}
	}
}

func readImage(docs source.Tree, page, source string) (model.Image, bool) {
	address, err := url.Parse(source)
	if err != nil || address.Scheme != "" || address.Host != "" || model.ImageType(address.Path) == "" {
		return model.Image{}, false
	}
	names := []string{path.Join(path.Dir(page), address.Path)}
	if rest, more := strings.CutPrefix(address.Path, "/"); more { // a route, which may start with the site's base path
		for names = nil; more; _, rest, more = strings.Cut(rest, "/") {
			names = append(names, rest)
		}
	}
	for _, name := range names {
		name = docs.Stored(name)
		if info, err := fs.Stat(docs.FS, name); err == nil && info.Size() <= maxImageSize {
			data, err := docs.Read(name)
			return model.Image{Type: model.ImageType(name), Data: data}, err == nil
		}
	}
	return model.Image{}, false
}
