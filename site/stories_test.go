package site_test

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/internal/testkit/browser"
)

// The stories share one Firefox, which is slow to start.
func TestMainStoriesInBothBrowsers(t *testing.T) {
	t.Parallel()
	browser.InEach(t, func(t *testing.T, tab browser.Page) {
		dir := sharedSite(t, "sample")
		frontPageStory(tab, dir)
		planningStory(t, tab, dir)
		weeklyStory(tab, dir)
		playgroundStory(tab, dir)
		yearsStory(tab, dir)
	})
}

func expectNarrow(tab browser.Page) {
	tab.Resize(360, 800)
	tab.Expect("innerWidth + ' ' + (document.documentElement.scrollWidth - document.documentElement.clientWidth)", "360 0")
	tab.Resize(1280, 900)
}

func frontPageStory(tab browser.Page, dir string) {
	front, first := browser.FileURL(dir, "index.html"), browser.Query(".item")
	tab.Go(front)
	expectNarrow(tab)
	tab.Expect(browser.Query(".site-title")+".offsetHeight < 30", "true")
	tab.Expect(eachOf(".news > li:not([hidden])", "e.lastElementChild.offsetLeft - e.firstChild.offsetLeft - e.firstChild.offsetWidth")+
		".every(gap => gap >= 8)", "true")
	tab.Click("[data-handle]")
	tab.Expect(first+".hidden", "true")
	tab.Click(`.item:not([hidden]) a[href^="thread-"]`)
	tab.Expect(`location.pathname.includes("/thread-") && document.readyState`, "complete")
	tab.Expect(browser.Query("#brief")+".checkVisibility()", "true")
	expectNarrow(tab)
	tab.Go(front)
	tab.Expect(first+".hidden", "true")
	tab.Click("[data-show-handled]:not([hidden])")
	tab.Expect(first+".hidden", "false")
}

func planningStory(t *testing.T, tab browser.Page, dir string) {
	tab.Go(browser.FileURL(dir, "wanted.html"))
	titles := eachOf("#wanted-table tbody .as-title", "e.textContent")
	usual := tab.Eval(titles)
	choose(tab, "[name=milestone]", "(none)")
	tab.Expect(distinct(cellsOf("wanted", "Milestone")), "")
	tab.Click("#wanted-table [data-sort=votes] button")
	tab.Expect(cellsOf("wanted", "Votes")+descending, "true")
	tab.Click("[name=q]")
	tab.Type("charts")
	tab.Expect("location.hash", "#milestone=%28none%29&sort=votes&q=charts")
	// The filter reads opening posts too, so not every title has the word.
	tab.Expect(titles+".some(title => /chart/i.test(title)) && !"+titles+".some(title => /compaction/i.test(title))", "true")

	saved := downloaded(t, tab, "#wanted-table .save-shown")
	tab.Expect(cellsOf("wanted", "Votes"), strings.Join(saved["votes"], ","))
	tab.Go(tab.Eval("location.href"))
	tab.Expect(titles, strings.Join(saved["title"], ","))
	tab.Click("[type=reset]")
	tab.Click("#wanted-table [data-sort=momentum] button")
	tab.Expect(titles, usual)
	tab.Back()
	tab.Back()
	tab.Expect(valueOf("[name=q]")+" + "+titles, "charts"+strings.Join(saved["title"], ","))
	expectNarrow(tab)
}

// weeklyStory goes from a team's page to its news, and then through the pages that a planner reads.
func weeklyStory(tab browser.Page, dir string) {
	tab.Go(browser.FileURL(dir, "team-query.html"))
	expectNarrow(tab)
	news := tab.Eval(countOf(".news > li"))
	tab.Click("#news .more a")
	tab.Expect(`location.pathname.endsWith("/lists-query.html") && `+countOf("tbody tr"), news)
	expectNarrow(tab)
	for page, item := range map[string]string{
		"areas.html": ".area svg", "roadmap.html": "#planned li", "shipped.html": ".entries li", "queue.html": "tbody tr",
	} {
		tab.Go(browser.FileURL(dir, page))
		tab.Expect("document.documentElement.className + ' ' + "+browser.Query(item)+".checkVisibility()", "scripted true")
		expectNarrow(tab)
	}
}

func playgroundStory(tab browser.Page, dir string) {
	tab.Go(browser.FileURL(dir, "playground.html"))
	tab.Expect(playgroundReady, "false")
	tab.Click("[data-preset=cascade]")
	tab.Expect(countOf("#strip .handle")+" + "+textOf("#paced .verdict"), "6cascade")
	for range 2 {
		tab.Click(`.reaction-bar [data-emoji="-1"]`)
	}
	tab.Expect(textOf("#paced .verdict"), "split")
	tab.Go(tab.Eval("location.href"))
	tab.Expect(textOf("#paced .verdict"), "split")
	expectNarrow(tab)
}
