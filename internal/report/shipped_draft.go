package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// With the digest's limit on links, this many keep a draft within what GitHub takes in a post.
const draftRequests = 60

// A Draft is a "you asked, we shipped" post, for its author to edit.
type Draft struct {
	Name      string // of its period or release
	During    string // the same within a sentence, such as "in 2026-Q1"
	Simulated bool
	// Shipments are what it lists, the most votes first. It leaves out the Unconfirmed.
	Shipments, Unconfirmed []*classify.Shipment

	from corpus.Time // when its period begins; zero for a release
}

func newDraft(f *classify.Findings, name, during string, from corpus.Time, keeps func(*classify.Shipment) bool) Draft {
	d := Draft{Name: name, During: during, Simulated: f.Simulated, from: from}
	for _, s := range mostVotesFirst(lists.Filter(f.Shipments(), keeps)) {
		if s.Confirmed {
			d.Shipments = append(d.Shipments, s)
		} else {
			d.Unconfirmed = append(d.Unconfirmed, s)
		}
	}
	return d
}

// Within keeps one team's part.
func (d Draft) Within(part Part) Draft {
	keeps := func(s *classify.Shipment) bool { return part.Keeps(s.Place) }
	d.Shipments, d.Unconfirmed = lists.Filter(d.Shipments, keeps), lists.Filter(d.Unconfirmed, keeps)
	return d
}

// InPart reports whether some of its time was not read whole, so that more may have shipped.
func (d Draft) InPart() bool {
	return slices.ContainsFunc(d.Shipments, func(s *classify.Shipment) bool { return !s.Room.Whole.Holds(cmp.Or(d.from, s.Thread.ClosedAt)) })
}

// QuarterDraft holds what shipped in a quarter.
func QuarterDraft(f *classify.Findings, q classify.Quarter) Draft {
	return newDraft(f, q.String(), "in "+q.String(), q.Start(), func(s *classify.Shipment) bool {
		return classify.QuarterOf(s.Thread.ClosedAt) == q
	})
}

// SinceDraft holds what shipped from a time on.
func SinceDraft(f *classify.Findings, since corpus.Time) Draft {
	return newDraft(f, Date(since)+" to "+Date(f.AsOf), "since "+Date(since), since, func(s *classify.Shipment) bool {
		return s.Thread.ClosedAt >= since
	})
}

// ReleaseDraft holds what was closed before a release and after the one before it.
func ReleaseDraft(f *classify.Findings, release *corpus.Thread) Draft {
	name := words.Line(ThreadTitle(release), 80)
	return newDraft(f, name, "in "+name, 0, func(s *classify.Shipment) bool { return s.Release.Thread == release })
}

// Markdown lays the draft out. Posted to GitHub or a chat, it mentions no one and leaves no back-reference on any thread.
func (d Draft) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# You asked, we shipped: %s\n\n", Inert(d.Name))
	if d.Simulated {
		fmt.Fprintf(&out, "> %s\n\n", words.SimulatedNotice)
	}
	n := len(d.Shipments)
	if d.InPart() {
		out.WriteString("At least ")
	}
	fmt.Fprintf(&out, "%s that you voted for shipped %s, with %s%s.\n\n", words.Count(n, "request"), Inert(d.During),
		words.Count(ShippedVotes(d.Shipments), "vote"), words.Agree(n, "", " between them"))
	manyRooms := slices.ContainsFunc(d.Shipments, func(s *classify.Shipment) bool { return s.Room != d.Shipments[0].Room })
	for _, s := range lists.Head(d.Shipments, draftRequests) {
		out.WriteString("- " + quietLink(s.Place))
		if manyRooms {
			out.WriteString(" in " + Inert(RoomTitle(s.Room)))
		}
		fmt.Fprintf(&out, ": %s, asked for in %s.", words.Count(s.Votes, "vote"), Month(s.Message.At))
		if open := lists.Filter(s.FollowUps, func(u classify.FollowUp) bool { return u.Thread.State == "open" }); len(open) > 0 {
			fmt.Fprintf(&out, " %s still open.", words.Count(len(open), "follow-up")+words.Agree(len(open), " is", " are"))
		}
		out.WriteString("\n")
	}
	if n > draftRequests {
		fmt.Fprintf(&out, "- … and %s more\n", words.Number(n-draftRequests))
	}
	out.WriteString("\nThank you for telling us what matters. A 👍 on an issue’s opening post is a vote.\n")
	return out.String()
}

func quietLink(p classify.Place) string {
	title := Inert(words.Line(ThreadTitle(p.Thread), 120))
	if address := QuietURL(p.Thread.URL); address != "" {
		return "[" + title + "](<" + address + ">)"
	}
	return "“" + title + "”"
}
