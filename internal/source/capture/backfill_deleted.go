package capture

import (
	"context"
	"errors"

	"github.com/reactions/reactions/internal/source/capture/store"
)

// This file finds the messages that were deleted while nobody listened. No service lists them.

// seen is what one run of a backfill was shown of a room.
type seen struct {
	messages       map[string]bool
	threads        map[string]bool // those that have replies, by their opening
	whole          map[string]bool // those whose replies were all read
	oldest, newest store.Time
}

func newSeen() seen {
	return seen{messages: map[string]bool{}, threads: map[string]bool{}, whole: map[string]bool{}}
}

func (s *seen) note(page Page) {
	for _, thread := range page.Threads {
		s.threads[thread.Opening.ID] = true
	}
	for _, m := range page.Messages {
		s.messages[m.ID] = true
		if s.oldest == 0 || m.At < s.oldest {
			s.oldest = m.At
		}
		if m.Thread.ID == "" {
			s.newest = max(s.newest, m.At)
		}
	}
}

// dropDeleted drops the stored messages that history should have listed and did not, if a look-up agrees.
// One from before the oldest that was listed stays, since a free plan or a retention policy may hide it.
func (b *backfill) dropDeleted(ctx context.Context, fromTheTop bool) error {
	if b.DryRun || b.seen.oldest == 0 {
		return nil
	}
	until := b.progress.BeganAt
	if !fromTheTop {
		until = b.seen.newest
	}
	stored, err := b.store.Known(ctx, b.room.ID, b.seen.oldest, until)
	if err != nil {
		return err
	}
	gone := map[string]bool{}
	for _, m := range stored {
		thread := m.Thread.ID
		emptied := !b.seen.threads[thread] && (b.seen.messages[thread] || gone[thread])
		if b.seen.messages[m.ID] || thread != "" && !b.seen.whole[thread] && !emptied {
			continue
		}
		err := b.retry(ctx, fewTimes, func() error {
			_, err := b.Service.Message(ctx, m.Ref)
			return err
		})
		switch {
		case err == nil, errors.Is(err, ErrUnsupported):
			continue
		case !errors.Is(err, ErrUnavailable):
			return err
		}
		gone[m.ID] = true
		if err := b.store.Apply(ctx, store.Deletion{Ref: m.Ref, DeletedAt: b.progress.BeganAt}); err != nil {
			return err
		}
	}
	if len(gone) > 0 {
		b.Log.Info("dropped messages that have been deleted", "channel", b.room.Name, "messages", len(gone))
	}
	return nil
}
