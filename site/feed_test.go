package site_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

// readFeed has Python's feedparser, on which many feed readers are built, print what it finds.
const readFeed = `import feedparser, json, sys
feed = feedparser.parse(sys.stdin.buffer.read())
entries = [{"id": e.id, "title": e.title, "link": e.link, "year": e.updated_parsed.tm_year} for e in feed.entries]
print(json.dumps({"version": feed.version, "fault": str(feed.get("bozo_exception", "")), "entries": entries}))`

func TestAFeedLibraryReadsTheFeed(t *testing.T) {
	t.Parallel()
	const python = "/usr/bin/python3"
	if exec.CommandContext(t.Context(), python, "-c", "import feedparser").Run() != nil {
		testkit.Missing(t, "python3-feedparser")
	}
	for name, c := range map[string]*corpus.Corpus{"sample": simulate.Sample(), "hostile": hostile()} {
		all := files(t, c, publish.Options{})
		reader := exec.CommandContext(t.Context(), python, "-c", readFeed)
		reader.Stdin = strings.NewReader(all["feed.xml"])
		printed, err := reader.Output()
		if err != nil {
			t.Fatal(err)
		}
		var feed struct {
			Version, Fault string
			Entries        []struct {
				ID, Title, Link string
				Year            int
			}
		}
		if err := json.Unmarshal(printed, &feed); err != nil || feed.Version != "atom10" || feed.Fault != "" || len(feed.Entries) == 0 {
			t.Fatalf("%s: %v: %.300s", name, err, printed)
		}
		seen := map[string]bool{}
		for _, entry := range feed.Entries {
			page, _, _ := strings.Cut(entry.Link, "#")
			if seen[entry.ID] || entry.Title == "" || entry.Year < 2020 || seen[page] || !strings.Contains(page, "thread-") {
				t.Errorf("%s has the entry %+v", name, entry)
			}
			seen[entry.ID], seen[page] = true, true
			checkLink(t, "feed.xml", entry.Link, all)
		}
	}
}

func feedIDs(t *testing.T, c *corpus.Corpus, kind string) []string {
	return regexp.MustCompile(`urn:reactions:finding:`+kind+`[^<]+`).FindAllString(files(t, c, publish.Options{})["feed.xml"], -1)
}

func TestFeedIDsSurviveARefresh(t *testing.T) {
	t.Parallel()
	later := small()
	for i := range later.Rooms {
		later.Rooms[i].FetchedAt += 3600e6
	}
	before, after := feedIDs(t, small(), ""), feedIDs(t, later, "")
	if len(before) == 0 || lists.Count(before, func(id string) bool { return !slices.Contains(after, id) }) > 1 {
		t.Errorf("ids were %v, and became %v", before, after)
	}
}

func TestAThreadThatRisesAgainIsANewEntry(t *testing.T) {
	t.Parallel()
	opened := corpus.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	on := func(day int) corpus.Time { return opened.Add(time.Duration(day) * 24 * time.Hour) }
	risingOn := func(day int) []string {
		opening := corpus.Message{ID: "opening", Root: true, User: corpus.NameOf("author"), At: opened}
		for i, voted := range []int{10, 10, 10, 11, 60, 60, 60} {
			vote := corpus.Reaction{User: corpus.NameOf(fmt.Sprint("voter", i)), Emoji: corpus.NameOf("+1"), At: on(voted) - 1}
			opening.Reactions = append(opening.Reactions, vote)
		}
		thread := corpus.Thread{ID: "thread", Kind: corpus.Issue, State: "open", Messages: []corpus.Message{opening}}
		return feedIDs(t, &corpus.Corpus{Rooms: []corpus.Room{{ID: "room", FetchedAt: on(day), Threads: []corpus.Thread{thread}}}},
			"(rising|wanted)")
	}
	first, next, second := risingOn(10), risingOn(12), risingOn(61)
	if len(first) != 1 || !slices.Equal(first, next) || len(second) != 1 || second[0] == first[0] {
		t.Errorf("the first rise is %v and then %v, and the second %v", first, next, second)
	}
}
