package settings

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

var flags = []string{"strict", "with", "min-coverage"}

const sample = `strict: true
with: [java=3.9, kafka=3.9]
depends-on: [./cli/, go.mod]   # the product
pass-env: ACME_LICENCE
clients:
  Acme: ./bin/acme-driver --quiet
  Other: [python3, my driver.py]
`

func TestParse(t *testing.T) {
	file, err := Parse(sample, flags)
	require.NoError(t, err)
	assert.Equal(t, []Value{{"cli", 3}, {"go.mod", 3}}, file.DependsOn)
	assert.Equal(t, []string{"ACME_LICENCE"}, Texts(file.PassEnv))
	assert.Equal(t, []string{"./bin/acme-driver", "--quiet"}, file.Command("Acme"))
	assert.Equal(t, []string{"python3", "my driver.py"}, file.Command("Other"))
	assert.Equal(t, []string{"true"}, file.Flag("strict"))
	assert.Equal(t, []string{`with=["java=3.9" "kafka=3.9"]`}, file.RunFlags())
}

func TestAFileAsPeopleSaveItSaysTheSame(t *testing.T) {
	want, _ := Parse(sample, flags)
	for name, content := range map[string]string{
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n"),
		"a BOM":       "\ufeff" + sample,
		"no last EOL": strings.TrimSpace(sample),
		"markers":     "# Settings\n---\n" + sample + "---\n",
	} {
		file, err := Parse(content, flags)
		require.NoError(t, err, name)
		assert.True(t, want.Equal(file), name)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"strict: true\ndepends_on: [a]":       `:2: unknown key "depends_on"; did you mean: depends-on`,
		"minCoverage: 80":                     `:1: unknown key "minCoverage"; did you mean: min-coverage`,
		"strict: true\nstrict: false":         `:2: "strict" is already on line 1`,
		"strict:true":                         ":1: expected lines such as NAME: VALUE",
		"strict:":                             ":1: strict has an empty value",
		"strict: true\nclients:\n\tAcme: ./a": ":3: this is not YAML",
		"depends-on: [/src]":                  `:1: depends-on takes paths from this file's directory, and "/src" is absolute`,
		"depends-on:\n  - a: b":               ":2: depends-on takes a value, or a list of them",
		"pass-env: [A=secret]":                ":1: pass-env takes the names of variables",
		"pass-env:\n  A: secret":              ":1: pass-env takes a list of names",
		"clients: [./a]":                      ":1: expected lines such as NAME: VALUE",
		"clients:\n  Acme: make && ./a":       ":2: no shell reads the command of Acme",
		"clients:\n  Acme: []":                ":2: Acme needs the command",
		"strict: true\n---\nmin-coverage: 80": ":2: a second document would not be read",
	} {
		_, err := Parse(content, flags)
		if assert.ErrorContains(t, err, Name+want, content) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func TestAnyTextIsReadOrRefusedAtALine(t *testing.T) {
	syntax := []string{"\n", "  ", "- ", "[", "{", "&a ", "*a", "---\n", `"`, ":"}
	pieces := rapid.SampledFrom(append(strings.SplitAfter(sample, " "), syntax...))
	atLine := regexp.MustCompile(`^(?:` + Name + `:\d+: .*\n?)+$`)
	rapid.Check(t, func(t *rapid.T) {
		if _, err := Parse(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""), flags); err != nil {
			assert.Regexp(t, atLine, err.Error())
		}
	})
}

func TestACommandThatIsAListComesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[ -~é]{1,12}`), 1, 5).Draw(t, "words")
		content, err := yaml.Marshal(map[string]any{"clients": map[string]any{"Acme": words}})
		require.NoError(t, err)
		file, err := Parse(string(content), nil)
		require.NoError(t, err)
		assert.Equal(t, words, file.Command("Acme"))
	})
}
