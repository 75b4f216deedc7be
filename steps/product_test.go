package steps

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func pathsOfScript(t require.TestingT, language, code string) string {
	scenario := scenarioOf("a " + language + " script runs:; it succeeds")
	scenario.Steps[0].DocString = &code
	plan := NewPlan(scenario)
	require.Empty(t, plan.Problems, code)
	return strings.Join(plan.RepositoryPaths(), " ")
}

func TestRepositoryPathsOfCode(t *testing.T) {
	for code, want := range map[string]string{
		`{root}/bin/acme consume <{root}/./data//in.txt`: "bin/acme data/in.txt",
		`PATH="{root}/bin:$PATH" acme`:                   "bin",
		`cat "{root}/a.txt" '{root}/b.txt'`:              "a.txt b.txt",
		`cd {root}`:                                      ".",
		`"{root}"/bin/acme`:                              ".",
		`cat {root}/../other`:                            ".",
		`cat {root}/data/in-$n.txt {root}/conf/a*`:       "conf data",
		`cat "{root}/data/my file" {root}/conf/my\ file`: "conf data",
		`cat "{root}/data/in-"$n`:                        "data",
		`echo ${root}/a {{root}}/b`:                      "",
	} {
		assert.Equal(t, want, pathsOfScript(t, "shell", code), code)
	}
	assert.Equal(t, "conf/a data", pathsOfScript(t, "Python", `open("{root}/data/in-" + n), open("{root}/conf/a")`))
}

func TestRepositoryPathsHoldWhatIsNamed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-z]{1,3}(/[a-z][a-zé (),=$*-]{0,4}){0,2}`).Draw(t, "name")
		found := pathsOfScript(t, "Python", `open("{root}/`+name+`")`)
		assert.True(t, found == "." || strings.HasPrefix(name+"/", found+"/"), found)
	})
}

func TestRepositoryPathsOfSteps(t *testing.T) {
	scenario := scenarioOf(`the example needs the pip packages "{root}/sdk/[avro]", "six"; ` +
		`the example needs the Go module "./cli/../go"; examples have "bin" on their PATH; ` +
		`examples use these replacements:; the example runs with the arguments "--in={root}/in.txt"; it succeeds`)
	scenario.Claim.Code = &model.Block{Language: "sh", Code: "cat /etc/acme/acme.conf\n"}
	scenario.Steps[3].Table = [][]string{{"/etc/acme", "{root}/conf"}, {"absent", "{root}/unused"}}
	assert.Equal(t, []string{"bin", "conf/acme.conf", "go", "in.txt", "sdk"}, NewPlan(scenario).RepositoryPaths())

	scenario = scenarioOf("a Kafka topic; the block is the consumer's settings with:; a Java consumer starts")
	scenario.Claim.Code = &model.Block{Language: "properties", Code: "ssl.truststore.location=STORE\n"}
	scenario.Steps[1].Table = [][]string{{"STORE", "{root}/tls/store.jks"}}
	assert.Equal(t, []string{"tls/store.jks"}, NewPlan(scenario).RepositoryPaths())
}

func TestCodeKeepsItsOwnBraces(t *testing.T) {
	// @ is a {root} that must be filled.
	for _, c := range [][2]string{
		{"Python", `root = "@"; print(f"{root}/a", f'''it's {root}''', "-f", "@")`},
		{"Python", `def show(root): print(rf"a {root}")`},
		{"Python", "with open('a') as root:\n    print(f'{root}')"},
		{"Python", "from a import root\nprint(f'{root}')"},
		{"Python", `print("{root}/a".format(root=1))`},
		{"Python", `print("{root}".format(**{"root": 1}))`},
		{"Python", `root = 1; print({root})`},
		{"Python", `print(f"@/{name}", "the root is @", "--root=@", "@/{}".format(1))`},
		{"shell", `root=@; echo ${root} '@' | jq -c '{root}' @/a; python3 -c 'root = 1; print(f"{root}")'`},
		{"Go", `func main() { root := "@"; _ = []string{root}; _ = ` + "`@`" + ` }`},
		{"Java", `class A { String[] all = {root}; String dir = "@"; }`},
		{"JavaScript", "const {root} = a; f({root}, '@', `${root} @/b`)"},
		{"C", "#include \"@/a.h\"\nint a[] = {root};"},
		{"Spark SQL", "SELECT * FROM json.`@/a`"},
	} {
		x := program{script: &testenv.Example{Language: c[0], Code: strings.ReplaceAll(c[1], "@", "{root}")}}
		s, err := x.assemble(nil, func(string) string { return "@" })
		require.NoError(t, err)
		assert.Equal(t, c[1]+"\n", s.Code)
	}
}
