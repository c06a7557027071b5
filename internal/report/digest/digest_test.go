package digest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

const day = 24 * time.Hour

var now = corpus.TimeOf(time.Date(2026, 3, 9, 0, 0, 0, 0, time.UTC))

// unanswered is an open issue with some votes, which trickled in.
func unanswered(id string, age time.Duration, votes int, labels ...string) corpus.Thread {
	m := corpus.Message{ID: id, Root: true, User: corpus.NameOf("author of " + id), At: now.Add(-age)}
	for i := range votes {
		m.Reactions = append(m.Reactions,
			corpus.Reaction{User: corpus.NameOf(fmt.Sprint(i)), Emoji: corpus.NameOf("+1"), At: m.At.Add(time.Duration(1+i*i) * time.Hour)})
	}
	return corpus.Thread{ID: id, Title: id, Kind: corpus.Issue, State: "open", Labels: labels, Messages: []corpus.Message{m}}
}

func digestOf(t *testing.T, opts Options, threads ...corpus.Thread) Digest {
	c := &corpus.Corpus{Rooms: []corpus.Room{{ID: "room", FetchedAt: now, Threads: threads}}}
	c.Normalize()
	published, err := publish.Prepare(c, classify.DefaultOptions(), publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return New(published, opts)
}

func titles(d Digest) []string { return lists.Map(d.Sections, Section.Heading) }

func TestOnlyAReportKeptInPlaceRepeatsTheBacklog(t *testing.T) {
	leader := unanswered("old leader", 500*day, 30)
	weekly := digestOf(t, Options{}, leader)
	if len(weekly.Sections) != 0 || weekly.Notes[0] != "In all, 1 thread is wanted and 1 thread is waiting for a reply." {
		t.Errorf("the digest is %+v", weekly)
	}
	if got := titles(digestOf(t, Options{Standing: true}, leader)); !slices.Equal(got,
		[]string{"Most wanted now (1)", "Waiting for a reply (1)"}) {
		t.Errorf("the report has %q", got)
	}
}

func TestAnUrgentThreadLeadsThoseWaitingThoughItHasVotes(t *testing.T) {
	d := digestOf(t, Options{}, unanswered("A typo", 6*day, 5), unanswered("Security: tokens are logged", 5*day, 4))
	waiting := d.Sections[slices.Index(titles(d), "Newly waiting for a reply (2)")]
	if first := waiting.Items[0]; waiting.Total != 2 || !strings.HasPrefix(first.Title, "Security") ||
		!slices.Contains(first.Marks, "may be urgent") {
		t.Errorf("got %+v", waiting)
	}
}

func TestADigestKeepsToItsPartAndLinksToTheRestOfIt(t *testing.T) {
	var threads []corpus.Thread
	for i := range 20 {
		threads = append(threads, unanswered(fmt.Sprint("thread ", i), 3*day, 0, []string{"area/Docs", "core"}[i%2]))
	}
	for want, part := range map[string]report.Part{
		"lists.html#kind=queue&label=area%2FDocs&new=yes&room=room": {Labels: []string{"*/docs"}, Rooms: []string{"#Room"}},
		"lists-writers.html#kind=queue&new=yes":                     {Team: "Writers", Labels: []string{"area/*"}},
	} {
		d := digestOf(t, Options{Part: part, BaseURL: "https://example.org/"}, threads...)
		section := d.Sections[len(d.Sections)-1]
		if section.Total != 10 || len(section.Items) != sectionItems || section.MoreURL != "https://example.org/"+want {
			t.Errorf("got %+v", section)
		}
	}
}

func TestADigestSaysThatReactionsLackTimes(t *testing.T) {
	thread := unanswered("old", 500*day, 2)
	thread.Messages[0].Reactions[1].At = 0
	if d := digestOf(t, Options{}, thread); !slices.Contains(d.Notes, "1 reaction has no time, so a rush of reactions may go unseen.") {
		t.Errorf("got %q", d.Notes)
	}
}
