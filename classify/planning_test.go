package classify_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// onDay counts days from the start of 2026.
func onDay(n float64) corpus.Time {
	return corpus.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)) + corpus.Time(n*day*1e6)
}

// A request builds a thread of the room o/r.
type request struct{ *corpus.Thread }

func asked(number int, opened float64, labels ...string) request {
	id := fmt.Sprint("o/r#", number)
	return request{&corpus.Thread{ID: id, Kind: corpus.Issue, State: "open", Labels: labels, Messages: []corpus.Message{
		{ID: id + ":issue", User: corpus.NameOf(fmt.Sprint("author", number)), Role: "none", At: onDay(opened), Root: true},
	}}}
}

func (r request) voted(on float64, people ...string) request {
	for _, person := range people {
		m := &r.Messages[len(r.Messages)-1]
		m.Reactions = append(m.Reactions, corpus.Reaction{User: corpus.NameOf(person), Emoji: corpus.NameOf("+1"), At: onDay(on)})
	}
	return r
}

func (r request) said(on float64, user, role, text string) request {
	id := fmt.Sprint(r.ID, ":c", len(r.Messages))
	r.Messages = append(r.Messages, corpus.Message{ID: id, User: corpus.NameOf(user), Role: role, At: onDay(on), Text: text})
	return r
}

func (r request) closed(on float64, reason string) request {
	r.State, r.ClosedAt, r.StateReason = "closed", onDay(on), reason
	return r
}

func (r request) with(change func(*corpus.Thread)) request {
	change(r.Thread)
	return r
}

func (r request) saying(text string) request {
	r.Messages[0].Text = text
	return r
}

func (r request) event(kind string, on float64, user, value string) request {
	r.Events = append(r.Events, corpus.Event{Kind: kind, At: onDay(on), User: corpus.NameOf(user), Value: value})
	return r
}

func asPull(t *corpus.Thread) { t.Kind = corpus.Pull }

// project is fetched on 31 December 2026.
func project(requests ...request) corpus.Room {
	threads := lists.Map(requests, func(r request) corpus.Thread { return *r.Thread })
	return corpus.Room{ID: "o/r", FetchedAt: onDay(364), Frame: corpus.Frame{Mode: corpus.FrameAll}, Threads: threads}
}

func expectText(t *testing.T, name string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", name, text, want)
	}
}

func TestAreasAreChosenFromHowAProjectNamesItsLabels(t *testing.T) {
	plain := []string{
		"Bug", "Feature", "Wallet", "macOS", "Qt 6", "Needs rebase", "good first issue", "P1", "v2.0", "status: open", "CI failed", "S3",
		"C-enhancement", "state-machine", "🐛 bug", "priority/high", "area/net",
	}
	for _, c := range []struct {
		labels []string
		rules  classify.AreaRules
		want   string
	}{
		{plain, classify.AreaRules{}, "[Qt 6 S3 Wallet area/net macOS state-machine]"},
		{[]string{"A-lints", "T-lang", "area: ui", "Component/API", "glacier"}, classify.AreaRules{}, "[A-lints Component/API area: ui]"},
		{[]string{"bug", "enhancement"}, classify.AreaRules{}, "[]"},
		{[]string{"A-a", "A-b", "T-lang", "T-old"}, classify.AreaRules{Labels: []string{"t-*"}, Except: []string{"*old"}}, "[T-lang]"},
		{[]string{"A-a", "A-b", "disk"}, classify.AreaRules{Join: map[string][]string{"Storage": {"A-b", "d*"}}}, "[A-a Storage]"},
	} {
		opts := classify.DefaultOptions()
		opts.Areas = c.rules
		f := analyze(t, &corpus.Corpus{Rooms: []corpus.Room{project(asked(1, 0, c.labels...).voted(5, "ann"))}}, opts)
		names := lists.Map(f.Areas(), func(a *classify.Area) string { return a.Name })
		expectText(t, fmt.Sprint(c.labels), slices.Sorted(slices.Values(names)), c.want)
		if slices.ContainsFunc(f.Areas(), func(a *classify.Area) bool { return a.Threads != 1 || a.Demand.Votes != 1 }) {
			t.Errorf("%v: a thread counts twice in an area", c.labels)
		}
	}
}

func quarterly(a *classify.Area) []string {
	return lists.Map(a.Quarters, func(q classify.QuarterDemand) string { return fmt.Sprint(q.Quarter, ":", q.People) })
}

func TestAnAreaCountsEachPersonOnceAndOnlyWhatWasReadWhole(t *testing.T) {
	room := func() corpus.Room {
		return project(
			asked(1, 0, "net").voted(10, "ann", "bob").voted(100, "cy").said(2, "mia", "member", "I will look.").
				with(func(t *corpus.Thread) { t.Milestone = "2.0" }),
			asked(2, 1, "net").voted(20, "ann").said(300, "dee", "none", "+1"),
			asked(3, 200, "net").voted(210, "eve").closed(220, corpus.Completed).said(204, "mia", "member", "Done."),
		)
	}
	a := analyzeRooms(t, room()).Areas()[0]
	expectText(t, "demand", a.Demand, "{5 3 6 5 3 false}")
	expectText(t, "quarters", quarterly(a), "[2026-Q1:2 2026-Q2:1 2026-Q3:1 2026-Q4:1]")
	expectText(t, "median response", *a.Responses.Reply.Median/day, "4")

	lately := room()
	lately.Frame.Mode, lately.CompleteSince = corpus.FrameRecent, onDay(150)
	a = analyzeRooms(t, lately).Areas()[0]
	expectText(t, "whole since May", []any{quarterly(a), a.Responses.Threads, a.Trend.From == onDay(150)}, "[[2026-Q3:1 2026-Q4:1] 1 true]")

	top, untimed := room(), room()
	top.Frame.Mode = corpus.FrameTop
	untimed.Threads[0].Messages[0].Unattributed = []corpus.Count{{Emoji: corpus.NameOf("+1"), N: 9}}
	for name, r := range map[string]corpus.Room{"a choice of threads": top, "untimed votes": untimed} {
		f := analyzeRooms(t, r)
		if a = f.Areas()[0]; len(a.Quarters)+len(f.Deliveries()) > 0 || a.Trend.Direction != classify.Unmeasured {
			t.Errorf("%s: there are quarters, deliveries or a trend", name)
		}
	}
	expectText(t, "a floor", []any{analyzeRooms(t, untimed).Areas()[0].Demand}, "[{12 3 15 14 12 true}]")
}

func TestEachRequestStandsAtOneStageOfTheRoadmap(t *testing.T) {
	planned := func(t *corpus.Thread) { t.Milestone = "2.0" }
	hidden := func(t *corpus.Thread) { t.Messages[len(t.Messages)-1].Hidden = "abuse" }
	f := analyzeRooms(t, project(
		asked(1, 0).voted(5, "ann").event(corpus.EventReferenced, 9, "bob", "secret/repo#1"),
		asked(2, 0).with(planned),
		asked(3, 0).with(planned).event(corpus.EventReferenced, 9, "bob", "O/R#20"),
		asked(4, 0),
		asked(5, 0).voted(5, "ann").closed(50, corpus.Completed),
		asked(6, 0).voted(5, "ann").said(3, "mia", "member", "Maybe.").said(60, "mia", "member", "Too costly.").
			said(60.1, "bob", "none", "A pity.").closed(60, corpus.NotPlanned),
		asked(7, 0).voted(5, "ann").said(3, "mia", "member", "Maybe.").said(59, "mia", "member", "Go away.").with(hidden).
			closed(59, corpus.NotPlanned),
		asked(8, 0, "wontfix").voted(5, "ann").closed(50, corpus.Completed),
		asked(9, 0).voted(5, "ann").said(50, "mia", "member", "Closing for inactivity.").closed(50, corpus.Completed),
		asked(10, -2000).voted(-1990, "ann").closed(-1900, corpus.Completed),
		asked(11, -2000).voted(-1990, "ann").closed(-1900, corpus.Completed),
		asked(12, 0),
		asked(13, 0).voted(5, "ann").said(49, "mia", "member", "This is fixed in the next release.").closed(49, corpus.Completed),
		asked(14, 0).voted(5, "ann").said(48, "mia", "member", "What isn't already done can wait. Closing.").closed(48, corpus.Completed),
		asked(15, 0).voted(5, "ann").closed(47, corpus.Completed).event(corpus.EventClosed, 47, "author15", ""),
		asked(20, 9).with(asPull),
		asked(21, 9).with(asPull).saying("Fixes #4, but not `#12`.\n> #12\n```\n#12\n```\n[#12](https://example.org) other/repo#12"),
		asked(22, 9).with(asPull).saying("Fixes #1").closed(10, ""),
		asked(23, -1901).saying("Closes https://github.com/o/r/issues/11.").closed(-1900, "").
			with(func(t *corpus.Thread) { t.Kind, t.State = corpus.Pull, "merged" }),
	))
	var got []string
	for _, item := range f.Roadmap() {
		line := item.Thread.ID[3:] + " " + string(item.Stage)
		if item.Reason.Message != nil {
			line += " " + item.Reason.Message.Text
		}
		got = append(got, line)
	}
	expectText(t, "roadmap", got,
		"[#3 in_progress #4 in_progress #2 planned #1 open #5 shipped #13 shipped #11 shipped #6 declined Too costly. #7 declined]")
	confirmed := lists.Map(f.Shipments(), func(s *classify.Shipment) string { return fmt.Sprint(s.Thread.ID[3:], " ", s.Confirmed) })
	expectText(t, "shipments", confirmed, "[#5 true #8 false #9 false #13 true #14 false #15 false #10 false #11 true]")
}

func TestAShipmentHasItsWaitReleaseFollowUpsAndReply(t *testing.T) {
	release := func(tag string, on float64) request {
		return asked(int(on), on).with(func(t *corpus.Thread) { t.ID, t.Kind, t.State = "o/r@"+tag, corpus.Release, "" })
	}
	f := analyzeRooms(t, project(
		asked(1, 0).voted(5, "ann", "bob").voted(120, "late").closed(100, corpus.Completed).
			said(50, "cy", "none", "Before it closed.").voted(51, "a", "b", "c", "d", "e").
			said(110, "cy", "none", "It broke my build.").voted(111, "a", "b", "c").
			said(112, "dee", "none", "Buy my pills.").voted(113, "a", "b", "c", "d").
			with(func(t *corpus.Thread) { t.Messages[3].Hidden = "spam" }).
			event(corpus.EventReferenced, 105, "x", "o/r#2").event(corpus.EventReferenced, 106, "x", "o/r#2").
			event(corpus.EventReferenced, 107, "x", "o/r#4").event(corpus.EventReferenced, 108, "x", "secret/repo#9"),
		asked(2, 105).voted(106, "a", "b", "c").saying("Since #1"),
		asked(3, 106).voted(107, "a").saying("See o/r#1."),
		asked(4, 90).voted(107, "a"),
		asked(5, 106).voted(107, "a").saying("Mends #1").with(asPull),
		asked(6, 0).voted(120, "late").closed(100, corpus.Completed),
		release("v1", 95), release("v2", 103), release("v3", 130),
	))
	if len(f.Shipments()) != 1 {
		t.Fatalf("%d shipments", len(f.Shipments()))
	}
	s := f.Shipments()[0]
	expectText(t, "shipment", []any{s.Votes, s.Waited / day, s.Release.Thread.ID, len(s.FollowUps), s.FollowUpVotes, s.Reply.Message.Text},
		"[2 100 o/r@v2 2 4 It broke my build.]")
}

func TestDeliveredJudgesByWhatWasWantedAtTheQuartersStart(t *testing.T) {
	requests := []request{
		asked(101, 0).voted(10, "a").voted(95, "b", "c", "d", "e").closed(100, corpus.Completed), // wanted only afterwards
		asked(102, 0).voted(10, "a", "b", "c").closed(80, corpus.Completed),
		asked(103, 0).voted(10, "a", "b", "c").event(corpus.EventClosed, 80, "mia", "").event(corpus.EventReopened, 99, "mia", ""),
	}
	for i := range 20 {
		requests = append(requests, asked(i+1, 0).voted(10, "a", "b"))
	}
	requests[3].closed(100, corpus.Completed)
	requests[4].closed(180.9, corpus.Completed)
	requests[5].closed(181, corpus.Completed) // the first instant of July
	requests[6].closed(100, corpus.NotPlanned)
	got := lists.Map(analyzeRooms(t, project(requests...)).Deliveries(), func(d classify.Delivery) string {
		return fmt.Sprint(d.Quarter, " ", len(d.Shipped), "/", len(d.Wanted), " ", d.Running())
	})
	expectText(t, "delivered", got, "[2026-Q2 2/20 false 2026-Q3 1/18 false 2026-Q4 0/17 true]")
}
