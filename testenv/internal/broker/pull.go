package broker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/containerd/errdefs"
	"github.com/docker/docker/api/types/image"
	"github.com/docker/docker/api/types/registry"
	"github.com/docker/docker/client"
	"github.com/docker/docker/pkg/jsonmessage"
	"github.com/testcontainers/testcontainers-go"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/tools"
)

const (
	// pullAttempts are made while the registry is busy, with a pause that starts at a second and doubles.
	pullAttempts = 4
	// pullSilence is how long the engine may report nothing before a pull counts as stalled.
	pullSilence = 2 * time.Minute
	pullTimeout = 30 * time.Minute
)

// A pullFailure is one cause of a failed pull. The engine passes on most of a registry's answers as a bare
// message, with status 500 or in the middle of its reply, so its words count as well as the error's type.
type pullFailure struct {
	is             func(error) bool
	words          *regexp.Regexp
	reason, remedy string
	retry          bool
}

var pullFailures = []pullFailure{
	{errdefs.IsResourceExhausted, regexp.MustCompile(`(?i)too ?many ?requests`),
		"the registry limits the rate of pulls", "wait for the limit to pass, or use docker login to raise it", true},
	{errdefs.IsUnavailable, regexp.MustCompile(`(?i)service unavailable|bad gateway|gateway time-?out`),
		"the registry is unavailable", "run again later", true},
	{errdefs.IsNotFound, regexp.MustCompile(`manifest unknown|repository does not exist`),
		"the registry has no such image, or keeps it private", "check the name in --kafka-image, or use docker login", false},
	{errdefs.IsUnauthorized, regexp.MustCompile(`(?i)unauthorized|forbidden|denied: |no basic auth`),
		"the registry denies access", "use docker login as a user who may pull it", false},
}

// pullFailureOf finds the cause of an error.
func pullFailureOf(err error, name string) pullFailure {
	for _, f := range pullFailures {
		if f.is(err) || f.words.MatchString(err.Error()) {
			return f
		}
	}
	return otherPullFailure(name)
}

// otherPullFailure covers every cause that the engine's own words must explain, such as a lost network or a full disk.
func otherPullFailure(name string) pullFailure {
	return pullFailure{reason: "the engine did not download it", remedy: "get docker pull " + name + " to work"}
}

func (f pullFailure) explain(name string, err error) error {
	return NeedsLocal(fmt.Sprintf("cannot pull %s, since %s: %v", name, f.reason, err)).Or(f.remedy)
}

// hasRegistry matches the name of an image that begins with a registry's host, and so gets no mirror. It must agree
// with testcontainers, which unlike Docker does not take a bare localhost for a host.
var hasRegistry = regexp.MustCompile(`^[^/]*[.:][^/]*/`)

// pull fetches an image unless the engine has it. testcontainers would do that too, but it retries in silence for 15
// minutes, misses errors during the download, and prints Docker's credentials when it meets a rate limit.
// The timer overdue is stopped for the download, and then starts again.
func pull(ctx context.Context, box tools.Box, engine client.APIClient, name string, overdue *time.Timer) error {
	if mirror := testcontainers.ReadConfig().Config.HubImageNamePrefix; mirror != "" && !hasRegistry.MatchString(name) {
		name = path.Join(mirror, name)
	}
	switch _, err := engine.ImageInspect(ctx, name); {
	case err == nil:
		return nil
	case errdefs.IsInvalidArgument(err):
		return &blame.Unavailable{Reason: fmt.Sprintf("%q is not an image's name: %v", name, err), Remedy: otherImage}
	case !errdefs.IsNotFound(err):
		return engineFailed("look for the image "+name, err)
	}
	overdue.Stop()
	defer overdue.Reset(createTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, pullTimeout, fmt.Errorf("not done after %s", pullTimeout))
	defer cancel()
	var options image.PullOptions
	if _, auth, err := testcontainers.DockerImageAuth(ctx, name); err == nil { // A public image needs none.
		options.RegistryAuth, _ = registry.EncodeAuthConfig(auth)
	}
	request := func(ctx context.Context) (io.ReadCloser, error) { return engine.ImagePull(ctx, name, options) }
	return box.Announce("pulling the image "+name, func() error {
		if err := download(ctx, box, name, request); err != nil {
			return err
		}
		// The stream has no message for success, and testcontainers would pull an image that is still missing.
		if _, err := engine.ImageInspect(ctx, name); err != nil {
			return otherPullFailure(name).explain(name, err)
		}
		return nil
	})
}

// pullRequest asks the engine to pull, and gives its stream of progress.
type pullRequest func(context.Context) (io.ReadCloser, error)

// download tries a pull until it succeeds, is refused or has had all of its attempts.
func download(ctx context.Context, box tools.Box, name string, request pullRequest) error {
	for attempt, pause := 1, time.Second; ; attempt, pause = attempt+1, 2*pause {
		err := followPull(ctx, box, name, request)
		if err == nil {
			return nil
		}
		f := pullFailureOf(err, name)
		if !f.retry || attempt == pullAttempts {
			return f.explain(name, err)
		}
		box.Notify("%s: %s (%v); attempt %d of %d follows in %s", name, f.reason, err, attempt+1, pullAttempts, pause)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// followPull makes one attempt, and reports each layer that arrives or that the engine fetches again.
func followPull(ctx context.Context, box tools.Box, name string, request pullRequest) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(pullSilence, func() { cancel(fmt.Errorf("no progress for %s", pullSilence)) })
	defer stalled.Stop()
	stream, err := request(ctx)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer stream.Close()
	layers, arrived, retrying := 0, 0, map[string]bool{}
	for messages := json.NewDecoder(stream); ; stalled.Reset(pullSilence) {
		var m jsonmessage.JSONMessage
		err := messages.Decode(&m)
		retries := strings.HasPrefix(m.Status, "Retrying")
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return cmp.Or(context.Cause(ctx), err)
		case m.Error != nil:
			return m.Error
		case m.Status == "Pulling fs layer":
			layers++
		case m.Status == "Pull complete":
			arrived++
			box.Notify("%s: %d of %d layers are here", name, arrived, layers)
		case retries && !retrying[m.ID]: // The engine repeats this as it counts down.
			box.Notify("%s: the download of layer %s failed, and the engine tries again", name, m.ID)
		}
		retrying[m.ID] = retries
	}
}
