package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/publish"
)

// This file sums up the period, and never calls it quiet where it was not seen.

// A period with this many messages is not quiet, whether or not it has news.
const busyMessages = 20

// Headline counts what is new in the period under the two most striking kinds that have news.
func Headline(f *classify.Findings, found []List) string {
	period := PeriodOf(f)
	var parts []string
	for _, list := range found {
		if list.New > 0 && list.headline != nil {
			parts = append(parts, list.headline(list.New))
		}
	}
	unseen := func(r *classify.Room) bool { return period.MissedIn(r) || isBehind(r) || r.Unread > 0 }
	switch t := f.Totals; {
	case t.Messages == 0:
		return "There is nothing to show yet"
	case len(parts) > 0:
		return words.Capitalized(period.During) + ", " + strings.Join(lists.Head(parts, 2), " and ")
	case slices.ContainsFunc(found, func(l List) bool { return l.New > 0 }):
		return "Little is new " + period.During
	case t.IncompleteThreads > 0 || t.Timed < t.Reactions || t.Shapes[classify.Unobserved] > 0 || slices.ContainsFunc(f.Rooms, unseen):
		return "Nothing new needs attention in what could be read"
	case Part{}.traffic(f).now.Messages >= busyMessages:
		return "Nothing new needs attention " + period.During
	}
	return "A quiet " + period.Name + ": nothing new needs attention"
}

type totalTraffic struct{ now, before classify.Traffic }

// traffic adds up the part's rooms that are up to date.
func (p Part) traffic(f *classify.Findings) (sum totalTraffic) {
	for _, room := range lists.Filter(f.Rooms, func(r *classify.Room) bool { return p.KeepsRoom(r) && !isBehind(r) }) {
		start := room.AsOf.Add(-f.Options.Period)
		room.AddTraffic(&sum.now, start, room.AsOf, p.Keeps)
		room.AddTraffic(&sum.before, start.Add(-f.Options.Period), start, p.Keeps)
	}
	return sum
}

// describe puts each count beside that of the period before. In chat nearly every message starts a thread, so those are not counted.
func (t totalTraffic) describe(period Period) string {
	var counts []string
	hasBefore := t.before.Messages+t.before.Reactions > 0
	count := func(noun string, now, then int) {
		if now+then == 0 {
			return
		}
		text := words.Count(now, noun)
		if now == 0 {
			text = "no " + noun + "s"
		}
		if hasBefore && len(counts) == 0 {
			text += " (" + numberOrNone(then) + " " + period.Before + ")"
		} else if hasBefore {
			text += " (" + numberOrNone(then) + ")"
		}
		counts = append(counts, text)
	}
	count("new issue", t.now.Issues, t.before.Issues)
	count("new discussion", t.now.Discussions, t.before.Discussions)
	count("pull request", t.now.Pulls, t.before.Pulls)
	count("message", t.now.Messages, t.before.Messages)
	count("reaction", t.now.Reactions, t.before.Reactions)
	switch {
	case len(counts) == 0:
		return "Nothing was written " + period.During + ", or " + period.Before + "."
	case !hasBefore:
		return fmt.Sprintf("The %s brought %s. The data shows none %s.", period.Last, words.List(counts), period.Before)
	}
	return fmt.Sprintf("The %s brought %s.", period.Last, words.List(counts))
}

// Summary sets what happened in the part in the period against the one before.
func (p Part) Summary(published *publish.Report) string {
	if published.Totals.Messages == 0 {
		return published.WhyEmpty()
	}
	t := p.traffic(published.Findings)
	summary := t.describe(PeriodOf(published.Findings))
	if t.now.Partial || t.before.Partial {
		summary += " Not everything was read, so there may be more."
	}
	switch behind := lists.Filter(published.Rooms, func(r *classify.Room) bool { return p.KeepsRoom(r) && isBehind(r) }); len(behind) {
	case 0:
		return summary
	case 1:
		return summary + " That leaves out " + RoomTitle(behind[0]) + ", whose data ends on " + Date(behind[0].AsOf) + "."
	default:
		return summary + " That leaves out " + words.Count(len(behind), "room") + " whose data ends over a week earlier."
	}
}

// Cautions are the faults in the data that change what the lists hold, and that the owner can mend.
func Cautions(published *publish.Report) (notes []string) {
	unread := 0
	for _, room := range published.Rooms {
		unread += room.Unread
	}
	if unread > 0 {
		notes = append(notes, words.Count(unread, "thread")+words.Agree(unread, " has", " have")+
			" not been read yet, so the lists are incomplete. The next fetches go on from here.")
	}
	if n := lists.Count(published.Rooms, (*classify.Room).RolesInDoubt); n > 0 {
		notes = append(notes, "In "+words.Count(n, "room")+", maintainers may show as outsiders. "+
			"Listing them under “maintainers” in the settings, or fetching with a member’s token, mends that.")
	}
	if n := lists.Count(published.Rooms, func(r *classify.Room) bool { return r.RepliesMissing }); n > 0 {
		notes = append(notes, words.Count(n, "room")+" came from an export without its threads, so answers may be missing.")
	}
	return notes
}

// PublicHeadline is [Headline] for a site or a digest.
func PublicHeadline(published *publish.Report, found []List) string {
	if published.NothingPublic() {
		return "Nothing is public"
	}
	return Headline(published.Findings, found)
}
