package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestEveryKindIsWholeAndInTheSample(t *testing.T) {
	f := prepare(simulate.Sample()).Findings
	var text strings.Builder
	if err := WriteText(&text, f, TextOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, kind := range Kinds {
		if slices.Contains([]string{kind.ID, kind.Title, kind.About, kind.NextStep, kind.Method, kind.Table.Name}, "") {
			t.Errorf("%+v lacks a word", kind)
		}
		if !strings.Contains(strings.ToLower(text.String()), strings.ToLower(kind.Title)) {
			t.Errorf("the terminal's report lacks %s", kind.ID)
		}
		// The sample's splits are all large enough to be told as stances.
		items := slices.DeleteFunc(kind.Items(f), func(i Item) bool { return !i.Notable && kind != splits })
		if len(items) == 0 {
			t.Errorf("the sample lacks %s", kind.ID)
		}
		for _, story := range items {
			if reason := story.Reason(); !strings.HasSuffix(reason, ".") || story.Label == "" || story.People < 1 {
				t.Errorf("%s: %q, %q, %d people", kind.ID, story.Label, reason, story.People)
			}
		}
	}
}

func TestOnePersonIsNeverNews(t *testing.T) {
	var many []corpus.Reaction
	for _, emoji := range []string{"+1", "-1", "heart", "hooray", "rocket", "eyes", "laugh", "confused"} {
		many = append(many, corpus.Reaction{User: corpus.NameOf("eager"), Emoji: corpus.NameOf(emoji), At: now.Add(-day)})
	}
	if news := News(Find(prepare(inOneRoom(answered("old", now.Add(-400*day), many))).Findings)); len(news) > 0 {
		t.Errorf("got %s: %s", news[0].Kind.ID, news[0].Reason())
	}
}

func TestOppositionIsNeverToldAsSupport(t *testing.T) {
	f := prepare(inOneRoom(answered("plan", now.Add(-2*day), crowd(9, "-1", now.Add(-2*day)+5e6)))).Findings
	for _, list := range Find(f) {
		if reason := list.Stories[0].Reason(); !strings.Contains(reason, "against") {
			t.Errorf("%s: %s", list.ID, reason)
		}
	}
	if got, want := Headline(f, Find(f)), "This week, 1 thread drew opposition"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePeriodSetsWhatIsNew(t *testing.T) {
	for days, want := range map[int]string{7: "A quiet week", 90: "In the last 90 days, 1 old thread surged"} {
		opts := classify.DefaultOptions()
		opts.Period = lastDays(days).Length
		f := prepareWith(inOneRoom(answered("old", now.Add(-400*day), crowd(12, "+1", now.Add(-50*day)))), opts).Findings
		if got := Headline(f, Find(f)); !strings.HasPrefix(got, want) {
			t.Errorf("%d days: got %q, want %q", days, got, want)
		}
	}
}

func TestAQuietPeriodReachesFurtherBack(t *testing.T) {
	closed := answered("old", now.Add(-900*day), crowd(12, "+1", now.Add(-500*day)))
	closed.State = "closed"
	groups := NewFront(Find(prepare(inOneRoom(closed)).Findings), 2).Under(Heating)
	if len(groups) != 1 || groups[0].New != 0 ||
		!strings.HasPrefix(groups[0].Top[0].Reason(), "The rush began on 25 Oct 2024. At its height, 12 people") {
		t.Errorf("got %+v", groups)
	}
}

func TestAThreadStandsUnderEveryQuestionThatItAnswers(t *testing.T) {
	// It is the most wanted, it is surging, and a reply in it is rejected.
	thread := answered("old", now.Add(-400*day), crowd(12, "+1", now.Add(-day)))
	thread.Messages[1].Reactions = crowd(35, "-1", now.Add(-day))
	published := prepare(inOneRoom(thread, answered("lesser", now.Add(-400*day), crowd(3, "+1", now.Add(-300*day)))))
	var told []string
	for _, group := range NewFront(Find(published.Findings), 2).Groups {
		told = append(told, fmt.Sprint(group.Top[0].Label, " ", group.Top[0].Thread.ID, " in full: ", group.Top[0].ToldAt == ""))
	}
	want := []string{"no. 1 wanted old in full: true", "surge old in full: false", "rising old in full: false", "rejected old in full: false"}
	if !slices.Equal(told, want) {
		t.Errorf("got %q, want %q", told, want)
	}
}

func TestReactionsToRepliesAreNoSupportForTheThread(t *testing.T) {
	thread := answered("closed in haste", now.Add(-400*day), nil)
	thread.Messages[1].Text, thread.Messages[1].Reactions = "The logs show no fix", crowd(20, "+1", now.Add(-day))
	found := Find(prepare(inOneRoom(thread)).Findings)
	for _, list := range found {
		if reason := list.Stories[0].Reason(); strings.Contains(reason, " for") {
			t.Errorf("%s: %s", list.ID, reason)
		}
	}
	if len(found) != 2 {
		t.Errorf("it is in %d lists, want a surge and a rise", len(found))
	}
}

func TestAPlannedThreadIsNotAskedAbout(t *testing.T) {
	thread := answered("planned", now.Add(-400*day), crowd(3, "+1", now.Add(-300*day)))
	thread.Milestone = "2.0"
	if step := listOf(t, prepare(inOneRoom(thread)).Findings, Wanted).Stories[0].NextStep(); step != "It is planned for 2.0." {
		t.Error(step)
	}
}

func TestAMarkOutlastsABuildInWhichNothingChanged(t *testing.T) {
	quiet := answered("quiet", now.Add(-400*day), nil)
	quiet.Messages[1].Role = "member"
	for _, ago := range []time.Duration{89, 60, 40, 20, 10} {
		quiet.Messages[0].Reactions = append(quiet.Messages[0].Reactions, crowd(1, "+1", now.Add(-ago*day))...)
	}
	var marks [2][]string
	for i := range marks {
		c := inOneRoom(quiet)
		c.Rooms[0].FetchedAt = now.Add(time.Duration(3*i) * day)
		if i == 1 { // it takes the other's place in the ranking
			c.Rooms[0].Threads = append(c.Rooms[0].Threads, answered("rival", now.Add(-9*day), crowd(30, "+1", now)))
		}
		for _, kind := range []*Kind{Queue, Wanted} {
			stories := listOf(t, prepare(c).Findings, kind).Stories
			story := stories[slices.IndexFunc(stories, func(s Story) bool { return s.Thread.ID == "quiet" })]
			marks[i] = append(marks[i], story.ID(), story.Fingerprint())
		}
	}
	if !slices.Equal(marks[0], marks[1]) {
		t.Errorf("got %q", marks)
	}
}
