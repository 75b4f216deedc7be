package run_test

import (
	"bytes"
	"fmt"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/internal/source"
	"verifydocs/internal/testkit/sample"
)

const (
	benchSentence = "A group on page %d resumes from **commit** %d, whatever `auto.offset.reset` says."
	benchSection  = "\n## Section %d\n\n%s librdkafka waits, e.g. for 5.5 seconds.\nSee [the start](#section-0). " +
		"It then reads to the end.\n\n- One item.\n- Another item.\n\n```sh\nkcat -C\n```\n"
	benchFeature = `Feature: F
Docs: %s#section-%d
Rule: R
> %s
Scenario Outline: "resumes … whatever auto.offset.reset says"
Given a Kafka topic
And records 10-20 are published
When a <client> consumer starts with:
| auto.offset.reset | earliest |
Then it resumes at 10
Examples:
| client |
| kcat |
| Java |
`
)

// BenchmarkCheck checks pages of five sections on disk, with a feature and a claim for each section.
func BenchmarkCheck(b *testing.B) {
	for format, extension := range map[string]string{"Markdown": ".md", "HTML": ".html"} {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/pages=%d", format, count), func(b *testing.B) {
				pages, features := benchGuide(b, count, extension)
				for b.Loop() {
					result := run.Load(pages, features).Results()
					require.Empty(b, result.Problems)
					require.Len(b, result.Claims, 5*count)
				}
			})
		}
	}
}

func benchGuide(b *testing.B, count int, extension string) (_, _ source.Tree) {
	files := sample.Files{}
	builder := goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	for p := range count {
		name := fmt.Sprintf("part-%d/page-%d", p/100, p)
		text := []byte("# Page\n")
		for s := range 5 {
			sentence := fmt.Sprintf(benchSentence, p, s)
			text = fmt.Appendf(text, benchSection, s, sentence)
			feature := fmt.Sprintf(benchFeature, name+extension, s, sentence)
			files[fmt.Sprintf("features/%s/section-%d.feature", name, s)] = feature
		}
		if extension == ".html" {
			var built bytes.Buffer
			require.NoError(b, builder.Convert(text, &built))
			text = fmt.Appendf(nil, "<!doctype html><nav><a href=/>Home</a></nav><main>%s</main>", built.Bytes())
		}
		files["docs/"+name+extension] = string(text)
	}
	files.Write(b)
	syscall.Sync() // or the disk is written while the check is timed
	return sample.OnDisk(b, "docs"), sample.OnDisk(b, "features")
}

// BenchmarkOurGuide checks the guide of this repository. With -benchtime 1x it shows what a new process pays.
func BenchmarkOurGuide(b *testing.B) {
	b.Chdir("../../../..")
	pages, features := sample.OnDisk(b, "docs"), sample.OnDisk(b, "features")
	for b.Loop() {
		require.Empty(b, run.Load(pages, features).Problems)
	}
}
