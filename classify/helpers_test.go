package classify_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

const (
	hour = 3600.0
	day  = 24 * hour
)

var posted = corpus.TimeOf(time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))

func after(seconds float64) corpus.Time { return posted + corpus.Time(math.Round(seconds*1e6)) }

func reaction(user, emoji string, delay float64) corpus.Reaction {
	return corpus.Reaction{User: corpus.NameOf(user), Emoji: corpus.NameOf(emoji), At: after(delay)}
}

// thumbs gives each delay to a different person.
func thumbs(delays ...float64) (reactions []corpus.Reaction) {
	for i, delay := range delays {
		reactions = append(reactions, reaction(fmt.Sprint("reader", i), "+1", delay))
	}
	return reactions
}

func issue(id string, reactions ...corpus.Reaction) corpus.Thread {
	return corpus.Thread{ID: id, Kind: corpus.Issue, State: "open", Messages: []corpus.Message{
		{ID: id + ":issue", User: corpus.NameOf("author"), At: posted, Root: true, Reactions: reactions},
	}}
}

func comment(user string, delay float64) corpus.Message {
	return corpus.Message{ID: fmt.Sprint(user, delay), User: corpus.NameOf(user), At: after(delay)}
}

// room is fetched 30 days after its threads were posted.
func room(threads ...corpus.Thread) corpus.Room {
	return corpus.Room{ID: "room", FetchedAt: after(30 * day), Threads: threads}
}

func analyze(t testing.TB, c *corpus.Corpus, opts classify.Options) *classify.Findings {
	t.Helper()
	c.Normalize()
	f, err := classify.Analyze(c, opts)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func analyzeRooms(t testing.TB, rooms ...corpus.Room) *classify.Findings {
	t.Helper()
	return analyze(t, &corpus.Corpus{Rooms: rooms}, classify.DefaultOptions())
}

func expectNear(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 5e-5*math.Abs(want)) {
		t.Errorf("%s = %g, want %g", name, got, want)
	}
}
