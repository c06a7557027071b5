package classify

import (
	"time"

	"github.com/reactions/reactions/corpus"
)

// An Outcome is where a request stands.
type Outcome string

// The outcomes.
const (
	NoOutcome      Outcome = "" // the source does not say
	Open           Outcome = "open"
	Planned        Outcome = "planned"  // open, with a milestone
	Shipped        Outcome = "shipped"  // closed as completed, or merged
	Declined       Outcome = "declined" // closed as not planned
	Duplicated     Outcome = "duplicate"
	Answered       Outcome = "answered"
	ClosedNoReason Outcome = "closed"
)

// reasonsSince is when GitHub began to ask why an issue is closed.
var reasonsSince = corpus.TimeOf(time.Date(2022, 5, 19, 0, 0, 0, 0, time.UTC))

// Outcome returns where the thread stands. For a duplicate, see also [Place.Original].
func (p Place) Outcome() Outcome {
	switch t := p.Thread; {
	case closedAsDuplicate(t):
		return Duplicated
	case t.Answered:
		return Answered
	case t.State == "merged", t.Closed() && t.StateReason == corpus.Completed:
		return Shipped
	case t.Closed() && t.StateReason == corpus.NotPlanned:
		return Declined
	case t.Closed():
		return ClosedNoReason
	case t.State == "":
		return NoOutcome
	case t.Milestone != "":
		return Planned
	}
	return Open
}

// StatedOutcome is the outcome that a page may put beside one thread. GitHub calls every issue
// "completed" that was closed before it asked for a reason, even one that was turned down.
func (p Place) StatedOutcome() Outcome {
	if t := p.Thread; p.Outcome() == Shipped && t.State == "closed" && t.ClosedAt != 0 && t.ClosedAt < reasonsSince {
		return ClosedNoReason
	}
	return p.Outcome()
}
