package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// Read reads the file from a directory, if it is there. flags are the names of the flags that it may set.
func Read(dir source.Tree, flags []string) (File, error) {
	if _, err := fs.Stat(dir.FS, Name); errors.Is(err, fs.ErrNotExist) {
		if _, err := fs.Stat(dir.FS, "verify-docs.yml"); err == nil {
			return File{}, errors.New("verify-docs.yml would not be read: rename it to " + Name)
		}
		return File{}, nil
	}
	content, err := dir.Read(Name)
	if err != nil {
		return File{}, fmt.Errorf("%s %w", Name, err)
	}
	return Parse(string(content), flags)
}

// Parse reads the file's content, and reports every fault in it.
func Parse(content string, flags []string) (file File, err error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(content))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return file, nil
	} else if err != nil {
		return file, syntaxError(err)
	}
	if err := decoder.Decode(&second); err == nil && !isNull(second.Content[0]) {
		return file, valueOf(&second).Errorf("a second document would not be read: remove its ---")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return file, syntaxError(err)
	}
	err = eachKey(document.Content[0], func(key Value, node *yaml.Node) (err error) {
		switch {
		case key.Text == "depends-on":
			file.DependsOn, err = paths(key, node)
		case key.Text == "pass-env":
			file.PassEnv, err = variables(key, node)
		case key.Text == "clients":
			file.Clients, err = clients(node)
		case slices.Contains(flags, key.Text):
			var values []Value
			if values, err = list(key, node); err == nil {
				file.Flags = append(file.Flags, Entry{key, values})
			}
		default:
			nearest := suggest.Nearest(key.Text, append([]string{"depends-on", "pass-env", "clients"}, flags...), 0)
			err = key.Errorf("unknown key %q; %s", key.Text, suggest.DidYouMean(nearest))
		}
		return err
	})
	return file, err
}

var yamlPlace = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// syntaxError puts the file's name on the library's error, which has no line when the fault is on the first.
func syntaxError(err error) error {
	place := yamlPlace.FindStringSubmatch(err.Error())
	if place == nil || place[1] == "" {
		return fmt.Errorf("%s:1: this is not YAML: %s", Name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return fmt.Errorf("%s:%s: this is not YAML: %s", Name, place[1], err.Error()[len(place[0]):])
}

func valueOf(node *yaml.Node) Value { return Value{node.Value, node.Line} }

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// eachKey visits the entries of a mapping, and joins the errors.
func eachKey(mapping *yaml.Node, visit func(key Value, node *yaml.Node) error) error {
	if mapping = resolved(mapping); mapping.Kind != yaml.MappingNode && !isNull(mapping) {
		return valueOf(mapping).Errorf("expected lines such as NAME: VALUE, with a space after the colon")
	}
	var errs []error
	seen := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := valueOf(pair[0])
		if line, twice := seen[key.Text]; twice {
			errs = append(errs, key.Errorf("%q is already on line %d", key.Text, line))
			continue
		}
		seen[key.Text] = key.Line
		errs = append(errs, visit(key, resolved(pair[1])))
	}
	return errors.Join(errs...)
}

// list reads one value, or a list of them.
func list(key Value, node *yaml.Node) (values []Value, err error) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		switch item = resolved(item); {
		case item.Kind != yaml.ScalarNode:
			return nil, valueOf(item).Errorf("%s takes a value, or a list of them", key.Text)
		case isNull(item) || item.Value == "":
			return nil, valueOf(item).Errorf("%s has an empty value", key.Text)
		}
		values = append(values, valueOf(item))
	}
	return values, nil
}

func paths(key Value, node *yaml.Node) ([]Value, error) {
	values, err := list(key, node)
	for i, v := range values {
		if values[i].Text = path.Clean(v.Text); path.IsAbs(v.Text) {
			err = errors.Join(err, v.Errorf("%s takes paths from this file's directory, and %q is absolute", key.Text, v.Text))
		}
	}
	return values, err
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func variables(key Value, node *yaml.Node) ([]Value, error) {
	if node.Kind == yaml.MappingNode {
		return nil, key.Errorf("%s takes a list of names. Their values come from the environment", key.Text)
	}
	values, err := list(key, node)
	for _, v := range values {
		if !variableName.MatchString(v.Text) { // it is not shown, since it may be NAME=SECRET
			err = errors.Join(err, v.Errorf("%s takes the names of variables, without values or wildcards", key.Text))
		}
	}
	return values, err
}

// clients reads each client's command. One value is split at spaces, and a list is taken as it is.
func clients(mapping *yaml.Node) (entries []Entry, err error) {
	err = eachKey(mapping, func(name Value, node *yaml.Node) error {
		words, err := list(name, node)
		if err == nil && node.Kind == yaml.ScalarNode {
			if strings.ContainsAny(node.Value, "\"'\\|&;<>$`") {
				return name.Errorf("no shell reads the command of %s: write it as a list, with one item for each word", name.Text)
			}
			words = nil
			for word := range strings.FieldsSeq(node.Value) {
				words = append(words, Value{word, node.Line})
			}
		}
		if err == nil && len(words) == 0 {
			err = name.Errorf("%s needs the command that starts its driver", name.Text)
		}
		entries = append(entries, Entry{name, words})
		return err
	})
	return entries, err
}
