package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
)

const docusaurusPage = `---
title: Consumers
---
import Tabs from '@theme/Tabs';
import TabItem from '@theme/TabItem';

Welcome.

## Where to start {#start}

<Tabs>
<TabItem value="go" label="Go">

:::note
franz-go reads a topic from its
**beginning** by default.
:::

</TabItem>
</Tabs>

## Elsewhere

Nothing here is tested.
`

func TestADocsRepoAdoptsTheTool(t *testing.T) {
	r := newRepo(t)
	const page, feature = "site/docs/consumers.mdx", "site/features/start.feature"
	where := []string{"--docs", "site/docs", "--features", "site/features"}
	since := append([]string{"--since", "main"}, where...)
	r.write(page, docusaurusPage)

	draft := r.start("draft", "--docs", "site/docs", "consumers.mdx#start")
	draft.exitsWithin(patience, 0)
	r.write(feature, contents(draft.stdout))
	assert.Contains(t, r.exits(0, append([]string{"check"}, where...)...), "warning")

	r.write(feature, regexp.MustCompile(` *@todo\n`).ReplaceAllString(r.read(feature), "")+readsEverything)
	r.verify(0, where...)
	assert.Equal(t, results.Modelled, r.results().Claims[0].Status)
	r.sh("git init -q -b main; git add site; git commit -qm docs; git checkout -qb change")

	r.edit(page, "Nothing here is tested.", "Nothing here is tested. Nor is this.")
	out := r.verify(0, since...)
	assert.NotContains(t, out, "Kafka: ", "nothing is affected, so no broker starts")
	assert.Regexp(t, page+`:24: warning: .*Nor is this`, out)
	assert.Contains(t, r.verify(2, append([]string{"--since", "origin/gone"}, where...)...), "git fetch")

	r.edit(page, "by default", "by design")
	r.sh("git commit -qam reword")
	r.env = []string{"GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=" + r.dir, "GITHUB_STEP_SUMMARY=" + filepath.Join(r.dir, "summary.md")}
	assert.Regexp(t, `(?m)^::error file=site/docs/consumers.mdx,line=15\b`, r.verify(1, since...))
	assert.Contains(t, r.read("summary.md"), "consumers")

	assert.Contains(t, r.exits(0, append([]string{"accept"}, where...)...), "by design")
	r.verify(0, append(since, "--site", "out", "--junit", "out.xml")...)
	assert.Len(t, r.ran(), 1)
	assert.FileExists(t, filepath.Join(r.dir, "out/index.html"))
}

// verifiesTheEmbeddedGuide checks every quote, and runs the franz-go scenarios of one page. TestScenarios runs them all.
func verifiesTheEmbeddedGuide(t *testing.T, binary string) {
	r := newRepo(t)
	r.binary = binary
	assert.Contains(t, r.verify(0, "--client", "franz-go", "guide/byte-offsets.md"), "embedded guide")
	assert.NotEmpty(t, r.ran())
	assert.Greater(t, len(r.results().Claims), 80)
	assert.Contains(t, r.exits(0, "--version"), "1.2.3")
	assert.Contains(t, r.exits(0, "completion", "bash"), "verify-docs")
}

func TestTheArchiveWorksAnywhere(t *testing.T) {
	r := newRepo(t)
	r.sh(fmt.Sprintf("make -C '%s' dist VERSION=1.2.3 PLATFORMS=%s/%s DIST=\"$PWD\"; tar xzf *.tar.gz", testkit.Root, runtime.GOOS, runtime.GOARCH))
	verifiesTheEmbeddedGuide(t, filepath.Join(r.dir, fmt.Sprintf("verify-docs-1.2.3-%s-%s", runtime.GOOS, runtime.GOARCH), "verify-docs"))
}

func TestACloneInstalls(t *testing.T) {
	if _, err := os.Stat(filepath.Join(testkit.Root, ".git")); err != nil {
		testkit.Lacks(t, "this is not a git checkout")
	}
	r := newRepo(t)
	r.sh(fmt.Sprintf("git clone -q 'file://%s' clone; make -C clone install VERSION=1.2.3 PREFIX=\"$PWD\"; rm -rf clone", testkit.Root))
	verifiesTheEmbeddedGuide(t, filepath.Join(r.dir, "bin", "verify-docs"))
}

func TestMakeSaysWhichPackagesItAdds(t *testing.T) {
	r := newRepo(t)
	for _, name := range []string{"apt-get", "brew"} {
		r.write("fake/"+name, "#!/bin/sh\necho \"ran $*\"\n")
	}
	r.write("fake/id", "#!/bin/sh\necho 0\n")
	install := fmt.Sprintf(`chmod +x fake/*; PATH="$PWD/fake:$PATH" INSTALL=%%s sh '%s/.ci/install-packages' kcat maven`, testkit.Root)

	out := r.sh(fmt.Sprintf(install, ""))
	require.Regexp(t, `ran install .*kcat maven`, out)
	assert.Less(t, strings.Index(out, "missing: kcat maven"), strings.Index(out, "ran "))
	assert.NotContains(t, r.sh(fmt.Sprintf(install, "no")), "ran ")
}
