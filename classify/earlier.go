package classify

import (
	"time"

	"github.com/reactions/reactions/corpus"
)

// Earlier returns the findings as they stood one period before each room's as-of time, so far as it takes to tell
// what is new. Its Wanted, Queue, Breakouts and Receptions are whole. Its StillWanted, Surges, Disputes, Rising and
// recent bursts are sure to have only the threads that these findings list there. Its own Earlier has the queue alone.
func (f *Findings) Earlier() *Findings { return earlier.Of(f) }

var earlier = &Derived[*Findings]{(*Findings).analyzeEarlier}

func (f *Findings) analyzeEarlier() *Findings {
	if f.before != nil {
		return f.before()
	}
	past := &corpus.Corpus{Simulated: f.Simulated, Rooms: make([]corpus.Room, len(f.Rooms))}
	scopes, byRoom := make([]scope, len(f.Rooms)), make(map[*Room]*scope, len(f.Rooms))
	for i, room := range f.Rooms {
		past.Rooms[i] = *room.Room
		past.Rooms[i].FetchedAt = room.periodStart()
		scopes[i] = scope{topics: room.topics & OnQueue, later: room, focus: map[string]Topics{}}
		byRoom[room] = &scopes[i]
	}
	if isEarlier := len(f.Rooms) > 0 && f.Rooms[0].later != nil; !isEarlier {
		f.focus(byRoom)
	}
	rules, _ := newRules(f.Options) // these options have passed once
	return analyze(past, rules, scopes)
}

// whileOpen returns the topics that rank an open thread among all others.
func whileOpen(t *corpus.Thread) Topics {
	if t.Kind == corpus.Chat {
		return OnQueue
	}
	return OnQueue | OnVotes
}

// focus marks what to read of each thread a period ago: a finding can be old only where there is one today.
func (f *Findings) focus(scopes map[*Room]*scope) {
	mark := func(p Place, topics Topics) {
		scopes[p.Room].topics |= topics
		scopes[p.Room].focus[p.Thread.ID] |= topics
	}
	for _, room := range f.Rooms {
		scopes[room].topics |= room.topics & (OnVotes | OnOpenings)
		for p := range room.openings {
			if _, reopened := lastEvent(p.Thread.Events, corpus.EventReopened); reopened && !p.Thread.Closed() {
				mark(p, OnVotes) // it may now be grouped with one that was open
			}
		}
	}
	for _, w := range f.StillWanted {
		mark(w.Place, OnVotes)
	}
	for _, s := range f.Surges {
		mark(s.Place, OnSurges)
	}
	for _, d := range f.Disputes {
		mark(d.Place, OnDisputes|OnShapes)
	}
	for _, a := range f.Rising {
		mark(a.Place, OnActivity)
	}
	recent := max(time.Duration(f.Options.Thresholds.BurstDays)*day, f.Options.Period)
	for _, v := range f.Verdicts {
		if (v.Shape == Cascade || v.Shape == StallBurst) && v.Message.At >= v.Room.AsOf.Add(-recent) {
			mark(v.Place, OnDisputes|OnShapes)
		}
	}
}
