package classify

import (
	"cmp"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// Traffic is what happened in a room in one period. Bots' messages and threads do not count.
type Traffic struct {
	Opened                     int // threads
	Issues, Discussions, Pulls int // of those
	Closed                     int // or merged
	Messages                   int
	People                     int       // who wrote
	Reactions                  int       // that have a time
	NewlyWaiting               int       // threads that are surely waiting at its end, and were not at its start
	Answered                   int       // threads of others than maintainers that had their first response in it
	Responses                  Responses // of the threads that were opened in it
	// Partial says that the room was not read whole for that time, so that its counts are floors.
	Partial bool
}

// RoomTraffic sets a room's period beside the one before.
type RoomTraffic struct {
	Room        *Room
	Now, Before Traffic
}

// Traffic returns each room's, the busiest first.
func (f *Findings) Traffic() []RoomTraffic { return traffic.Of(f) }

var traffic = &Derived[[]RoomTraffic]{func(f *Findings) []RoomTraffic {
	// Nothing else looks two periods back, so that analysis is not kept.
	joined, joinedBefore := f.newlyWaiting(f.Earlier()), f.Earlier().newlyWaiting(f.Earlier().analyzeEarlier())
	all := make([]RoomTraffic, len(f.Rooms))
	parallel.Chunks(f.Rooms, 1, func(i int, _ []*Room) {
		room := f.Rooms[i]
		start := room.periodStart()
		all[i] = RoomTraffic{room, room.traffic(start, room.AsOf), room.traffic(start.Add(-f.Options.Period), start)}
		all[i].Now.NewlyWaiting, all[i].Before.NewlyWaiting = joined[room.ID], joinedBefore[room.ID]
	})
	slices.SortStableFunc(all, func(a, b RoomTraffic) int {
		return cmp.Or(cmp.Compare(a.Room.WeeksBehind, b.Room.WeeksBehind), cmp.Compare(b.Now.Messages, a.Now.Messages))
	})
	return all
}}

// newlyWaiting counts by room.
func (f *Findings) newlyWaiting(earlier *Findings) map[string]int {
	waited, joined := map[[2]string]bool{}, map[string]int{}
	for _, a := range earlier.Queue {
		waited[[2]string{a.Room.ID, a.Thread.ID}] = a.Sure()
	}
	for _, a := range f.Queue {
		joined[a.Room.ID] += oneIf(a.Sure() && !waited[[2]string{a.Room.ID, a.Thread.ID}])
	}
	return joined
}

// Sure reports whether the thread is listed as waiting, and not apart.
func (a Ask) Sure() bool { return a.Confident() && !a.Announcement() }

// AddTraffic adds to t the threads, messages, people and reactions of the kept threads, after one time and up to another.
func (r *Room) AddTraffic(t *Traffic, after, upTo corpus.Time, keeps func(Place) bool) {
	within := func(at corpus.Time) bool { return after < at && at <= upTo }
	t.Partial = t.Partial || !r.Whole.Holds(after) || r.mayHideReply(after, upTo)
	writers := map[corpus.Name]bool{}
	for p := range r.Places {
		m := p.Message
		if max(m.At, lastTimed(m), p.Thread.ClosedAt) <= after || !keeps(p) {
			continue
		}
		for i := range m.Reactions {
			t.Reactions += oneIf(within(m.Reactions[i].At) && m.Reactions[i].Standing())
		}
		if m.Bot || p.Thread.Kind == corpus.Release {
			continue
		}
		t.Closed += oneIf(m.Root && within(p.Thread.ClosedAt))
		if within(m.At) {
			writers[m.User] = true
			t.Messages++
			t.Opened += oneIf(m.Root)
			t.Issues += oneIf(m.Root && p.Thread.Kind == corpus.Issue)
			t.Discussions += oneIf(m.Root && p.Thread.Kind == corpus.Discussion)
			t.Pulls += oneIf(m.Root && p.Thread.Kind == corpus.Pull)
		}
	}
	t.People += len(writers)
}

func (r *Room) traffic(after, upTo corpus.Time) Traffic {
	t := Traffic{Responses: r.ResponsesBetween(after, upTo)}
	r.AddTraffic(&t, after, upTo, func(Place) bool { return true })
	for _, x := range r.responses {
		answered := x.ready.Add(time.Duration(x.reply.Seconds * float64(time.Second)))
		t.Answered += oneIf(x.reply.Answered && after < answered && answered <= upTo)
	}
	return t
}

// Writers returns how many people, other than bots, wrote in each of the room's Weeks.
func (r *Room) Writers() []int { return r.past.writers.get(r.countWriters) }

func (r *Room) countWriters() []int {
	counts, seen := make([]int, len(r.Weeks)), map[visit]bool{}
	for p := range r.Places {
		ago := r.weeksAgo(p.Message.At)
		if key := (visit{p.Message.User, int32(ago)}); ago < len(counts) && !p.Message.Bot && !seen[key] {
			seen[key] = true
			counts[len(counts)-1-ago]++
		}
	}
	return counts
}
