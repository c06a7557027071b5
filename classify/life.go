package classify

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"github.com/reactions/reactions/corpus"
)

var errNoOpening = errors.New("the thread has no opening post at that time")

// A Life is a thread's history up to its room's as-of time. Its lists are in
// order of time, and some are shared with the findings.
type Life struct {
	Opened, AsOf corpus.Time
	// For and Against are when each person took a side on the opening post, as a
	// stance counts them. For also has me-toos, and the votes of joined duplicates.
	For, Against []corpus.Time
	Untimed      Sides // the people whom those lists lack
	// Latecomers are when people first reacted anywhere in the thread, if that was after the message's window.
	Latecomers []corpus.Time
	Want       *Want // nil if it has no votes, or handed them to the thread that it duplicates
	Surges     []*Surge
	Events     []Event // maintainers' replies, duplicates joining, and its closing
	Releases   []Event // the room's, since it opened
}

// An Event is something that happened in or around a thread. Its place is the
// reply, or the opening post of the duplicate, the closed thread or the release.
type Event struct {
	Place
	Kind EventKind
	At   corpus.Time
}

// An EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	MaintainerReplied EventKind = "maintainer_reply"
	DuplicateJoined   EventKind = "duplicate"
	ThreadClosed      EventKind = "closed"
	Released          EventKind = "release"
)

func compareEvents(a, b Event) int { return cmp.Compare(a.At, b.At) }

// eventsBetween returns the sorted events in (after, upTo].
func eventsBetween(events []Event, after, upTo corpus.Time) []Event {
	to := sort.Search(len(events), func(i int) bool { return events[i].At > upTo })
	from := sort.Search(to, func(i int) bool { return events[i].At > after })
	return events[from:to:to]
}

// A history is the part of a life that the analysis keeps. The rest is worked out for the few threads that are drawn.
type history struct {
	thread     *corpus.Thread
	want       *Want
	surges     []*Surge
	duplicates []Place
}

// Life returns the history of the place's thread. The place must come from an analysis.
func (p Place) Life() Life {
	if p.Room == nil || len(p.Thread.Messages) == 0 {
		return Life{}
	}
	p.Message = &p.Thread.Messages[0]
	h := cmp.Or(p.Room.histories[p.Thread], &history{})
	life := Life{
		Opened: p.Message.At, AsOf: p.Room.AsOf, Want: h.want, Surges: h.surges,
		Events: p.events(h.duplicates), Releases: eventsBetween(p.Room.releases, p.Message.At, p.Room.AsOf),
	}
	if !p.Message.Root {
		return life
	}
	var votes poll
	votes.take(p, h.duplicates)
	life.For, life.Untimed.For = votes.side(sideFor)
	life.Against, life.Untimed.Against = votes.side(sideAgainst)
	life.Untimed.For += votes.counted.For + votes.otherUpvotes()
	life.Untimed.Against += votes.counted.Against
	life.Latecomers = new(latecomerFinder).find(p, 1)
	return life
}

// JudgeLife reads one normalized thread by itself, as it stood at a time. The place
// that it returns is the opening post, whose [Place.Life] and [Place.Stance] hold the results.
func JudgeLife(t *corpus.Thread, asOf corpus.Time, opts Options) (Place, error) {
	opts.AsOf = asOf
	rules, err := newRules(opts)
	if err != nil {
		return Place{}, err
	}
	room, _ := newRoom(&corpus.Room{FetchedAt: asOf, Threads: []corpus.Thread{*t}}, rules, scope{})
	for p := range room.openings {
		var reader threadReader
		reader.readHistory(p, OnVotes|OnSurges)
		for _, h := range reader.found.histories {
			room.histories = map[*corpus.Thread]*history{p.Thread: h}
		}
		return p, nil
	}
	return Place{}, errNoOpening
}

func (p Place) events(duplicates []Place) (events []Event) {
	for i := range p.Thread.Messages {
		if reply := p.at(&p.Thread.Messages[i]); !reply.Message.Root && reply.ByMaintainer() && reply.Message.Hidden == "" {
			events = append(events, Event{reply, MaintainerReplied, reply.Message.At})
		}
	}
	for _, d := range duplicates {
		if at := d.Thread.ClosedAt; at != 0 && at <= p.Room.AsOf {
			events = append(events, Event{d, DuplicateJoined, at})
		}
	}
	if p.Thread.Closed() && p.Thread.ClosedAt != 0 {
		events = append(events, Event{p, ThreadClosed, p.Thread.ClosedAt})
	}
	slices.SortStableFunc(events, compareEvents)
	return events
}
