package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestAPatternThatMatchesNothingIsAnError(t *testing.T) {
	thread := answered("thread", now.Add(-3*day), nil)
	thread.Labels = []string{"area/Docs", "core"}
	published := prepare(inOneRoom(thread))
	for want, part := range map[string]Part{
		`no label matches "doc"; did you mean "area/Docs"?`: {Labels: []string{"core", "doc"}},
		`no room matches "r*x"; did you mean "room"?`:       {Rooms: []string{"r*x"}},
	} {
		if err := part.Check(published.Findings); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPartIsJudgedAsInTheWhole(t *testing.T) {
	whole, part := prepare(simulate.Sample()).Findings, Part{Labels: []string{"enhancement"}}
	tell := func(found []List) (told []string) {
		for _, list := range found {
			for _, s := range list.Stories {
				if list.Question != nil && list.Table.Name != "groups" && list.Table.Name != "repeats" { // those look at other threads
					told = append(told, fmt.Sprint(s.ID(), s.Label, s.Sentence(), s.New(), len(s.Life().For), len(s.Life().Surges)))
				}
			}
		}
		return told
	}
	narrowed := part.Of(whole)
	if got, want := tell(Find(narrowed)), tell(part.Find(whole)); len(want) < 20 || !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if narrowed.Totals.Threads == 0 || narrowed.Totals.Threads >= whole.Totals.Threads ||
		narrowed.Responses[0].Threads >= whole.Responses[0].Threads {
		t.Errorf("the part has %+v", narrowed.Totals)
	}
}

// Pull requests, follow-ups, duplicates and the other areas lie outside these parts.
func TestAPartPlansAsTheWholeDoes(t *testing.T) {
	whole := prepare(simulate.Sample()).Findings
	for _, label := range []string{"area/remote", "area/themes", "enhancement"} {
		part := Part{Labels: []string{label}}
		tell := func(f *classify.Findings) (told []string) {
			for _, item := range lists.Filter(f.Roadmap(), func(i *classify.RoadmapItem) bool { return part.Keeps(i.Place) }) {
				told = append(told, fmt.Sprint(item.Thread.ID, item.Stage, placeIDs(item.Pulls)))
				if s := f.ShipmentOf(item.Thread); s != nil {
					told = append(told, fmt.Sprint(placeIDs(s.FollowUps), s.FollowUpVotes))
				}
			}
			for _, a := range f.Areas() {
				if a.Name == label {
					told = append(told, fmt.Sprint(a.Name, a.Trend))
				}
			}
			return told
		}
		if got, want := tell(part.Of(whole)), tell(whole); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %q\nwant %q", label, got, want)
		}
	}
}
