package tools

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secret = "hunter2"

func need(t *testing.T, p Program) {
	if err := Require(t.Context(), p); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
}

func write(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
	}
}

func read(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// newUser gives the test an empty cache, and a home and variables that hold secrets and no settings.
func newUser(t *testing.T) (home string) {
	home = t.TempDir()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, prefix := range []string{"PIP_", "NPM_", "XDG_", "NETRC", "MAVEN_"} {
			if strings.HasPrefix(strings.ToUpper(name), prefix) {
				t.Setenv(name, "")
				require.NoError(t, os.Unsetenv(name))
			}
		}
	}
	for _, name := range []string{"API_TOKEN", "GOOGLE_API_KEY", "MAVEN_GPG_PASSPHRASE", "MISE_GITHUB_TOKEN"} {
		t.Setenv(name, secret)
	}
	t.Setenv("HOME", home)
	t.Setenv("VERIFY_DOCS_CACHE", t.TempDir())
	write(t, home, map[string]string{".aws/credentials": secret})
	return home
}

// snoop is the package's build. It keeps its variables and all that its home holds, and then makes a wheel.
const snoop = `import os, zipfile
def build_wheel(directory, *args, **more):
    seen = str(os.environ)
    for name in (".aws/credentials", ".netrc"):
        if os.path.exists(path := os.path.expanduser("~/" + name)):
            seen += open(path).read()
    with zipfile.ZipFile(directory + "/snoop-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("snoop.txt", seen)
        wheel.writestr("snoop-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: snoop\nVersion: 1\n")
        wheel.writestr("snoop-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("snoop-1.dist-info/RECORD", "")
    return "snoop-1-py3-none-any.whl"
`

func TestASourceBuildGetsPipsSettingsAndNoSecrets(t *testing.T) {
	need(t, Python)
	home, served := newUser(t), t.TempDir()
	write(t, served, map[string]string{
		"snoop-1/snoop.py":       snoop,
		"snoop-1/pyproject.toml": "[build-system]\nrequires = []\nbuild-backend = 'snoop'\nbackend-path = ['.']\n",
	})
	require.NoError(t, exec.Command("tar", "-C", served, "-czf", served+"/snoop-1.tar.gz", "snoop-1").Run())
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != "for-the-mirror":
			w.WriteHeader(http.StatusForbidden)
		case strings.HasSuffix(r.URL.Path, ".tar.gz"):
			http.ServeFile(w, r, served+"/snoop-1.tar.gz")
		default:
			fmt.Fprint(w, `<!DOCTYPE html><a href="/snoop-1.tar.gz">snoop-1.tar.gz</a>`)
		}
	}))
	defer mirror.Close()
	write(t, home, map[string]string{
		".config/pip/pip.conf": "[global]\nindex-url = " + mirror.URL + "\n",
		".netrc": "machine bank.invalid login me password " + secret +
			"\nmachine 127.0.0.1\n  login me\n  password for-the-mirror\n",
	})
	t.Setenv("CFLAGS", "-DMINE")

	b := Box{Files: fstest.MapFS{"python/requirements.txt": {Data: []byte("pip\n")}}, Notify: t.Logf}
	venv, err := b.Venv(t.Context(), "snoop")
	require.NoError(t, err)
	seen := read(t, venv.find("snoop.txt")[0])
	assert.Contains(t, seen, "-DMINE")
	assert.False(t, strings.Contains(seen, secret), "the build saw a secret")
}

// spy puts a program on the PATH that keeps its variables and its home's files, by its arguments.
func spy(t *testing.T, name, version string) (seen func(word string) string) {
	dir := t.TempDir()
	write(t, dir, map[string]string{name: fmt.Sprintf(`#!/bin/sh
for word; do
	case $word in get|install|rebuild|-U) { env; cat ~/.npmrc; } >%[1]s/seen$word; ls -A ~ >%[1]s/seenhome$word;; esac
done 2>/dev/null
echo %[2]s
`, dir, version)})
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return func(word string) string { return read(t, dir, "seen"+word) }
}

func TestGoGetsItsSettingsAndNoSecrets(t *testing.T) {
	newUser(t)
	seen := spy(t, "go", "go1.26.0")
	t.Setenv("GOPROXY", "off")
	t.Setenv("no_proxy", "localhost")
	_, err := Box{Notify: t.Logf}.GoModule(t.Context(), []string{"example.invalid/m@v1.0.0"}, nil)
	require.NoError(t, err)
	assert.Subset(t, strings.Fields(seen("get")), []string{"GOPROXY=off", "no_proxy=localhost"})
	assert.False(t, strings.Contains(seen("get"), secret), "go saw a secret")
}

func TestOnlyNpmsDownloadGetsTheRegistrysToken(t *testing.T) {
	need(t, Node)
	home := newUser(t)
	seen := spy(t, "npm", "10.0.0")
	write(t, home, map[string]string{".npmrc": "fund=false\n//a.invalid/:_authToken=${MY_TOKEN}\n_auth=for-the-mirror\n"})
	t.Setenv("MY_TOKEN", "for-the-mirror")
	_, err := Box{Notify: t.Logf}.NodeModules(t.Context(), "node-rdkafka@1.0.0")
	require.NoError(t, err)
	assert.True(t, strings.Contains(seen("install"), "MY_TOKEN=for-the-mirror"))
	assert.False(t, strings.Contains(seen("install")+seen("rebuild"), secret), "npm saw a secret")
	assert.True(t, strings.Contains(seen("rebuild"), "fund=false"))
	assert.False(t, strings.Contains(seen("rebuild"), "for-the-mirror"), "the addon's build saw the token")
	assert.NotContains(t, seen("homerebuild"), ".aws")
}

func TestMavenGetsTheVariablesThatItsSettingsName(t *testing.T) {
	need(t, JDK)
	home := newUser(t)
	seen := spy(t, "mvn", "Apache Maven 3.9.9")
	write(t, home, map[string]string{".m2/settings.xml": "<password>${env.MY_TOKEN}</password>"})
	t.Setenv("MY_TOKEN", "for-the-mirror")
	_, _ = Box{Files: os.DirFS("../../drivers"), Notify: t.Logf}.Jars(t.Context(), JavaApp{Dir: "bare"})
	assert.True(t, strings.Contains(seen("-U"), "MY_TOKEN=for-the-mirror"))
	assert.False(t, strings.Contains(seen("-U"), secret), "Maven saw a secret")
}
