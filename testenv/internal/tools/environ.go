package tools

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// settings says where a package manager or compiler finds the user's configuration. It gets that, and the variables
// that examples get, but nothing else of the user's environment, which may hold secrets.
type settings struct {
	// variables matches the names of the environment variables that configure it.
	variables *regexp.Regexp
	// files are its configuration files, and kept the other things that it needs from the user's home.
	// A relative path is in that home.
	files, kept []string
	// expands is set if its files can name further variables, such as one that holds a registry's token.
	expands bool
}

func names(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)$`)
}

// These patterns have no open ends where a secret could fit, as GO\w+ would fit GOOGLE_API_KEY.
var (
	network = names(`(?i:(?:https?|all|no)_proxy)`, `(?:NIX_)?SSL_CERT_(?:FILE|DIR)`, `(?:REQUESTS|CURL)_CA_BUNDLE`,
		`NODE_EXTRA_CA_CERTS`, `OPENSSL_CONF`)
	compilers = names(`CC|CXX|AR|(?:C|CPP|CXX|LD|ARCH)FLAGS`, `(?:C|CPLUS)_INCLUDE_PATH`, `MACOSX_DEPLOYMENT_TARGET`,
		`PKG_CONFIG(?:_PATH|_LIBDIR|_SYSROOT_DIR)?`, `NIX_(?:CFLAGS_COMPILE|LDFLAGS)`, `CMAKE_PREFIX_PATH`,
		`(?:RUSTUP|CARGO)_HOME`)
	// homes say where the user's files are. A version manager's shim needs them to find the real program.
	homes = names(`HOME|TMPDIR|USER|LOGNAME|NETRC`, `XDG_(?:CONFIG|CACHE|DATA)_(?:HOME|DIRS)`,
		`(?:PYENV|NODENV|GOENV|JENV|ASDF|MISE|VOLTA|NVM|SDKMAN)_\w*(?:ROOT|DIR|HOME|VERSION)`)

	pipSettings = settings{
		variables: names(`PIP_\w+`),
		files: []string{".config/pip/pip.conf", ".pip/pip.conf", "Library/Application Support/pip/pip.conf",
			"/etc/pip.conf", "/etc/xdg/pip/pip.conf", "/Library/Application Support/pip/pip.conf"},
		kept: []string{".cache/pip", "Library/Caches/pip", ".rustup", ".cargo/config.toml", ".cargo/registry"},
	}
	npmSettings = settings{
		variables: names(`(?i:npm_config_.+)`, `NODE_OPTIONS`, `NODEJS_ORG_MIRROR`), expands: true,
		files: []string{".npmrc", "/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc", "/opt/homebrew/etc/npmrc"},
		kept:  []string{".cache/node-gyp", "Library/Caches/node-gyp"},
	}
	mavenSettings = settings{
		variables: names(`MAVEN_(?:OPTS|ARGS|CONFIG|HOME|SKIP_RC)`, `M2_HOME`, `(?:JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS`),
		files:     []string{".m2/settings.xml", ".mavenrc", "/etc/maven/settings.xml", "/etc/mavenrc"}, expands: true,
	}
	// Go fetches private modules through git.
	goSettings = settings{
		variables: names(`GO(?:ROOT|PATH|ENV|CACHE|CACHEPROG|MODCACHE|TMPDIR|TOOLCHAIN|EXPERIMENT|DEBUG|FIPS140)`,
			`GO(?:PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|AUTH|VCS|AMD64|ARM64)`, `CGO_(?:ENABLED|\w+FLAGS\w*)`,
			`GIT_(?:CONFIG\w*|SSH\w*|SSL_\w+|ASKPASS|EXEC_PATH|TERMINAL_PROMPT)`, `SSH_AUTH_SOCK`),
		files: []string{".gitconfig", ".config/git/config"}, expands: true,
	}
)

// userVariables are the user's variables whose names match one of the patterns.
func userVariables(patterns ...*regexp.Regexp) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p != nil && p.MatchString(name) })
	})
}

// inUsersHome resolves a path against the user's home, or the XDG directory that replaces .config or .cache there.
func inUsersHome(path string) string {
	for dir, variable := range map[string]string{".config/": "XDG_CONFIG_HOME", ".cache/": "XDG_CACHE_HOME"} {
		if rest, inside := strings.CutPrefix(path, dir); inside && os.Getenv(variable) != "" {
			return filepath.Join(os.Getenv(variable), rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(os.Getenv("HOME"), path)
}

var (
	absolutePath = regexp.MustCompile(`[=\s](/[^\s"']+)`)
	pathInHome   = regexp.MustCompile(`(?:~|\$\{HOME\})/([^\s"']+)`)
	reference    = regexp.MustCompile(`\$\{?(?:env\.)?(\w+)`)
)

// text is the user's whole configuration, for searching: the variables, the files, and any files that the variables name.
func (s settings) text() string {
	text, files := strings.Join(userVariables(s.variables), "\n"), slices.Clone(s.files)
	for _, found := range absolutePath.FindAllStringSubmatch(text, -1) {
		files = append(files, found[1])
	}
	for _, file := range files {
		if info, err := os.Stat(inUsersHome(file)); err == nil && info.Mode().IsRegular() && info.Size() < 1<<20 {
			data, _ := os.ReadFile(inUsersHome(file))
			text += "\n" + string(data)
		}
	}
	return text
}

// command makes a command that runs no package's code, and so may have the user's home, with the credentials in it.
func (s settings) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Env = proc.Environ(userVariables(s.variables, network, compilers, homes)...)
	if !s.expands {
		return cmd
	}
	for _, found := range reference.FindAllStringSubmatch(s.text(), -1) {
		if value, ok := os.LookupEnv(found[1]); ok {
			cmd.Env = append(cmd.Env, found[1]+"="+value)
		}
	}
	return cmd
}

// npmCredential is a variable or a line of .npmrc that only a download needs.
var npmCredential = regexp.MustCompile(`(?i)^(?:npm_config_)?[^=]*(?:_auth|_authToken|_password)\s*=`)

// build runs a command that may run a package's code. Its home is a new directory in cmd.Dir, which holds only
// the package manager's own files and what prepare adds. Any Env of cmd is added to its environment.
func (s settings) build(ctx context.Context, name string, cmd *exec.Cmd, prepare func(home string) error) error {
	home, err := os.MkdirTemp(cmd.Dir, "home")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := prepare(home); err != nil {
		return err
	}
	paths := slices.Concat(s.files, s.kept)
	for _, found := range pathInHome.FindAllStringSubmatch(s.text(), -1) {
		paths = append(paths, found[1])
	}
	for _, path := range paths {
		link := filepath.Join(home, path)
		if _, free := os.Lstat(link); filepath.IsLocal(path) && exists(inUsersHome(path)) && free != nil {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(inUsersHome(path), link))
		}
	}
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(userVariables(s.variables), npmCredential.MatchString)
	cmd.Env = slices.Concat(proc.Environ("HOME="+home, "TMPDIR="+home), userVariables(network, compilers), own, cmd.Env)
	_, err = proc.RunSupervised(ctx, name, cmd)
	return err
}

// netrcFor cuts the user's .netrc down to its default entry, and the entries for hosts that the settings name.
func netrcFor(settings string) string {
	data, _ := os.ReadFile(cmp.Or(os.Getenv("NETRC"), inUsersHome(".netrc")))
	var kept strings.Builder
	wanted := false
	words := netrcWord.FindAllString(string(data), -1)
	for i := 0; i < len(words); i++ {
		word, value := words[i], ""
		if slices.Contains([]string{"machine", "login", "user", "password", "account"}, word) && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch word {
		case "machine":
			wanted = regexp.MustCompile(`(?i)[/@]` + regexp.QuoteMeta(value) + `(?:[:/\s]|$)`).MatchString(settings)
		case "default":
			wanted = true
		}
		if wanted && (value != "" || word == "default") {
			kept.WriteString(word + " " + value + "\n")
		}
	}
	return kept.String()
}

// netrcWord is a word, which may be in quotes, or a whole line of comment.
var netrcWord = regexp.MustCompile(`(?m)^[ \t]*#.*|"(?:[^"\\]|\\.)*"|\S+`)

// run is proc.Run for a command whose output is not needed.
func run(ctx context.Context, name string, cmd *exec.Cmd) error {
	_, err := proc.Run(ctx, name, cmd)
	return err
}
