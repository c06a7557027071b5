package lens

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
)

const day = 24 * time.Hour

var posted = corpus.TimeOf(time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC)) // a Wednesday

type counts map[string]int

func react(user, glyph string) corpus.Reaction {
	return corpus.Reaction{User: corpus.NameOf(user), Emoji: nameOf(glyph), At: posted.Add(time.Hour)}
}

// crowd gives each reaction to a different person.
func crowd(c counts) (reactions []corpus.Reaction) {
	for glyph, n := range c {
		for range n {
			reactions = append(reactions, react(fmt.Sprint("reader", len(reactions)), glyph))
		}
	}
	return reactions
}

func message(reactions ...corpus.Reaction) corpus.Message {
	return corpus.Message{User: corpus.NameOf("author"), At: posted, Reactions: reactions}
}

func roomOf(age time.Duration, messages ...corpus.Message) *classify.Room {
	for i := range messages {
		messages[i].ID = fmt.Sprint("m", i+1)
	}
	return &classify.Room{AsOf: posted.Add(age), Room: &corpus.Room{ID: "Acme/App", Threads: []corpus.Thread{{Messages: messages}}}}
}

func summarize(l *Lens, scope Scope, age time.Duration, m corpus.Message) Summary {
	room := roomOf(age, m)
	return l.Summarize(classify.Place{Room: room, Thread: &room.Threads[0], Message: &room.Threads[0].Messages[0]}, scope)
}

func newLens(t *testing.T, change func(*Options)) *Lens {
	t.Helper()
	opts := DefaultOptions()
	if change != nil {
		change(&opts)
	}
	l, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// The expected values come from a separate Python reading of the formulas.
func TestFormulas(t *testing.T) {
	// Sentiment, intensity, controversy, confidence boost, confidence, decay resistance, search boost, fade.
	type figures [8]float64
	for _, c := range []struct {
		name     string
		emoji    counts
		days     time.Duration
		endorsed bool
		want     figures
	}{
		{"five thumbs", counts{"👍": 5}, 30, true, figures{1, 0.6, 0, 0.148908, 0.8, 0.25, 1.03891, 1}},
		{"divided", counts{"👍": 4, "👎": 3, "😕": 1}, 400, false, figures{0.104348, 0.575, 0.375, 0.0401795, 0.54018, 0.4, 1.00498, 0.496511}},
		{"against", counts{"👎": 3, "😡": 1}, 180, false, figures{-1, 0.675, 0, -0.0825515, 0.417449, 0.2, 1, 0.64842}},
		{"mixed glyphs", counts{"❤️": 2, "🎉": 1, "👀": 2, "🦆": 1}, 30, true, figures{0.694444, 0.6, 0, 0.118644, 0.8, 0.3, 1.02934, 1}},
		{"crowd", counts{"🔥": 2000}, 2, false, figures{1, 1, 0, 0.2, 0.7, 1, 1.15, 0.998076}},
		{"one", counts{"👀": 1}, 207, false, figures{0, 0.4, 0, 0.0150515, 0.515051, 0.05, 1, 0.5}},
		{"none", nil, 180, false, figures{0, 0, 0, 0, 0.5, 0, 1, 0.5}},
	} {
		s := summarize(newLens(t, nil), Community, c.days*day, message(crowd(c.emoji)...))
		got := figures{
			s.Sentiment, s.Intensity, s.Controversy, s.ConfidenceBoost(), s.Confidence(), s.DecayResistance(0), s.SearchBoost(), s.Fade(0),
		}
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(1e-5, 0)); diff != "" || s.Endorsed != c.endorsed {
			t.Errorf("%s: endorsed = %v, want %v\n%s", c.name, s.Endorsed, c.endorsed, diff)
		}
	}
}

func TestRetrievalsSlowTheFade(t *testing.T) {
	s := summarize(newLens(t, nil), Community, 450*day, message(crowd(counts{"👀": 2})...))
	if resistance, fade := s.DecayResistance(4), s.Fade(4); resistance != 0.5 || math.Abs(fade-0.5) > 1e-9 {
		t.Errorf("resistance = %v and fade = %v, want 0.5 for both", resistance, fade)
	}
}

func TestWhoseReactionsCount(t *testing.T) {
	removed, bot := react("ann", "👎"), react("helper[bot]", "👍")
	removed.RemovedAt, bot.Bot = posted.Add(day), true
	last := react("bob", "❤️")
	last.At = posted.Add(2 * day)
	m := message(react("author", "👍"), react("author", "🎉"), removed, bot,
		react("bob", "👍"), last, react("ghost", "👍"), react("ghost", "👍"), react("cy", "partyparrot"))
	s := summarize(newLens(t, nil), Community, 9*day, m)
	if s.Reactions != 4 || s.Reactors != 3 || s.Skipped != 1 || s.Last != last.At ||
		!cmp.Equal(s.Intents, map[string]int{"agreement": 3, "appreciation": 1}) {
		t.Errorf("community: %+v", s)
	}
	if s := summarize(newLens(t, nil), Everyone, 9*day, m); s.Reactions != 7 {
		t.Errorf("everyone: %d reactions, want 7", s.Reactions)
	}
}

func TestCountsAloneGiveTheFewestReactors(t *testing.T) {
	m := message(react("ann", "👍"))
	m.Unattributed = []corpus.Count{{Emoji: nameOf("👍"), N: 2}, {Emoji: nameOf("🎉"), N: 2}, {Emoji: nameOf("partyparrot"), N: 9}}
	if s := summarize(newLens(t, nil), Community, 9*day, m); s.Reactions != 5 || s.Reactors != 3 || s.Skipped != 9 || !s.Endorsed {
		t.Errorf("got %+v", s)
	}
}

func TestEndorsementNeedsEveryCondition(t *testing.T) {
	four := crowd(counts{"👍": 4})
	pair := []corpus.Reaction{react("ann", "👍"), react("ann", "🎉"), react("bob", "👍"), react("bob", "🎉")}
	for name, c := range map[string]struct {
		reactions []corpus.Reaction
		age       time.Duration
		relax     func(*Options)
	}{
		"three reactions": {four[:3], 9 * day, func(o *Options) { o.Endorsement.MinReactions = 3 }},
		"two reactors":    {pair, 9 * day, func(o *Options) { o.Endorsement.MinReactors = 2 }},
		"exactly 0.6":     {crowd(counts{"👍": 4, "👎": 1}), 9 * day, func(o *Options) { o.Endorsement.MinSentiment = 0.59 }},
		"controversy 0.3": {crowd(counts{"🔥": 7, "😒": 3}), 9 * day, func(o *Options) { o.Endorsement.MaxControversy = 0.31 }},
		"exactly 3 days":  {four, 3 * day, func(o *Options) { o.Endorsement.MinAge = 2 * day }},
	} {
		if summarize(newLens(t, nil), Community, c.age, message(c.reactions...)).Endorsed {
			t.Errorf("%s: endorsed by default", name)
		}
		if !summarize(newLens(t, c.relax), Community, c.age, message(c.reactions...)).Endorsed {
			t.Errorf("%s: not endorsed once the setting allows it", name)
		}
	}
}

func TestEveryRowOfTheTableIsRead(t *testing.T) {
	if rows := strings.Count(strings.TrimSpace(tableText), "\n"); len(builtIn()) != rows {
		t.Errorf("%d meanings from %d rows", len(builtIn()), rows)
	}
	for name, m := range builtIn() {
		if _, err := builtIn().override(name, Override{}); err != nil || m.Intensity == 0 || emoji.Glyph(name.String()) == "" {
			t.Errorf("%s: %+v, %v", name, m, err)
		}
	}
}

func TestOverrides(t *testing.T) {
	l := newLens(t, func(o *Options) {
		o.Emoji = map[string]Override{":shipit:": {Like: "🚀"}, "👀": {Sentiment: new(0.4)}}
		o.Rooms = map[string]map[string]Override{"acme/app": {"eyes": {Intent: "agreement"}}}
	})
	here, elsewhere := &corpus.Room{ID: "Acme/App"}, &corpus.Room{ID: "other"}
	for _, c := range []struct {
		room  *corpus.Room
		emoji string
		want  Meaning
		known bool
	}{
		{elsewhere, "shipit", Meaning{1, 0.9, "excitement", "content", false}, true},
		{elsewhere, "eyes", Meaning{0.4, 0.4, "attention", "content", false}, true},
		{here, "eyes", Meaning{0.4, 0.4, "agreement", "content", false}, true},
		{here, "🦆", Meaning{0, 0.3, "attention", "content", true}, true},
		{here, "partyparrot", unknown, false},
	} {
		if got, known := l.Meaning(c.room, nameOf(c.emoji)); got != c.want || known != c.known {
			t.Errorf("%s in %s = %+v, %v", c.emoji, c.room.ID, got, known)
		}
	}
	for want, bad := range map[string]Override{
		"sentiment must": {Sentiment: new(math.NaN())}, "intensity must": {Intensity: new(2.0)},
		"intent is": {Intent: "glee"}, "relevance is": {Relevance: "tone"}, "not a standard emoji": {Like: "nonesuch"},
	} {
		opts := DefaultOptions()
		opts.Emoji = map[string]Override{"shipit": bad}
		if _, err := New(opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEndorsedAndBuried(t *testing.T) {
	room := roomOf(9*day, message(crowd(counts{"👍": 4})...), message(), message(crowd(counts{"👎": 9})...), message(crowd(counts{"🎉": 6})...))
	var got []string
	for _, s := range newLens(t, nil).Endorsed([]*classify.Room{room}) {
		got = append(got, fmt.Sprintln(s.Message.ID, s.Position(), s.Buried()))
	}
	if want := []string{"m4 4 true\n", "m1 1 false\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPreferences(t *testing.T) {
	own, removed := message(react("ann", "👍")), react("ann", "👍")
	own.User, removed.RemovedAt = corpus.NameOf("ann"), posted.Add(day)
	rooms := []*classify.Room{roomOf(9*day,
		message(react("ann", "👀"), react("ann", "❤️"), react("ann", "👍")), // once, however many emoji
		message(react("ann", "🎉")), // celebration is not approval
		message(react("ann", "🏠")), // appreciation, but only 0.5
		own, message(removed), message(react("bob", "👍"), react("ghost", "👍")), message(react("ann", "🚀")))}
	var got []string
	for _, p := range newLens(t, nil).Preferences(rooms, corpus.NameOf("ann")) {
		got = append(got, p.Message.ID+" "+p.Intent)
	}
	if want := []string{"m1 appreciation", "m7 excitement"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if list := newLens(t, nil).Preferences(rooms, corpus.Ghost); len(list) > 0 {
		t.Errorf("deleted accounts are not one person, yet have %d preferences", len(list))
	}
}

func TestTrend(t *testing.T) {
	m := message(append(crowd(counts{"👍": 3, "👎": 1}), react("author", "👍"), react("late", "👎"))...)
	m.Reactions[5].At = posted.Add(14 * day)
	m.Unattributed = []corpus.Count{{Emoji: nameOf("👍"), N: 1}}
	monday := corpus.TimeOf(time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC))
	want := Trend{
		Unit: "week", Untimed: 1, Overall: Period{monday, 6, 4, 2, 1.0 / 3},
		Periods: []Period{{monday, 5, 4, 1, 0.6}, {Start: monday.Add(7 * day)}, {monday.Add(14 * day), 1, 0, 1, -1}},
	}
	if diff := cmp.Diff(want, newLens(t, nil).Trend(roomOf(15*day, m)), cmpopts.EquateApprox(1e-9, 0)); diff != "" {
		t.Error(diff)
	}
	for days, want := range map[time.Duration]string{400: "month 2026-03-01", 2000: "quarter 2026-01-01", 9000: "year 2026-01-01"} {
		trend := newLens(t, nil).Trend(roomOf(days*day, m))
		if got := trend.Unit + " " + trend.Periods[0].Start.UTC().Format(time.DateOnly); got != want {
			t.Errorf("after %d days: %s, want %s", days, got, want)
		}
	}
	if trend := newLens(t, nil).Trend(roomOf(day, message())); trend.Periods != nil {
		t.Errorf("a room with no reactions has periods: %v", trend.Periods)
	}
}
