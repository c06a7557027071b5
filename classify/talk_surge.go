package classify

import (
	"slices"

	"github.com/reactions/reactions/corpus"
)

// TalkSurges returns the episodes in which an old thread drew new writers much faster than
// it used to, the latest first. It is the test for a [Surge], on people's first messages.
func (f *Findings) TalkSurges() []*Surge { return talkSurges.Of(f) }

var talkSurges = &Derived[[]*Surge]{func(f *Findings) (surges []*Surge) {
	var people personMap
	for _, room := range f.Rooms {
		for thread := range room.openings {
			// A missing message could have filled the quiet that makes a surge.
			if len(thread.Thread.Messages) > f.Options.Thresholds.SurgePeople && !thread.Thread.Incomplete {
				surges = append(surges, findEpisodes(thread, newWriters(thread, &people))...)
			}
		}
	}
	slices.SortFunc(surges, compareSurges)
	return surges
}}

// newWriters returns when each person first wrote in a thread, if that was after its window.
// Maintainers and reviewers do not count: several of them at once are work being done.
// Deleted accounts count as one writer, since one of them, such as a retired bot, often wrote many times.
func newWriters(thread Place, people *personMap) (times []corpus.Time) {
	rushEnd := thread.Message.At.Add(thread.rules().Window)
	people.Reset(len(thread.Thread.Messages))
	for i := range thread.Thread.Messages {
		m := &thread.Thread.Messages[i]
		seen := people.At(m.User.Key())
		isFirst := *seen == 0
		*seen = 1
		isReview := m.Kind == "review" || m.Kind == "review_comment"
		if isFirst && m.At > rushEnd && !m.Bot && !isReview && !thread.at(m).ByMaintainer() {
			times = append(times, m.At)
		}
	}
	return times
}
