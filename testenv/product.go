package testenv

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/secret"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

// HideSecrets has the values of PassEnv hidden in all that this process shows from now on.
func (o Options) HideSecrets() {
	for _, name := range o.PassEnv {
		secret.Add(os.Getenv(name))
	}
}

// product gives the root, and the variables of PassEnv that have a value. Those are secrets from then on.
func (o Options) product() (p tools.Product) {
	o.HideSecrets()
	p.Root, _ = filepath.Abs(o.Root)
	for _, name := range o.PassEnv {
		if value := os.Getenv(name); value != "" {
			p.Env = append(p.Env, name+"="+value)
		}
	}
	return p
}

// Unset lists the variables of PassEnv that have no value. GitHub gives an empty one for a secret that it withholds.
func (e *Env) Unset() []string {
	return slices.DeleteFunc(slices.Clone(e.options.PassEnv), func(name string) bool { return os.Getenv(name) != "" })
}

// RunsOwnCode reports whether the scenario runs a repository's code: an example or an own client. Only that is given
// the variables of PassEnv.
func (n Needs) RunsOwnCode() bool {
	return len(n.Examples) > 0 || slices.ContainsFunc(n.Clients, Client.IsOwn)
}

// Redact hides the values of PassEnv in what the scenario has observed. A short one is hidden only if the scenario gets
// it, and is otherwise there by chance.
func (n Needs) Redact(text string) string {
	if n.RunsOwnCode() {
		return secret.HideOutput(text)
	}
	return secret.HideParts(text)
}

// CutExtras parts a pip dependency such as ./client[avro] into its path and its extras.
func CutExtras(dependency string) (path, extras string) { return tools.CutExtras(dependency) }

// CheckPath returns a *blame.Misuse unless a clean, relative path exists under a root, and no link leads it out.
func CheckPath(root, path string) error {
	root, _ = filepath.Abs(root)
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return blame.Misused("cannot open the repository's directory: %v", err)
	}
	target, err := filepath.EvalSymlinks(filepath.Join(root, path))
	switch inner, _ := filepath.Rel(root, target); {
	case errors.Is(err, fs.ErrNotExist):
		return blame.Misused("the repository has no %q", path)
	case err != nil:
		return blame.Misused("cannot open %q in the repository: %s", path,
			strings.TrimPrefix(err.Error(), "lstat "+root+"/"))
	case !filepath.IsLocal(inner):
		return blame.Misused("%q is a link that leads out of the repository", path)
	}
	return nil
}

// Root is the repository's directory.
func (e *Env) Root() string { return e.host.Product.Root }

// plainPath matches a path that needs no quotes or escapes in any language, nor in a list of directories.
var plainPath = regexp.MustCompile(`^[\w./@+-]+$`)

// Root is the value of {root}. It is a link to the repository's directory if the path of that is not plain.
func (s *Session) Root() string {
	root, h := s.env.Root(), s.env.host
	if plainPath.MatchString(root) {
		return root
	}
	link, err := host.Once(context.Background(), h, "link to the root", func(context.Context) (string, error) {
		dir, err := h.Scratch("link")
		if err != nil {
			return "", err
		}
		return filepath.Join(dir, "root"), os.Symlink(root, filepath.Join(dir, "root"))
	})
	if err != nil || !plainPath.MatchString(link) {
		return root
	}
	return link
}

// WithoutRoot writes {root} for the repository's directory in a text, which is then the same in every checkout.
func (s *Session) WithoutRoot(text string) string {
	if s.rootPaths == nil {
		paths := []string{regexp.QuoteMeta(s.Root()), regexp.QuoteMeta(s.env.Root())}
		if resolved, err := filepath.EvalSymlinks(s.env.Root()); err == nil {
			paths = append(paths, regexp.QuoteMeta(resolved))
		}
		slices.SortFunc(paths, func(a, b string) int { return len(b) - len(a) })
		// The characters that could make it a part of another path are matched too, unless they are a flag such as -I.
		s.rootPaths = regexp.MustCompile(`(?:(\B-\w)|[\w.]*)(` + strings.Join(paths, "|") + `)(?:\.*[\w-])*`)
	}
	return s.rootPaths.ReplaceAllStringFunc(text, func(found string) string {
		parts := s.rootPaths.FindStringSubmatch(found)
		if flag, path := parts[1], parts[2]; found == flag+path && len(path) > len("/") {
			return flag + "{root}"
		}
		return found
	})
}
