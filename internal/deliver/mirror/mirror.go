// Package mirror carries the messages and reactions of captured rooms into Matrix.
//
// Each pass compares what a room holds with what the capture database says stands
// in Matrix, and sends the difference, one request at a time. Nothing depends on
// having seen a change happen, so a pass can stop anywhere.
package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// Options say what to mirror, and where to.
type Options struct {
	Path       string   // of the capture database, which also holds what has been sent
	Corpora    []string // files with imported rooms; with any, the database need not exist
	Routes     []Route
	Homeserver string // its base URL
	Token      string // of an application service, or of a bot's account
	Once       bool   // send what is due, and return
	// AllowPublic lets a members-only room into a Matrix room that can be read without an invitation.
	AllowPublic bool
	Log         *slog.Logger

	Tick time.Duration // how often to look for changes, and the first wait after a failure; 250 ms if zero
	// Settle is how long a request that got no answer may take to show in its room; 5 s if zero.
	Settle time.Duration
}

// A Route sends a room, given by name or id, to the Matrix room with the id Target.
type Route struct{ Room, Target string }

// A Summary counts what a run did for one route.
type Summary struct {
	Room, Target                           string
	Messages, Edits, Reactions, Redactions int
	Unknown                                int // standing reactions whose emoji has no glyph
	Refused                                int // events that the homeserver would not take
}

// A fatalError needs a person to put it right, and says how.
type fatalError struct{ error }

func fatalf(format string, args ...any) error { return fatalError{fmt.Errorf(format, args...)} }

func isFatal(err error) bool { return errors.As(err, new(fatalError)) }

const (
	// fewTimes is how many passes in a row may get nowhere before a single run gives up.
	fewTimes = 5
	// staleAfter bounds how long a pass sends from a reading that has since changed, as by an erasure.
	staleAfter = 10 * time.Second
	// forgiveAfter is when the events that were refused are tried again.
	forgiveAfter = 10 * time.Minute
)

var errOutdated = errors.New("the rooms have changed")

type runner struct {
	Options
	store  *store.Store
	server *homeserver
	links  []*link
	source *source // as last read
	sent   int
}

// Run mirrors until ctx is done, or with Once until Matrix is up to date. It outlasts
// every failure that waiting could cure, but with Once it tries only a few times.
func Run(ctx context.Context, options Options) (summaries []Summary, err error) {
	options.Tick = cmp.Or(options.Tick, 250*time.Millisecond)
	options.Settle = cmp.Or(options.Settle, 5*time.Second)
	r := &runner{Options: options}
	if r.server, err = newHomeserver(&r.Options); err != nil {
		return nil, err
	}
	if r.store, err = r.open(ctx); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()
	if err := r.route(ctx); err != nil {
		return nil, err
	}
	err = r.keepUp(ctx)
	for _, l := range r.links {
		l.summary.Refused = len(l.refused)
		summaries = append(summaries, l.summary)
	}
	if !r.Once && ctx.Err() != nil && !isFatal(err) {
		r.Log.Info("stopped")
		return summaries, nil
	}
	return summaries, err
}

func (r *runner) keepUp(ctx context.Context) error {
	waits := backoff.ExponentialBackOff{InitialInterval: r.Tick, MaxInterval: 240 * r.Tick, Multiplier: 2, RandomizationFactor: 0.2}
	for failures := 0; ; {
		before := r.sent
		err := r.pass(ctx)
		if r.sent > before || err == nil {
			failures = 0
			waits.Reset()
		}
		switch {
		case isFatal(err) || err == nil && r.Once:
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case r.Once && statusOf(err) == http.StatusTooManyRequests:
			return fmt.Errorf("%w; the rate limit does not lift, so try later", err)
		case errors.Is(err, errOutdated):
		case err == nil:
			r.awaitChange(ctx)
		default:
			if failures++; r.Once && failures == fewTimes {
				return err
			}
			wait := max(waits.NextBackOff(), askedWait(err))
			r.Log.Warn("will try again", "cause", err, "retry_in", wait.Round(time.Millisecond))
			ctxio.Slept(ctx, wait)
		}
	}
}

// pass takes things down in every room before it puts anything up, so that no backlog delays an erasure.
func (r *runner) pass(ctx context.Context) error {
	if r.source == nil || r.hasChanged(ctx) {
		source, err := r.read(ctx)
		if err != nil {
			return err
		}
		r.source = source
	}
	failures := make([]error, len(r.links))
	for _, phase := range []func(*link, context.Context) error{(*link).prepare, (*link).carry} {
		for i, l := range r.links {
			if failures[i] != nil {
				continue
			}
			if err := phase(l, ctx); err != nil {
				failures[i] = fmt.Errorf("mirroring %s: %w", l.summary.Room, err)
			}
			if isFatal(failures[i]) || errors.Is(failures[i], errOutdated) {
				return failures[i]
			}
		}
	}
	return errors.Join(failures...)
}

// awaitChange rests for longer after a slow reading, so that a large, busy room does not keep a core busy.
func (r *runner) awaitChange(ctx context.Context) {
	deadline := time.Now().Add(forgiveAfter)
	for wait := max(r.Tick, 4*r.source.took); ctxio.Slept(ctx, wait) && !r.hasChanged(ctx) && time.Now().Before(deadline); {
		wait = r.Tick
	}
}
