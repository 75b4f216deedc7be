package broker

import (
	"context"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"verifydocs/testenv/internal/tools"
)

func TestAPullEndsOnlyOnceItHasStalled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const reports = 5
		began := time.Now()
		err := download(t.Context(), tools.Box{Notify: t.Logf}, "kafka", func(ctx context.Context) (io.ReadCloser, error) {
			stream, engine := io.Pipe()
			go func() {
				for range reports {
					time.Sleep(time.Minute)
					fmt.Fprintln(engine, `{"status": "Downloading"}`)
				}
				<-ctx.Done()
				engine.CloseWithError(ctx.Err())
			}()
			return stream, nil
		})
		assert.EqualError(t, err, "cannot pull kafka, since the engine did not download it: no progress for 2m0s")
		assert.Equal(t, reports*time.Minute+pullSilence, time.Since(began))
	})
}
