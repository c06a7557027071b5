package classify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// busyRoom has 12 issues, in which each account's name says what it does.
func busyRoom() corpus.Room {
	var threads []corpus.Thread
	for i := range 12 {
		t := with(issue(fmt.Sprint(i)),
			said("templated", fmt.Sprintf("Build %d of `job-%c` for @user%c passed every one of its checks.", i, 'a'+i, 'a'+i), day),
			said("varied", strings.Repeat(string(rune('g'+i)), 40), 2*day),
			said("terse", "Thanks, merged.", 3*day))
		if i < 3 {
			t = with(t, said("quick", "Hello", 20))
			t.Events = []corpus.Event{
				event(corpus.EventLabeled, "triager", hour, "bug"), event(corpus.EventLabeled, "author", hour, "ui"),
				event(corpus.EventLabeled, "quick", hour, "new"), event(corpus.EventLabeled, "ghost", hour, "old"),
				event(corpus.EventAssigned, "assigner[bot]", hour, ""), event(corpus.EventReferenced, "linker", hour, "other#1"),
			}
		}
		if i < 7 {
			t = with(t, said("sometimes-quick", "Hello", []float64{30, hour}[min(i/3, 1)]))
		}
		threads = append(threads, t)
	}
	twice := []corpus.Event{event(corpus.EventClosed, "twice", day, ""), event(corpus.EventReopened, "twice", 2*day, "")}
	threads[10].Events, threads[11].Events = twice, twice
	return room(append(threads, with(did(pull("p"), event(corpus.EventMerged, "merger", day, "")), byOwner(said("owner", "Good.", day))))...)
}

func describeAccounts(f *classify.Findings) (accounts []string) {
	for _, a := range f.Accounts() {
		accounts = append(accounts, fmt.Sprint(a.User, " ", a.Standing, " ", a.KnownBy))
	}
	return accounts
}

func TestAccountsAreKnownByWhatTheyDid(t *testing.T) {
	f := analyzeRooms(t, busyRoom())
	want := []string{
		"assigner[bot] bot source", "merger maintainer behaviour", "owner maintainer source", "quick bot behaviour",
		"templated bot behaviour", "triager maintainer behaviour",
	}
	if got := describeAccounts(f); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if why := f.Accounts()[4].Why(); why != "12 of 12 messages follow a template" {
		t.Errorf("got %q", why)
	}
}

func TestTheSettingsOverruleWhatAccountsDid(t *testing.T) {
	opts := classify.DefaultOptions()
	opts.People, opts.Bots, opts.Maintainers = []string{"QUICK", "@triager"}, []string{"merger"}, []string{"templated"}
	c := &corpus.Corpus{Rooms: []corpus.Room{busyRoom()}}
	want := []string{"assigner[bot] bot source", "merger bot settings", "owner maintainer source", "templated maintainer settings"}
	if got := describeAccounts(analyze(t, c, opts)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABotThatIsFoundCountsNowhereAndLeavesTheCorpusAlone(t *testing.T) {
	r := busyRoom()
	r.Threads[5].Messages[0].Reactions = []corpus.Reaction{reaction("quick", "+1", hour)}
	c := &corpus.Corpus{Rooms: []corpus.Room{r}}
	f := analyze(t, c, classify.DefaultOptions())
	if len(f.Votes) != 0 {
		t.Errorf("%d threads have votes", len(f.Votes))
	}
	for p := range f.Rooms[0].Places {
		if user := p.Message.User.String(); p.IsReply() && (user == "quick" || user == "templated") {
			t.Errorf("%s replied to %s", user, p.Thread.ID)
		}
	}
	for _, thread := range c.Rooms[0].Threads {
		if slices.ContainsFunc(thread.Messages, func(m corpus.Message) bool { return m.Bot || (len(m.Reactions) > 0 && m.Reactions[0].Bot) }) {
			t.Fatalf("%s was changed", thread.ID)
		}
	}
}

func TestPeopleInChatMayAnswerInSeconds(t *testing.T) {
	r := busyRoom()
	for i := range r.Threads {
		r.Threads[i].Kind, r.Threads[i].Events = corpus.Chat, nil
	}
	if got := describeAccounts(analyzeRooms(t, r)); !slices.Equal(got, []string{"owner maintainer source"}) {
		t.Errorf("got %q", got)
	}
}
