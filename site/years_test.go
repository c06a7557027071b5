package site_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/internal/testkit/browser"
)

func expectReadings(tab browser.Page, surge, stance string) {
	tab.Expect(textOf("#surge .verdict")+" + ', ' + "+textOf("#stance .verdict"), surge+", "+stance)
}

// yearsStory follows the recipes on the page.
func yearsStory(tab browser.Page, dir string) {
	tab.Go(browser.FileURL(dir, "playground.html") + "#r=1*0*heart")
	tab.Expect(playgroundReady, "false")
	tab.Click("[data-choose-scene=years]")
	expectReadings(tab, "no surge", "no dispute")
	tab.Expect(textOf("#momentum .verdict"), "6.5")
	for range 5 {
		tab.Click(`[data-act="+1"]`)
	}
	expectReadings(tab, "1 surge", "no dispute")
	tab.Expect(textOf("#momentum .verdict")+" + ' ' + "+countOf("#timeline .band"), "11.5 1")
	// The surge is of one day, and the mark for today must not hide it.
	tab.Expect(`(band => band.width >= 16 && [...document.querySelectorAll("#timeline .today")].every(e =>
		e.getBoundingClientRect().height < band.height / 2))(`+browser.Query("#timeline .band")+".getBoundingClientRect())", "true")

	tab.Click("[data-life=rejected]")
	expectReadings(tab, "no surge", "rejected")
	for range 3 {
		tab.Click(`[data-act="+1"]`)
	}
	tab.Go(tab.Eval("location.href"))
	expectReadings(tab, "no surge", "contested")
	expectNarrow(tab)
	tab.Click("[data-choose-scene=hours]")
	tab.Expect(eachOf("#strip .handle", "e.textContent + e.checkVisibility()"), "❤️true")
	tab.Back()
	tab.Expect(browser.Query("#timeline")+".checkVisibility() + ' ' + "+countOf("#timeline .handle"), "true 23")
}

func openYears(t *testing.T, site, view string) *browser.Tab {
	tab, _ := openPage(t, site, "playground.html")
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Eval("location.hash = " + strconv.Quote("scene=years&"+view))
	tab.Expect(browser.Query("#timeline")+".checkVisibility()", "true")
	return tab
}

func TestPeopleAreAddedAndDraggedOverTheYears(t *testing.T) {
	tab := openYears(t, "sample", "people="+url.QueryEscape("10*+1 700*+1 701*+1 702*+1 703*+1 5*nonsense"))
	expectReadings(tab, "1 surge", "no dispute")
	x, y := tab.Centre("#timeline .handle:last-child")
	tab.Do(chromedp.DragAndDropXY(x, y, x-700, y, 4))
	expectReadings(tab, "no surge", "no dispute")
	tab.Expect(countOf("#timeline .handle"), "5")
	tab.Click("#years-undo")
	expectReadings(tab, "1 surge", "no dispute")

	tab.Click("#years-clear")
	tab.Click("#timeline > svg") // a year ago, which is two half-lives
	tab.Expect(textOf("#momentum .verdict")+" + ' ' + "+browser.Query("#timeline .handle")+".title", "0.2 day 365")
	tab.Eval(browser.Query("#timeline .handle") + ".focus()")
	tab.Type(kb.End)
	tab.Expect(textOf("#momentum .verdict"), "1.0")
	tab.Type(kb.Home)
	tab.Expect(textOf("#momentum .verdict"), "0.0")
	tab.Type(kb.Delete)
	tab.Expect(countOf("#timeline .handle")+" + location.hash", "0#scene=years&people=none")
}

func TestTheStoriesOfTwentyPeople(t *testing.T) {
	tab := openYears(t, "sample", "")
	tab.Click("[data-life=faded]")
	tab.Expect(textOf("#momentum .verdict")+" < 2 && "+textOf("#momentum .reason"), "20 votes in all, and 0 in the last 180 days.")
	tab.Click("[data-life=contested]")
	tab.Expect(textOf("#stance .reason")+".slice(0, 20)", "12 for and 8 against")
	expectReadings(tab, "no surge", "contested")
	tab.Click("[data-life=surge]")
	expectReadings(tab, "1 surge", "no dispute")
	tab.Audit()
	tab.Eval(browser.Query("#today") + ".focus()")
	tab.Type(kb.PageDown)
	expectReadings(tab, "no surge", "no dispute")
	tab.Expect(countOf("#timeline .handle.tail"), "12")
}

func TestARealThreadLoadsWithItsOwnFindings(t *testing.T) {
	tab := openYears(t, "real", "")
	for number, want := range map[int][2]string{2134: {"2 surges", "no dispute"}, 3387: {"no surge", "contested"}} {
		tab.Eval(eachOf("#site-thread option", "e") + fmt.Sprintf(`.find(o => o.text.startsWith("#%d ")).selected = true`, number))
		tab.Click("#thread-chooser button")
		expectReadings(tab, want[0], want[1])
	}
	tab.Expect(focusInView, "years-room")
	tab.Expect(countOf("#timeline .handle")+" > 10 && "+countOf(`#timeline [tabindex="0"]`), "1")
	tab.Eval(browser.Query("#timeline .handle") + ".focus()")
	tab.Type(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp)
	tab.Expect("document.activeElement.ariaLabel.split(',')[0]", "Person 2")
	tab.Type(kb.Tab)
	tab.Expect("document.activeElement.id", "today")
	here := tab.Eval("location.href")
	tab.Go(tab.Eval(browser.Query("#years-title a") + ".href"))
	if link := tab.Eval(browser.Query(`a[href*="scene=years"]`) + ".href"); link != here || !strings.Contains(link, "thread=") {
		t.Errorf("the thread's page links to %s, want %s", link, here)
	}
	tab.Go(here + "-gone")
	tab.Expect(textOf("#years-title"), "The thread in this link is no longer on the site.")
}

func TestTodayIsTheDateOfTheData(t *testing.T) {
	tab := openYears(t, "sample", "")
	tab.Expect(`[...new Set([...document.querySelector("#site-thread").options].slice(1, 16).map(o => {
		o.selected = true; o.form.requestSubmit();
		return new Date(`+textOf("#today-name")+`.split("about ")[1] + " UTC").toISOString().slice(0, 10) }))].join()`,
		tab.Eval(browser.Query("footer time")+".dateTime.slice(0, 10)"))
}

func TestMovingTodayIsOneStepAndScrollingIsNone(t *testing.T) {
	tab := openYears(t, "sample", "")
	state := countOf("#timeline .handle") + " + ' ' + " + browser.Query("#today") + ".value"
	tab.Click(`[data-act="+1"]`)
	tab.Eval(browser.Query("#today") + ".focus()")
	holdKey(tab, "ArrowLeft", 9, 0)
	tab.Expect(state, "21 720")
	holdKey(tab, "ArrowRight", 0, 1)
	tab.Expect(state, "21 720")
	tab.Click("#today-track")
	tab.Expect(state, "21 365")
	for _, step := range [][2]string{{"undo", "21 720"}, {"undo", "21 730"}, {"undo", "20 730"}, {"redo", "21 730"}, {"redo", "21 720"}} {
		tab.Click("#years-" + step[0])
		tab.Expect(state, step[1])
	}

	tab.Do(chromedp.EmulateViewport(320, 640, chromedp.EmulateTouch))
	x, y := tab.Centre("#today")
	tab.Swipe(x, y, x-150, y+4)
	tab.Expect(state, "21 0")
	scrolled := tab.Eval("scrollY")
	tab.Swipe(x, y, x+12, y-90)
	tab.Expect("scrollY > "+scrolled+" && "+state, "21 0")
}
