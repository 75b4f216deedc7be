package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// release is the commit whose binary and guide are the measure of speed.
const release = "31dfeff"

// This step of the release's guide expects only a part of an error's name, and so fails today. It is the last of its
// scenarios, so they do all their work.
const (
	correctedFile = "features/start-offsets/offsets-that-are-out-of-range.feature"
	correctedStep = `Then it fails with "OffsetOutOfRange"`
)

// againstRelease times the release's binary on its own guide, and today's binary on that guide once it is upgraded.
func (b *bench) againstRelease() error {
	old, upgraded := *b, *b
	old.Dir, upgraded.Dir = filepath.Join(b.Scratch, "release"), filepath.Join(b.Scratch, "upgraded")
	old.Binary = filepath.Join(old.Dir, "verify-docs")
	unpack := exec.CommandContext(b.Context, "sh", "-ec", `mkdir "$2" "$3"
		git archive -o "$2.tar" "$1"; cd "$2"; tar -xf "$2.tar"; cp -R docs features "$3"
		go build -buildvcs=false -o verify-docs ./cmd/verify-docs`, "unpack", release, old.Dir, upgraded.Dir)
	if out, err := unpack.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build %s: %w\n%s", release, err, out)
	}
	if m, err := upgraded.Exec("upgrade"); err != nil {
		return err
	} else if m.Code != model.ExitOK {
		return fmt.Errorf("upgrade exits %d\n%s", m.Code, m.Output)
	}

	var before, after, floor harness.Run
	err := b.forgetClasses()
	if err != nil {
		return err
	}
	for range 2 { // the first pass fills the caches
		if before, err = old.measure(old.Dir, onKafka); err != nil {
			return err
		}
		if after, err = upgraded.Results(onKafka); err != nil {
			return err
		}
		if err := sameWork(before.Due(), after.Due()); err != nil {
			return err
		}
		if floor, err = b.measure(floorDir, onKafka, "--jobs", "1"); err != nil {
			return err
		}
	}
	b.row("The guide of "+release+", upgraded, beside the binary of "+release,
		"At most two thirds of that binary's time. The aim is 3 times the floor",
		"%.2f of it: %.0f s against %.0f s, for %d scenarios. That is %.1f against %.1f times the floor of %.0f s",
		after.Seconds/before.Seconds, after.Seconds, before.Seconds, len(after.Due()),
		after.Seconds/floor.Seconds, before.Seconds/floor.Seconds, floor.Seconds)
	return nil
}

// forgetClasses removes the JVMs' archives of classes from the cache. Each holds only what its first run loaded, which
// may have been one small test, so both binaries must make theirs on the guide that they are timed on.
func (b *bench) forgetClasses() error {
	env := testenv.New(testenv.Options{})
	defer env.Close()
	cache, err := env.SurveyCache(b.Context)
	if err != nil {
		return err
	}
	archives, err := fs.Glob(os.DirFS(cache.Dir), "*-app-*/classes.jsa")
	for _, archive := range archives {
		err = errors.Join(err, os.Remove(filepath.Join(cache.Dir, archive)))
	}
	return err
}

// sameWork returns an error unless as many scenarios ran after the upgrade as before it, and each ran to its end.
func sameWork(before, after []*model.Scenario) error {
	if len(after) != len(before) {
		return fmt.Errorf("%s ran %d scenarios, and its upgraded guide has %d", release, len(before), len(after))
	}
	for _, s := range after {
		corrected := s.File == correctedFile && s.Failure != nil && s.Failure.Assertion && s.Failure.Step == correctedStep
		if s.Status != model.Passed && !corrected {
			return fmt.Errorf("in the upgraded guide, %s is %s: %s %+v", identity(s), s.Status, s.Reason, s.Failure)
		}
	}
	return nil
}
