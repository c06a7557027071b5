package report

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// SpanNote says which time the rates, trends and response times cover, and what reading every thread
// would add. It is "" where every room holds its whole history.
func SpanNote(f *classify.Findings) string {
	cut := lists.Filter(f.Rooms, func(r *classify.Room) bool { return !r.Whole.All && r.Totals.Threads > 0 })
	if len(cut) == 0 {
		return ""
	}
	var since []corpus.Time
	for _, r := range cut {
		if r.Whole.Since != 0 {
			since = append(since, r.Whole.Since)
		}
	}
	note := "Rates, trends and response times cover only the time for which every thread was read"
	switch first, last := dates(since); {
	case len(since) == 0:
		note = "There are no rates, trends or response times" + roomsOf(f, len(cut), " for ") + ", since only some threads were read."
	case first == last:
		note += ": since " + first + roomsOf(f, len(since), ", in ") + "."
	default:
		note += ", which begins between " + first + " and " + last + roomsOf(f, len(since), " in ") + "."
	}
	if none := len(cut) - len(since); none > 0 && len(since) > 0 {
		note += " There is no such time" + roomsOf(f, none, " in ") + "."
	}
	if !slices.ContainsFunc(cut, func(r *classify.Room) bool { return r.Frame.Mode != corpus.FrameAll || r.Unread == 0 }) {
		return note + " The next fetches will add the rest."
	}
	return note + " Fetching with “--all” would add the whole history."
}

func dates(times []corpus.Time) (first, last string) {
	if len(times) == 0 {
		return "", ""
	}
	return Date(slices.Min(times)), Date(slices.Max(times))
}

// roomsOf counts some of the rooms, unless they are all of them.
func roomsOf(f *classify.Findings, n int, lead string) string {
	if n == len(f.Rooms) {
		return ""
	}
	return lead + words.Number(n) + " of " + words.Count(len(f.Rooms), "room")
}
