package tools

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var pipExtras = regexp.MustCompile(`\[[\w,.-]+\]$`)

// CutExtras parts a pip dependency such as ./client[avro] into its path and its extras.
func CutExtras(dependency string) (path, extras string) {
	extras = pipExtras.FindString(dependency)
	return strings.TrimSuffix(dependency, extras), extras
}

// pythonLeftovers are what earlier builds leave in a source tree. setuptools would put their files into a new wheel.
var pythonLeftovers = regexp.MustCompile(
	`(?:^|/)(?:__pycache__|node_modules|\.tox|[^/]*\.egg-info|build/(?:lib|(?:lib|bdist|temp)\.[^/]*|scripts-[^/]*))$`)

// ProductVenv makes an environment in dir that has the packages at these paths, on top of those of base.
func (b Box) ProductVenv(ctx context.Context, dir string, base Venv, dependencies []string) (Venv, error) {
	venv, root := Venv(filepath.Join(dir, "venv")), filepath.Join(dir, "root")
	var paths, wanted, wheels []string
	for i, dependency := range dependencies {
		path, extras := CutExtras(dependency)
		source := filepath.Join(root, path)
		if strings.HasSuffix(path, ".whl") {
			wheels = append(wheels, source)
		} else {
			// pip would cache the wheel of anything whose name has a hyphen, taking that for NAME-VERSION.
			alias := filepath.Join(dir, fmt.Sprint("package", i, archiveSuffix.FindString(path)))
			if err := os.Symlink(source, alias); err != nil {
				return "", err
			}
			source = alias
		}
		paths, wanted = append(paths, path), append(wanted, source+extras)
	}
	if err := cmp.Or(b.Product.mirror(root, paths, pythonLeftovers), venv.create(ctx, base)); err != nil {
		return "", err
	}
	install := func(packages []string, flags ...string) error {
		pip := b.pip(venv, packages, flags...)
		pip.Env = slices.Clone(b.Product.Env)
		return buildStep(paths, root, pip, func() error { return runPip(ctx, pip) })
	}
	if wheels != nil { // pip passes over a wheel whose version the base has.
		if err := install(wheels, "--no-deps", "--ignore-installed"); err != nil {
			return "", err
		}
	}
	if err := install(wanted); err != nil {
		return "", err
	}
	return venv, venv.linkLibrdkafka()
}

var archiveSuffix = regexp.MustCompile(`\.(?:tar(?:\.\w+)?|tgz|zip)$`)
