package classify

import (
	"slices"
	"time"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// InProgress is the standing of an open request to which an open pull request refers.
const InProgress Outcome = "in_progress"

// Standing returns what may be said of one thread, on the roadmap or anywhere else. Unlike [Place.Outcome] it
// knows [InProgress], and it says only [ClosedNoReason] of a "completed" issue that may not have shipped.
func (f *Findings) Standing(p Place) Outcome {
	outcome := p.Outcome()
	switch {
	case p.Thread.Kind == corpus.Pull:
	case (outcome == Open || outcome == Planned) && len(f.openPulls(p)) > 0:
		return InProgress
	case outcome == Shipped && !f.closedByMerge(p) && p.mayNotHaveShipped():
		return ClosedNoReason
	}
	return outcome
}

// Pulls returns the pull requests that refer to a thread, in any state.
func (f *Findings) Pulls(p Place) []Place {
	return f.referring(p, corpus.Pull, func(Place) bool { return true })
}

func (f *Findings) openPulls(p Place) []Place {
	return f.referring(p, corpus.Pull, func(pull Place) bool { return pull.Thread.State == "open" })
}

// closedByMerge reports whether a pull request that refers to the thread was merged as it closed.
func (f *Findings) closedByMerge(p Place) bool {
	return len(f.referring(p, corpus.Pull, func(pull Place) bool {
		merged, closed := pull.Thread.ClosedAt, p.Thread.ClosedAt
		return pull.Thread.State == "merged" && merged != 0 && merged.Add(-time.Minute) <= closed && closed <= merged.Add(day)
	})) > 0
}

// mayNotHaveShipped knows that "completed" is what GitHub's button says unless someone chooses otherwise.
func (p Place) mayNotHaveShipped() bool {
	if p.StatedOutcome() != Shipped || slices.ContainsFunc(p.Thread.Labels, phrase.LabelDeniesShipping) {
		return true
	}
	if remark := p.closingRemark(time.Hour); remark.Message != nil {
		return !phrase.RemarkConfirmsShipping(remark.Message.Text)
	}
	return p.closer() == ClosedByAuthor
}

// A Closer says what sort of account closed a thread.
type Closer string

// The closers. For a maintainer, and where it is unknown, there is none.
const (
	ClosedByAuthor Closer = "author" // who is no maintainer
	ClosedByBot    Closer = "bot"
)

func (p Place) closer() Closer {
	closing, _ := lastEvent(p.Thread.Events, corpus.EventClosed)
	isBot := func(m corpus.Message) bool { return m.Bot && m.User == closing.User }
	switch opening := p.Thread.Opening(); {
	case closing.At == 0 || p.Room.IsMaintainer(closing.User):
		return ""
	case slices.ContainsFunc(p.Thread.Messages, isBot):
		return ClosedByBot
	case opening != nil && corpus.SamePerson(closing.User, opening.User):
		return ClosedByAuthor
	}
	return ""
}

// closingRemark returns the reply of whoever closed the thread, or else of any maintainer,
// that is nearest to the closing and within reach of it. Its Message is nil if there is none.
func (p Place) closingRemark(reach time.Duration) (remark Place) {
	closing, _ := lastEvent(p.Thread.Events, corpus.EventClosed)
	best := 2 * reach.Seconds()
	for i := range p.Thread.Messages {
		m := &p.Thread.Messages[i]
		gap, byCloser := m.At.Since(p.Thread.ClosedAt), closing.At != 0 && corpus.SamePerson(m.User, closing.User)
		if gap = max(gap, -gap); m.Root || m.Hidden != "" || m.Text == "" || gap > reach.Seconds() || (!byCloser && !p.at(m).ByMaintainer()) {
			continue
		}
		if distance := gap + reach.Seconds()*float64(oneIf(!byCloser)); distance < best {
			remark, best = p.at(m), distance
		}
	}
	return remark
}
