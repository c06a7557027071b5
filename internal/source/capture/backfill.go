package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reactions/reactions/internal/source/capture/store"
)

// A Scope says what a backfill reads.
type Scope struct {
	After  store.Time // zero for all history
	Author string     // only this person's messages
	Joined string     // only the threads in which this person wrote
	DryRun bool       // count, and store nothing
}

// A Summary counts what a backfill read in one room.
type Summary struct {
	Room                string
	Messages, Reactions int
	Resumed             bool
	// Unreadable counts the threads that were listed but could not be read. With
	// any, the room's gaps are not backfilled.
	Unreadable int
}

// Backfill reads history and replies into the store, as untimed reactions. It
// saves as it goes, and a later call with the same scope carries on from there.
// It returns a summary of each room that it began, also with an error.
func Backfill(ctx context.Context, options Options, scope Scope) (summaries []Summary, err error) {
	options.fillDefaults()
	var db *store.Store
	if !scope.DryRun {
		if db, err = store.Create(ctx, options.Path, options.Service.Source(), store.Backfilling); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		recorderHasNoText, err := db.NoText(ctx)
		if err != nil {
			return nil, err
		}
		options.NoText = options.NoText || recorderHasNoText
	}
	var rooms []store.Room
	if err := options.retry(ctx, fewTimes, func() error {
		rooms, err = options.Service.Rooms(ctx, options.Channels)
		return err
	}); err != nil {
		return nil, err
	}
	for _, room := range rooms {
		b := &backfill{
			Options: &options, Scope: scope, store: db, room: room,
			waiting: map[string][]store.Message{}, read: map[string]bool{}, seen: newSeen(),
		}
		b.summary.Room = room.Name
		err := b.run(ctx)
		if summaries = append(summaries, b.summary); err != nil {
			return summaries, fmt.Errorf("reading %s: %w", room.Name, err)
		}
	}
	for !scope.DryRun {
		_, people, err := db.Wanted(ctx, lookupBatch)
		if err != nil {
			return summaries, err
		}
		if len(people) == 0 {
			return summaries, options.purgeUnlessRecorded(ctx, db)
		}
		options.Log.Info("looking up names", "people", len(people))
		if err := options.lookUpPeople(ctx, options.Service, db, people); err != nil {
			return summaries, fmt.Errorf("reading names: %w", err)
		}
	}
	return summaries, nil
}

// purgeUnlessRecorded leaves retention to the recorder where there is one, since
// that may have been told to keep more than a backfill's default.
func (o *Options) purgeUnlessRecorded(ctx context.Context, db *store.Store) error {
	now := store.TimeOf(o.Now())
	status, err := db.Status(ctx, now)
	if err != nil || slices.ContainsFunc(status.Rooms, func(room store.RoomStatus) bool { return room.Recorded }) {
		return err
	}
	return db.Purge(ctx, now.Add(-o.KeepRemoved))
}

// A backfill reads one room.
type backfill struct {
	*Options
	Scope
	store    *store.Store // nil in a dry run
	room     store.Room
	progress store.Progress
	summary  Summary
	read     map[string]bool // the platform threads of this run
	seen     seen
	// waiting holds inline replies by the message that they answer, until the top
	// of their chain shows whether the person joined it.
	waiting map[string][]store.Message
}

func (b *backfill) run(ctx context.Context) error {
	oldest, err := b.begin(ctx)
	if err != nil {
		return err
	}
	fromTheTop := b.progress.Cursor == ""
	for cursor := b.progress.Cursor; ; {
		page, err := b.fetch(ctx, func() (Page, error) { return b.Service.History(ctx, b.room.ID, oldest, cursor) })
		if err != nil {
			return err
		}
		if err := b.takePage(ctx, page); err != nil {
			return err
		}
		b.Log.Info("read a page of history", "channel", b.room.Name, "messages", b.summary.Messages)
		if cursor = page.Next; cursor == "" {
			break
		}
		// Only what a later run need not see again may be passed over.
		if len(b.waiting) == 0 && b.summary.Unreadable == 0 {
			b.progress.Cursor = cursor
			if err := b.save(ctx, nil, b.progress); err != nil {
				return err
			}
		}
	}
	for _, chain := range b.waiting {
		if err := b.save(ctx, b.narrow(chain)); err != nil {
			return err
		}
	}
	if err := b.dropDeleted(ctx, fromTheTop); err != nil {
		return err
	}
	whole := b.Author == "" && b.Joined == "" && b.summary.Unreadable == 0
	return b.save(ctx, nil, store.Finished{Progress: b.progress, Whole: whole, Since: b.After})
}

// begin finds where to start, and how far back to go. A stored thread from before
// After may have gained replies since, which shows only on its opening message.
func (b *backfill) begin(ctx context.Context) (oldest store.Time, err error) {
	fresh := store.Progress{Room: b.room.ID, Scope: fmt.Sprint(b.Scope, b.NoText), BeganAt: store.TimeOf(b.Now())}
	if b.progress = fresh; b.DryRun {
		return b.After, nil
	}
	if b.progress, err = b.store.Resumed(ctx, fresh); err != nil {
		return 0, err
	}
	b.summary.Resumed = b.progress != fresh
	if oldest, err = b.store.Oldest(ctx, b.room.ID); err != nil {
		return 0, err
	}
	if oldest == 0 || oldest > b.After {
		oldest = b.After
	}
	return oldest, b.save(ctx, nil, b.room, b.progress)
}

func (b *backfill) fetch(ctx context.Context, get func() (Page, error)) (page Page, err error) {
	err = b.retry(ctx, fewTimes, func() error {
		asked := store.TimeOf(b.Now())
		page, err = get()
		for i := range page.Messages {
			page.Messages[i].ListedAt = asked
		}
		return err
	})
	b.seen.note(page)
	return page, err
}

// takePage stores a page of history with the replies of its threads.
func (b *backfill) takePage(ctx context.Context, page Page) error {
	threads := map[string]Thread{}
	for _, thread := range page.Threads {
		threads[thread.Opening.ID] = thread
	}
	var messages []store.Message
	marks := page.Learnt
	for _, m := range page.Messages {
		if m.At < b.After || m.Thread.ID != "" && m.Thread.ID != m.ID {
			continue // a reply that was also sent to the channel comes with its thread
		}
		group := append([]store.Message{m}, b.waiting[m.ID]...)
		delete(b.waiting, m.ID)
		if thread, ok := threads[m.ID]; ok {
			if err := b.takeThread(ctx, thread, group); err != nil {
				return err
			}
			continue
		}
		if b.Joined != "" && m.Parent.ID != "" {
			b.waiting[m.Parent.ID] = append(b.waiting[m.Parent.ID], group...)
			continue
		}
		// History runs backwards, so any inline replies to m have been read.
		if group = b.narrow(group); len(group) > 0 && b.Author == "" {
			marks = append(marks, b.repliesRead(m.ID))
		}
		messages = append(messages, group...)
	}
	for _, thread := range page.Threads {
		if err := b.takeThread(ctx, thread, nil); err != nil {
			return err
		}
	}
	return b.save(ctx, messages, marks...)
}

// takeThread stores a platform thread, along with what history gave of it.
func (b *backfill) takeThread(ctx context.Context, thread Thread, group []store.Message) error {
	id := thread.Opening.ID
	if due, err := b.isDue(ctx, thread); !due {
		return err
	}
	b.read[id] = true
	marks := []store.Change{b.repliesRead(id)}
	hasOpening := len(group) > 0
	for cursor := ""; ; {
		page, err := b.fetch(ctx, func() (Page, error) { return b.Service.Replies(ctx, thread, cursor) })
		if errors.Is(err, ErrUnavailable) {
			b.summary.Unreadable++
			marks = nil
		} else if err != nil {
			return err
		}
		for _, m := range page.Messages {
			// Slack repeats the opening message on every page.
			if m.ID != id || !hasOpening {
				group = append(group, m)
				hasOpening = hasOpening || m.ID == id
			}
		}
		if cursor = page.Next; cursor == "" {
			break
		}
	}
	b.seen.whole[id] = marks != nil
	if group = b.narrow(group); len(group) == 0 || b.Author != "" {
		return b.save(ctx, group)
	}
	if thread.Title.Text != "" {
		marks = append(marks, thread.Title)
	}
	return b.save(ctx, group, marks...)
}

// isDue reports whether a thread is in scope and has not been read by this
// backfill, before or after an interruption.
func (b *backfill) isDue(ctx context.Context, thread Thread) (due bool, err error) {
	var stored bool
	var readAt store.Time
	if !b.DryRun {
		if stored, readAt, err = b.store.Thread(ctx, b.room.ID, thread.Opening.ID); err != nil {
			return false, err
		}
	}
	if b.read[thread.Opening.ID] || readAt == b.progress.BeganAt {
		return false, nil
	}
	return thread.Opening.At >= b.After || stored && (thread.LastReply == 0 || thread.LastReply >= b.After), nil
}

func (b *backfill) repliesRead(thread string) store.Change {
	return store.RepliesRead{Room: b.room.ID, Thread: thread, At: b.progress.BeganAt}
}

// narrow returns the messages of one thread that are in scope.
func (b *backfill) narrow(group []store.Message) []store.Message {
	if b.Joined != "" && !slices.ContainsFunc(group, func(m store.Message) bool { return m.Author == b.Joined }) {
		return nil
	}
	return slices.DeleteFunc(group, func(m store.Message) bool { return b.Author != "" && m.Author != b.Author })
}

// save finds out who reacted to the messages, and commits them with the marks.
func (b *backfill) save(ctx context.Context, messages []store.Message, marks ...store.Change) error {
	var changes []store.Change
	reactions := 0
	for _, m := range messages {
		for _, tally := range m.Tallies {
			reactions += tally.Count
		}
		if b.DryRun {
			continue
		}
		if err := b.retry(ctx, fewTimes, func() error { return b.nameReactors(ctx, &m) }); err != nil {
			return err
		}
		changes = append(changes, m)
	}
	if changes = append(changes, marks...); !b.DryRun && len(changes) > 0 {
		if err := b.store.Apply(ctx, b.redact(changes)...); err != nil {
			return err
		}
	}
	b.summary.Messages += len(messages)
	b.summary.Reactions += reactions
	return nil
}
