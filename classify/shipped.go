package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// endorsers is the fewest people for a reply that is called the most endorsed.
const endorsers = 2

// A Shipment is an issue that had a vote when it was closed as completed. Its place is the opening post.
type Shipment struct {
	Place
	Votes   int     // at its closing
	Untimed int     // of those, the ones with no time, which may have come later
	Waited  float64 // seconds from its opening to its closing
	// Confirmed says that its [Findings.Standing] is shipped. If not, it may have been closed with no change made.
	Confirmed bool
	Release   Place // the room's first after its closing; its Thread is nil if none is known

	FollowUps     []FollowUp // the most votes first
	FollowUpVotes int
	// Reply is the one since its closing that the most people are for; its Message is nil if there is none.
	Reply      Place
	ReplySides Sides
}

// A FollowUp is an issue that was opened after another closed, and refers to it.
type FollowUp struct {
	Place
	Votes int
}

// Shipments returns them all, the latest first.
func (f *Findings) Shipments() []*Shipment { return shipments.Of(f) }

var shipments = &Derived[[]*Shipment]{func(f *Findings) (found []*Shipment) {
	var people personMap
	for _, w := range keep(f.Votes, isShipment) {
		s := &Shipment{
			Place: w.Place, Votes: w.Votes - w.SinceClosing, Untimed: w.Votes - len(w.Times),
			Waited: max(w.Thread.ClosedAt.Since(w.Message.At), 0), Confirmed: f.Standing(w.Place) == Shipped,
			Release: w.Room.releaseAfter(w.Thread.ClosedAt),
		}
		s.findFollowUps(f)
		s.findReply(&people)
		found = append(found, s)
	}
	slices.SortFunc(found, func(a, b *Shipment) int {
		return cmp.Or(cmp.Compare(b.Thread.ClosedAt, a.Thread.ClosedAt), compareThreadIDs(a.Place, b.Place))
	})
	return found
}}

// ShipmentOf returns a thread's, or nil if it is none.
func (f *Findings) ShipmentOf(t *corpus.Thread) *Shipment { return shipmentsByThread.Of(f)[t] }

var shipmentsByThread = &Derived[map[*corpus.Thread]*Shipment]{func(f *Findings) map[*corpus.Thread]*Shipment {
	byThread := map[*corpus.Thread]*Shipment{}
	for _, s := range f.Shipments() {
		byThread[s.Thread] = s
	}
	return byThread
}}

func isShipment(w *Want) bool {
	return w.Thread.Kind == corpus.Issue && w.Outcome() == Shipped && w.Thread.ClosedAt != 0 && w.Votes > w.SinceClosing && w.isRequest()
}

// releaseAfter gives none for a time before all the releases that the room holds, unless it holds that time whole.
func (r *Room) releaseAfter(closed corpus.Time) Place {
	later := eventsBetween(r.releases, closed-1, r.AsOf)
	if len(later) == 0 || (len(later) == len(r.releases) && !r.Whole.Holds(closed)) {
		return Place{}
	}
	return later[0].Place
}

func (s *Shipment) findFollowUps(f *Findings) {
	for _, p := range f.referring(s.Place, corpus.Issue, func(p Place) bool { return p.Message.At > s.Thread.ClosedAt && !p.Announcement() }) {
		followUp := FollowUp{Place: p}
		if w := p.Want(); w != nil {
			followUp.Votes = w.Votes
		}
		s.FollowUps = append(s.FollowUps, followUp)
		s.FollowUpVotes += followUp.Votes
	}
	slices.SortFunc(s.FollowUps, func(a, b FollowUp) int {
		return cmp.Or(cmp.Compare(b.Votes, a.Votes), compareThreadIDs(a.Place, b.Place))
	})
}

func (s *Shipment) findReply(people *personMap) {
	for i := range s.Thread.Messages {
		reply := s.at(&s.Thread.Messages[i])
		if m := reply.Message; m.Root || m.At <= s.Thread.ClosedAt || m.Bot || m.Hidden != "" || reply.MeToo() {
			continue
		}
		if sides := reply.tally(0, s.Room.AsOf, people).Sides; sides.For >= endorsers && sides.For > max(sides.Against, s.ReplySides.For) {
			s.Reply, s.ReplySides = reply, sides
		}
	}
}
