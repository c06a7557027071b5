package capture

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/reactions/reactions/internal/base/ctxio"
)

// waits are the jittered, doubling pauses between attempts: 1 s to 60 s by default.
type waits struct{ backoff.ExponentialBackOff }

func newWaits(first time.Duration) *waits {
	const jitter = 0.2
	return &waits{backoff.ExponentialBackOff{
		InitialInterval:     time.Duration(math.Ceil(float64(first) / (1 - jitter))),
		MaxInterval:         time.Duration(float64(60*first) / (1 + jitter)),
		RandomizationFactor: jitter,
		Multiplier:          2,
	}}
}

// after returns the next pause, or the one that err asks for if that is longer.
func (w *waits) after(err error) time.Duration {
	asked, _ := errors.AsType[WaitError](err)
	return max(w.NextBackOff(), time.Duration(asked))
}

const (
	forever  = math.MaxInt
	fewTimes = 4
)

// retry calls attempt until it succeeds, fails for good, or has failed limit times.
func (o *Options) retry(ctx context.Context, limit int, attempt func() error) error {
	waits := newWaits(o.FirstRetry)
	for {
		err := attempt()
		if asked, _ := errors.AsType[WaitError](err); limit <= fewTimes && time.Duration(asked) > longestWait {
			return err
		}
		limit--
		if err == nil || isFatal(err) || errors.Is(err, ErrUnavailable) || errors.Is(err, ErrStaleCursor) || limit == 0 {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		wait := waits.after(err)
		o.Log.Warn("will try again", "cause", err, "retry_in", wait.Round(time.Millisecond))
		if !ctxio.Slept(ctx, wait) {
			return ctx.Err()
		}
	}
}

// Retry makes a call a few times at most, waiting as the service asks.
func (o Options) Retry(ctx context.Context, call func() error) error {
	o.fillDefaults()
	return o.retry(ctx, fewTimes, call)
}

// every runs job now, and again after each interval, until ctx is done.
func every(ctx context.Context, interval time.Duration, job func()) {
	for job(); ctxio.Slept(ctx, interval); {
		job()
	}
}
