package simulate

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// splitNeed is one request in five people's words. The last is this week's.
var splitNeed = []struct{ title, body string }{
	{"Expire rows after a time to live", "Old rows should expire and be deleted automatically, without our nightly cron job."},
	{"TTL on tables", "A TTL (time to live) would let old rows expire and be deleted automatically, without our nightly cron job."},
	{"Delete old rows automatically", "Old rows should expire after a time to live. Our nightly cron job that deletes them is slow."},
	{"A retention period for event data", "We must not keep events for more than 90 days, and would like the database to see to that."},
	{"Can rows expire by themselves?", "Old rows could expire after a time to live and be deleted, without a nightly cron job."},
}

// splitOneNeed rewords some of the second repository's ordinary requests, so that one need stands under several titles
// and none of them leads. It draws no random number.
func (g *generator) splitOneNeed(ordinary []corpus.Thread) {
	var requests []*corpus.Thread
	var newest *corpus.Thread
	for i := range ordinary {
		t := &ordinary[i]
		switch opened := t.Messages[0].At; {
		case t.Kind != corpus.Issue || t.Closed():
		case opened > ago(6*day):
			newest = t
		case t.Type == feature.filedAs && len(t.Messages) > 1:
			requests = append(requests, t)
		}
	}
	if g.index != 1 || len(requests) < len(splitNeed)-1 {
		return
	}
	lately := func(t *corpus.Thread) int {
		return lists.Count(t.Messages[0].Reactions, func(r corpus.Reaction) bool { return r.At > ago(180*day) })
	}
	slices.SortStableFunc(requests, func(a, b *corpus.Thread) int { return lately(b) - lately(a) })
	requests = requests[:len(splitNeed)-1]
	if newest != nil {
		requests = append(requests, newest)
	}
	for i, t := range requests {
		t.Title, t.Messages[0].Text, t.Type, t.Labels = splitNeed[i].title, splitNeed[i].body, feature.filedAs, feature.labels
	}
	// Only a reader can tell that the fourth is the same.
	reply := &requests[3].Messages[1]
	reply.Text = "This looks like a duplicate of " + requests[0].ID + "."
}
