package capture

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

const (
	// tick is how often the watermark is saved and the watchdog looks.
	tick = 500 * time.Millisecond
	// batchSize bounds one commit, so that acknowledgements are never long held up.
	batchSize = 500
	// ackGrace lets queued acknowledgements leave before a shutdown closes the socket.
	ackGrace = 200 * time.Millisecond
)

// A session is the recorder's side of one connection.
type session struct {
	*recorder
	feed        *Feed
	listeningAt time.Time  // zero until the service says so
	vouching    bool       // the ledger has no gap open for this connection
	watermark   store.Time // as last saved
	over        bool       // its gap has been opened; nothing may close that
	clockDoubt  bool
}

// connect records one connection, and returns how long it listened and why it
// ended. By then the ledger has an open gap, or one is waiting to be saved.
func (r *recorder) connect(ctx context.Context) (listened time.Duration, out outage) {
	s := &session{recorder: r, feed: r.newFeed(ctx)}
	var helpers sync.WaitGroup
	var listenErr error
	helpers.Go(func() {
		listenErr = r.Service.Listen(s.feed.ctx, s.feed)
		s.feed.end(listenErr)
	})
	s.pump(ctx, &helpers)
	r.clock.setListening(false)
	if !s.listeningAt.IsZero() {
		listened = time.Since(s.listeningAt)
	}

	cause := context.Cause(s.feed.ctx)
	if !errors.As(cause, &out) {
		out = outage{store.Disconnected, cause}
	}
	s.commit(ctx, append(s.take(s.QueueSize), entry{life: s.feed.lastLife()}))
	s.over = true
	lose := entry{changes: []store.Change{store.Lose{Reason: out.reason}}}
	s.commit(ctx, []entry{lose})

	// A library may hand over a few more events as it winds down, and may know
	// better than the socket what went wrong.
	helpers.Wait()
	s.commit(ctx, append(s.take(s.QueueSize), entry{changes: s.feed.overflow}, lose))
	explained := listenErr != nil && !errors.Is(listenErr, context.Canceled)
	if isFatal(listenErr) || out.reason == store.Disconnected && !isFatal(cause) && explained {
		out.error = listenErr
	}
	return listened, out
}

// pump saves events until the connection is over.
func (s *session) pump(ctx context.Context, helpers *sync.WaitGroup) {
	ticker := time.NewTicker(min(tick, s.SilenceLimit/4))
	defer ticker.Stop()
	checkAccess := sync.OnceFunc(func() { helpers.Go(s.watchAccess) })
	for s.feed.ctx.Err() == nil {
		select {
		case first := <-s.feed.queue:
			s.commit(ctx, append([]entry{first}, s.take(batchSize-1)...))
		case <-ticker.C:
			s.watch(ctx)
		case <-ctx.Done():
			s.commit(ctx, s.take(s.QueueSize))
			ctxio.Slept(s.feed.ctx, ackGrace)
			s.feed.end(outage{store.CleanShutdown, ctx.Err()})
		case <-s.feed.ctx.Done():
		}
		if s.vouching {
			checkAccess()
		}
	}
}

// watch is the watchdog. It also saves the watermark of an idle connection.
func (s *session) watch(ctx context.Context) {
	now := s.feed.checkClock()
	life := s.feed.lastLife()
	if doubt := now.lead > tolerableLead; doubt != s.clockDoubt {
		if s.clockDoubt = doubt; doubt {
			s.Log.Warn("the system clock stepped back; the ledger goes by elapsed time until it catches up",
				"by", now.lead.Round(time.Second))
		}
	}
	if len(s.feed.queue) > 0 {
		return // the watermark must not pass events that are still unsaved
	}
	if now.at.Sub(life) > s.SilenceLimit {
		s.feed.end(outage{store.Silence, fmt.Errorf("no sign of life for %v", s.SilenceLimit)})
	}
	s.commit(ctx, []entry{{life: life}})
}

// take returns up to limit entries that are already waiting.
func (s *session) take(limit int) []entry {
	entries := make([]entry, min(limit, len(s.feed.queue)))
	for i := range entries {
		entries[i] = <-s.feed.queue
	}
	return entries
}

// commit saves entries and what they prove in one transaction, and only then
// acknowledges them. A failure ends the connection.
func (s *session) commit(ctx context.Context, entries []entry) {
	var changes []store.Change
	life := s.watermark
	for _, e := range entries {
		changes = append(changes, e.changes...)
		if s.over {
			continue
		}
		if e.listening {
			s.listeningAt = time.Now()
		}
		if e.darkUntil != 0 {
			s.darkUntil = max(s.darkUntil, e.darkUntil)
			s.vouching = false
		}
		if !s.vouching && !s.listeningAt.IsZero() && e.life >= s.darkUntil {
			changes = append(changes, store.Resume{At: e.life})
			s.vouching = true
			s.clock.setListening(true)
			defer s.Log.Info("listening")
		}
		life = max(life, e.life)
	}
	if s.vouching && life > s.watermark {
		changes = append(changes, store.Advance{To: life, ClockLead: s.clock.read().lead.Truncate(time.Second)})
		s.watermark = life
	}
	if err := s.save(ctx, changes...); err != nil {
		s.feed.end(outage{store.WriteFailed, err})
		return
	}
	for _, e := range entries {
		if e.ack != nil {
			e.ack()
		}
	}
}
