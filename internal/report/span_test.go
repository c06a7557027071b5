package report

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestTheSpanNoteSaysWhatIsCoveredAndHowToGetTheRest(t *testing.T) {
	since := now.Add(-365 * day)
	for want, change := range map[string]func(*corpus.Room){
		"":                     func(r *corpus.Room) { r.Frame.Mode = corpus.FrameAll },
		"since " + Date(since): func(r *corpus.Room) { r.Frame.Mode, r.CompleteSince = corpus.FrameRecent, since },
		"only some threads were read. Fetching with “--all”": func(r *corpus.Room) { r.Frame.Mode = corpus.FrameTop },
		"The next fetches": func(r *corpus.Room) { r.Frame.Mode, r.Unread = corpus.FrameAll, 3 },
	} {
		c := inOneRoom(answered("old", now.Add(-400*day), nil))
		change(&c.Rooms[0])
		if got := SpanNote(prepare(c).Findings); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}
