package report

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// A Question is a heading of the front page, under which some kinds are told.
type Question struct {
	ID, Title string
	nothing   func(*classify.Findings) string
}

// The questions.
var (
	Want     = &Question{"want", "What people want", nothingWanted}
	Heating  = &Question{"heating", "What is heating up", nothingHeating}
	Disagree = &Question{"disagree", "Where they disagree", nothingDisputed}
	Waiting  = &Question{"waiting", "Who is waiting",
		func(*classify.Findings) string { return "No thread is known to be waiting for a reply." }}
	Timing = &Question{"timing", "How reactions arrive", nil}
)

// Questions lists those that a reader comes with, in the order of the front page.
var Questions = []*Question{Want, Heating, Disagree, Waiting}

// Nothing is what to say when none of its kinds has an item. It never takes what was not seen for none.
func (q *Question) Nothing(f *classify.Findings, part Part) string {
	if part.IsWhole() {
		return q.nothing(f)
	}
	// What the data cannot show is a fact about the rooms, and not about a few of their threads.
	sentence := q.nothing(Part{Rooms: part.Rooms}.Of(f))
	return "In this team’s part, " + strings.ToLower(sentence[:1]) + sentence[1:]
}

func nothingWanted(f *classify.Findings) string {
	if !slices.ContainsFunc(f.Rooms, IsTracker) {
		return "No post " + PeriodOf(f).During + " drew reactions from " + words.Count(f.Options.Thresholds.RisingPeople, "person") + " or more."
	}
	if f.Totals.Reactions == 0 {
		return "The data holds no reactions, and no open request has a “me too” reply."
	}
	return "No open request has a vote."
}

func nothingHeating(f *classify.Findings) string {
	if f.Totals.Timed == 0 && f.Totals.Reactions > 0 {
		return "No thread has suddenly drawn new writers. The reactions have no times, so a rush of them cannot be seen."
	}
	return "No thread has drawn people unusually fast."
}

func nothingDisputed(f *classify.Findings) string {
	if f.Totals.Reactions == 0 {
		return "Disagreement cannot be seen, since the data holds no reactions."
	}
	return "No message has drawn real opposition."
}

// IsTracker reports whether a room holds issues and their like, and not chat.
func IsTracker(r *classify.Room) bool { return len(r.Threads) > 0 && r.Threads[0].Kind != corpus.Chat }

// RoomNoun is the reader's word for a room of these findings.
func RoomNoun(f *classify.Findings) string {
	if len(f.Rooms) > 0 && !slices.ContainsFunc(f.Rooms, func(r *classify.Room) bool { return r.Source != "github" }) {
		return "repository"
	}
	return "room"
}
