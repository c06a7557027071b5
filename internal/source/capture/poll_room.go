package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const (
	// olderPages is how many pages of older threads a round reads, unless a sweep is owed.
	olderPages = 2
	// keptGaps is how many backfilled gaps the ledger keeps for a room.
	keptGaps = 100
	// sweepScope names the sweep among the store's backfills.
	sweepScope = "poll"
)

// A roomPoll reads one room in rounds. A round reads the recent threads, and then
// carries on with a sweep through the older ones, whose place outlasts the process.
// Where rounds are rare, every thread counts as recent, so the watermark moves only once all are read.
type roomPoll struct {
	*polling
	id, name  string
	watermark store.Time // when the latest round that read the recent threads began
	dark      bool       // the last round failed
	begun     bool       // this process has read a page
	owed      store.Time // the end of a gap that no sweep has made up for
	summary   Summary    // of this round
}

func (r *roomPoll) keepPolling(ctx context.Context) error {
	wait, err := r.leftOfInterval(ctx)
	if err != nil {
		return err
	}
	// A daily poll that fails is tried again after 4 minutes, and in the end every 4 hours.
	waits := newWaits(max(r.FirstRetry, r.Every/360))
	for r.rest(ctx, wait) {
		began := time.Now()
		switch err := r.poll(ctx); {
		case isFatal(err):
			return err
		case err != nil && ctx.Err() == nil:
			wait = waits.after(err)
			r.Log.Warn("not listening", "channel", r.name, "cause", err, "retry_in", wait.Round(time.Millisecond))
		default:
			wait = r.Every - time.Since(began)
			waits.Reset()
		}
	}
	return nil
}

// leftOfInterval returns how long it is until a rare poll is due, so that a restart does not bring one forward.
func (r *roomPoll) leftOfInterval(ctx context.Context) (time.Duration, error) {
	left := r.watermark.Add(r.Every).Sub(r.now())
	if !r.readsAll() || r.watermark == 0 || left <= 0 {
		return 0, nil
	}
	sweep, err := r.store.Resumed(ctx, store.Progress{Room: r.id, Scope: sweepScope})
	if err != nil || sweep.Cursor != "" {
		return 0, err
	}
	r.Log.Info("the next poll is not yet due; --once reads now", "channel", r.name, "due_in", left.Round(time.Second))
	return left, r.store.Apply(ctx, store.BetweenPolls{Room: r.id})
}

// rest waits for d, and reports false if ctx is done first. It also watches the
// system clock, since a timer stands still while the machine sleeps.
func (r *roomPoll) rest(ctx context.Context, d time.Duration) bool {
	due, end := r.now().Add(d), time.Now().Add(d)
	for ctx.Err() == nil && r.now() < due && time.Now().Before(end) {
		ctxio.Slept(ctx, min(time.Until(end), 10*r.FirstRetry))
	}
	return ctx.Err() == nil
}

// poll does one round, and enters its failure in the ledger.
func (r *roomPoll) poll(ctx context.Context) error {
	err := r.round(ctx)
	if err == nil || ctx.Err() != nil || isFatal(err) {
		return err
	}
	reason := store.Disconnected
	if errors.Is(err, ErrUnavailable) {
		if reason = store.NoAccess; !r.begun && r.watermark == 0 {
			return Fatalf("reading %s: %w", r.name, err)
		}
	}
	r.dark = true
	return errors.Join(fmt.Errorf("reading %s: %w", r.name, err), r.store.Apply(ctx, store.Lose{Reason: reason, Room: r.id}))
}

func (r *roomPoll) round(ctx context.Context) error {
	began := r.now()
	due := time.Now().Add(r.Every)
	var changes []store.Change
	if r.begun && !r.dark && began.Sub(r.watermark) > r.SilenceLimit {
		changes = append(changes, store.Lose{Reason: store.Silence, Room: r.id})
	}
	resumed := !r.begun || r.dark || len(changes) > 0
	r.summary = Summary{Room: r.name}
	rest, err := r.readRecent(ctx, began)
	if err != nil {
		return err
	}
	if err := r.store.Apply(ctx, append(changes, store.Resume{Room: r.id, At: began})...); err != nil {
		return err
	}
	r.watermark = began
	if r.dark = false; resumed {
		r.owed = began
		r.Log.Info("listening", "channel", r.name)
	}
	return r.readOlder(ctx, store.Progress{Room: r.id, Scope: sweepScope, BeganAt: began, Cursor: rest}, due)
}

// readRecent reads until a whole page has been idle since a window before the last
// round, and returns the cursor of what is left. One old thread says nothing of the next.
func (r *roomPoll) readRecent(ctx context.Context, began store.Time) (cursor string, err error) {
	since := began.Add(-r.Window)
	if r.readsAll() {
		since = 0
	} else if r.watermark != 0 {
		since = r.watermark.Add(-r.Window)
	}
	followed := map[string]bool{}
	for {
		var latest store.Time
		if cursor, latest, err = r.readPage(ctx, cursor, followed); err != nil || cursor == "" || latest != 0 && latest < since {
			return cursor, err
		}
	}
}

// readOlder carries on with the sweep, or begins the fresh one.
func (r *roomPoll) readOlder(ctx context.Context, fresh store.Progress, due time.Time) error {
	sweep, err := r.store.Resumed(ctx, fresh)
	if err != nil {
		return err
	}
	followed := map[string]bool{}
	for pages := 0; ; pages++ {
		if fresh.Cursor == "" {
			sweep = fresh // the recent threads were all of them
		}
		if sweep.Cursor == "" {
			if err := r.finish(ctx, sweep); err != nil || r.owed == 0 || sweep.BeganAt == fresh.BeganAt {
				return err
			}
			sweep = fresh
			clear(followed)
		}
		if err := r.store.Apply(ctx, sweep); err != nil {
			return err
		}
		if !r.Once && pages >= olderPages && (r.owed == 0 || time.Now().After(due)) {
			return nil
		}
		next, _, err := r.readPage(ctx, sweep.Cursor, followed)
		switch {
		case errors.Is(err, ErrStaleCursor) && sweep.BeganAt != fresh.BeganAt:
			sweep = fresh
			clear(followed)
		case err != nil:
			return err
		default:
			sweep.Cursor = next
		}
	}
}

func (r *roomPoll) finish(ctx context.Context, sweep store.Progress) error {
	if r.owed != 0 && sweep.BeganAt >= r.owed {
		r.owed = 0
		r.Log.Info("read every thread", "channel", r.name)
	}
	// A thread that could not be read whole is marked itself, so it leaves no gap.
	finished := store.Finished{Progress: sweep, Whole: true, Since: r.After}
	return r.store.Apply(ctx, sweep, finished, store.TrimLedger{Room: r.id, Keep: keptGaps})
}

// readPage stores a page of threads, and returns the next cursor and the page's latest change.
func (r *roomPoll) readPage(ctx context.Context, cursor string, followed map[string]bool) (next string, latest store.Time, err error) {
	if followed[cursor] {
		return "", 0, errCircle
	}
	followed[cursor] = true
	var listing Listing
	if err := r.retry(ctx, fewTimes, func() error {
		listing, err = r.Poller.Threads(ctx, r.id, cursor)
		return err
	}); err != nil {
		return "", 0, err
	}
	r.begun = true
	var changes []store.Change
	for _, thread := range listing.Threads {
		if latest = max(latest, thread.ChangedAt); thread.At != 0 && thread.At < r.After {
			continue
		}
		if err := r.readReplies(ctx, &thread); err != nil {
			return "", 0, err
		}
		changes = append(changes, r.changes(&thread)...)
	}
	return listing.Next, latest, r.store.Apply(ctx, r.redact(changes)...)
}

var errCircle = errors.New("the links between pages run in a circle")

// readReplies adds the further replies, and marks a thread for which that fails.
func (r *roomPoll) readReplies(ctx context.Context, thread *PolledThread) error {
	for followed := map[string]bool{}; thread.More != ""; {
		var page PolledThread
		err := errCircle
		if !followed[thread.More] {
			followed[thread.More] = true
			err = r.retry(ctx, fewTimes, func() (err error) {
				page, err = r.Poller.Replies(ctx, r.id, thread.ID, thread.More)
				return err
			})
		}
		if isFatal(err) || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if err != nil {
			r.Log.Warn("a thread's replies could not all be read", "channel", r.name, "thread", thread.ID, "cause", err)
		}
		thread.Messages = append(thread.Messages, page.Messages...)
		thread.Deletions = append(thread.Deletions, page.Deletions...)
		thread.Damaged = thread.Damaged || page.Damaged || err != nil
		thread.More = page.More
	}
	return nil
}

func (r *roomPoll) changes(thread *PolledThread) (changes []store.Change) {
	now := r.now()
	purged := now.Add(-r.KeepRemoved)
	for _, m := range thread.Messages {
		m.ReadAt = now
		m.RepliesMissing = thread.Damaged && m.ID == thread.ID
		// A message's own history would bring back what has been purged.
		m.Reactions = slices.DeleteFunc(m.Reactions, func(l store.Listed) bool { return l.RemovedAt != 0 && l.RemovedAt < purged })
		changes = append(changes, m)
		r.summary.Messages++
		for _, reaction := range m.Reactions {
			if reaction.RemovedAt == 0 {
				r.summary.Reactions++
			}
		}
	}
	for _, d := range thread.Deletions {
		if changes = append(changes, d); d.ID == thread.ID {
			changes = append(changes, store.Title{Room: r.id, Thread: d.ID})
		}
	}
	if thread.Damaged {
		r.summary.Unreadable++
	}
	return changes
}
