package command

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/cmd/verify-docs/internal/since"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/cmd/verify-docs/internal/watch"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// watching is the state of --watch.
type watching struct {
	*Call
	files    *watch.Watcher
	progress *progress
	runner   *run.Runner
	verdicts watch.Verdicts
	// guide is the pages, the features and the settings, as they were before they were last read.
	guide watched
	// product has each of the product's sources, as it was before the last run.
	product map[string]watched
	// ended has the scenarios that the last run finished before any save cut it short.
	ended map[*model.Scenario]bool
}

// watched is some files, and their state at one time.
type watched struct {
	roots []watch.Root
	state watch.State
}

var errNewSettings = errors.New(settings.Name + " has changed")

// WatchFiles runs the selected scenarios, and then at each save those that it has changed, until it is interrupted.
func (c *Call) WatchFiles(ctx context.Context) (int, error) {
	if c.embedded() {
		return 0, errors.New("--watch needs pages and features of your own: name them with --docs and --features")
	}
	if c.Shard != "" || c.Run.Isolate {
		return 0, errors.New("--watch keeps one set of brokers and clients up, so it takes neither --shard nor --isolate")
	}
	files, err := watch.New()
	if err != nil {
		return 0, err
	}
	defer files.Close()
	w := &watching{Call: c, files: files, progress: newProgress(c.Stderr)}
	code, err := w.run(ctx)
	if !errors.Is(err, errNewSettings) {
		return code, err
	}
	// The flags and the own clients are set once in a process.
	fmt.Fprintf(c.Stderr, "%s, so everything starts again.\n", err)
	binary, err := os.Executable()
	if err == nil {
		err = syscall.Exec(binary, os.Args, os.Environ())
	}
	return 0, fmt.Errorf("cannot start again: %w", err)
}

func (w *watching) run(ctx context.Context) (code int, err error) {
	p, selected, err := w.reload(ctx)
	if err != nil {
		return 0, err
	}
	w.runner, code, err = w.start(ctx, w.progress, func(done, total int, s *model.Scenario) {
		w.ended[s] = true
		w.progress.finished(done, total, s)
	})
	if w.runner == nil {
		return code, err
	}
	defer w.runner.Close(ctx)
	for {
		more := false
		if err == nil {
			more, err = w.pass(ctx, p, selected)
		}
		if err != nil && ctx.Err() == nil { // the next save may mend it
			w.product = nil
			fmt.Fprintln(w.Stderr, "verify-docs:", report.Plain(err.Error()))
		}
		if err = nil; !more {
			err = w.awaitSave(ctx)
		}
		if ctx.Err() != nil {
			return ExitInterrupted, nil
		} else if err != nil {
			return 0, err
		}
		if p, selected, err = w.reload(ctx); errors.Is(err, errNewSettings) {
			return 0, err
		}
	}
}

// reload notes the state of the guide, and then reads it, so that no save can fall between the two.
func (w *watching) reload(ctx context.Context) (p project, selected []*claims.Binding, err error) {
	w.guide, err = w.look(
		watch.Root{Path: cmp.Or(w.Docs, "docs"), Counts: page.IsPage},
		watch.Root{Path: cmp.Or(w.Features, "features"), Counts: func(f string) bool { return filepath.Ext(f) == ".feature" }},
		watch.Root{Path: settings.Name, Counts: func(string) bool { return true }})
	file, unreadable := w.ReadSettings(source.Tree{FS: os.DirFS("."), Dir: "."})
	if err = cmp.Or(err, unreadable); err != nil {
		return p, nil, err
	} else if !file.Equal(w.settings) {
		return p, nil, errNewSettings
	}
	if p, selected, err = w.selectScenarios(ctx); errors.Is(err, errOnlyFaults) {
		err = nil
	}
	return p, selected, err
}

// look gives the state of some roots, less what this process writes.
func (w *watching) look(roots ...watch.Root) (now watched, err error) {
	for _, root := range roots {
		now.roots = append(now.roots, watch.Root{Path: root.Path, Counts: func(file string) bool {
			return root.Counts(file) && !w.Outputs.Writes(file) && !isOurLog(file)
		}})
	}
	now.state, err = w.files.Look(now.roots)
	return now, err
}

func isOurLog(file string) bool {
	info, err := os.Stat(file)
	return err == nil && slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		log, err := stream.Stat()
		return err == nil && os.SameFile(info, log)
	})
}

// pass runs what the last save has changed or, if that is nothing, what still has no verdict. It gives way to the next
// save of the guide. more says that there is something left to run.
func (w *watching) pass(ctx context.Context, p project, selected []*claims.Binding) (more bool, err error) {
	key, err := w.keys(underSettings(p.Suite, w.settings), selected)
	if err != nil {
		return false, err
	}
	batch, waiting := w.verdicts.Next(selected, key)
	if more = len(p.runnable(batch)) > 0 && len(p.runnable(waiting)) > 0; !more {
		batch = slices.Concat(batch, waiting)
	}
	if n := len(p.runnable(batch)); n > 0 {
		w.progress.note("Running " + view.Count(n, "scenario"))
	}

	running, stop := context.WithCancel(ctx)
	saved := make(chan bool)
	go func() {
		wasSaved := w.files.Wait(running, w.guide.roots, w.guide.state) == nil
		stop()
		saved <- wasSaved
	}()
	w.ended = map[*model.Scenario]bool{}
	result := w.runScenarios(running, w.runner, p, batch)
	w.progress.clear()
	stop()
	for _, s := range lists.Filter(batch, func(s *claims.Binding) bool { return w.ended[s.Scenario] }) {
		w.verdicts.Keep(s)
	}
	if <-saved || ctx.Err() != nil {
		return true, nil
	}
	_, err = w.finish(w.placed(ctx, p, result), report.BriefText)
	return more, err
}

// keys gives, for a scenario, its fingerprint and the state of the product's sources that it runs. If one of those has
// changed, the runner lets go of what it built or started from them.
func (w *watching) keys(p since.Project, selected []*claims.Binding) (func(*claims.Binding) string, error) {
	product, err := p.Product()
	earlier, digests := w.product, map[string]string{}
	w.product = map[string]watched{}
	for _, pattern := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists.Map(selected, p.Sources)...)))) {
		now, lookErr := w.look(watch.Root{Path: product.Top(pattern), Counts: product.Holds(pattern)})
		err, w.product[pattern] = cmp.Or(err, lookErr), now
		digests[pattern] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, now.state)))
		if changes := now.state.Changes(earlier[pattern].state); len(changes) > 0 {
			w.runner.ForgetProduct()
			if _, known := earlier[pattern]; known {
				w.progress.note(product.Name(changes[0]) + " changed")
			}
		}
	}
	prints := p.Fingerprints()
	return func(s *claims.Binding) string {
		return fmt.Sprint(prints[s], lists.Map(p.Sources(s), func(pattern string) string { return digests[pattern] }))
	}, err
}

// awaitSave returns once the guide or the product has changed.
func (w *watching) awaitSave(ctx context.Context) error {
	fmt.Fprintln(w.Stderr, "Watching for a save. Ctrl-C ends it.")
	roots, known := slices.Clone(w.guide.roots), maps.Clone(w.guide.state)
	for _, part := range w.product {
		roots = append(roots, part.roots...)
		maps.Copy(known, part.state)
	}
	return w.files.Wait(ctx, roots, known)
}
