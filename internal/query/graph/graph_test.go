package graph

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
)

var posted = corpus.TimeOf(time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))

// thread has a quick reaction from each of "user emoji".
func thread(id, title, author string, reactions ...string) corpus.Thread {
	m := corpus.Message{ID: id + ":issue", User: corpus.NameOf(author), At: posted, Root: true}
	for i, text := range reactions {
		user, emoji, _ := strings.Cut(text, " ")
		m.Reactions = append(m.Reactions, corpus.Reaction{
			User: corpus.NameOf(user), Emoji: corpus.NameOf(emoji), At: posted.Add(time.Duration(i+1) * time.Second),
		})
	}
	return corpus.Thread{
		ID: id, Kind: corpus.Issue, State: "closed", Title: title, URL: "https://example.org/" + id, Messages: []corpus.Message{m},
	}
}

// small has an author, ann, who is also the first to react to bob.
func small() *corpus.Corpus {
	open, untimed := thread("3", "Any plans?", "ghost", "lurker +1"), thread("4", "Rename it", "bob")
	open.State, open.URL = "open", "javascript:alert(1)"
	untimed.Messages[0].Unattributed = []corpus.Count{{Emoji: corpus.NameOf("+1"), N: 3}, {Emoji: corpus.NameOf("-1"), N: 2}}
	return &corpus.Corpus{Source: "github", FetchedAt: posted.Add(240 * time.Hour), Rooms: []corpus.Room{
		{ID: "acme/app", Threads: []corpus.Thread{
			thread("1", `Drop <b>"tabs"</b> & ]]> `+"\x1b", "ann", "lurker +1", "bob +1", "cy -1", "di -1"),
			thread("2", "Ship it", "bob", "ann +1", "lurker +1", "cy +1", "di +1"), open, untimed,
		}},
		{ID: "acme/secret", Private: true, Threads: []corpus.Thread{thread("1", "Secret plan", "ann", "a +1", "b +1", "c +1", "d +1")}},
	}}
}

func reportOf(t *testing.T, c *corpus.Corpus, opts publish.Options) *publish.Report {
	t.Helper()
	c.Normalize()
	report, err := publish.Prepare(c, classify.DefaultOptions(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func written(t *testing.T, write func(io.Writer, *publish.Report) error, report *publish.Report) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, report); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestVersion1Files(t *testing.T) {
	for path, write := range map[string]func(io.Writer, *publish.Report) error{
		"testdata/v1.graphml": WriteGraphML, "testdata/v1.json": WriteJSON,
	} {
		got := written(t, write, reportOf(t, small(), publish.Options{}))
		released, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// A later release may add lines to a version, but changes none.
		for line := range bytes.Lines(released) {
			if !bytes.Contains(got, bytes.TrimRight(line, ",\n")) {
				t.Errorf("%s has lost %s", path, line)
			}
		}
		if !bytes.Contains(got, []byte("3 people are for it and 2 against")) {
			t.Errorf("%s lacks the stance", path)
		}
		for _, hidden := range []string{"lurker", "ecret", "javascript:", "ghost"} {
			if bytes.Contains(got, []byte(hidden)) {
				t.Errorf("%s holds %q", path, hidden)
			}
		}
	}
}

func TestReactorsAreJoinedToAuthorsOnlyWithNames(t *testing.T) {
	for names, want := range map[bool][]string{false: nil, true: {"ann"}} {
		roles := map[*Node]map[EdgeType]bool{}
		var joined []string
		for _, e := range Published(reportOf(t, small(), publish.Options{Names: names})).Edges {
			if roles[e.From] == nil {
				roles[e.From] = map[EdgeType]bool{}
			}
			if roles[e.From][e.Type] = true; len(roles[e.From]) > 1 {
				joined = append(joined, e.From.Label)
			}
		}
		if !slices.Equal(joined, want) {
			t.Errorf("with names %v: %q both post and react, want %q", names, joined, want)
		}
	}
}

type element struct {
	ID     string `xml:"id,attr"`
	Source string `xml:"source,attr"`
	Target string `xml:"target,attr"`
	Data   []struct {
		Key   string `xml:"key,attr"`
		Value string `xml:",chardata"`
	} `xml:"data"`
}

func TestFormatsHoldOneSoundGraph(t *testing.T) {
	for _, c := range []*corpus.Corpus{simulate.Sample(), small(), {}} {
		report := reportOf(t, c, publish.Options{IncludePrivate: true})
		var fromXML struct {
			Keys  []element `xml:"key"`
			Nodes []element `xml:"graph>node"`
			Edges []element `xml:"graph>edge"`
		}
		var fromJSON struct{ Nodes, Links []map[string]any }
		if err := xml.Unmarshal(written(t, WriteGraphML, report), &fromXML); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(written(t, WriteJSON, report), &fromJSON); err != nil {
			t.Fatal(err)
		}
		types, count := map[string]any{}, map[any]int{}
		for i, n := range fromXML.Nodes {
			types[n.ID] = fromJSON.Nodes[i]["type"]
			count[types[n.ID]]++
			for _, d := range n.Data {
				declared := slices.ContainsFunc(fromXML.Keys, func(key element) bool { return key.ID == d.Key })
				if !declared || fmt.Sprint(fromJSON.Nodes[i][d.Key]) != d.Value {
					t.Fatalf("%s: %s is undeclared, or %q in GraphML and %v in JSON", n.ID, d.Key, d.Value, fromJSON.Nodes[i][d.Key])
				}
			}
		}
		if len(types) != len(fromJSON.Nodes) || count["ReactionShape"] != len(report.Verdicts)+len(report.Opposed()) ||
			count["UnansweredAsk"] != len(report.Asks(classify.ReasonNoReply))+len(report.Asks(classify.ReasonNoMaintainerReply)) ||
			len(fromXML.Edges) != len(fromJSON.Links) {
			t.Errorf("%d ids for %d nodes: %v", len(types), len(fromJSON.Nodes), count)
		}
		for i, e := range fromXML.Edges {
			if got := fmt.Sprint(types[e.Source], " ", fromJSON.Links[i]["type"], " ", types[e.Target]); !slices.Contains([]string{
				"Person posted Message", "Message in_room Room", "Person reacted_first_to Message",
				"ReactionShape describes Message", "UnansweredAsk describes Message", "Finding describes Message",
			}, got) {
				t.Fatalf("edge %s is %s", e.ID, got)
			}
		}
	}
}

func TestRepeatedIDsStayShortAndDistinct(t *testing.T) {
	b := builder{Graph: &Graph{}, byID: map[string]*Node{}, repeats: map[string]int{}}
	b.add(&Node{ID: "message:1@2"})
	for range 1000 {
		b.add(&Node{ID: "message:1"})
	}
	if last := b.Nodes[1000].ID; len(b.byID) != 1001 || last != "message:1@1001" {
		t.Errorf("%d ids, of which the last is %.40q", len(b.byID), last)
	}
}

func TestAFirstMoverWhoWroteAtThatTimeIsNotShown(t *testing.T) {
	for wroteAfter, want := range map[time.Duration]bool{time.Minute: false, 5 * time.Hour: true} {
		proposal := thread("1", "Ship it", "bob", "ann +1", "lurker +1", "cy +1", "di +1")
		proposal.Messages = append(proposal.Messages, corpus.Message{ID: "reply", User: corpus.NameOf("ann"), At: posted.Add(wroteAfter)})
		c := &corpus.Corpus{FetchedAt: posted.Add(240 * time.Hour), Rooms: []corpus.Room{{ID: "app", Threads: []corpus.Thread{proposal}}}}
		if got := bytes.Contains(written(t, WriteJSON, reportOf(t, c, publish.Options{})), []byte("reactor 1")); got != want {
			t.Errorf("with a reply after %v, the first mover's pseudonym is in the graph: %v", wroteAfter, got)
		}
	}
}
