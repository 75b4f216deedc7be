package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/model"
)

// measured is one run of the binary.
type measured struct {
	seconds float64
	// gib is the peak of the resident memory of all its processes together.
	gib float64
	// ran are the scenarios that it selected.
	ran    []*model.Scenario
	result *model.Result
}

func place(s *model.Scenario) string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// identity tells apart the scenarios of one line, which has one for each item of a cell, or release of a client.
func identity(s *model.Scenario) string { return place(s) + ": " + s.Name }

// measure runs the binary in dir, which must exit 0.
func (b *bench) measure(dir string, args ...string) (m measured, err error) {
	binary, err := filepath.Abs(b.binary)
	if err != nil {
		return m, err
	}
	path := filepath.Join(b.scratch, "results.json")
	var out bytes.Buffer
	cmd := exec.CommandContext(b.ctx, binary, append([]string{"--json", path}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &out
	cmd.Env = append(os.Environ(), b.env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return m, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	tick := time.NewTicker(500 * time.Millisecond)
	defer tick.Stop()
	for running := true; running; {
		select {
		case <-tick.C:
			m.gib = max(m.gib, residentGiB(int32(cmd.Process.Pid)))
		case err = <-ended:
			m.seconds, running = time.Since(began).Seconds(), false
		}
	}
	if err != nil {
		return m, fmt.Errorf("%s: %w\n%s", b.binary, err, out.Bytes())
	}
	if m.result, err = report.Merge([]string{path}); err != nil {
		return m, err
	}
	idle := func(s *model.Scenario) bool { return s.LeftOut || s.OutOfRange }
	for _, claim := range m.result.Claims {
		m.ran = append(m.ran, slices.DeleteFunc(slices.Clone(claim.Scenarios), idle)...)
	}
	return m, nil
}

// median is the middle one of five runs, for commands that are too short to trust one.
func (b *bench) median(dir string, args ...string) (m measured, err error) {
	runs := make([]measured, 5)
	for i := range runs {
		if runs[i], err = b.measure(dir, args...); err != nil {
			return m, err
		}
	}
	slices.SortFunc(runs, func(a, b measured) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[2], nil
}

// repository commits a copy of the guide.
func (b *bench) repository() (dir string, err error) {
	if dir, err = os.MkdirTemp(b.scratch, "repository"); err != nil {
		return "", err
	}
	pages := os.CopyFS(filepath.Join(dir, "docs"), docs.FS)
	if err := cmp.Or(pages, os.CopyFS(filepath.Join(dir, "features"), features.FS)); err != nil {
		return "", err
	}
	git := exec.CommandContext(b.ctx, "sh", "-ec", `git init -q; git add .
		git -c user.name=bench -c user.email=bench@example.invalid -c commit.gpgsign=false commit -qm guide`)
	git.Dir = dir
	if out, err := git.CombinedOutput(); err != nil {
		return "", fmt.Errorf("git: %w\n%s", err, out)
	}
	return dir, nil
}

// megabytes adds up the files under root/dir. A directory that was never made has none.
func megabytes(root, dir string) int64 {
	var total int64
	_ = filepath.Walk(filepath.Join(root, dir), func(_ string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total / 1e6
}

// residentGiB adds up a process and its descendants. Pages that they share count more than once.
func residentGiB(root int32) float64 {
	all, _ := process.Processes()
	children := map[int32][]*process.Process{}
	for _, p := range all {
		if parent, err := p.Ppid(); err == nil {
			children[parent] = append(children[parent], p)
		}
	}
	var total uint64
	for queue := []*process.Process{{Pid: root}}; len(queue) > 0; queue = append(queue[1:], children[queue[0].Pid]...) {
		if memory, err := queue[0].MemoryInfo(); err == nil {
			total += memory.RSS
		}
	}
	return float64(total) / (1 << 30)
}
