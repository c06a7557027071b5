package classify_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func TestAsks(t *testing.T) {
	const none, unanswered, noMaintainer = "none", "unanswered", "no maintainer"
	reply := func(user, role string) func(*corpus.Room, *corpus.Thread) {
		return func(_ *corpus.Room, t *corpus.Thread) {
			t.Messages = append(t.Messages, comment(user, hour))
			t.Messages[1].Role = role
		}
	}
	chat := func(text string) func(*corpus.Room, *corpus.Thread) {
		return func(r *corpus.Room, t *corpus.Thread) {
			r.FetchedAt, t.Kind, t.Messages[0].Text = after(5*hour), corpus.Chat, text
		}
	}
	gap := func(from, to float64, backfilled bool) func(*corpus.Room, *corpus.Thread) {
		return func(r *corpus.Room, _ *corpus.Thread) {
			r.Gaps = []corpus.Gap{{Start: after(from), End: after(to), Backfilled: backfilled}}
		}
	}
	for name, c := range map[string]struct {
		change func(*corpus.Room, *corpus.Thread)
		want   string
	}{
		"the author adds more":    {reply("author", ""), unanswered},
		"a bot replies":           {reply("ci[bot]", ""), unanswered},
		"a stranger replies":      {reply("someone", "NONE"), noMaintainer},
		"roles are unknown":       {reply("someone", ""), none},
		"a member replies":        {reply("someone", "MEMBER"), none},
		"closed":                  {func(_ *corpus.Room, t *corpus.Thread) { t.State = "CLOSED" }, none},
		"locked":                  {func(_ *corpus.Room, t *corpus.Thread) { t.Locked = true }, none},
		"answered":                {func(_ *corpus.Room, t *corpus.Thread) { t.Answered = true }, none},
		"incomplete":              {func(_ *corpus.Room, t *corpus.Thread) { t.Incomplete = true }, none},
		"an open pull":            {func(_ *corpus.Room, t *corpus.Thread) { t.Kind = corpus.Pull }, unanswered},
		"a pull of unknown state": {func(_ *corpus.Room, t *corpus.Thread) { t.Kind, t.State = corpus.Pull, "" }, none},
		"within its grace":        {func(r *corpus.Room, _ *corpus.Thread) { r.FetchedAt = after(47 * hour) }, none},
		"only its author reacts":  {func(_ *corpus.Room, t *corpus.Thread) { t.Messages[0].Reactions[0].User = t.Messages[0].User }, none},
		"an untimed reaction":     {func(_ *corpus.Room, t *corpus.Thread) { t.Messages[0].Reactions[0].At = 0 }, unanswered},
		"a chat question":         {chat("is it down?"), unanswered},
		"a chat request":          {chat("Can someone look"), unanswered},
		"a chat remark":           {chat("pleased to see https://example.org/?a=1"), none},
		"a dark window":           {gap(0, hour, false), none},
		"a backfilled window":     {gap(0, hour, true), unanswered},
		"a dark week later":       {gap(10*day, 17*day, false), none},
		"a dark minute later":     {gap(10*day, 10*day+60, false), unanswered},
	} {
		r := room(issue("t", thumbs(60)...))
		c.change(&r, &r.Threads[0])
		f := analyzeRooms(t, r)
		which := len(f.Asks(classify.ReasonNoReply)) + 2*len(f.Asks(classify.ReasonNoMaintainerReply))
		if got := []string{none, unanswered, noMaintainer}[which]; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestChatAccountsGoByTheirShownNames(t *testing.T) {
	thread := issue("t", thumbs(60)...)
	thread.Messages = append(thread.Messages, comment("U2", hour))
	thread.Messages[1].UserName = "HelperBot"
	opts := classify.DefaultOptions()
	opts.Bots = []string{"helperbot"}
	if f := analyze(t, &corpus.Corpus{Rooms: []corpus.Room{room(thread)}}, opts); len(f.Asks(classify.ReasonNoReply)) != 1 {
		t.Error("the bot's reply counted as an answer")
	}
}

func TestRising(t *testing.T) {
	closed := issue("closed", thumbs(28*day, 29*day)...)
	closed.State = "closed"
	rising := issue("rising", thumbs(16*day, 16*day+1, 23*day, 23*day+1, 30*day)...)
	rising.Messages = append(rising.Messages, comment("someone", day))
	rising.Messages[1].Reactions = thumbs(25 * day)
	f := analyzeRooms(t, room(rising, closed, issue("falling", thumbs(20*day, 21*day, 29*day)...)))
	if len(f.Rising) != 1 || len(f.ClosedGaining(f.Activity)) != 1 {
		t.Fatalf("%d rising and %d closed, want 1 of each", len(f.Rising), len(f.ClosedGaining(f.Activity)))
	}
	if a := f.Rising[0]; a.Recent != 3 || a.Before != 2 || a.Lean.For != 2 || a.OnRepliesSince(0) != 1 || a.SidesSince(0).For != 5 {
		t.Errorf("got %+v", a)
	}
}

func TestAsOfAndIgnoring(t *testing.T) {
	reactions := thumbs(1, 2, 3, 4, 5, 6, 10*day)
	reactions[0].RemovedAt = after(9 * day)
	answeredLater, labelled := issue("t", reactions...), issue("labelled", thumbs(1)...)
	answeredLater.State, answeredLater.ClosedAt = "closed", after(8*day)
	answeredLater.Messages, labelled.Labels = append(answeredLater.Messages, comment("someone", 8*day)), []string{"WontFix"}
	c := &corpus.Corpus{Rooms: []corpus.Room{room(answeredLater, labelled, issue("named", thumbs(1)...))}}
	opts := classify.DefaultOptions()
	opts.AsOf, opts.Bots = after(5*day), []string{"Reader1"}
	opts.Ignore = classify.Ignore{Threads: []string{"named"}, Labels: []string{"wontfix"}, Accounts: []string{"@reader2"}}
	f := analyze(t, c, opts)
	if got := f.Totals; got.Messages != 1 || got.Reactions != 5 || got.IgnoredThreads != 2 ||
		len(f.Verdicts[0].Arrivals) != 4 || len(f.Asks(classify.ReasonNoReply)) != 1 {
		t.Errorf("got %+v", got)
	}
	if got := analyze(t, c, classify.DefaultOptions()).Totals; got.Messages != 4 || got.Reactions != 8 {
		t.Errorf("the analysis changed the corpus: %+v", got)
	}
}

func TestAnAccountWhoseIDStartsWithAtCanBeIgnored(t *testing.T) {
	c := &corpus.Corpus{Rooms: []corpus.Room{room(issue("t", reaction("@reader:example.org", "+1", 1), reaction("other", "+1", 2)))}}
	opts := classify.DefaultOptions()
	opts.Ignore.Accounts = []string{"@reader:example.org"}
	if got := analyze(t, c, opts).Totals.Reactions; got != 1 {
		t.Errorf("%d reactions are left, want 1", got)
	}
}

func TestTwinsPreferOneRoomAndTheLargestFactor(t *testing.T) {
	incomplete := issue("incomplete", thumbs(1, 1, 1, 1)...)
	incomplete.Incomplete = true
	other := room(issue("elsewhere", thumbs(2, 2, 2, 2)...))
	other.ID = "other"
	f := analyzeRooms(t, other, room(incomplete, issue("quick", thumbs(1, 3, 5, 7)...),
		issue("less quick", thumbs(90000, 90030, 90060, 90090)...),
		issue("slow", thumbs(5, 7200, 36000, 108000)...), issue("five", thumbs(1, 60, 7200, 36000, 170000)...)))
	if len(f.Twins) != 1 || f.Twins[0].Quick.Thread.ID != "quick" || f.Twins[0].Slow.Thread.ID != "slow" {
		t.Errorf("got %+v", f.Twins)
	}
}

// dialectRoom has threads of 10 reactions, with the given number of hearts in each.
func dialectRoom(id string, hearts ...int) corpus.Room {
	r := room()
	r.ID = id
	for i, n := range hearts {
		reactions := thumbs(make([]float64, 10)...)
		for j := range n {
			reactions[j].Emoji = corpus.NameOf("heart")
		}
		r.Threads = append(r.Threads, issue(fmt.Sprint(id, i), reactions...))
	}
	return r
}

func TestDialectsAllowForClustering(t *testing.T) {
	f := analyzeRooms(t,
		dialectRoom("a even", slices.Repeat([]int{3}, 10)...), dialectRoom("b clustered", 10, 10, 10, 0, 0, 0, 0, 0, 0, 0),
		dialectRoom("c rare", 1, 1, 1, 1, 1, 1, 1, 1, 0, 0), dialectRoom("d small", 9, 9), dialectRoom("e none", make([]int, 10)...))
	logit := func(p float64) float64 { return math.Log(p / (1 - p)) }
	// Evenly spread, the floor of 1/21 holds. Clustered, it is 10/9 · (3·49 + 7·9) / 21².
	for i, variance := range []float64{1.0 / 21, 10.0 / 9 * 210 / 441} {
		u := f.Rooms[i].Dialect.Usage(corpus.NameOf("heart"))
		expectNear(t, "reach of the interval", logit(u.High)-logit(0.3), 1.959964*math.Sqrt(variance))
	}
	for pair, want := range map[[2]int]classify.Evidence{
		{0, 2}: classify.Established, {1, 2}: classify.NoDifference, {2, 3}: classify.TooLittleData, {0, 4}: classify.Established,
	} {
		if got := classify.CompareDialects(f.Rooms[pair[0]].Dialect, f.Rooms[pair[1]].Dialect)[0]; got.Evidence != want {
			t.Errorf("rooms %v: got %s (p = %v), want %s", pair, got.Evidence, got.P, want)
		}
	}
}

func TestFirstMoversStandBesideChance(t *testing.T) {
	reactions := thumbs(make([]float64, 20)...)
	reactions[18].Emoji, reactions[19].Emoji = corpus.NameOf("heart"), corpus.NameOf("eyes")
	r := analyzeRooms(t, room(issue("t", reactions...))).Rooms[0]
	expectNear(t, "follow rate", r.Movers[0].FollowRate, 17.0/19)
	expectNear(t, "chance rate", r.Movers[0].ChanceRate, 18.0*17/(20*19))
	if c := r.Concentration(); !r.Movers[0].Anecdote() || c != (classify.Concentration{Occasions: 1, People: 1, Half: 1, TopThree: 1}) {
		t.Errorf("got %+v", c)
	}
}

func TestOpposedCountsNeedNoTimes(t *testing.T) {
	thread := issue("t")
	thread.Messages[0].Unattributed = []corpus.Count{{Emoji: corpus.NameOf("+1"), N: 5}, {Emoji: corpus.NameOf("-1"), N: 3}}
	f := analyzeRooms(t, room(thread))
	if len(f.Verdicts) != 0 || len(f.Opposed()) != 1 || f.Opposed()[0].Sides != (classify.Sides{For: 5, Against: 3}) ||
		f.Totals.Reactions != 8 {
		t.Errorf("got %+v", f)
	}
}

func TestAsOfUndoesALaterAnswer(t *testing.T) {
	for name, answeredAt := range map[string]corpus.Time{"at a known time": after(9 * day), "at an unknown time": 0} {
		discussion := issue("t", thumbs(60)...)
		discussion.Kind = corpus.Discussion
		discussion.Answered = true
		discussion.AnsweredAt = answeredAt
		discussion.Messages = append(discussion.Messages, comment("someone", 8*day))
		opts := classify.DefaultOptions()
		opts.AsOf = after(5 * day)
		if f := analyze(t, &corpus.Corpus{Rooms: []corpus.Room{room(discussion)}}, opts); len(f.Asks(classify.ReasonNoReply)) != 1 {
			t.Errorf("answered later, %s: the ask is hidden", name)
		}
	}
}

func TestAVerdictFromJudgeHasItsMessagesLink(t *testing.T) {
	opts := classify.DefaultOptions()
	v, err := classify.Judge(&corpus.Message{URL: "https://example.org/1"}, classify.NewPace(opts.Window, nil), time.Hour, opts)
	if err != nil || v.URL() != "https://example.org/1" {
		t.Errorf("got %+v, %v", v, err)
	}
}
