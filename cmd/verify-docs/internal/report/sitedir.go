package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/cmd/verify-docs/internal/site"
	"verifydocs/internal/source"
)

const manifest = source.SiteManifest

func checkSite(dir string) error {
	if err := checkDir(dir); err != nil {
		return err
	}
	return checkSiteFiles(dir, []string{site.Index, site.Results, site.Search})
}

// checkSiteFiles refuses a directory in which something is in the way of some of a site's files.
func checkSiteFiles(dir string, names []string) error {
	root, owned, err := openSite(dir)
	if absent(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	if owned == nil { // it has never held a site
		names = site.Entries
	}
	return refuseForeign(root, names, owned)
}

// writeSite first writes every file to a temporary directory, so that a full disk leaves the earlier site as it was.
// Then it renames them into place.
func writeSite(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, owned, err := openSite(dir)
	if err != nil {
		return err
	}
	defer root.Close()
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
	owned = slices.Sorted(slices.Values(owned))
	for _, name := range names {
		_, ours := slices.BinarySearch(owned, name)
		switch _, err := root.Lstat(name); {
		case err == nil && !ours:
			return fmt.Errorf("it holds %s, which verify-docs did not write; move that, or name another directory", name)
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("it has no room for %s: %w", name, cause(err))
		}
	}
	return nil
}

// openSite opens a directory, and lists the files that a site wrote in it.
func openSite(dir string) (root *os.Root, owned []string, err error) {
	if root, err = os.OpenRoot(dir); err != nil {
		return nil, nil, cause(err)
	}
	data, err := root.ReadFile(manifest)
	if err == nil {
		err = json.Unmarshal(data, &owned)
	}
	if err != nil && !absent(err) {
		root.Close()
		return nil, nil, fmt.Errorf("its list of files, %s, is unreadable: %w", manifest, cause(err))
	}
	return root, slices.DeleteFunc(owned, func(name string) bool { return !stillOurs(root, name) }), nil
}

// stillOurs reports whether a listed file is empty or as a site wrote it. Another generator that
// builds into the same directory replaces the files, and leaves the list.
func stillOurs(root *os.Root, name string) bool {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() || filepath.Ext(name) != ".html" {
		return false
	}
	content, err := root.ReadFile(name)
	return err == nil && (len(content) == 0 || site.Wrote(content))
}

func writeManifest(dir string, names []string) error {
	data, err := json.MarshalIndent(names, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, manifest), append(data, '\n'))
}
