package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/internal/report/site"
	"verifydocs/internal/results"
	"verifydocs/internal/source"
)

const manifest = source.SiteManifest

func checkSite(dir string) error {
	dir = resolve(dir)
	if err := checkDir(dir); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if absent(err) {
		return nil
	} else if err != nil {
		return cause(err)
	}
	defer root.Close()
	owned, err := readManifest(root)
	if err != nil || len(owned) > 0 {
		return err
	}
	return refuseForeign(root, site.Entries, nil)
}

func (o Outputs) renderSite(dir string, run *results.Run) (store func() error, err error) {
	files, err := site.Render(run, o.Clients)
	return func() error { return writeSite(resolve(dir), files) }, err
}

// writeSite writes every file aside first, so that a full disk leaves the earlier site as it was. Only renames follow.
func writeSite(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return cause(err)
	}
	defer root.Close()
	owned, err := readManifest(root)
	if err != nil {
		return err
	}
	// The front page goes last, so that its links never lead to a page still to come.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == site.Index })
	names = append(names, site.Index)
	if err := refuseForeign(root, names, owned); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(dir, tempPattern)
	if err != nil {
		return cause(err)
	}
	defer os.RemoveAll(stage)
	staged := func(i int) string { return filepath.Join(filepath.Base(stage), fmt.Sprint(i)) }
	for i, name := range names {
		err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o777), root.WriteFile(staged(i), files[name], 0o666))
		if err != nil {
			return err
		}
	}
	// Until the stale files are gone, the manifest owns both the old and the new.
	if err := writeManifest(dir, slices.Concat(owned, names)); err != nil {
		return err
	}
	for i, name := range names {
		if err := root.Rename(staged(i), name); err != nil {
			return err
		}
	}
	for _, name := range owned {
		if _, current := files[name]; !current {
			removeStale(root, name)
		}
	}
	return writeManifest(dir, names)
}

// removeStale removes a file, and each directory above it that this leaves empty.
func removeStale(root *os.Root, name string) {
	for name != "." && root.Remove(name) == nil {
		name = filepath.Dir(name)
	}
}

func refuseForeign(root *os.Root, names, owned []string) error {
	for _, name := range names {
		if _, err := root.Lstat(name); err == nil && !slices.Contains(owned, name) {
			return fmt.Errorf("it holds %s, which verify-docs did not write; move that, or name another directory", name)
		}
	}
	return nil
}

func readManifest(root *os.Root) ([]string, error) {
	data, err := root.ReadFile(manifest)
	if absent(err) {
		return nil, nil
	}
	var owned []string
	if err == nil {
		err = json.Unmarshal(data, &owned)
	}
	if err != nil {
		return nil, fmt.Errorf("its list of files, %s, is unreadable: %w", manifest, cause(err))
	}
	// Whatever the list says, a site never owns a page or a feature.
	return slices.DeleteFunc(owned, func(name string) bool { return sourceKind(name) != "" }), nil
}

func writeManifest(dir string, names []string) error {
	data, err := json.MarshalIndent(names, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, manifest), append(data, '\n'))
}
