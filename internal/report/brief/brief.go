// Package brief picks from a long thread what a reader needs first. It quotes, and never
// paraphrases. It holds no markup, so a page and an assistant are given the same brief.
package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// A Brief is where a thread stands, and the few replies that matter most. Its place is the opening post.
type Brief struct {
	classify.Place
	Outcome  classify.Outcome
	Original *classify.Place  // the thread that holds its votes, if it is a duplicate
	Pulls    []classify.Place // pull requests that refer to it: merged, then open, then the rest

	TakesVotes     bool // a 👍 on it is a vote, as it is not in chat or on an announcement
	Votes, Against int
	Partial        bool   // votes may be missing: the thread was not read whole, or the data holds no reaction in its room
	VoteURL        string // where a reader can add a vote; "" if nowhere

	Maintainer *Quote  // the latest word from one
	Endorsed   []Quote // the most people in favour first
	Objection  *Quote

	MeToos, Bots, Hidden int // messages that a brief never quotes
}

// Of returns the brief for a place's thread. It names no thread that the findings lack, so give it the published ones.
func Of(f *classify.Findings, p classify.Place) Brief {
	p.Message = cmp.Or(p.Thread.Opening(), &p.Thread.Messages[0])
	b := Brief{Place: p, Outcome: f.Standing(p), Pulls: linkedPulls(f, p)}
	b.countVotes()
	var replies []*reply
	unread := !slices.ContainsFunc(p.Thread.Messages, func(m corpus.Message) bool { return m.Text != "" })
	for i := range p.Thread.Messages {
		switch place := (classify.Place{Room: p.Room, Thread: p.Thread, Message: &p.Thread.Messages[i]}); {
		case place.Message.Hidden != "":
			b.Hidden++
		case place.Message.Root:
		case place.Message.Bot:
			b.Bots++
		case place.MeToo():
			b.MeToos++
		default:
			replies = append(replies, &reply{Place: place, sides: place.SidesSince(0), unread: unread})
		}
	}
	// Each takes its reply from those that follow it, so none is quoted twice.
	b.Maintainer = latestWord(replies)
	b.Objection = strongestObjection(replies, p.Message.User)
	b.Endorsed = mostEndorsed(replies)
	return b
}

func (b *Brief) countVotes() {
	holder := b.Place
	if original, handedOn := b.Place.Original(); handedOn {
		b.Original, holder = &original, original
	}
	if b.TakesVotes = b.Thread.Kind != corpus.Chat && !b.Announcement(); !b.TakesVotes {
		return
	}
	if want := holder.Want(); want != nil {
		b.Votes = want.Votes
	}
	b.Partial = holder.Thread.Incomplete || holder.Message.Incomplete || holder.Room.Totals.Reactions == 0
	if holder.Message.Root {
		b.Against = holder.SidesSince(0).Against
	}
	if !holder.Thread.Closed() && !holder.Thread.Locked {
		b.VoteURL = weburl.Clean(holder.Thread.URL)
	}
}

// Standing says where the thread stands, as in "Closed as not planned on 3 May 2024". It is "" if the source does not say.
func (b Brief) Standing() string {
	text := report.DescribeClosing(b.Thread)
	if b.Outcome == classify.ClosedNoReason {
		text = strings.Replace(text, " as completed", "", 1)
	}
	if b.Thread.Draft && !b.Thread.Closed() {
		text = "open, as a draft"
	}
	if b.Thread.Answered {
		text = strings.TrimPrefix(text+", and marked answered", ", and ")
	}
	if text = words.Line(text, 80); text == "" {
		return ""
	}
	first := []rune(text)[0]
	return strings.ToUpper(string(first)) + text[len(string(first)):]
}

// Support words the votes. A count that may be low is never given as whole.
func (b Brief) Support() string {
	text := words.Count(b.Votes, "vote")
	switch {
	case b.Partial && b.Votes == 0:
		text = "No votes in the data"
	case b.Partial:
		text = "At least " + text
	case b.Votes == 0:
		text = "No votes"
	}
	if b.Against > 0 {
		text += ", " + words.Number(b.Against) + " against"
	}
	return text
}

// Quotes returns every reply that the brief quotes.
func (b Brief) Quotes() (quotes []Quote) {
	for _, q := range []*Quote{b.Maintainer, b.Objection} {
		if q != nil {
			quotes = append(quotes, *q)
		}
	}
	return append(quotes, b.Endorsed...)
}

func linkedPulls(f *classify.Findings, p classify.Place) []classify.Place {
	pulls := f.Pulls(p)
	slices.Reverse(pulls)
	rank := map[string]int{"merged": -2, "open": -1}
	slices.SortStableFunc(pulls, func(a, b classify.Place) int { return cmp.Compare(rank[a.Thread.State], rank[b.Thread.State]) })
	return pulls
}
