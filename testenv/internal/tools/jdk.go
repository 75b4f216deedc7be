package tools

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
)

// The newest JDKs that all but Spark 3.5 run on, and that it runs on.
const newestJDK, newestOldJDK = 25, 21

// JDK and OldJDK are one installation, with two limits on its version.
var JDK, OldJDK = findsHomebrews(jdk("JDK", newestJDK)), findsHomebrews(jdk("JDK for Spark 3.5", newestOldJDK))

func jdk(name string, newest int) Program {
	return Program{Name: name, command: "java", args: []string{"--describe-module", "jdk.compiler"},
		version:   regexp.MustCompile(`jdk\.compiler@(\S+)`),
		supported: func(major, _ int) bool { return major >= 17 && major <= newest },
		wanted:    fmt.Sprintf("17 to %d; JAVA_HOME chooses one", newest),
		apt:       "openjdk-17-jdk-headless", brew: "openjdk@17"}
}

func findsHomebrews(p Program) Program {
	p.find = func(ctx context.Context, p Program) (string, string, error) {
		if err := adoptHomebrewJDK(ctx); err != nil {
			return "", "", err
		}
		path := p.path()
		version, err := p.checkAt(ctx, path)
		return path, version, err
	}
	return p
}

var adopting sync.Mutex

// adoptHomebrewJDK sets JAVA_HOME to a JDK of Homebrew's, which are not on the PATH, if that runs more than the PATH's
// does. Through the variable, Maven and examples get the same one.
func adoptHomebrewJDK(ctx context.Context) error {
	adopting.Lock()
	defer adopting.Unlock()
	brew, _ := exec.LookPath("brew")
	if brew == "" || os.Getenv("JAVA_HOME") != "" {
		return nil
	}
	for _, p := range []Program{jdk("", newestOldJDK), jdk("", newestJDK)} {
		if _, err := p.checkAt(ctx, p.command); err == nil {
			return nil
		}
		for _, formula := range []string{"openjdk@17", "openjdk@21", "openjdk@25", "openjdk"} {
			home := filepath.Join(filepath.Dir(filepath.Dir(brew)), "opt", formula)
			if _, err := p.checkAt(ctx, filepath.Join(home, "bin", "java")); err == nil {
				return os.Setenv("JAVA_HOME", home)
			}
		}
	}
	return nil
}
