package render

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// A period picks one of a thread's three counts of votes.
type period struct {
	ID, Name string
	of       func(*classify.Activity) classify.Demand
}

var (
	thisWeek  = period{"week", "This week", func(a *classify.Activity) classify.Demand { return a.Week }}
	thisMonth = period{"month", "30 days", func(a *classify.Activity) classify.Demand { return a.Month }}
	allTime   = period{"all", "All time", func(a *classify.Activity) classify.Demand { return a.AllTime }}
)

// mostWanted orders the requests that are not closed by the people for them.
// A thumbs-up in chat is an acknowledgement and not a vote, so chat is left out.
func mostWanted(activity []*classify.Activity, p period) []*classify.Activity {
	wanted := filter(activity, func(a *classify.Activity) bool {
		return p.of(a).For > 0 && !a.Thread.Closed() && !a.Thread.Answered && a.Thread.Kind != corpus.Chat
	})
	slices.SortStableFunc(wanted, func(a, b *classify.Activity) int {
		x, y := p.of(a), p.of(b)
		return cmp.Or(cmp.Compare(y.For, x.For), cmp.Compare(x.Against, y.Against), cmp.Compare(y.OnComments, x.OnComments))
	})
	return wanted
}
