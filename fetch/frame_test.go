package fetch_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
)

func numbers(from, to int) (text string) {
	for n := from; n <= to; n++ {
		text += fmt.Sprint(" ", n)
	}
	return text
}

func react(t corpus.Thread, at corpus.Time) corpus.Thread {
	t.Messages[0].Reactions = append(t.Messages[0].Reactions, reaction("latecomer", "+1", at))
	return t
}

func mixedAges() corpus.Room {
	threads := []corpus.Thread{
		labelled(issue(1, 900*day, 1), "bug"),
		issue(2, 900*day, 0, message("comment", 1, 0)),
		labelled(closed(thread(corpus.Pull, 3, 80*day, 0)), "good \"first\" issue"),
		closed(issue(4, 100*day, 0)),
		react(closed(issue(5, 900*day, 0)), ago(day)),
		labelled(thread(corpus.Discussion, 6, 900*day, 90), "Bug"),
		thread(corpus.Discussion, 7, 900*day, 0),
		thread(corpus.Pull, 8, 5*day, 80),
	}
	for n := 10; n < 65; n++ {
		threads = append(threads, closed(issue(n, 500*day, n)))
	}
	return repository(widget, threads...)
}

func TestFrames(t *testing.T) {
	for name, test := range map[string]struct {
		frame corpus.Frame
		want  string
	}{
		"default":          {corpus.Frame{}, "1 2 3 4 5 6 7 8" + numbers(15, 64)},
		"top":              {corpus.Frame{Mode: corpus.FrameTop, Top: 4, MinReactions: 1}, "6 8 64 63"},
		"top with a floor": {corpus.Frame{Mode: corpus.FrameTop, Top: 9, MinReactions: 64}, "6 8 64"},
		"top past search":  {corpus.Frame{Mode: corpus.FrameTop, Top: 2000, MinReactions: 63}, "6 8 64 63"},
		"top since":        {corpus.Frame{Mode: corpus.FrameTop, Top: 1, MinReactions: 1, Since: ago(10 * day)}, "8"},
		"top by label":     {corpus.Frame{Mode: corpus.FrameTop, Top: 5, MinReactions: 1, Labels: []string{"bug"}}, "1 6"},
		"all":              {all, numbers(1, 8) + numbers(10, 64)},
		"all since":        {corpus.Frame{Mode: corpus.FrameAll, Since: ago(101 * day)}, "3 4 8"},
		"all by labels":    {corpus.Frame{Mode: corpus.FrameAll, Labels: []string{"BUG", `good "first" issue`}}, "1 3 6"},
		"recent by label":  {corpus.Frame{Mode: corpus.FrameRecent, Labels: []string{`good "first" issue`}}, "3"},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, mixedAges())
			h.Frame = test.frame
			h.fetch()
			h.wantThreads(test.want)
			first := h.bytes()
			h.Repos = nil
			h.Frame = corpus.Frame{}
			if h.fetch(); h.bytes() != first {
				t.Error("a bare fetch did not repeat the first")
			}
		})
	}
}

func TestDefaultFrameIsRecorded(t *testing.T) {
	h := start(t, mixedAges())
	h.Frame = corpus.Frame{}
	h.fetch()
	if f := h.saved().Rooms[0].Frame; f.Mode != corpus.FrameRecent || f.Limit != 0 || f.Limited || f.Note != "" {
		t.Errorf("the frame is %+v", f)
	}
}

func TestOldThreadThatGainsReactionsBeatsTheLimit(t *testing.T) {
	var threads []corpus.Thread
	for n := 1; n <= 120; n++ {
		threads = append(threads, issue(n, 900*day, 6), issue(200+n, 8*day+time.Duration(n)*time.Hour, 0))
	}
	h := start(t, repository(widget, append(threads, issue(999, 2000*day, 0))...))
	h.Frame = corpus.Frame{Mode: corpus.FrameRecent, Limit: 4}
	h.fetch()
	h.wantThreads("120 119 201 202")
	h.wantNote("limit of 4")
	if !h.saved().Rooms[0].Frame.Limited {
		t.Error("the frame does not say that the limit bit")
	}

	h.server.Edit(func(c *corpus.Corpus) { react(*findThread(c, widget+"#999"), ago(day)) })
	h.fetch()
	h.wantThreads("120 119 201 202 999")
}

func TestHeldThreadsStayAndAreRefreshed(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	h.server.Edit(func(c *corpus.Corpus) { react(*findThread(c, widget+"#5"), ago(0)) })
	h.Frame = corpus.Frame{Mode: corpus.FrameTop, Top: 1, MinReactions: 1}
	h.fetch()
	h.wantServed()
	if f := h.saved().Rooms[0].Frame; f.Top != 1 || f.Note != "plus threads that earlier fetches chose" {
		t.Errorf("the frame is %+v", f)
	}
}
