package capture

import (
	"errors"
	"time"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// An accessLog remembers, across connections, when each room was last known to be
// open to the bot. A bot that is put out of a channel, or whose token is revoked,
// can keep a healthy socket on which nothing arrives.
type accessLog struct {
	checkedAt store.Time
	openAt    map[string]store.Time
	denied    map[string]bool
	warnedAt  time.Time // that events are off
}

func newAccessLog(rooms []store.Room, now store.Time) accessLog {
	log := accessLog{checkedAt: now, openAt: map[string]store.Time{}, denied: map[string]bool{}}
	for _, room := range rooms {
		log.openAt[room.ID] = now
	}
	return log
}

// watchAccess checks every room now and then, until the connection is over.
func (s *session) watchAccess() {
	for {
		due := s.access.checkedAt.Add(s.CheckEvery)
		if !ctxio.Slept(s.feed.ctx, due.Sub(s.clock.read().at)) {
			return
		}
		for _, room := range s.rooms {
			s.checkAccess(room)
		}
		s.checkEvents()
		s.access.checkedAt = s.clock.read().at
	}
}

func (s *session) checkAccess(room store.Room) {
	began := s.clock.read().at
	switch described, err := s.Service.Check(s.feed.ctx, room.ID); {
	case err == nil:
		s.feed.Deliver(nil, described) // it may have been renamed, or made private
		if s.access.denied[room.ID] {
			s.Log.Info("the channel is open again", "channel", room.Name)
			s.feed.Deliver(nil, store.Resume{Room: room.ID, At: s.clock.read().at})
		}
		s.access.openAt[room.ID] = began
		s.access.denied[room.ID] = false
	case isFatal(err):
		s.feed.Deliver(nil, store.Lose{Reason: store.NoAccess, Since: s.access.openAt[room.ID]})
		s.feed.end(err)
	case errors.Is(err, ErrUnavailable) && !errors.Is(err, ErrUnsupported):
		s.Log.Warn("the bot can no longer see a channel; add it again", "channel", room.Name)
		s.access.denied[room.ID] = true
		s.feed.Deliver(nil, store.Lose{Reason: store.NoAccess, Room: room.ID, Since: s.access.openAt[room.ID]})
	}
}
