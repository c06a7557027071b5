package classify_test

import (
	"fmt"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestWhatIsAVote(t *testing.T) {
	objection := said("critic", "I would rather keep the old one.", day)
	objected := func(text string) []corpus.Thread {
		thread := with(issue("1"), objection, said("fan", "Same here", day+hour), said("a", text, 2*day))
		thread.Messages[0].Text = "The new dialog hides the *Save* button."
		return []corpus.Thread{thread}
	}
	filedBy := func(id, user string) corpus.Thread {
		filed := duplicate(issue(id), "1", 6*day)
		filed.Messages[0].User, filed.Messages[0].At = corpus.NameOf(user), after(5*day)
		return filed
	}
	upvoted := func(n int, reactions ...corpus.Reaction) corpus.Thread {
		return changed(issue("1", reactions...), func(t *corpus.Thread) { t.Kind, t.Upvotes = corpus.Discussion, n })
	}
	plusOne := said("a", "+1", 2*day)
	withdrawn := with(issue("1", reaction("a", "-1", 3*day), reaction("b", "+1", day)), plusOne)
	nested := changed(with(issue("1"), objection, plusOne), func(t *corpus.Thread) { t.Messages[2].ParentID = objection.ID })
	for name, c := range map[string]struct {
		threads []corpus.Thread
		want    string
	}{
		"a later 👎":           {[]corpus.Thread{withdrawn}, "1 for, 1 against"},
		"an earlier 👎":        {[]corpus.Thread{with(issue("1", reaction("a", "-1", day)), plusOne)}, "1 for, 1 against"},
		"quoting a reply":     {objected("> rather keep the old one\n\n+1"), "1 for, 0 against"},
		"naming a replier":    {objected("+1 @Critic"), "1 for, 0 against"},
		"under a reply":       {[]corpus.Thread{nested}, ""},
		"quoting the post":    {objected("> hides the Save button\n\n+1"), "2 for, 0 against"},
		"quoting a me-too":    {objected("> Same here\n\n+1"), "2 for, 0 against"},
		"pressing a replier":  {objected("@critic any update?"), "2 for, 0 against"},
		"off-topic":           {[]corpus.Thread{with(issue("1"), hidden(plusOne, "off-topic"))}, "1 for, 0 against"},
		"spam":                {[]corpus.Thread{with(issue("1"), hidden(plusOne, "spam"))}, ""},
		"filed again":         {[]corpus.Thread{issue("1"), filedBy("2", "a"), filedBy("3", "b"), filedBy("4", "a")}, "2 for, 0 against"},
		"filed and voted":     {[]corpus.Thread{issue("1", reaction("a", "+1", day)), filedBy("2", "a")}, "1 for, 0 against"},
		"its author's copy":   {[]corpus.Thread{issue("1"), filedBy("2", "author")}, ""},
		"its author's upvote": {[]corpus.Thread{upvoted(1)}, ""},
		"many upvotes":        {[]corpus.Thread{upvoted(11, thumbs(hour, day)...)}, "10 for, 0 against"},
		"few upvotes":         {[]corpus.Thread{upvoted(2, thumbs(hour, day)...)}, "2 for, 0 against"},
	} {
		got := ""
		for _, w := range analyzeRooms(t, room(c.threads...)).Votes {
			got += fmt.Sprint(w.Votes, " for, ", w.Against, " against")
			if w.Against != w.SidesSince(0).Against {
				t.Errorf("%s: its sides are %+v", name, w.SidesSince(0))
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSpamAndItsReactionsCountForNothing(t *testing.T) {
	for why, want := range map[string]int{"spam": 0, "abuse": 0, "off-topic": 5} {
		reply := hidden(said("a", "Buy now", day), why)
		reply.Reactions = crowd("b", "-1", 5, day+hour)
		f := analyzeRooms(t, room(with(issue("1"), reply)))
		if f.Totals.Reactions != want || len(f.Stances()) != min(want, 1) || f.Totals.Messages != 1+min(want, 1) {
			t.Errorf("%s: got %+v", why, f.Totals)
		}
	}
}
