package importer

import (
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// A log gathers messages by id, for formats that spread one over many records.
type log struct {
	byID  map[[2]string]*reading
	order []*reading
}

// message returns the reading for a message, and whether it is new.
func (l *log) message(r *room, id string, at place) (m *reading, isNew bool) {
	key := [2]string{r.ID, id}
	if m = l.byID[key]; m != nil {
		return m, false
	}
	if l.byID == nil {
		l.byID = map[[2]string]*reading{}
	}
	m = &reading{Message: corpus.Message{ID: id}, room: r, from: at}
	l.byID[key], l.order = m, append(l.order, m)
	return m, true
}

// drain returns the messages with their reactions replayed, and empties the log.
func (l *log) drain() []*reading {
	messages := l.order
	for _, m := range messages {
		m.Reactions = reconcile.Replay(m.Reactions)
	}
	*l = log{}
	return messages
}
