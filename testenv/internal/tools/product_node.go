package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// nodeLeftovers are kept from a package's build, since it would write there. A script such as husky's changes .git.
var nodeLeftovers = regexp.MustCompile(`(?:^|/)(?:node_modules|\.git)$`)

// ProductNodeModules installs in dir the packages at these paths, as they would be published, and the named ones.
func (b Box) ProductNodeModules(ctx context.Context, dir string, paths, named []string) (NodeModules, error) {
	root, project := filepath.Join(dir, "root"), filepath.Join(dir, "project")
	err := cmp.Or(Require(ctx, Npm), b.Product.mirror(root, paths, nodeLeftovers), os.Mkdir(project, 0o755))
	if err != nil {
		return "", err
	}
	var prepared []string
	// install adds the packages that are prepared so far, since one may depend on another that is not published.
	install := func(into string, packages ...string) error {
		// npm keeps each package that it has packed, so its cache is the run's too.
		cmd := npm(into, "install", "--ignore-scripts", "--install-links", "--include=dev", "--no-save",
			"--cache", filepath.Join(dir, "cache"), "--")
		cmd.Args, cmd.Env = slices.Concat(cmd.Args, packages, prepared), append(cmd.Env, b.Product.Env...)
		return buildStep(paths, root, cmd, func() error { return run(ctx, "npm", cmd) })
	}
	for _, path := range paths {
		if err := b.prepareNodePackage(ctx, root, path, install); err != nil {
			return "", err
		}
		prepared = append(prepared, "file:"+filepath.Join(root, path))
	}
	if err := install(project, named...); err != nil {
		return "", err
	}
	modules := filepath.Join(project, "node_modules")
	absent := func(addon string) bool { return !exists(filepath.Join(modules, addon)) }
	if addons := slices.DeleteFunc(slices.Clone(nativeAddons), absent); len(addons) > 0 {
		err = buildAddons(ctx, project, addons)
	}
	return NodeModules(modules), err
}

// prepareNodePackage runs the scripts with which npm builds a package before it packs it. It then removes all scripts
// from the copy, since some releases of npm run prepare whatever they are told, and would give it the user's home.
func (b Box) prepareNodePackage(ctx context.Context, root, path string, install func(string, ...string) error) error {
	dir, paths := filepath.Join(root, path), []string{path}
	if archiveSuffix.MatchString(path) {
		return nil
	}
	var manifest map[string]json.RawMessage
	var scripts map[string]any
	file := filepath.Join(dir, "package.json")
	read := func() error {
		data, err := os.ReadFile(file)
		if err != nil {
			return DoesNotBuild(paths, "it has no package.json")
		} else if err := json.Unmarshal(data, &manifest); err != nil {
			return DoesNotBuild(paths, "its package.json is not valid: "+err.Error())
		}
		return nil
	}
	if err := read(); err != nil {
		return err
	}
	_ = json.Unmarshal(manifest["scripts"], &scripts)
	builds := slices.DeleteFunc([]string{"prepack", "prepare"}, func(name string) bool { return scripts[name] == nil })
	if len(builds) > 0 && (manifest["dependencies"] != nil || manifest["devDependencies"] != nil) {
		if err := install(dir); err != nil {
			return err
		}
	}
	for _, script := range builds {
		cmd := npm(dir, "run", script)
		if err := buildStep(paths, root, cmd, func() error { return runScripts(ctx, cmd, b.Product.Env) }); err != nil {
			return err
		}
	}
	if err := read(); err != nil || scripts == nil { // A script may have changed it.
		return err
	}
	delete(manifest, "scripts")
	data, _ := json.Marshal(manifest)
	return errors.Join(os.Remove(file), os.WriteFile(file, data, 0o644)) // The file may be a link.
}
