package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// deliveredTop is how many of the most wanted issues a quarter is measured by.
const deliveredTop = 20

// A Delivery says what became, within one quarter, of the issues that were most wanted at its start.
type Delivery struct {
	Room    *Room
	Quarter Quarter
	Wanted  []*Want // up to 20 that were open and had a vote, the most momentum then first
	// Shipped are those of them that were closed as completed by the quarter's end. The unconfirmed may not have been built.
	Shipped []*Shipment
}

// Running reports whether the quarter has yet to end.
func (d Delivery) Running() bool { return d.Room.AsOf < d.Quarter.End() }

// Confirmed counts those of Shipped that are.
func (d Delivery) Confirmed() int {
	return len(keep(d.Shipped, func(s *Shipment) bool { return s.Confirmed }))
}

// Deliveries returns one for each room and quarter that was read whole, in order. A room has
// none if its votes lack times, or if the states of its issues are unknown.
func (f *Findings) Deliveries() []Delivery { return deliveries.Of(f) }

var deliveries = &Derived[[]Delivery]{func(f *Findings) (found []Delivery) {
	issues := map[*Room][]*Want{}
	for _, w := range f.Votes {
		if w.Thread.Kind == corpus.Issue && w.Thread.State != "" && !w.Announcement() {
			issues[w.Room] = append(issues[w.Room], w)
		}
	}
	for _, room := range f.Rooms {
		if !room.haveTimes(issues[room]) {
			continue
		}
		quarters := room.wholeQuarters()
		for i, top := range mostWantedAt(quarters, issues[room]) {
			d := Delivery{Room: room, Quarter: quarters[i]}
			for _, entry := range top {
				d.Wanted = append(d.Wanted, entry.want)
				if s := f.ShipmentOf(entry.want.Thread); s != nil && s.Thread.ClosedAt < d.Quarter.End() {
					d.Shipped = append(d.Shipped, s)
				}
			}
			if len(top) > 0 {
				found = append(found, d)
			}
		}
	}
	return found
}}

type rankedWant struct {
	want     *Want
	momentum float64
}

// mostWantedAt returns the top issues at each quarter's start. Weights are those of
// the as-of time, since all of them shrink alike and so keep their order.
func mostWantedAt(quarters []Quarter, issues []*Want) [][]rankedWant {
	tops, starts := make([][]rankedWant, len(quarters)), make([]corpus.Time, len(quarters))
	for i, q := range quarters {
		starts[i] = q.Start()
	}
	var votes poll
	for _, w := range issues {
		voters := votes.voters(w)
		slices.SortFunc(voters, func(a, b participant) int { return cmp.Compare(a.votedAt, b.votedAt) })
		entry := rankedWant{want: w}
		for i, start := range starts {
			for ; len(voters) > 0 && voters[0].votedAt < start; voters = voters[1:] {
				if v := voters[0]; v.votedAt != 0 {
					entry.momentum += w.Room.voteWeight(v.votedAt, v.rushed)
				}
			}
			if entry.momentum > 0 && stoodOpen(w.Place, start) {
				rank, _ := slices.BinarySearchFunc(tops[i], entry, func(a, b rankedWant) int {
					return cmp.Or(cmp.Compare(b.momentum, a.momentum), compareThreadIDs(a.want.Place, b.want.Place))
				})
				tops[i] = slices.Insert(tops[i], rank, entry)[:min(len(tops[i])+1, deliveredTop)]
			}
		}
	}
	return tops
}

// stoodOpen also knows a thread that was closed then, and was reopened later.
func stoodOpen(p Place, at corpus.Time) bool {
	then := corpus.Thread{State: p.Thread.State, ClosedAt: p.Thread.ClosedAt}
	n := len(p.Thread.Events)
	for n > 0 && p.Thread.Events[n-1].At >= at {
		n--
	}
	rewindState(&then, p.Thread.Events[n:], at-1)
	return p.Message.At < at && !then.Closed()
}
