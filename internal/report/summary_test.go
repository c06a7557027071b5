package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestHeadlineClaimsOnlyWhatWasSeen(t *testing.T) {
	closedAt := func(at corpus.Time) func(*corpus.Thread) {
		return func(t *corpus.Thread) {
			t.State = "closed"
			t.ClosedAt = at
		}
	}
	eachReaction := func(change func(*corpus.Reaction)) func(*corpus.Thread) {
		return func(t *corpus.Thread) {
			for i := range t.Messages[0].Reactions {
				change(&t.Messages[0].Reactions[i])
			}
		}
	}
	for _, c := range []struct {
		change func(*corpus.Thread)
		want   string
	}{
		{unchanged, "1 thread entered the top ten and 1 thread grew busier"},
		{closedAt(now.Add(-3 * day)), "1 closed thread kept gaining votes"},
		{closedAt(now.Add(-day)), "A quiet week"},
		{eachReaction(func(r *corpus.Reaction) { r.Bot = true }), "A quiet week"},
		{eachReaction(func(r *corpus.Reaction) { r.At = 0 }), "in what could be read"},
		{func(t *corpus.Thread) { t.Messages[0].Reactions[1].At, t.Messages[0].Reactions[2].At = 0, 0 }, "in what could be read"},
	} {
		f := prepare(&corpus.Corpus{Rooms: []corpus.Room{votedRoom("room", now, c.change)}}).Findings
		if got := Headline(f, Find(f)); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestARoomThatStoppedBeingFetchedIsNotThisWeek(t *testing.T) {
	published := prepare(&corpus.Corpus{Rooms: []corpus.Room{
		votedRoom("fresh", now, unchanged), votedRoom("stale", now.Add(-20*day), unchanged),
	}})
	list, weeks := listOf(t, published.Findings, rising), published.Weeks
	if list.New != 1 || !slices.Contains(list.Stories[1].Marks, "as of 17 Feb 2026") {
		t.Errorf("got %+v", list)
	}
	if weeks[len(weeks)-1].Reactions != 3 || weeks[len(weeks)-3].Reactions != 3 {
		t.Errorf("got %v", weeks)
	}
	if got := (Part{}).Summary(published); !strings.HasPrefix(got, "The week brought 3 reactions") ||
		!strings.Contains(got, "leaves out stale") {
		t.Errorf("got %q", got)
	}
}

func TestSummaryPutsEachCountBesideTheOneBefore(t *testing.T) {
	fresh := answered("fresh", now.Add(-day), crowd(1, "+1", now))
	ofKind := func(kind string) corpus.Thread {
		thread := answered(kind, now.Add(-day), nil)
		thread.Kind = kind
		return thread
	}
	for want, c := range map[string]*corpus.Corpus{
		"The week brought 1 new issue, 2 messages and 1 reaction. The data shows none the week before.": inOneRoom(fresh),
		"The week brought 1 new issue (1 the week before), 2 messages (2) and 1 reaction (none).": inOneRoom(
			fresh, answered("earlier", now.Add(-8*day), nil)),
		"The week brought no new issues (1 the week before), 1 new discussion (none), 1 pull request (none) and ": inOneRoom(
			ofKind(corpus.Discussion), ofKind(corpus.Pull), ofKind(corpus.Chat), answered("earlier", now.Add(-8*day), nil)),
	} {
		if got := (Part{}).Summary(prepare(c)); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATeamIsToldWhatTheDataCannotShow(t *testing.T) {
	f := prepare(inOneRoom(answered("plain", now.Add(-day), nil))).Findings
	if got := Disagree.Nothing(f, Part{Team: "Docs", Labels: []string{"docs"}}); !strings.Contains(got, "holds no reactions") {
		t.Errorf("got %q", got)
	}
}
