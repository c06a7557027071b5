package site_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	kinds "github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
)

const day = 24 * time.Hour

// descending ends a script for a list of numbers.
const descending = ".every((n, i, all) => i == 0 || +n <= +all[i - 1])"

func cellsOf(listing, label string) string {
	return eachOf(fmt.Sprintf("#%s-table td[data-label='%s']", listing, label), "e.textContent")
}

func statusOf(listing string) string { return textOf("#" + listing + "-table [role=status]") }

// everyRow downloads all the rows that a listing's filters leave.
func everyRow(t *testing.T, tab browser.Page, listing string) map[string][]string {
	t.Helper()
	table := "#" + listing + "-table"
	tab.Expect(browser.Query(table)+".ariaBusy", "null")
	if tab.Eval(browser.Query(table+" .save-all")+".hidden") == "true" {
		return downloaded(t, tab, table+" .save-shown")
	}
	return downloaded(t, tab, table+" .save-all")
}

func TestThePlanningTableHoldsWhatWasFound(t *testing.T) {
	tab, address := openPage(t, "sample", "wanted.html")
	found := report(t, simulate.Sample(), publish.Options{})
	rows := everyRow(t, tab, "wanted")
	for column, of := range map[string]func(*classify.Want) any{
		"thread_id":  func(w *classify.Want) any { return w.Thread.ID },
		"votes":      func(w *classify.Want) any { return w.Votes },
		"against":    func(w *classify.Want) any { return w.Against },
		"me_too":     func(w *classify.Want) any { return w.MeToos },
		"duplicates": func(w *classify.Want) any { return len(w.Duplicates) },
		"milestone":  func(w *classify.Want) any { return w.Thread.Milestone },
		"assignee":   func(w *classify.Want) any { return strings.Join(w.Thread.Assignees, ", ") },
	} {
		if want := lists.Map(found.Wanted, func(w *classify.Want) string { return fmt.Sprint(of(w)) }); !slices.Equal(rows[column], want) {
			t.Errorf("%s is %q, want %q", column, rows[column], want)
		}
	}
	tab.Expect(countOf("#wanted-table .people-for"), "30")
	tab.Expect(textOf("#backtest")+".startsWith("+strconv.Quote(kinds.DescribeBacktest(found.Findings))+")", "true")
	tab.Expect(cellsOf("closed", "Votes since closing")+".length > 0 && "+cellsOf("releases", "People")+".length > 0", "true")

	for view, keeps := range map[string]func(*classify.Want) bool{
		"room=fictional/tidepool": func(w *classify.Want) bool { return w.Room.ID == "fictional/tidepool" },
		"label=bug":               func(w *classify.Want) bool { return slices.Contains(w.Thread.Labels, "bug") },
		"milestone=Backlog":       func(w *classify.Want) bool { return w.Thread.Milestone == "Backlog" },
		"period=30d":              func(w *classify.Want) bool { return w.Latest > w.Room.AsOf.Add(-30*day) },
		"type=Feature&milestone=(none)": func(w *classify.Want) bool {
			return w.Thread.Type == "Feature" && w.Thread.Milestone == ""
		},
		"period=7d": func(w *classify.Want) bool { return w.Latest > w.Room.AsOf.Add(-7*day) },
	} {
		tab.Go(address + "#" + view)
		want := lists.Map(lists.Filter(found.Wanted, keeps), func(w *classify.Want) string { return w.Thread.ID })
		got := everyRow(t, tab, "wanted")["thread_id"]
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s leaves %q, want %q", view, got, want)
		}
	}
}

func TestThePlanningTableSortsByEveryColumn(t *testing.T) {
	tab, _ := openPage(t, "sample", "wanted.html")
	const sorter = "#wanted-table .sorter select"
	tab.Expect(eachOf(sorter+" option", "e.value"),
		"number,title,room,labels,momentum,votes,against,me_too,duplicates,age,type,milestone,assignee")
	tab.Click("#wanted-table [data-sort=against] button")
	tab.Expect(cellsOf("wanted", "Against")+descending, "true")
	tab.Click("#wanted-table [data-sort=against] button")
	tab.Expect(distinct(cellsOf("wanted", "Against"))+" + location.hash", "0#sort=against&order=asc")
	choose(tab, sorter, "number")
	tab.Expect(eachOf("#wanted-table tbody .as-number", "e.textContent.slice(1)")+descending, "true")
	choose(tab, sorter, "milestone")
	tab.Expect(cellsOf("wanted", "Milestone")+"[0]", "Backlog")
}

func TestTheQueuePageHoldsEveryWaitingThreadAndTheResponseTimes(t *testing.T) {
	t.Parallel()
	c := simulate.Sample()
	chat := &c.Rooms[slices.IndexFunc(c.Rooms, func(r corpus.Room) bool { return r.ID == "fictional/release-crew" })]
	for i, text := range []string{"How do I rotate the signing key?", "The wiki has a page on it."} {
		id := fmt.Sprint("talk", i)
		m := corpus.Message{ID: id, Root: true, User: corpus.NameOf(id), Text: text, At: chat.FetchedAt.Add(time.Duration(i-5000) * time.Minute)}
		chat.Threads = append(chat.Threads, corpus.Thread{ID: id, Kind: corpus.Chat, Messages: []corpus.Message{m}})
	}
	found := report(t, c, publish.Options{})
	tab := browser.Open(t)
	tab.Go(browser.FileURL(build(t, c), "queue.html"))
	rows := everyRow(t, tab, "queue")
	listed := slices.Concat(rows["thread_id"], everyRow(t, tab, "doubtful")["thread_id"])
	want := lists.Map(found.Queue, func(a classify.Ask) string { return a.Thread.ID })
	if !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the page lists %q, want %q", listed, want)
	}
	if rows["marks"][0] != "may be urgent" {
		t.Errorf("the queue starts with %q", rows["title"][0])
	}

	quiet := tab.Text(`.reasons [href="#reason=gone_quiet"] strong`)
	tab.Click(`.reasons [href="#reason=gone_quiet"]`)
	tab.Expect(distinct(cellsOf("queue", "Reason"))+" + "+countOf("#queue-table tbody tr"), "gone quiet"+quiet)

	for _, r := range found.Responses {
		if r.Quarter == "all" && r.Room.ID == "fictional/tidepool" {
			choose(tab, "[name=room]", r.Room.ID)
			tab.Expect(cellsOf("responses", "Half answered in"), words.Duration(*r.Reply.Median))
			tab.Expect(cellsOf("responses", "Half by a maintainer in"), words.Duration(*r.Maintainer.Median))
		}
	}
	tab.Expect(distinct(eachOf("#quarters-table tbody .as-note", "e.textContent")), "fictional/tidepool")
}

func TestResponseTimesSayWhatTheDataLacks(t *testing.T) {
	t.Parallel()
	page := testkit.ReadTree(t, sharedSite(t, "real"))["queue.html"]
	for _, want := range []string{"these times may be too long", "there is no time for their reply"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page does not say %q", want)
		}
	}
}

// backlog has n open requests with long titles, each waiting for a reply. The last has the fewest votes.
func backlog(n int) *corpus.Corpus {
	now := corpus.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	room := corpus.Room{ID: "fictional/large", Source: "simulated", FetchedAt: now}
	for i := range n {
		id := fmt.Sprint("fictional/large#", i+1)
		opening := corpus.Message{ID: id, Root: true, User: corpus.NameOf("author"), At: now.Add(-400 * day)}
		for voter := range 1 + min(n-1-i, 1) {
			at := opening.At.Add(time.Duration(10+(i+voter*97)%380) * day)
			opening.Reactions = append(opening.Reactions,
				corpus.Reaction{User: corpus.NameOf(fmt.Sprint("voter-", voter)), Emoji: corpus.NameOf("+1"), At: at})
		}
		room.Threads = append(room.Threads, corpus.Thread{
			ID: id, Kind: corpus.Issue, State: "open", URL: fmt.Sprint("https://example.org/fictional/large/issues/", i+1),
			Title: strings.Repeat("A request for something. ", 4), Labels: []string{fmt.Sprint("area-", i%500)},
			Milestone: fmt.Sprint("Sprint ", i%300), Messages: []corpus.Message{opening},
		})
	}
	return &corpus.Corpus{Simulated: true, Rooms: []corpus.Room{room}}
}

func TestTwentyThousandRowsStayLightAndWorkFromADisk(t *testing.T) {
	t.Parallel()
	tab, dir := browser.Open(t), build(t, backlog(20_000))
	expectLight(t, dir)
	address := browser.FileURL(dir, "wanted.html")
	tab.Go(address)
	tab.Expect(statusOf("wanted")+" + "+countOf("script[src]"), "The first 30 of 20,000 threads.0")
	tab.Go(address + "#sort=votes&order=asc")
	tab.Expect(textOf("#wanted-table tbody .as-number")+" + ' ' + "+countOf("#wanted-table tbody tr"), "#20000 30")
	tab.Click("[name=q]")
	tab.Type("12345")
	tab.Expect(statusOf("wanted"), "1 of 20,000 threads matches.")

	parts, _ := filepath.Glob(filepath.Join(dir, "data", "rows-wanted-*"))
	if err := os.Remove(parts[0]); err != nil {
		t.Fatal(err)
	}
	tab.Go(address + "#q=12345")
	tab.Expect(statusOf("wanted")+".includes('could not be loaded') + ' ' + "+countOf("#wanted-table tbody tr"), "true 0")
	tab.ExpectProblem("ERR_FILE_NOT_FOUND")
}
