package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"verifydocs/docs"
	"verifydocs/features"
)

// repository commits a copy of the guide, and gives its directory.
func (b *bench) repository() (string, error) {
	dir, err := os.MkdirTemp(b.Scratch, "repository")
	if err != nil {
		return "", err
	}
	if err := errors.Join(os.CopyFS(dir+"/docs", docs.FS), os.CopyFS(dir+"/features", features.FS)); err != nil {
		return "", err
	}
	git := exec.CommandContext(b.Context, "sh", "-ec", `git init -q; git add .
		git -c user.name=bench -c user.email=bench@example.invalid -c commit.gpgsign=false commit -qm guide`)
	git.Dir = dir
	if out, err := git.CombinedOutput(); err != nil {
		return "", fmt.Errorf("git: %w\n%s", err, out)
	}
	return dir, nil
}

// reword times --since after a sentence and its quote are reworded.
func (b *bench) reword() error {
	dir, err := b.repository()
	if err != nil {
		return err
	}
	for _, name := range []string{"docs/guide/start-offsets.md", "features/start-offsets/assign-the-partition-directly.feature"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		reworded := strings.ReplaceAll(string(text), "automatically even for", "by itself even for")
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(reworded), 0o600)); err != nil {
			return err
		}
	}
	m, err := b.median(dir, onKafka, "--strict", "--since", "HEAD")
	if err != nil {
		return err
	}
	if len(m.Due()) > 0 || !strings.Contains(string(m.Output), ": reworded") {
		return fmt.Errorf("the rewording ran %d scenarios, or was not listed\n%s", len(m.Due()), m.Output)
	}
	b.row("A pull request that only rewords", "Under 1 s", "%.2f s", m.Seconds)
	return nil
}

// watchedFeature takes a client, and the last record to publish and to read.
const watchedFeature = `Feature: Watched
  Docs: guide/reset-policies.md#where-a-new-group-starts

  Rule: It reads what is there
    > Set auto.offset.reset=earliest when a new group must read what is already in the topic.

    Scenario: A new group
      Given a Kafka topic
      And records 1-%[2]d are published
      When a %[1]s consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-%[2]d
`

// watch times --watch, from the save of a changed scenario to its verdict. The whole guide is checked at each save.
func (b *bench) watch() error {
	var figures []string
	for _, client := range []string{"franz-go", "librdkafka"} {
		seconds, err := b.saves(client)
		if err != nil {
			return err
		}
		slices.Sort(seconds)
		figures = append(figures, fmt.Sprintf("%.2f s on %s", seconds[len(seconds)/2], client))
	}
	b.row("From a save to its verdict under `--watch`", "Under 1 s", "%s", strings.Join(figures, ", "))
	return nil
}

// saves gives the time of five saves, after a first run that starts the broker and the client.
func (b *bench) saves(client string) (seconds []float64, err error) {
	const name = "features/watched.feature"
	dir, err := b.repository()
	var saved time.Time
	save := func() error {
		saved = time.Now()
		return os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, watchedFeature, client, 10+len(seconds)), 0o600)
	}
	if err != nil {
		return nil, err
	} else if err := save(); err != nil {
		return nil, err
	}
	there := b.Harness
	there.Dir = dir
	cmd := there.Command("--watch", onKafka, name)
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		return nil, err
	}
	defer func() { _, _ = cmd.Cancel(), cmd.Wait() }() // it exits with 130
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), "Claims: ") {
			continue
		}
		if !strings.Contains(lines.Text(), "Scenarios: 1 passed") {
			return nil, fmt.Errorf("--watch says: %s", lines.Text())
		}
		if seconds = append(seconds, time.Since(saved).Seconds()); len(seconds) > 5 {
			return seconds[1:], nil
		}
		if err := save(); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("--watch ended by itself")
}
