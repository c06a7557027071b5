package classify_test

import (
	"fmt"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestRatesCoverOnlyWhatWasReadWhole(t *testing.T) {
	// One issue every 10 days, from 2 March 2026 to 23 June 2027. Day 200 is 18 September.
	var threads []corpus.Thread
	for i := range 48 {
		thread := issue(fmt.Sprint(i))
		thread.Messages[0].At = after(float64(i) * 10 * day)
		threads = append(threads, thread)
	}
	const (
		whole = "48 threads from 2026-Q1, 52 weeks, history from day 0"
		since = "28 threads from 2026-Q4, 40 weeks, history from day 200"
		none  = "1 weeks"
	)
	cut := after(200 * day)
	for name, c := range map[string]struct {
		room corpus.Room
		want string
	}{
		"no frame":            {corpus.Room{}, whole},
		"all":                 {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll}}, whole},
		"all of one label":    {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll, Labels: []string{"bug"}}}, whole},
		"an export":           {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameImport}}, whole},
		"the default":         {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameRecent}, CompleteSince: cut}, since},
		"all since a date":    {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll, Since: cut}}, since},
		"all, part read":      {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll}, Unread: 5, CompleteSince: cut}, since},
		"all, barely begun":   {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll}, Unread: 5}, none},
		"all, cut by a limit": {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameAll, Limited: true}}, none},
		"the old default":     {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameRecent}}, none},
		"the top":             {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameTop}}, none},
		"whole only later":    {corpus.Room{Frame: corpus.Frame{Mode: corpus.FrameRecent}, CompleteSince: after(500 * day)}, none},
	} {
		c.room.ID, c.room.FetchedAt, c.room.Threads = "room", after(485*day), threads
		f := analyzeRooms(t, c.room)
		r, got := f.Rooms[0], ""
		if len(f.Responses) > 0 {
			got = fmt.Sprint(f.Responses[0].Threads, " threads from ", f.Responses[1].Quarter, ", ")
		}
		got += fmt.Sprint(len(r.Weeks), " weeks")
		for _, timeline := range r.Timelines()[:min(len(r.Timelines()), 1)] {
			got += fmt.Sprint(", history from day ", timeline.Eras[0].Start.Since(posted)/day)
			messages := 0
			for _, point := range timeline.Series[0].Points {
				messages += point.N
			}
			if messages != f.Responses[0].Threads {
				t.Errorf("%s: its history counts %d messages", name, messages)
			}
		}
		if partial := r.WeekCoverage()[len(r.Weeks)-1].Partial; got != c.want || partial != (c.want == none) || len(f.Weeks) != len(r.Weeks) {
			t.Errorf("%s: got %q, want %q; the last week is partial: %v", name, got, c.want, partial)
		}
	}
}
