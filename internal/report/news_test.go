package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

func asOf(t *testing.T, c *corpus.Corpus, at corpus.Time) *publish.Report {
	opts := classify.DefaultOptions()
	opts.AsOf = at
	published, err := publish.Prepare(c, opts, publish.Options{IncludePrivate: true})
	if err != nil {
		t.Fatal(err)
	}
	return published
}

// findingsAt names what the lists hold, with no help from what marks the news.
func findingsAt(f *classify.Findings) map[string]bool {
	held := map[string]bool{}
	for _, kind := range Kinds {
		for place, item := range lists.Filter(kind.Items(f), func(i Item) bool { return i.Notable && (kind != Wanted || !i.Announcement()) }) {
			if kind != Wanted || (place < 10 && item.People > 1) {
				held[fmt.Sprint(kind.ID, " ", item.Message.ID, " ", item.Episode)] = true
			}
		}
	}
	return held
}

// checkWeeks walks some weeks up to the end of a corpus, whose rooms must be fetched together.
func checkWeeks(t *testing.T, c *corpus.Corpus, weeks int) (told int) {
	before := findingsAt(asOf(t, c, c.FetchedAt.Add(-time.Duration(weeks)*week)).Findings)
	for ago := weeks - 1; ago >= 0; ago-- {
		published := asOf(t, c, c.FetchedAt.Add(-time.Duration(ago)*week))
		held, found := findingsAt(published.Findings), Find(published.Findings)
		var want, got []string
		for name := range held {
			if !before[name] {
				want = append(want, name)
			}
		}
		for _, item := range News(found) {
			got = append(got, fmt.Sprint(item.Kind.ID, " ", item.Message.ID, " ", item.Episode))
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%d weeks ago (-the difference from a week earlier +the news):\n%s", ago, diff)
		}
		joined := 0
		for _, list := range found {
			if list.Kind == Queue {
				joined = list.New
			}
		}
		for _, room := range published.Traffic() {
			joined -= room.Now.NewlyWaiting
		}
		if joined != 0 {
			t.Errorf("%d weeks ago, the activity table lacks %d threads that joined the queue", ago, joined)
		}
		before, told = held, told+len(got)
	}
	return told
}

func TestNewsIsTheDifferenceFromOnePeriodEarlier(t *testing.T) {
	if told := checkWeeks(t, simulate.Sample(), 8); told < 40 {
		t.Errorf("only %d items were new", told)
	}
	for _, name := range []string{"github", "gui"} {
		t.Run(name, func(t *testing.T) {
			c, err := file.Read(t.Context(), testkit.Shared(t, "real/"+name+".json.gz"))
			if err != nil {
				t.Fatal(err)
			}
			c.Rooms, c.FetchedAt = c.Rooms[:1], c.Rooms[0].FetchedAt
			if checkWeeks(t, c, 8) == 0 {
				t.Error("nothing was new")
			}
		})
	}
}

func TestChatWithNoReactionTimesHasNews(t *testing.T) {
	post := func(id, user string, ago time.Duration, repliers ...string) corpus.Thread {
		thread := corpus.Thread{ID: id, Kind: corpus.Chat, Messages: []corpus.Message{
			{ID: id, Root: true, User: corpus.NameOf(user), At: now.Add(-ago), Text: "Some words."},
		}}
		for _, replier := range repliers {
			thread.Messages = append(thread.Messages, corpus.Message{ID: id + replier, User: corpus.NameOf(replier), At: now.Add(-ago + time.Hour)})
		}
		return thread
	}
	popular, ancient := post("popular", "ann", 2*day), post("ancient", "ann", 900*day)
	popular.Messages[0].Reactions, ancient.Messages[0].Reactions = crowd(4, "clap", 0), crowd(40, "+1", 0)
	f := prepare(inOneRoom(ancient, popular, post("debated", "ann", 3*day, "bo", "cy", "di"),
		post("hello", "newcomer", 5*day), post("greeted", "another", 6*day, "ann"), post("again", "bo", day))).Findings
	got := lists.Map(News(Find(f)), func(i Item) string { return i.Kind.ID + " " + i.Thread.ID })
	if want := []string{"discussed debated", "liked popular", "first_posts hello"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if writers := f.Rooms[0].Writers(); writers[len(writers)-1] != 6 {
		t.Errorf("writers by week: %v", writers)
	}
}

func TestActivitySetsThePeriodBesideTheOneBefore(t *testing.T) {
	waiting, pull, earlier := answered("waiting", now.Add(-3*day), nil), answered("pull", now.Add(-day), nil),
		answered("earlier", now.Add(-10*day), nil)
	waiting.Messages = waiting.Messages[:1]
	pull.Kind, pull.State, pull.ClosedAt, pull.Messages[1].At = corpus.Pull, "merged", now, now.Add(-22*time.Hour)
	earlier.Messages[1].At = now.Add(-6 * day)
	published := prepare(inOneRoom(waiting, pull, earlier))
	var text strings.Builder
	if err := ActivityTable.Of(published.Findings).WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	want := record{
		"opened": "2", "opened_before": "1", "pulls": "1", "closed": "1", "closed_before": "0", "messages": "4", "messages_before": "1",
		"people": "2", "people_before": "1", "newly_waiting": "1", "newly_waiting_before": "1", "answered": "2", "answered_before": "0",
		"reply_median_s": "7200", "reply_median_before_s": "345600",
	}
	if got := records(t, text.String())[0]; !want.isIn(got) {
		t.Errorf("got %v", got)
	}
}

func TestWhoeverWroteInAnotherRoomIsNoNewcomer(t *testing.T) {
	post := func(id, user string, ago time.Duration) corpus.Thread {
		m := corpus.Message{ID: id, Root: true, User: corpus.NameOf(user), At: now.Add(-ago)}
		return corpus.Thread{ID: id, Kind: corpus.Chat, Messages: []corpus.Message{m}}
	}
	f := prepare(&corpus.Corpus{Rooms: []corpus.Room{
		{ID: "old", FetchedAt: now, Threads: []corpus.Thread{post("earlier", "regular", 90*day)}},
		{ID: "new", FetchedAt: now, Threads: []corpus.Thread{
			post("start", "ann", 60*day), post("hi", "newcomer", 4*day), post("log", "regular", day),
		}},
	}}).Findings
	for _, part := range []Part{{}, {Rooms: []string{"new"}}} {
		if unmet := part.Of(f).ChatPosts().Unmet; len(unmet) != 1 || unmet[0].Thread.ID != "hi" {
			t.Errorf("%v: got %d first posts", part, len(unmet))
		}
	}
}

func TestVotesWithNoTimesAreRankedByCount(t *testing.T) {
	for untimed, want := range map[int]string{0: "lately", 100: "popular"} {
		f := prepare(inOneRoom(answered("lately", now.Add(-900*day), crowd(2, "+1", now.Add(-day))),
			answered("popular", now.Add(-900*day), append(crowd(3, "+1", now.Add(-800*day)), crowd(untimed, "+1", 0)...)))).Findings
		list := listOf(t, f, Wanted)
		if list.Stories[0].Thread.ID != want || f.Rank(f.Wanted[1]) != 2 || f.Roadmap()[0].Thread.ID != want ||
			(list.Note != "") != (untimed > 0) {
			t.Errorf("with %d untimed votes, %s leads, and the note is %q", untimed, list.Stories[0].Thread.ID, list.Note)
		}
	}
}

func TestOneVoteThatMakesNewsIsTold(t *testing.T) {
	votes := append(crowd(3, "+1", now.Add(-200*day)), crowd(1, "+1", now.Add(-day))...)
	f := prepare(inOneRoom(answered("old", now.Add(-900*day), votes))).Findings
	if got := listOf(t, f, Wanted).Stories[0].Reason(); got != "4 people voted for it, 1 of them this week." {
		t.Errorf("got %q", got)
	}
}

func TestReactionsWithNoTimesAreNotDatedToThePast(t *testing.T) {
	thread := answered("waiting", now.Add(-100*day), crowd(40, "+1", 0))
	thread.Messages = thread.Messages[:1]
	opts := classify.DefaultOptions()
	opts.AsOf = now.Add(-97 * day)
	f := prepareWith(inOneRoom(thread), opts).Findings
	for kind, want := range map[*Kind]string{Queue: "It has had no reply in 3 days.", Wanted: "40 people had voted for it by 9 Mar 2026."} {
		if got := listOf(t, f, kind).Stories[0].Reason(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheWantedListSaysWhenItCannotTellWhatIsOpen(t *testing.T) {
	for state, want := range map[string]string{"open": "", "": stateUnknownNote} {
		thread := answered("voted", now.Add(-100*day), crowd(3, "+1", now.Add(-day)))
		thread.State = state
		if got := listOf(t, prepare(inOneRoom(thread)).Findings, Wanted).Note; got != want {
			t.Errorf("state %q: got %q", state, got)
		}
	}
}
