package publish

import (
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

func everyKindOfRoom() *corpus.Corpus {
	return &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "discord:1", Name: "#general", Private: true},
		{ID: "o/gone", Private: true, Withheld: true},
		{ID: "o/open"},
		{ID: "o/secret", Private: true, FormerIDs: []string{"o/hush"}},
		{ID: "slack:C1", Name: "#general", Private: true},
		{ID: "slack:C2", Name: "#help", Private: true},
		{ID: "slack:D1", Name: "dm", Private: true, Direct: true},
		{ID: "slack:G1", Name: "#board", Private: true, MembersOnly: true},
	}}
}

func TestTheOwnerChoosesWhichPrivateRoomsArePublished(t *testing.T) {
	for _, c := range []struct {
		opts                   Options
		want                   string
		membersOnly, unmatched []string
	}{
		{Options{}, "o/open", nil, nil},
		{Options{IncludeRooms: []string{"HELP", "o/hush", "slack:C1"}}, "o/open o/secret slack:C1 slack:C2", nil, nil},
		{Options{IncludeRooms: []string{"#board", "o/gone", "dm", "typo"}}, "o/gone o/open slack:G1", []string{"#board"}, []string{"dm", "typo"}},
		{Options{IncludePrivate: true}, "discord:1 o/open o/secret slack:C1 slack:C2 slack:G1", []string{"#board"}, nil},
		{Options{IncludePrivate: true, Wanted: func(r *corpus.Room) bool { return r.Name == "#help" }}, "o/open slack:C2", nil, nil},
	} {
		report, err := Prepare(everyKindOfRoom(), classify.DefaultOptions(), c.opts)
		if err != nil {
			t.Fatal(err)
		}
		got := strings.Join(lists.Map(report.Rooms, func(r *classify.Room) string { return r.ID }), " ")
		if got != c.want || !slices.Equal(report.MembersOnly(), c.membersOnly) || !slices.Equal(report.Unmatched, c.unmatched) {
			t.Errorf("%+v: published %s, members-only %v, unmatched %v", c.opts, got, report.MembersOnly(), report.Unmatched)
		}
	}
}

func TestANameThatFitsTwoRoomsPublishesNeither(t *testing.T) {
	_, err := Prepare(everyKindOfRoom(), classify.DefaultOptions(), Options{IncludeRooms: []string{"general"}})
	if err == nil || !strings.Contains(err.Error(), "discord:1 and slack:C1") {
		t.Errorf("got %v", err)
	}
}

func TestAThreadThatItsSourceStoppedShowingIsWithheld(t *testing.T) {
	c := &corpus.Corpus{Rooms: []corpus.Room{{ID: "o/r", Threads: []corpus.Thread{{ID: "moved", Withheld: true}, {ID: "kept"}}}}}
	report, err := Prepare(c, classify.DefaultOptions(), Options{IncludePrivate: true})
	if err != nil || report.Totals.Threads != 1 || report.Rooms[0].Threads[0].ID != "kept" || len(report.LeftOut()) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}
