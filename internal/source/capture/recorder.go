package capture

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// Options say what to capture, and how.
type Options struct {
	Service      Service
	Path         string   // of the database
	Channels     []string // names or ids
	NoText       bool     // store no message text
	SilenceLimit time.Duration
	KeepRemoved  time.Duration // how long a removed reaction is kept
	Log          *slog.Logger
	Now          func() time.Time

	FirstRetry time.Duration // the shortest wait after a failure; 1 s if zero
	CheckEvery time.Duration // how often access to the rooms is checked; 2 min if zero
	QueueSize  int           // how many events may wait for the disk; 8,192 if zero
}

func (o *Options) fillDefaults() {
	o.FirstRetry = cmp.Or(o.FirstRetry, time.Second)
	o.CheckEvery = cmp.Or(o.CheckEvery, 2*time.Minute)
	o.QueueSize = cmp.Or(o.QueueSize, 8192)
}

// steady is how long a connection must last for its end to count as routine.
const steady = 20 * time.Second

type recorder struct {
	Options
	store *store.Store
	clock *clock
	rooms []store.Room
	// unsaved holds what a failed write left over. Nothing more is received until
	// it is on disk.
	unsaved   []store.Change
	darkUntil store.Time // the service has said that it drops events until then
	access    accessLog
}

// Record captures until ctx is done, and then saves what it has received and
// returns nil. It outlasts every failure that waiting could cure.
func Record(ctx context.Context, options Options) (err error) {
	options.fillDefaults()
	r := &recorder{Options: options}
	if r.store, err = store.Create(ctx, r.Path, r.Service.Source(), store.Recording); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()
	if err := r.store.Apply(ctx, store.NoText(r.NoText)); err != nil {
		return err
	}
	start, err := r.store.Start(ctx, store.TimeOf(r.Now()), r.SilenceLimit)
	if err != nil {
		return err
	}
	r.clock = newClock(r.Now, start)

	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The clock tells sleep by the time between readings, so it is read even while
	// all else waits.
	helpers.Go(func() { every(ctx, longestStep/10, func() { r.clock.read() }) })

	if err = r.findRooms(ctx); err == nil {
		helpers.Go(func() { every(ctx, r.FirstRetry, func() { r.lookUpWanted(ctx) }) })
		helpers.Go(func() { every(ctx, time.Hour, func() { r.purge(ctx, r.store) }) })
		err = r.stayConnected(ctx)
	}
	if ctx.Err() != nil && !isFatal(err) {
		err = nil
	}
	if err = errors.Join(err, r.save(ctx)); err == nil {
		r.Log.Info("stopped")
	}
	return err
}

func (r *recorder) findRooms(ctx context.Context) (err error) {
	if err := r.retry(ctx, forever, func() error {
		r.rooms, err = r.Service.Rooms(ctx, r.Channels)
		return err
	}); err != nil {
		return err
	}
	for _, room := range r.rooms {
		r.Log.Info("recording", "channel", room.Name, "id", room.ID)
	}
	r.unsaved = []store.Change{store.Record(r.rooms)}
	r.access = newAccessLog(r.rooms, r.clock.read().at)
	return nil
}

func (r *recorder) stayConnected(ctx context.Context) error {
	waits := newWaits(r.FirstRetry)
	for ctx.Err() == nil {
		if err := r.retry(ctx, forever, func() error { return r.save(ctx) }); err != nil {
			return err
		}
		listened, out := r.connect(ctx)
		if isFatal(out.error) {
			return out.error
		}
		if ctx.Err() != nil {
			break
		}
		var wait time.Duration
		if listened >= steady {
			waits.Reset()
		} else {
			wait = waits.after(out.error)
		}
		r.Log.Warn("not listening", "reason", out.reason, "cause", out.error, "retry_in", wait.Round(time.Millisecond))
		ctxio.Slept(ctx, wait)
	}
	return ctx.Err()
}

// save commits the changes, after any that an earlier call could not.
func (r *recorder) save(ctx context.Context, changes ...store.Change) error {
	if r.unsaved = append(r.unsaved, r.redact(changes)...); len(r.unsaved) == 0 {
		return nil
	}
	if err := r.store.Apply(ctx, r.unsaved...); err != nil {
		return err
	}
	r.unsaved = nil
	return nil
}

// redact drops, in place, the text that is not to be stored.
func (o *Options) redact(changes []store.Change) []store.Change {
	if !o.NoText {
		return changes
	}
	for i, change := range changes {
		switch c := change.(type) {
		case store.Message:
			c.Text = ""
			changes[i] = c
		case store.Snapshot:
			c.Text = ""
			c.Subject = ""
			changes[i] = c
		case store.Title:
			c.Text = ""
			changes[i] = c
		}
	}
	return changes
}

func (o *Options) purge(ctx context.Context, db *store.Store) {
	if err := db.Purge(ctx, store.TimeOf(o.Now()).Add(-o.KeepRemoved)); err != nil {
		o.Log.Warn("removed reactions were not purged", "cause", err)
	}
}
