package run

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/steps"
	"verifydocs/testenv"
)

// Options say how scenarios run.
type Options struct {
	Env testenv.Options
	// Isolate gives each scenario a fresh broker and fresh client processes, one scenario at a time.
	Isolate bool
	// Jobs caps how many scenarios run at once. With zero, each client's testenv.Pace decides.
	Jobs int
	// Shuffle, when not zero, seeds a random order.
	Shuffle     uint64
	StepTimeout time.Duration
	// Rerun, if set, gives the command that runs one FILE:LINE.
	Rerun func(place string) string
	// Finished, if set, is called as each scenario ends, one call at a time.
	Finished func(done, total int, s *model.Scenario)
}

// Runner runs scenarios on one environment, which stays up until Close.
type Runner struct {
	options  Options
	env      *testenv.Env
	fallback atomic.Pointer[blame.Unavailable]
}

// NewRunner starts nothing yet.
func NewRunner(o Options) *Runner {
	o.StepTimeout = cmp.Or(o.StepTimeout, steps.DefaultStepTimeout)
	if o.Isolate {
		o.Jobs = 1
	}
	return &Runner{options: o, env: testenv.New(o.Env)}
}

// Close stops all that the runner started, at once if ctx has ended.
func (r *Runner) Close(ctx context.Context) { r.env.Shutdown(ctx) }

// Fallback says why scenarios ran on the embedded broker, if nobody asked for it.
func (r *Runner) Fallback() *blame.Unavailable { return r.fallback.Load() }

// Run runs the selected scenarios, and returns the judged results of the whole suite. It skips those whose claim is at
// fault. Outcomes are written into the suite's own scenarios, so a suite can be run only once.
func (r *Runner) Run(ctx context.Context, s *Suite, selected []*claims.Binding) *model.Result {
	began := time.Now()
	var jobs []*Job
	atFault := s.AtFault()
	for _, sc := range selected {
		if atFault[sc.Anchor] {
			sc.SetCause(model.FeatureFault, "a problem in the claim must be mended first", "")
		} else {
			jobs = append(jobs, r.NewJob(s, sc.Scenario))
		}
	}
	r.RunAll(ctx, jobs)
	for _, sc := range selected {
		if sc.Failure != nil {
			sc.Blame()
			if r.options.Rerun != nil {
				sc.Failure.Rerun = r.options.Rerun(sc.Place())
			}
		}
	}
	with := r.options.Env.Set()
	for _, sc := range s.Bindings() {
		sc.With = with
	}
	run := s.Results()
	run.With = with
	for _, j := range jobs {
		run.Problems = append(run.Problems, j.Run.Problems...)
	}
	model.SortProblems(run.Problems)
	run.Problems = slices.Compact(run.Problems)
	for _, startup := range r.env.Startups() {
		run.Startups = append(run.Startups, model.Startup{Name: startup.Name, Seconds: model.Seconds(startup.Took)})
	}
	run.Seconds = model.Seconds(time.Since(began))
	return run
}

// RunAll runs the jobs, as many at once as the pace of their clients allows.
func (r *Runner) RunAll(ctx context.Context, jobs []*Job) {
	if seed := r.options.Shuffle; seed != 0 {
		jobs = slices.Clone(jobs)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(jobs), func(i, j int) { jobs[i], jobs[j] = jobs[j], jobs[i] })
	}
	var (
		workers   sync.WaitGroup
		reporting sync.Mutex
		done      int
	)
	for pace, waiting := range r.queues(jobs) {
		queue := make(chan *Job, len(waiting))
		for _, j := range waiting {
			queue <- j
		}
		close(queue)
		for range min(pace.Workers, len(queue)) {
			workers.Go(func() {
				for j := range queue {
					if ctx.Err() != nil {
						return
					}
					r.runOne(ctx, j)
					reporting.Lock()
					if done++; r.options.Finished != nil && ctx.Err() == nil {
						r.options.Finished(done, len(jobs), j.Scenario)
					}
					reporting.Unlock()
				}
			})
		}
	}
	workers.Wait()
}

// queues gives each pace a queue with workers of its own, so that a slow client stays busy while others wait, and no
// worker waits for a JVM that its scenario does not use.
//
// Those that wait longest for time to pass go first. They leave the processor to the JVMs that are starting, and none
// is left to hold up the end of the run.
func (r *Runner) queues(jobs []*Job) map[testenv.Pace][]*Job {
	if r.options.Jobs > 0 {
		return map[testenv.Pace][]*Job{{Workers: r.options.Jobs}: jobs}
	}
	queues, idle := map[testenv.Pace][]*Job{}, map[*Job]time.Duration{}
	for _, j := range jobs {
		pace := j.Plan.Needs.Pace()
		queues[pace], idle[j] = append(queues[pace], j), j.Plan.IdleTime()
	}
	if r.options.Shuffle == 0 {
		for _, queue := range queues {
			slices.SortStableFunc(queue, func(a, b *Job) int { return cmp.Compare(idle[b], idle[a]) })
		}
	}
	return queues
}
