package publish

import (
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func TestAnAuthorWhoReactsFirstIsNotRecognisableElsewhere(t *testing.T) {
	posted := corpus.UnixMicro(0)
	thread := func(author string) corpus.Thread {
		m := corpus.Message{ID: author, User: corpus.NameOf(author), At: posted}
		for i, user := range []string{"a", "b", "c", "d", "e"} {
			m.Reactions = append(m.Reactions, corpus.Reaction{
				User: corpus.NameOf(user), Emoji: corpus.NameOf("+1"), At: posted.Add(time.Duration(i) * time.Minute),
			})
		}
		return corpus.Thread{ID: author, Messages: []corpus.Message{m}}
	}
	c := &corpus.Corpus{Rooms: []corpus.Room{{ID: "room", Threads: []corpus.Thread{thread("a"), thread("x"), thread("y")}}}}
	c.Normalize()
	analysis := classify.DefaultOptions()
	analysis.Method = classify.Classic
	report, err := Prepare(c, analysis, Options{})
	if err != nil {
		t.Fatal(err)
	}
	own, first, second := report.Verdicts[0], report.Verdicts[1], report.Verdicts[2]
	if len(own.Arrivals) != 4 || len(own.Message.Reactions) != 4 || own.FirstMover() == first.FirstMover() {
		t.Errorf("the author's own reaction is among %v", own.Message.Reactions)
	}
	if first.FirstMover() != second.FirstMover() || report.Reactor(first.FirstMover()) == "a" {
		t.Errorf("first movers are %s and %s", first.FirstMover(), second.FirstMover())
	}
}

func TestRoomsWithOneNameAreToldApart(t *testing.T) {
	c := &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "discord:1", Name: "#general"}, {ID: "slack:C1", Name: "#general"}, {ID: "slack:C2", Name: "#help"},
	}}
	report, err := Prepare(c, classify.DefaultOptions(), Options{})
	if err != nil || report.Rooms[1].Title() != "#general (slack:C1)" || report.Rooms[2].Title() != "#help" {
		t.Errorf("got %v, %v", report.Rooms, err)
	}
}
