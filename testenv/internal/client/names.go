package client

import (
	"maps"
	"slices"
	"strings"

	"verifydocs/testenv/internal/host"
)

// Name is a name by which a step or a page knows a client.
type Name struct {
	Name string
	// Runs are the Words of the clients that a step with this name runs.
	Runs []string
	// Family is the more general name that also covers it, if there is one.
	Family string
	// Code are the texts, any one of which shows that a script or a block uses the client.
	Code []string
}

// Names lists each name once, in the order of the clients.
func Names() (names []Name) {
	for _, c := range All() {
		for _, word := range c.Words() {
			i := slices.IndexFunc(names, func(n Name) bool { return n.Name == word })
			if i < 0 {
				i, names = len(names), append(names, c.known(word))
			}
			names[i].Runs = append(names[i].Runs, c.Word)
		}
	}
	return names
}

func (c Client) known(word string) Name {
	n := Name{Name: word, Code: slices.Clone(c.code)}
	if word != c.family {
		n.Family = c.family
	}
	if own := c.aliasCode[word]; own != nil {
		n.Code = slices.Clone(own)
	}
	return n
}

// Words are all its names in steps.
func (c Client) Words() []string { return append(c.ConsumerWords(), c.decoderAliases...) }

// ConsumerWords are its names in steps that start a consumer or a producer.
func (c Client) ConsumerWords() []string { return append([]string{c.Word}, c.aliases...) }

// Named finds a client by a word that steps use. Of several that share the word, it gives the first.
func Named(word string) (Client, bool) {
	all := All()
	i := slices.IndexFunc(all, func(c Client) bool { return slices.Contains(c.Words(), word) })
	if i < 0 {
		return Client{}, false
	}
	return all[i], true
}

// Is reports whether a user's filter means this client: by its word in steps or its name in results, in any case.
func (c Client) Is(name string) bool {
	return strings.EqualFold(c.Word, name) || strings.EqualFold(c.Name, name)
}

// grouping is what a form of a client says about its group.
type grouping int

const (
	eitherWay grouping = iota
	alwaysInGroup
	neverInGroup
)

// Forms are the words that a step may put after its name, as in "kcat -G".
func (c Client) Forms() []string { return slices.Sorted(maps.Keys(c.forms)) }

func (u Use) vetForm() error {
	switch grouping, known := u.Client.forms[u.Form]; {
	case u.Form != "" && !known:
		return host.Misused("%s has no %s", u.Client.Word, u.Form)
	case grouping == neverInGroup && u.InGroup() != "":
		return host.Misused("%s %s joins no group", u.Client.Word, u.Form)
	case grouping == alwaysInGroup && u.Offset != "":
		return host.Misused("%s %s gets its partitions from its group", u.Client.Word, u.Form)
	}
	return nil
}
