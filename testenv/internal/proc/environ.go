package proc

import (
	"os"
	"strings"
)

// locators are the variables without which some programs do not find their libraries, headers or locale.
var locators = []string{
	"PATH", "LANG", "LC_ALL", "LOCALE_ARCHIVE", "JAVA_HOME", "SDKROOT", "DEVELOPER_DIR", "CPATH", "LIBRARY_PATH",
	"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "NIX_LD", "NIX_LD_LIBRARY_PATH",
}

// Before sets a variable such as PATH to dir, and then the caller's own directories.
func Before(name, dir string) string {
	return name + "=" + strings.TrimSuffix(dir+":"+os.Getenv(name), ":")
}

// Environ is the caller's environment cut down to what locates programs, so it holds no secrets.
func Environ(extra ...string) []string {
	var env []string
	for _, name := range locators {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, extra...)
}
