package site_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
)

// fileStarting returns the one file whose name has the prefix.
func fileStarting(t *testing.T, all map[string]string, prefix string) (content string) {
	t.Helper()
	found := 0
	for name := range all {
		if strings.HasPrefix(name, prefix) {
			content = all[name]
			found++
		}
	}
	if found != 1 {
		t.Fatalf("%d files start with %q", found, prefix)
	}
	return content
}

func expectToSay(t *testing.T, page string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(page, want) {
			t.Errorf("the page does not say %q", want)
		}
	}
}

// dailyRoom has a message and a reaction on each of some days, the last of which is the day before its fetch.
func dailyRoom(id string, days int) corpus.Room {
	room := corpus.Room{ID: id, FetchedAt: corpus.TimeOf(time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))}
	for i := range days {
		at := room.FetchedAt.Add(time.Duration(9-24*(days-i)) * time.Hour)
		name := fmt.Sprint(id, "/", i)
		room.Threads = append(room.Threads, corpus.Thread{ID: name, Kind: corpus.Chat, Messages: []corpus.Message{{
			ID: name, Root: true, User: corpus.NameOf("writer"), At: at,
			Reactions: []corpus.Reaction{{User: corpus.NameOf("reader"), Emoji: corpus.NameOf("+1"), At: at.Add(time.Minute)}},
		}}})
	}
	return room
}

func filesOf(t *testing.T, rooms ...corpus.Room) map[string]string {
	return files(t, &corpus.Corpus{Rooms: rooms}, publish.Options{})
}

func TestARoomsPageTellsItsYears(t *testing.T) {
	page := fileStarting(t, testkit.ReadTree(t, sharedSite(t, "real")), "room-monero")
	expectToSay(t, page,
		"came within 15 h of the message. 36% came after the 48\u00a0h window; of the others, half came within 4.2 h.",
		"<title>2016: 0% (", "<title>2017: 9.3% (", "<title>2018: 3.1% (", "<title>2019: 6.2% (",
		"It fell from 269 in 2018 to 157 in 2019.", "The same by quarter", "The room’s clock")
	if strings.Contains(page, "from 0 s in") {
		t.Error("a median that was never reached is told as 0")
	}
}

func TestTheClockShowsWhenARoomIsBusy(t *testing.T) {
	room := dailyRoom("room", 700)
	room.Threads = slices.DeleteFunc(room.Threads, func(t corpus.Thread) bool { return t.Messages[0].At.UTC().Weekday() != time.Tuesday })
	all := filesOf(t, room)
	for line := range strings.Lines(all["data/clock.csv"]) {
		var rate float64
		cells := strings.Split(strings.TrimSpace(line), ",")
		_, _ = fmt.Sscan(cells[3], &rate)
		if busy := strings.HasPrefix(line, "room,Tuesday,9,"); cells[0] == "room" && (busy != (rate > 50) || busy == (cells[4] == "0")) {
			t.Errorf("clock.csv has %q", line)
		}
	}
	page := fileStarting(t, all, "room-")
	expectToSay(t, page, "100% of its activity falls in the 8 hours from 02:00 UTC, and none on Saturday and Sunday", "Tuesday 09:00: 200")
	if bars := regexp.MustCompile(`<title>\w+day \d\d:00`).FindAllString(page, -1); len(bars) != 1 {
		t.Errorf("the clock has bars for %v", bars)
	}
}

func TestAGapIsNotDrawnAsAFall(t *testing.T) {
	room := dailyRoom("room", 35)
	room.Gaps = []corpus.Gap{{Start: room.FetchedAt.Add(-4 * 24 * time.Hour), End: room.FetchedAt, Reason: "crash"}}
	room.Threads = room.Threads[:31]
	all := filesOf(t, room)
	expectToSay(t, fileStarting(t, all, "room-"), "3 reactions seen in the week to 1 Jun 2026, which was not seen whole", "at least 3")
	expectToSay(t, all["rooms.html"], "at least 3", `class="unseen-time"`)
	expectToSay(t, all["badges/reactions.svg"], "3 or more")
	expectToSay(t, all["data/weeks.csv"], "2026-05-25T00:00:00Z,7,7,0,0,false,1\n", "2026-06-01T00:00:00Z,3,3,345600,0,true,1\n")
}

func TestARoomWithoutTimesShowsItsActivity(t *testing.T) {
	c := eachMessage(&corpus.Corpus{Rooms: []corpus.Room{dailyRoom("room", 200)}}, func(m *corpus.Message) { m.Reactions[0].At = 0 })
	all := files(t, c, publish.Options{})
	expectToSay(t, fileStarting(t, all, "room-"), "at most 7 messages in one",
		"<h4>Messages a week", "<h4>Reactions a week", "so it has no pace")
	if strings.Contains(all["rooms.html"], `class="legend`) {
		t.Error("the list of rooms has a legend of shapes, and no shapes")
	}
}

func TestTheDataPageHasTheLensesTables(t *testing.T) {
	dir, opts := t.TempDir(), defaultOptions
	var err error
	if opts.Lens, err = lens.New(lens.DefaultOptions()); err != nil {
		t.Fatal(err)
	}
	buildInto(t, dir, small(), opts)
	all := testkit.ReadTree(t, dir)
	for _, name := range []string{"data/endorsed.csv", "data/sentiment.csv"} {
		expectToSay(t, all["data.html"], name)
		if strings.Count(all[name], "\n") < 2 {
			t.Errorf("%s has no rows", name)
		}
	}
}

func TestRawTeamsIDsLeaveRoomForFiguresOnAPhone(t *testing.T) {
	t.Parallel()
	long := func(letter string) string { return "teams:19:" + strings.Repeat(letter, 44) + "@thread.tacv2" }
	named := dailyRoom(long("b"), 30)
	named.Name = strings.Repeat("Unbroken", 9)
	tab, dir := browser.Open(t), build(t, &corpus.Corpus{Rooms: []corpus.Room{dailyRoom(long("a"), 30), named}})
	tab.Resize(360, 700)
	for _, page := range oneOfEachKind(t, dir) {
		if !regexp.MustCompile(`^(room|compare|data)`).MatchString(page) {
			continue
		}
		tab.Go(browser.FileURL(dir, page))
		tab.Expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
		tab.Expect(`[...document.querySelectorAll("section > .scroll, main > .scroll")]
			.flatMap(table => [...table.querySelectorAll("tbody tr:first-child td:is(:first-of-type, .usage)")])
			.filter(cell => cell.getBoundingClientRect().right > innerWidth).map(cell => document.title + ": " + cell.textContent).join()`, "")
	}
}

func TestACutListSaysSo(t *testing.T) {
	crowded := dailyRoom("crowded", 30)
	m := &crowded.Threads[0].Messages[0]
	for i := range 130 {
		emoji := "+1"
		if i < 25 {
			emoji = fmt.Sprint("custom", i)
		}
		m.Reactions = append(m.Reactions, corpus.Reaction{User: corpus.NameOf(fmt.Sprint("p", i)), Emoji: corpus.NameOf(emoji), At: m.At + 9e6})
	}
	rooms := []corpus.Room{crowded, dailyRoom("b", 5), dailyRoom("c", 5), dailyRoom("d", 5), dailyRoom("e", 5)}
	all := files(t, &corpus.Corpus{Rooms: rooms}, publish.Options{Names: true})
	expectToSay(t, fileStarting(t, all, "thread-crowded-0-"), "and 6 more</small>", "and 6 more emoji")
	expectToSay(t, all["index.html"], "This covers the busiest 4 of")
}

func TestAChartThatWasNotTestedClaimsNothing(t *testing.T) {
	room := dailyRoom("room", 400)
	room.Threads[0].Messages[0].Reactions[0].Emoji = corpus.NameOf("-1")
	for i := 1; i < 390; i++ {
		room.Threads[i].Messages[0].Reactions = nil // so that no two quarters have enough for a share
	}
	page := fileStarting(t, filesOf(t, room), "room-")
	expectToSay(t, page, "measures could be tested, and no change is established there", "Not tested for change.")
}
