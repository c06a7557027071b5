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

// Headline counts what is new in the period under the two strongest kinds that have news.
func Headline(f *classify.Findings, found []List) string {
	period := PeriodOf(f)
	var parts []string
	for _, list := range found {
		if list.New > 0 && list.headline != nil {
			parts = append(parts, list.headline(list.New))
		}
	}
	unseen := func(r *classify.Room) bool { return period.wasDark(r) || isBehind(r) || r.Unread > 0 }
	switch t := f.Totals; {
	case t.Messages == 0:
		return "There is nothing to show yet"
	case len(parts) > 0:
		return capitalized(period.During) + ", " + strings.Join(lists.Head(parts, 2), " and ")
	case t.Timed == 0 && t.Reactions > 0:
		return words.Count(t.Reactions, "reaction") + ", but no times to tell this week from any other"
	case t.IncompleteThreads > 0 || t.Timed < t.Reactions || t.Shapes[classify.Unobserved] > 0 || slices.ContainsFunc(f.Rooms, unseen):
		return "Nothing new needs attention in what could be read"
	}
	return "A quiet " + period.Name + ": nothing new needs attention"
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Summary sets the period's reactions against those of the one before.
func Summary(published *publish.Report) string {
	return summaryAmong(published, func(classify.Place) bool { return true })
}

func summaryAmong(published *publish.Report, keep func(classify.Place) bool) string {
	if published.Totals.Messages == 0 {
		return published.WhyEmpty()
	}
	if published.Totals.Timed == 0 {
		return WhyNoShapes(published.Totals, published.Options)
	}
	var recent, before, threads int
	for _, a := range published.Activity {
		if !isBehind(a.Room) && keep(a.Place) {
			recent += a.Recent
			before += a.Before
			threads += min(a.Recent, 1)
		}
	}
	period := PeriodOf(published.Findings)
	summary := fmt.Sprintf("%s arrived on %s %s, against %s %s.",
		words.Count(recent, "reaction"), words.Count(threads, "thread"), period.During, words.Number(before), period.Before)
	switch behind := lists.Filter(published.Rooms, isBehind); len(behind) {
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
	if n := lists.Count(published.Rooms, func(r *classify.Room) bool { return r.RolesHidden }); n > 0 {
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
