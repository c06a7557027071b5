package site_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/site"
)

// openRealFront opens the real corpus's front page as it stood at the start of a day.
func openRealFront(t *testing.T, year int, month time.Month, day int) *browser.Tab {
	t.Parallel()
	opts := classify.DefaultOptions()
	opts.AsOf = corpus.TimeOf(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
	publication, err := site.Prepare(realCorpus(t), opts, site.Privacy{})
	if err != nil {
		t.Fatal(err)
	}
	tab, dir := browser.Open(t), t.TempDir()
	if _, err := publication.Write(t.Context(), dir, site.Options{}); err != nil {
		t.Fatal(err)
	}
	tab.Go(browser.FileURL(dir, "index.html"))
	return tab
}

// holding is a script for the shown elements of a selector that hold some text.
func holding(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => !e.hidden && e.textContent.includes(%q))`, selector, text)
}

const inFirstScreen = `.map(e => e.getBoundingClientRect().bottom <= innerHeight)`

func TestARealSurgeIsInTheFirstScreen(t *testing.T) {
	tab := openRealFront(t, 2017, 12, 28)
	for _, size := range [][2]int64{{1280, 720}, {360, 740}} {
		tab.Resize(size[0], size[1])
		tab.Expect(holding("a.tile.surges", "#2134")+inFirstScreen, "true")
	}
	tab.Expect(holding("li.item:not(.brief)", "#2134")+`.map(e => e.querySelectorAll("svg.life").length)`, "1")
	tab.Expect(holding("li.item[data-kind=surges]", "#2134")+`.map(e => /began on \d+ Dec 2017/.test(e.textContent))`, "true")
}

func TestRealRejectedRepliesAreOneThread(t *testing.T) {
	tab := openRealFront(t, 2017, 10, 12)
	tab.Expect(holding("li.item[data-kind=stances]", "#2621")+`.map(e => /rejected.*(rejected|more in this thread)/s.test(e.textContent))`,
		"true")
}

func TestTheRealFrontPageToday(t *testing.T) {
	tab, _ := openPage(t, "real", "index.html")
	tab.Expect(holding("li.item[data-kind=stances]", "#3387")+`.map(e => e.querySelector(".shape").textContent)`, "contested")
	// A thread with no reply, or one that repeats another, needs no one but its author.
	tab.Expect(holding("li.item:not([data-kind=queue], [data-kind=repeats])", "· 1 person")+".length", "0")
	tab.Expect(`new Set([...document.querySelectorAll(".item:not(.brief, [hidden]) h4")].map(e => e.innerHTML)).size == `+
		countOf(".item:not(.brief, [hidden])"), "true")
	tab.Expect(`[...document.querySelectorAll("li.item:not(.brief)")]
		.every(e => e.querySelector('.actions a[href^="https://github.com/"]'))`, "true")
}

func TestOnAPhoneEachQuestionIsOneTapFromTheTop(t *testing.T) {
	tab, _ := openPage(t, "sample", "index.html")
	tab.Resize(360, 740)
	tab.Expect(holding("a.tile", "")+inFirstScreen, "true,true,true,true")
	for _, question := range []string{"want", "heating", "disagree", "waiting"} {
		tab.Click(`a.tile[href="#` + question + `"]`)
		tab.Expect(`Math.abs(`+browser.Query("#"+question)+`.getBoundingClientRect().top) < 100`, "true")
	}
}
