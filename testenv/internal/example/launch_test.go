package example

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv/internal/host"
)

func TestNoValueOfTheRunReachesTheCache(t *testing.T) {
	lookUp := func(literal string, _ string) string { return "f(" + literal + ")" }
	for code, want := range map[string]string{
		`a("x secret", '"', "secret-2") // secret`: `a(f("x V1_"), '"', f("V0_")) // V1_`,
		"a(`secret`, \"\\\"\", \"plain\")":         "a(f(`V1_`), \"\\\"\", \"plain\")",
		`a(secret)`:                                "",
	} {
		got, env, ok := Example{Code: code, Values: []string{"secret", "", "secret-2"}}.withoutValues(lookUp)
		if assert.Equal(t, want != "", ok, code); ok {
			assert.Equal(t, want, strings.ReplaceAll(got, "VERIFY_DOCS_", "V"))
			assert.Contains(t, env, "VERIFY_DOCS_1_=secret")
		}
	}
}

func TestAJavaFileIsNamedAfterItsPublicType(t *testing.T) {
	for code, want := range map[string]string{
		"class A {}\npublic final class B {}":                "B.java",
		"class A {\n  public class Inner {}\n}":              "Example.java",
		"/*\npublic class Old {\n*/\npublic record New() {}": "New.java",
	} {
		assert.Equal(t, want, javaFile(code), code)
	}
}

// Scenarios share the build of the same code, so it must not depend on the deadline of the one that asked first.
func TestAStepThatHasEndedSpoilsNoBuildOfC(t *testing.T) {
	h := host.New(os.DirFS("../../drivers"), nil)
	defer h.Shutdown(t.Context())
	if err := h.Require(t.Context(), langC.programs...); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	l := &launch{
		Example: Example{Language: "c", Code: "int main(void) { return 0; }"}, Session: Session{Host: h},
		home: t.TempDir(), notes: notes(t.TempDir()),
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = langC.command(l, ended)
	_, err := langC.command(l, t.Context())
	require.NoError(t, err)
}
