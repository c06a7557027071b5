package site_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/index"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/site"
)

// tracker numbers the posts from 1, and gives the first the most votes. In each, "|" parts the title from the text.
func tracker(name string, posts ...string) corpus.Room {
	now := corpus.TimeOf(time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
	room := corpus.Room{ID: name, Source: "github", FetchedAt: now}
	for n, post := range posts {
		title, text, _ := strings.Cut(post, "|")
		id := fmt.Sprint(name, "#", n+1)
		opening := corpus.Message{ID: id, Root: true, User: corpus.NameOf(fmt.Sprint("author", n)), Text: text}
		opening.At = now.Add(-time.Duration(30-n) * day)
		for voter := range len(posts) - n {
			opening.Reactions = append(opening.Reactions,
				corpus.Reaction{User: corpus.NameOf(fmt.Sprint(id, "-", voter)), Emoji: corpus.NameOf("+1"), At: now.Add(-10 * day)})
		}
		room.Threads = append(room.Threads, corpus.Thread{
			ID: id, Kind: corpus.Issue, State: "open", Title: title, Messages: []corpus.Message{opening},
			URL: fmt.Sprint("https://github.example/", name, "/issues/", n+1),
		})
	}
	return room
}

func requests() corpus.Room {
	room := tracker("o/r", "Run a notebook in the editor|Cells should show their output.", "Open ipynb files|", "Búsqueda lenta|",
		"Dark theme|A dark theme would spare my eyes at night.", "Please add a dark theme|A dark theme would spare my tired eyes at night.",
		"Export to PDF|", payload+"|")
	room.Threads[0].Milestone = "2.0"
	room.Threads[1].State, room.Threads[1].DuplicateOf = "closed", "o/r#1"
	room.Threads[5].State, room.Threads[5].StateReason = "closed", corpus.NotPlanned
	return room
}

const firstHit = `document.querySelector(".hits li")?.textContent`

func TestSearchingFromAnyPage(t *testing.T) {
	t.Parallel()
	dir := build(t, &corpus.Corpus{Rooms: []corpus.Room{requests()}})
	browser.InEach(t, func(_ *testing.T, page browser.Page) {
		page.Go(browser.FileURL(dir, "method.html"))
		page.Type("/")
		page.Eval("document.activeElement.select()") // Chromium's driver types the character even if the key is cancelled
		page.Type("noteb")
		page.Expect(firstHit+`.replace(/\d+ votes/, "N votes")`, "#1 Run a notebook in the editorplanned for 2.0 · N votes · Vote on GitHub")
		page.Expect(`document.querySelector(".hits .meta a").href`, "https://github.example/o/r/issues/1")
		page.Eval(`document.querySelector(".finder").requestSubmit()`)
		page.Expect(`location.href.split("/").pop() + " " + document.querySelectorAll("main .hits li").length`, "search.html#q=noteb 1")
	})

	tab := browser.Open(t)
	search := func(query string) { tab.Go(browser.FileURL(dir, "search.html") + "#q=" + url.QueryEscape(query)) }
	for query, want := range map[string]string{
		"busqueda": "#3 Búsqueda lentaopen", "pdf": "#6 Export to PDFdeclined", "#2": "#2 Open ipynb filesduplicate of #1 Run",
	} {
		search(query)
		tab.Expect(fmt.Sprintf("%s.slice(0, %d)", firstHit, len([]rune(want))), want)
	}
	tab.Audit()
	search(payload)
	tab.Expect(firstHit+`.includes("<img") && !window.hacked`, "true")
	search("Dark quantum teleport & more")
	tab.Expect(`document.querySelector(".search-results").textContent.startsWith("No thread matches closely")`, "true")
	tab.Expect(`document.querySelector(".new-issue a").href`, "https://github.example/o/r/issues/new?title=Dark+quantum+teleport+%26+more")

	lost, _ := filepath.Glob(filepath.Join(dir, "search", "*-terms-0.js")) // the pattern is sound
	if err := os.Remove(lost[0]); err != nil {
		t.Fatal(err)
	}
	search("notebook")
	tab.Expect(`document.querySelector(".search-results").textContent.startsWith("The search could not be loaded")`, "true")
	tab.ExpectProblem("ERR_FILE_NOT_FOUND")
}

func TestTheBrowserRanksAsGoDoes(t *testing.T) {
	tab, address := openPage(t, "sample", "search.html")
	x := index.Of(report(t, corpora["sample"](t), publish.Options{}).Findings)
	for _, query := range []string{"charts are blank", "editTogether real_time", "slow queries after upgrading"} {
		want := lists.Map(x.Search(query, 10), func(h index.Hit) string { return h.Thread.ID[strings.LastIndex(h.Thread.ID, "#"):] })
		tab.Go(address + "#q=" + url.QueryEscape(query+" ")) // the space says that the last word is whole
		tab.Expect(`[...document.querySelectorAll(".hits .place")].map(e => e.textContent.split(" ").pop()).join()`, strings.Join(want, ","))
	}
}

func TestNothingBarredIsSearchedOrJoined(t *testing.T) {
	t.Parallel()
	public, private := requests(), tracker("o/zebra", "Dark theme zebra|A dark theme would spare my eyes at night.")
	more := tracker("o/r", append(make([]string, 7), "Dark theme zebra|", "Dark theme zebra|", "Spam|zebra")...).Threads[7:]
	private.Private, more[0].Withheld, more[1].Labels, more[2].Messages[0].Hidden = true, true, []string{"skip"}, "spam"
	public.Threads = append(public.Threads, more...)
	public.Threads[5].DuplicateOf = "o/zebra#1"
	c := &corpus.Corpus{Rooms: []corpus.Room{public, private}}
	c.Normalize()
	opts := classify.DefaultOptions()
	opts.Ignore.Labels, opts.Same = []string{"skip"}, [][]string{{"o/zebra#1", "o/r#4", "o/r#8", "o/r#9", "o/r#5"}}
	published, err := publish.Prepare(c, opts, publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if lead := published.Named(opts.Same)[0][0].Want(); len(lead.Duplicates) != 1 {
		t.Errorf("the group has the votes of %d other threads", len(lead.Duplicates))
	}
	made, err := site.Files(t.Context(), published, defaultOptions)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range made {
		if name != "playground.html" && strings.Contains(string(content), "zebra") {
			t.Errorf("%s has a word from a thread that is barred", name)
		}
	}
}

func TestAGroupIsConfirmedFromThePlanningTable(t *testing.T) {
	t.Parallel()
	c := &corpus.Corpus{Rooms: []corpus.Room{requests()}}
	c.Rooms[0].Threads[1].Messages[0].Reactions = nil
	tab, page := browser.Open(t), browser.FileURL(build(t, c), "wanted.html")
	const rows = `[...document.querySelectorAll("#wanted-table tbody .as-number")].map(e => e.textContent).join()`
	for query, want := range map[string]string{"notebooks": "#1", "ipynb": "#1", "busqueda": "#3", "": "#1,#3,#4,#5,#7"} {
		tab.Go(page + "#q=" + query)
		tab.Expect(rows, want)
	}
	tab.Expect(`document.querySelector("#groups h3").textContent`,
		"Together they would have 8 votes, and be no. 1 wanted; the highest is now no. 3.")
	tab.Eval(`navigator.clipboard.writeText = async text => { window.copied = text }`)
	tab.Click(`[data-copy="same"]`)
	tab.Expect("window.copied", "\n[[same]]\nthreads = [\"o/r#4\", \"o/r#5\"]\n")

	opts := classify.DefaultOptions()
	opts.Same = [][]string{{"o/r#4", "o/r#5"}}
	published, err := publish.Prepare(c, opts, publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if _, err := site.Build(t.Context(), published, dir, defaultOptions); err != nil {
		t.Fatal(err)
	}
	tab.Go(browser.FileURL(dir, "wanted.html"))
	tab.Expect(rows, "#4,#1,#3,#7")
}
