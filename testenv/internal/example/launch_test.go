package example

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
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
