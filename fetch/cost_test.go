package fetch_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// docs/fetch-internals.md quotes what these tests log.
var everyFigure = flag.Bool("every-figure", false, "also make the slow fetches that only the manual's table needs")

func (h *harness) wantCost(what string, most int) {
	h.Helper()
	result := h.fetch()
	s := result.Repos[0]
	h.Logf("%s: %d requests, %d points (%d threads, %d messages, %d reactions)",
		what, h.usage.Requests, h.usage.Points, s.Threads.Total, s.Messages.Total, s.Reactions.Total)
	if h.usage.Requests > most || h.usage.Points > most {
		h.Errorf("%s cost more than %d", what, most)
	}
}

// famousIssues has 24 issues, about 4,000 comments and about 60,000 reactions.
// Both fall away with rank, from 6,000 reactions on the first opening post.
func famousIssues() corpus.Room {
	var threads []corpus.Thread
	for rank := 1; rank <= 24; rank++ {
		var replies []corpus.Message
		for i := range int(475 / math.Sqrt(float64(rank))) {
			replies = append(replies, message("comment", rank*1000+i, int(460/math.Pow(float64(i+1), 1.2))))
		}
		threads = append(threads, issue(rank, 900*day, 6000/rank, replies...))
	}
	return repository(widget, threads...)
}

func TestCostOfFamousIssues(t *testing.T) {
	h := start(t, famousIssues())
	h.Frame = corpus.Frame{Mode: corpus.FrameTop, Top: 24, MinReactions: 1}
	h.wantCost("first fetch", 70)
	h.wantServed()
	h.remove(h.Out)
	h.wantCost("refresh with the cache and no corpus", 35)
	h.remove(h.Cache)
	h.wantCost("refresh with the corpus and no cache", 35)
	h.server.Edit(func(c *corpus.Corpus) {
		for _, t := range c.Rooms[0].Threads {
			t.Messages[0].Reactions = append(t.Messages[0].Reactions, message("", 0, 6040).Reactions[6000:]...)
			for i := range 40 {
				t.Messages[0].Reactions[len(t.Messages[0].Reactions)-1-i].At = h.now()
			}
		}
	})
	h.wantCost("refresh with 40 new reactions on each issue", 35)
}

// busyRepository has as many open threads as closed ones, a third of them pull
// requests, opened evenly over a year.
func busyRepository(open int) corpus.Room {
	random := rand.New(rand.NewPCG(3, 4))
	var threads []corpus.Thread
	for n := 1; n <= 2*open; n++ {
		kind := corpus.Issue
		talk := comments(1, random.IntN(15), 0)
		if n%3 == 0 {
			kind = corpus.Pull
			talk = append(talk, message("review", 20, 0), message("review_comment", 21, 0))
		}
		t := thread(kind, n, day+time.Duration(n)*(365*day/time.Duration(2*open)), min(300, int(1/math.Pow(1-random.Float64(), 0.8))-1), talk...)
		if n%2 == 0 {
			t = closed(t)
		}
		threads = append(threads, t)
	}
	return repository(widget, threads...)
}

// An Actions token's 1,000 points must cover 5,000 open threads in a first fetch, and
// then each day's refresh. The cost is in proportion to the size, so the usual run takes a tenth of both.
func TestCostOfABusyRepository(t *testing.T) {
	skipIfShort(t)
	open := 500
	if *everyFigure {
		open = 5000
	}
	h := start(t, busyRepository(open))
	quota := open / 5
	h.server.SetQuota(quota)
	h.Frame = corpus.Frame{}
	h.MaxWait = 0
	h.fetchIncomplete("hourly rate limit")
	whole := 0
	for _, thread := range h.room(widget).Threads {
		if !thread.Closed() && !thread.Incomplete {
			whole++
		}
	}
	if whole != open {
		t.Errorf("%d of %d open threads were read", whole, open)
	}
	t.Logf("first hour: %d requests, %d points", h.usage.Requests, h.usage.Points)
	h.pass(time.Hour)
	h.wantCost("second hour", quota/2)
	if *everyFigure { // in a small repository no thread rests
		h.pass(day)
		h.wantCost("next day's refresh", quota/2)
		h.wantNote("each checked in one refresh of every")
	}
}

func TestFindsABatchSizeThatWorks(t *testing.T) {
	h := start(t, repository(widget, issue(1, 90*day, 0, comments(1, 1000, 0)...)))
	timeouts := 0
	h.server.Inject(func(r github.Request) github.Fault {
		if r.Openings <= 20 {
			return github.None
		}
		timeouts++
		return github.Timeout
	})
	h.fetch()
	if h.wantServed(); timeouts > 10 {
		t.Errorf("%d of %d requests timed out", timeouts, h.usage.Requests)
	}
}
