package classify_test

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func splitNeed(t *testing.T, same ...[]string) *classify.Findings {
	opts := classify.DefaultOptions()
	opts.Same = same
	return analyze(t, &corpus.Corpus{Rooms: []corpus.Room{room(
		issue("r#1", crowd("a", "+1", 3, 5*day)...),
		issue("r#2", slices.Concat(crowd("a", "+1", 2, 5*day), crowd("b", "+1", 2, 5*day))...),
		duplicate(issue("r#3", crowd("c", "+1", 1, 5*day)...), "r#2", 10*day),
		issue("r#4", crowd("d", "+1", 9, 5*day)...),
	)}}, opts)
}

func TestTheFirstOfAGroupTakesItsVotes(t *testing.T) {
	for want, same := range map[string][]string{
		"map[r#1:6 r#4:9]":       {"R#1", "r#2"},
		"map[r#2:6 r#4:9]":       {"private#7", "r#2", "r#1"},
		"map[r#1:3 r#3:5 r#4:9]": {"r#3", "r#2"},
		"map[r#1:3 r#2:5 r#4:9]": {"r#1", "gone#1"},
	} {
		if got := votesByThread(splitNeed(t, same)); got != want {
			t.Errorf("%v: got %s, want %s", same, got, want)
		}
	}
}

func TestIfJoinedForetellsTheGroup(t *testing.T) {
	names := []string{"r#1", "r#2"}
	before, after := splitNeed(t), splitNeed(t, names)
	group := before.Named([][]string{names})[0]
	foretold, joined := group[0].IfJoined(group[1:]), after.Wanted[1]
	if foretold.Votes != joined.Votes || before.Rank(foretold) != 2 || after.Rank(joined) != 2 {
		t.Errorf("foretold %d votes and rank %d, got %d and 2", foretold.Votes, before.Rank(foretold), joined.Votes)
	}
	expectNear(t, "momentum", foretold.Momentum, joined.Momentum)
	for _, d := range joined.Duplicates {
		if original, _ := d.Original(); original != joined.Place {
			t.Errorf("%s does not lead to r#1", d.Thread.ID)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for want, thread := range map[classify.Outcome]corpus.Thread{
		classify.NoOutcome:      {Milestone: "2.0"},
		classify.Open:           {State: "open"},
		classify.Planned:        {State: "open", Milestone: "2.0"},
		classify.Answered:       {State: "open", Answered: true},
		classify.Shipped:        {State: "closed", StateReason: corpus.Completed, ClosedAt: posted},
		classify.Declined:       {State: "closed", StateReason: corpus.NotPlanned},
		classify.Duplicated:     {State: "closed", StateReason: corpus.Completed, DuplicateOf: "r#1"},
		classify.ClosedNoReason: {State: "closed", StateReason: corpus.Completed, ClosedAt: after(-5 * 365 * day)},
	} {
		if got := (classify.Place{Thread: &thread}).StatedOutcome(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
