package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

const (
	listedArrivals = 50
	listedEmoji    = 20
	listedNames    = 100
	longText       = 1500 // bytes
)

type messageView struct {
	*corpus.Message
	Author, When string
	Emoji        []emojiCount
	MoreEmoji    int
	Stance       classify.Stance
	Sides        classify.Sides
	Verdict      *classify.Verdict
	Telling      bool // its shape says something, so its strip is shown without a click
	Arrivals     string
	NoShape      string      // why it has none
	Strip        chart.Chart // for a message that matters and has no verdict
	Playable     bool
	Abridged     bool // the page has no room for its whole text, counts and pictures
}

type emojiCount struct {
	corpus.Count
	Who []string // only where the site shows names
}

// Unnamed returns how many of those who reacted are not in Who.
func (c emojiCount) Unnamed() int { return c.N - len(c.Who) }

// Long reports whether the text is so long that it scrolls in a box.
func (m *messageView) Long() bool { return len(m.Text) > longText }

func (b *builder) newMessageView(p classify.Place, verdict *classify.Verdict) *messageView {
	m := p.Message
	counts := b.countEmoji(m)
	view := &messageView{Message: m, Author: authorName(m), Emoji: lists.Head(counts, listedEmoji), Verdict: verdict, Playable: b.playable[m]}
	view.MoreEmoji = len(counts) - len(view.Emoji)
	// A comment's minute, beside an arrival's, would tell who reacted.
	if view.When = report.Date(m.At); b.Names {
		view.When = report.DateTime(m.At)
	}
	view.Stance, view.Sides = p.Stance()
	if verdict != nil {
		view.Telling = report.IsFinding(verdict) && (!verdict.WorkingHours || verdict.Shape == classify.Split)
		view.Arrivals = listArrivals(verdict)
	} else if m.Root || view.Stance != "" {
		view.Strip = chart.WholeAgeStrip(p)
		view.NoShape = whyNoShape(p)
	}
	return view
}

func whyNoShape(p classify.Place) string {
	window := p.Room.Pace.Window()
	switch {
	case p.Message.Incomplete || p.Message.Tally().Untimed > 0:
		return "It has no shape, because some of its reactions or their times are missing."
	case chart.MissedPart(p):
		return "Too few arrivals were recorded for a shape, but the recorder was not always listening."
	case p.Room.AsOf.Since(p.Message.At) < window:
		return "Too few people have arrived for a shape so far."
	}
	return "The strip shows its whole age. A shape reads only the first " + words.Duration(window) + ", when too few people had come."
}

func listArrivals(v *classify.Verdict) string {
	var list []string
	for _, a := range lists.Head(v.Arrivals, listedArrivals) {
		list = append(list, report.EmojiLabel(a.Emoji)+"\u00a0"+unbrokenDuration(a.Delay))
	}
	if more := len(v.Arrivals) - listedArrivals; more > 0 {
		list = append(list, "and "+words.Number(more)+" more")
	}
	return strings.Join(list, ", ")
}

func authorName(m *corpus.Message) string {
	return words.Line(cmp.Or(m.UserName, m.User.String()), 60)
}

func (b *builder) countEmoji(m *corpus.Message) (counts []emojiCount) {
	index := map[corpus.Name]int{}
	add := func(emoji corpus.Name, n int) *emojiCount {
		i, ok := index[emoji]
		if !ok {
			i, index[emoji] = len(counts), len(counts)
			counts = append(counts, emojiCount{Count: corpus.Count{Emoji: emoji}})
		}
		counts[i].N += n
		return &counts[i]
	}
	for _, r := range m.Reactions {
		if r.Standing() {
			if c := add(r.Emoji, 1); b.Names && len(c.Who) < listedNames {
				c.Who = append(c.Who, words.Line(b.Reactor(r.User), 60))
			}
		}
	}
	for _, c := range m.Unattributed {
		add(c.Emoji, c.N)
	}
	slices.SortStableFunc(counts, func(x, y emojiCount) int { return cmp.Compare(y.N, x.N) })
	return counts
}
