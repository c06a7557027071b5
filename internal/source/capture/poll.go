package capture

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reactions/reactions/internal/source/capture/store"
)

// A Poller is a platform whose history has the time of each reaction. Its methods
// make one attempt, and its errors are those of a [Service].
type Poller interface {
	Source() string
	Rooms(ctx context.Context, channels []string) ([]store.Room, error)
	Person(ctx context.Context, id string) (store.Person, error)
	// Threads returns a page of a room's threads, in any order. The cursor of the first page is "".
	Threads(ctx context.Context, room, cursor string) (Listing, error)
	// Replies returns a page of the replies that did not fit in their thread.
	Replies(ctx context.Context, room, thread, cursor string) (PolledThread, error)
}

// A Listing is a page of threads.
type Listing struct {
	Threads []PolledThread
	Next    string // "" on the last page
}

// A PolledThread is an opening message and some of its replies.
type PolledThread struct {
	ID        string
	At        store.Time // zero if unknown
	ChangedAt store.Time // the latest change to any of it
	Messages  []store.Snapshot
	Deletions []store.Deletion
	More      string // the cursor of its further replies
	Damaged   bool   // some of its messages made no sense
}

// ErrStaleCursor says that a listing must be started again.
var ErrStaleCursor = errors.New("the link to the next page cannot be followed")

// Polling says how often and how far back to poll.
type Polling struct {
	Poller Poller
	Every  time.Duration // from the start of one round to the next
	Window time.Duration // a frequent round reads the threads that were active within it
	After  store.Time    // threads begun earlier are left out
	Once   bool          // read everything, and return
}

// readsAll reports whether rounds are so far apart that each must read every thread. Otherwise
// a change to an old one would be missing for days from a room that claims to be up to date.
func (p Polling) readsAll() bool { return !p.Once && p.Every >= 5*time.Minute }

type polling struct {
	Options
	Polling
	store     *store.Store
	startedAt store.Time
}

// Poll captures until ctx is done, or with Once until every room has been read. It
// outlasts every failure that waiting could cure, but with Once it tries only a few
// times. It returns a summary of each room that it could begin, also with an error.
func Poll(ctx context.Context, options Options, how Polling) (summaries []Summary, err error) {
	options.fillDefaults()
	p := &polling{Options: options, Polling: how}
	if p.store, err = store.Create(ctx, p.Path, p.Poller.Source(), store.Recording); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.store.Close()) }()
	rooms, err := p.begin(ctx)
	if err == nil {
		summaries, err = p.run(ctx, rooms)
		reason := store.CleanShutdown
		if isFatal(err) {
			reason = store.NoAccess
		}
		if err := p.store.Apply(ctx, store.Lose{Reason: reason}); err != nil {
			return summaries, err
		}
	}
	if !p.Once && ctx.Err() != nil && !isFatal(err) {
		p.Log.Info("stopped")
		return summaries, nil
	}
	return summaries, err
}

// now never runs behind the ledger.
func (p *polling) now() store.Time { return max(store.TimeOf(p.Now()), p.startedAt) }

func (p *polling) begin(ctx context.Context) ([]*roomPoll, error) {
	var err error
	p.SilenceLimit = cmp.Or(p.SilenceLimit, 2*p.Every+5*time.Minute)
	if p.startedAt, err = p.store.Start(ctx, store.TimeOf(p.Now()), p.SilenceLimit); err != nil {
		return nil, err
	}
	attempts := forever
	if p.Once {
		attempts = fewTimes
	}
	var rooms []store.Room
	if err := p.retry(ctx, attempts, func() error {
		rooms, err = p.Poller.Rooms(ctx, p.Channels)
		return err
	}); err != nil {
		return nil, err
	}
	if err := p.store.Apply(ctx, store.Record(rooms), store.Advance{}); err != nil {
		return nil, err
	}
	status, err := p.store.Status(ctx, p.now())
	var polls []*roomPoll
	for _, room := range status.Rooms {
		if room.Recorded {
			p.Log.Info("recording", "channel", room.Name, "id", room.ID)
			polls = append(polls, &roomPoll{polling: p, id: room.ID, name: room.Name, watermark: room.Watermark})
		}
	}
	return polls, err
}

// run polls the rooms side by side, since each has a rate limit of its own.
func (p *polling) run(ctx context.Context, rooms []*roomPoll) (summaries []Summary, err error) {
	group, running := errgroup.WithContext(ctx)
	failures := make([]error, len(rooms))
	for i, room := range rooms {
		group.Go(func() error {
			if !p.Once {
				return room.keepPolling(running)
			}
			if failures[i] = room.poll(running); isFatal(failures[i]) {
				return failures[i]
			}
			return nil
		})
	}
	if !p.Once {
		group.Go(func() error {
			every(running, time.Hour, func() { p.purge(running, p.store) })
			return nil
		})
		group.Go(func() error {
			every(running, min(p.Every, 60*p.FirstRetry), func() { p.lookUpNames(running) })
			return nil
		})
	}
	if err = group.Wait(); err == nil && p.Once {
		p.purge(ctx, p.store)
		p.lookUpNames(ctx)
		err = errors.Join(failures...)
	}
	for _, room := range rooms {
		if room.begun {
			summaries = append(summaries, room.summary)
		}
	}
	return summaries, err
}

func (p *polling) lookUpNames(ctx context.Context) {
	for {
		_, people, err := p.store.Wanted(ctx, lookupBatch)
		if err == nil {
			err = p.lookUpPeople(ctx, p.Poller, p.store, people)
		}
		if err != nil && ctx.Err() == nil {
			p.Log.Warn("a name could not be looked up, and will be tried again", "cause", err)
		}
		if err != nil || len(people) == 0 {
			return
		}
	}
}
