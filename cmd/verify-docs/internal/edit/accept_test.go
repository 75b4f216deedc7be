package edit

import (
	"os"
	"strings"
	"testing"

	"verifydocs/internal/testkit/sample"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func featureOnDisk(t *testing.T, name string) string {
	content, err := os.ReadFile("features/" + name)
	require.NoError(t, err)
	return string(content)
}

func TestAcceptKeepsAllElse(t *testing.T) {
	windows := func(text string) string {
		return "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n")
	}
	reworded := strings.NewReplacer(
		"5 seconds", "for 5 seconds", "Reset policy", "Starting", "this first", "this page first",
	).Replace(samplePage)
	sample.Files{"docs/a.md": reworded, "features/a.feature": windows(full)}.Write(t)
	require.NoError(t, os.Chmod("features/a.feature", 0o660))

	edits, err := accept(loadDisk(t), nil, false)
	require.NoError(t, err)
	require.Len(t, edits, 3)
	assert.Equal(t, "features/a.feature:13\n-    > 5 seconds.\n+    > for 5 seconds.", edits[1].String())
	assert.Equal(t, windows(strings.NewReplacer(
		"#reset-policy", "#starting", "> 5 seconds", "> for 5 seconds", "this first", "this page first",
	).Replace(full)), featureOnDisk(t, "a.feature"))
	info, err := os.Stat("features/a.feature")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o660), info.Mode())
	assert.Len(t, loadDisk(t).Problems, 1, "only the @todo is left")
}

func TestAcceptTakesOnlyClearMatches(t *testing.T) {
	const exemptSection = header + "@exempt\nRule: R\nReason: x\n"
	for name, test := range map[string]struct {
		page, feature string
		want          []string
	}{
		"changed cell": {
			samplePage, sample.Quoting("| Client | Default |", "| Java | earliest |"), []string{"    > | Java | latest |"},
		},
		"split sentence": {
			"## Reset policy\nIt commits first. Then it stops. Other.",
			sample.Quoting("It commits first and then it stops."),
			[]string{"    > It commits first. Then it stops."},
		},
		"respelled heading": {"## Reset policies\nText.", exemptSection, []string{"  Docs: a.md#reset-policies"}},
		"unrelated heading": {"## Offsets\nText.", exemptSection, nil},
		"rival headings":    {"## Reset policy 1\n## Reset policy 2", exemptSection, nil},
		"distant sentence":  {"## Reset policy\nlibrdkafka never pauses for anything.", header + rule + scenario, nil},
		"rival sentences": {
			"## Reset policy\nlibrdkafka waits 6 seconds. librdkafka waits 7 seconds.", header + rule + scenario, nil,
		},
		"another's sentence": {
			"## Reset policy\nJava waits 5 seconds.", sample.Quoting("Java waits 5 seconds.") + rule + scenario, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			sample.Files{"docs/a.md": test.page, "features/a.feature": test.feature}.Write(t)
			guide := loadDisk(t)
			require.Len(t, guide.Problems, 1)
			edits, err := accept(guide, nil, false)
			require.NoError(t, err)
			if test.want == nil {
				assert.Empty(t, edits)
				assert.Equal(t, test.feature, featureOnDisk(t, "a.feature"))
				return
			}
			require.Len(t, edits, 1)
			assert.Equal(t, test.want, edits[0].New)
			assert.Empty(t, loadDisk(t).Problems)
		})
	}
}

func TestAcceptWithPathsAndFailures(t *testing.T) {
	drifted := sample.Quoting("librdkafka then waits 5 seconds.")
	sample.Files{
		"docs/a.md":          samplePage,
		"features/a.feature": drifted, "features/b.feature": drifted, "features/c.feature": drifted,
	}.Write(t)

	_, err := accept(loadDisk(t), []string{"features/a.feature", "features/z.feature"}, false)
	require.ErrorContains(t, err, "matches nothing")
	edits, err := accept(loadDisk(t), []string{"features/a.feature:3"}, false)
	require.NoError(t, err)
	assert.Len(t, edits, 1)
	assert.Equal(t, drifted, featureOnDisk(t, "b.feature"))

	guide := loadDisk(t)
	require.NoError(t, os.WriteFile("features/b.feature", []byte("# new\n"+drifted), 0o644))
	edits, err = accept(guide, nil, false)
	require.NoError(t, err)
	assert.Empty(t, edits, "a.feature now quotes the sentence, so the others must be named")
	edits, err = accept(guide, []string{"features/b.feature:3", "features/c.feature:3"}, false)
	require.ErrorContains(t, err, "features/b.feature was not changed: it was edited")
	require.Len(t, edits, 1)
	assert.Equal(t, "features/c.feature", edits[0].Path)

	guide.Features.Embedded = true
	_, err = accept(guide, nil, false)
	assert.ErrorContains(t, err, "embedded guide")
}

func todo(lines ...string) string {
	return "Feature: F\n  Docs: a.md\n  @todo\n  Rule: R\n    > " + strings.Join(lines, "\n    > ") + "\n"
}

func TestOnlyALineOfTheRuleForcesIt(t *testing.T) {
	for path, forces := range map[string]bool{
		"features/a.feature:4": true, "a.feature:5": true,
		"features/a.feature": false, "features/a.feature:1": false, "features/a.feature:2": false, "docs/a.md:1": false,
	} {
		sample.Files{"docs/a.md": "It waits for 6 days.", "features/a.feature": todo("It waits for 5 days.")}.Write(t)
		edits, err := accept(loadDisk(t), []string{path}, false)
		require.NoError(t, err)
		assert.Equal(t, forces, len(edits) == 1, path)
	}
}

func TestAQuoteTooLongToCompareIsLeftAlone(t *testing.T) {
	long := strings.Repeat("word ", maxTokens)
	problems := advised(load(long+"6.", todo(long+"5.")))
	assert.Contains(t, problems[1].Details(), "too many to compare")
}

func TestAFeatureWithMarksIsLeftForUpgrade(t *testing.T) {
	marked := todo("It waits for [5](<n>) days.")
	sample.Files{"docs/a.md": "It then waits for 5 days.", "features/a.feature": marked}.Write(t)
	guide := loadDisk(t)
	edits, err := accept(guide, []string{"features/a.feature:4"}, false)
	require.NoError(t, err)
	assert.Empty(t, edits)
	assert.Equal(t, marked, featureOnDisk(t, "a.feature"))
	assert.Contains(t, advised(guide)[0].Reason, "verify-docs upgrade")
}
