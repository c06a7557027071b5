package fetch_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// firstQuery is the number of the first request after the repository and the quota.
const firstQuery = 3

func TestPassingFaultsLeaveNoTrace(t *testing.T) {
	either := []github.Fault{
		github.Unavailable, github.Timeout, github.GatewayTimeout, github.CutBody, github.CutJSON, github.HangUp,
		github.Secondary, github.SecondaryNoHint, github.TooManyRequests, github.PrimarySpent,
	}
	queries := []github.Fault{
		github.RateLimited, github.RateLimit, github.Secondary200, github.NullData, github.WentWrong,
		github.ResourceLimits, github.NullField, github.NullRow, github.ShrunkMessages,
	}
	for i, fault := range append(either, queries...) {
		t.Run(string(fault), func(t *testing.T) {
			h := start(t, varied())
			h.MaxWait = 10 * time.Hour
			if h.failAt(fault, firstQuery, firstQuery+3, firstQuery+4); i < len(either) {
				h.failAt(fault, 1, 2, firstQuery+2, firstQuery+5, firstQuery+6)
			} else if fault == github.NullRow {
				h.failAt(fault, firstQuery+3)
			}
			h.fetch()
			h.wantServed()
		})
	}
}

func TestShrunkCountsRemoveNothing(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	h.failWhen(github.ShrunkProbes)
	h.fetch()
	h.wantServed()
}

func TestWaitsAsGitHubAsks(t *testing.T) {
	for fault, want := range map[github.Fault]time.Duration{
		github.Secondary:       2 * github.RetryAfter * time.Second,
		github.SecondaryNoHint: 3 * time.Minute, // one, then two
		github.TooManyRequests: 3 * time.Minute,
		github.RateLimited:     2 * (time.Hour + time.Second),
	} {
		t.Run(string(fault), func(t *testing.T) {
			h := start(t, repository(widget, issue(1, day, 1)))
			var counted time.Duration
			h.Progress = func(p fetch.Progress) { counted += min(p.Wait, time.Second) }
			h.failAt(fault, firstQuery, firstQuery+1)
			h.fetch()
			if waited := h.Now().Sub(today); waited != want || counted != want {
				t.Errorf("waited %v and counted down %v, want %v", waited, counted, want)
			}
		})
	}
}

func TestWaitsBeforeTheQuotaRefusesIt(t *testing.T) {
	h := start(t, varied())
	h.server.SetQuota(4)
	h.MaxWait = day
	for range 2 {
		if h.fetch(); h.usage.Refused > 0 {
			t.Errorf("%d queries were refused", h.usage.Refused)
		}
	}
	h.wantServed()
	if h.Now().Sub(today) < 2*time.Hour {
		t.Error("the quota was never reached")
	}
}

func TestWaitCanBeInterrupted(t *testing.T) {
	h := start(t, varied())
	h.failWhen(github.RateLimited)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	h.SetSleep(nil)
	h.Progress = func(p fetch.Progress) {
		if p.Wait > 0 {
			cancel()
		}
	}
	if _, err := h.try(ctx); !errors.Is(err, context.Canceled) || h.bytes() != "" {
		t.Errorf("got %v", err)
	}
}

// With too few points and no waiting, each run gets further, and none lies.
func TestMaxWait(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	want := h.bytes()
	points := h.usage.Points
	h.remove(h.Out)
	h.remove(h.Cache)
	h.MaxWait = time.Minute
	h.server.SetQuota(1)
	h.fetchFails("more than --max-wait allows")
	spent := h.usage.Points
	for runs := 0; ; runs++ {
		h.pass(time.Hour)
		result, err := h.try(t.Context())
		if spent += h.usage.Points; err == nil && len(result.Problems) == 0 {
			break
		} else if runs > points {
			t.Fatalf("still unfinished: %v, %+v", err, result)
		} else if err == nil {
			h.wantWholeOrMarked()
		}
	}
	if h.bytes() != want || spent > points+1 {
		t.Errorf("spent %d points against %d; same corpus: %v", spent, points, h.bytes() == want)
	}
}

// wantWholeOrMarked checks that whatever is not marked incomplete is whole.
func (h *harness) wantWholeOrMarked() {
	h.Helper()
	for _, t := range h.saved().Rooms[0].Threads {
		if served := findThread(h.served, t.ID); !t.Incomplete && len(t.Messages) != len(served.Messages) {
			h.Errorf("%s has %d of %d messages, and is not marked", t.ID, len(t.Messages), len(served.Messages))
		}
		for _, m := range t.Messages {
			if served := find(h.served, m.ID); !m.Incomplete && len(m.Reactions) != len(served.Reactions) {
				h.Errorf("%s has %d of %d reactions, and is not marked", m.ID, len(m.Reactions), len(served.Reactions))
			}
		}
	}
}

func (h *harness) asks() int {
	h.Helper()
	findings, err := classify.Analyze(h.saved(), classify.DefaultOptions())
	if err != nil {
		h.Fatal(err)
	}
	return len(findings.Asks(classify.ReasonNoReply))
}

func TestUnreadThreadIsNeverUnanswered(t *testing.T) {
	for _, fault := range []github.Fault{github.Timeout, github.ResourceLimits, github.NullField, github.ForbiddenField, github.NullRow} {
		t.Run(string(fault), func(t *testing.T) {
			h := start(t, repository(widget, issue(1, 9*day, 3, message("comment", 1, 0)), issue(2, 9*day, 3)))
			h.failWhen(fault, nodeOf("issues/1"), "comments(")
			h.fetchIncomplete("acme/widget#1: ")
			h.wantWholeOrMarked()
			if h.asks() != 1 {
				t.Errorf("%d unanswered asks, want the true one alone", h.asks())
			}
			h.server.Inject(nil)
			h.fetch()
			h.wantServed()
		})
	}
}

func TestOneBadMessageSpoilsNoOther(t *testing.T) {
	h := start(t, varied())
	h.failWhen(github.GatewayTimeout, nodeOf("issues/1"), "reactions(last:$")
	h.fetchIncomplete("acme/widget#1: GitHub failed: HTTP 504")
	h.wantWholeOrMarked()
	if c := h.saved(); !find(c, bigPost).Incomplete || findThread(c, widget+"#3").Incomplete || len(c.Rooms[0].Threads) != 5 {
		t.Error("want the one message marked, and the other threads whole")
	}
}

func TestUnreadThreadKeepsItsEarlierData(t *testing.T) {
	for name, parts := range map[string][]string{
		"head": {"... on PullRequest{id"}, "reviews": {"reviews("}, "inline": {"... on PullRequestReview{"},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, varied())
			h.fetch()
			h.pass(day)
			h.failWhen(github.Timeout, parts...)
			h.fetchIncomplete("acme/widget#2: ")
			if pull := findThread(h.saved(), widget+"#2"); !pull.Incomplete || len(pull.Messages) != 6 || h.removals() != nil {
				t.Errorf("got %+v", pull)
			}
			h.server.Inject(nil)
			h.fetch()
			h.wantServed()
		})
	}
}

func TestFailedListingIsAProblem(t *testing.T) {
	h := start(t, varied())
	h.failWhen(github.Timeout, "pullRequests(")
	h.fetchIncomplete("could not all be listed")
	if note := h.saved().Rooms[0].Frame.Note; note == "" {
		t.Error("the frame claims every thread")
	}
}

func TestListsWhereSearchFails(t *testing.T) {
	for name, frame := range map[string]corpus.Frame{"default": {}, "top": {Mode: corpus.FrameTop, Top: 4, MinReactions: 1}} {
		t.Run(name, func(t *testing.T) {
			h := start(t, mixedAges())
			h.Frame = frame
			h.fetch()
			want := h.saved().Rooms[0]
			h.Out += ".other"
			h.failWhen(github.WentWrong, "search(")
			h.fetch()
			h.wantNote("listed instead")
			if got := h.saved().Rooms[0]; encoded(got.Threads) != encoded(want.Threads) {
				t.Error("the listing chose other threads than the search")
			}
		})
	}
}

func TestFailingDetailsSpoilNothingElse(t *testing.T) {
	for _, field := range []string{"timelineItems(", "reactors("} {
		t.Run(field, func(t *testing.T) {
			var threads []corpus.Thread
			for n := range 12 {
				threads = append(threads, issue(n+1, 9*day, 1))
				threads[n].Locked = true
				threads[n].Messages[0].Reactions[0].User = corpus.Ghost
			}
			h := start(t, repository(widget, threads...))
			h.failWhen(github.WentWrong, field)
			h.fetch()
			if h.wantServed(); field == "reactors(" {
				h.wantNote("on 12 messages, GitHub would not say")
			}
		})
	}
}

func TestOutageBeforeBotsAreNamedIsMadeGood(t *testing.T) {
	h := start(t, varied())
	down := false
	h.server.Inject(func(r github.Request) github.Fault {
		if down = down || strings.Contains(r.Body, "reactors("); down {
			return github.Unavailable
		}
		return github.None
	})
	h.fetchIncomplete("HTTP 503")
	h.server.Inject(nil)
	h.fetch()
	h.wantServed()
}

func TestFullKeepsThreadsWhenAccessEndsMidway(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	h.Full = true
	h.server.Inject(func(r github.Request) github.Fault {
		if r.Number == firstQuery {
			h.server.Edit(func(c *corpus.Corpus) { c.Rooms = nil })
		}
		return github.None
	})
	h.fetchIncomplete("went out of sight while it was read")
	h.wantThreads("1 2 3 4 5")
	h.wantWithheld(widget, true)
}

func TestRepositoryThatTurnsPrivateIsMarkedThoughUnread(t *testing.T) {
	h := start(t, varied(), repository("acme/zebra", issue(1, day, 1)))
	h.Repos = []string{widget, "acme/zebra"}
	h.MaxWait = 0
	h.fetch()
	h.server.Edit(func(c *corpus.Corpus) { c.Rooms[1].Private = true })
	h.failWhen(github.RateLimited, "zebra")
	h.fetchIncomplete("acme/zebra: GitHub's hourly rate limit")
	if !h.saved().Rooms[1].Private {
		t.Error("the room would still be published")
	}
}

func TestFatalFaultsLeaveTheCorpusAlone(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*harness)
		want    string
	}{
		"no token":          {func(h *harness) { h.Getenv = environment() }, "set GH_TOKEN"},
		"bad token":         {func(h *harness) { h.Getenv = environment("GITHUB_TOKEN", "stale") }, "refused the token from GITHUB_TOKEN"},
		"token expires":     {func(h *harness) { h.failAt(github.BadToken, firstQuery+3) }, "Bad credentials: [token]"},
		"single sign-on":    {func(h *harness) { h.Repos = []string{zebra}; h.failAt(github.Forbidden, 1) }, "SAML"},
		"no repository":     {func(h *harness) { h.Repos = []string{widget, "acme/wigdet"} }, "acme/wigdet was not found"},
		"no owner":          {func(h *harness) { h.Repos = []string{"amce"} }, "amce was not found"},
		"dead network":      {func(h *harness) { h.server.Close() }, "cannot reach"},
		"GraphQL is down":   {func(h *harness) { h.failWhen(github.Unavailable) }, "Nothing could be read"},
		"nothing readable":  {func(h *harness) { h.failWhen(github.Timeout, "repository(") }, "Nothing could be read"},
		"everything down":   {func(h *harness) { h.failAt(github.Unavailable, 1, 2, 3, 4, 5) }, "HTTP 503"},
		"cache is a file":   {func(h *harness) { h.Cache = h.Out }, "cannot write"},
		"network dies late": {func(h *harness) { h.Progress = closeOnceReading(h) }, "cannot reach"},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, varied())
			h.fetch()
			h.pass(day)
			test.arrange(h)
			h.fetchFails(test.want)
			if waited := h.Now().Sub(today) - day; waited > 3*time.Minute {
				t.Errorf("it took %v to give up", waited)
			}
		})
	}
}

func closeOnceReading(h *harness) func(fetch.Progress) {
	return func(p fetch.Progress) {
		if p.Done > 0 {
			h.server.Close()
		}
	}
}

func TestTokenDoesNotFollowARedirect(t *testing.T) {
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer other.Close()
	redirector := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	defer redirector.Close()
	h := start(t, corpus.Room{ID: widget})
	h.APIURL = redirector.URL
	if h.fetchFails("where the token must not go"); visits.Load() > 0 {
		t.Error("the other server was visited")
	}
}
