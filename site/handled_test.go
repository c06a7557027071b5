package site_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/browser"
)

// findLongList sets `items` to those of the front page's first list that holds two more than it shows.
const findLongList = `window.items = [...document.querySelectorAll(".items[data-list]")]
	.map(list => [...list.querySelectorAll("[data-fingerprint]")]).find(items => items.at(-2)?.hidden)`

func TestMarkingAnItemHandledBringsUpTheNext(t *testing.T) {
	tab, _ := openPage(t, "sample", "index.html")
	tab.Eval(findLongList)
	const state = `items.filter(i => !i.hidden).length + " " + items.filter(i => i.matches(".handled")).length`
	shown := tab.Eval("items.filter(i => !i.hidden).length")

	tab.Eval(`items[0].querySelector("[data-handle]").id = "first"`)
	tab.Do(chromedp.MouseClickXY(tab.Centre("#first")))
	tab.Eval(`items[1].querySelector("[data-handle]").id = "second"`)
	x, y := tab.Centre("#second")
	tab.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	tab.Expect(state, fmt.Sprint(shown, " 1"))

	tab.Do(chromedp.KeyEvent(kb.Enter))
	tab.Expect(state, fmt.Sprint(shown, " 2"))
	tab.Expect(`document.activeElement == items[2].querySelector("[data-handle]")`, "true")
}

func TestHandledItemsStayHiddenUntilTheyChange(t *testing.T) {
	t.Parallel()
	tab, dir := browser.Open(t), build(t, small())
	address := serve(t, dir)
	tab.Go(address)
	id := tab.Eval(browser.Query("#wanted [data-finding]") + ".dataset.finding")
	hidden := browser.Query(`[data-finding="`+id+`"]`) + ".hidden"
	tab.Click("#wanted [data-handle]")
	tab.Expect(hidden, "true")
	tab.Go(address + "attention.html")
	tab.Expect(hidden, "true")
	tab.Click("#wanted [data-show-handled]")
	tab.Expect(hidden, "false")

	buildInto(t, dir, eachMessage(small(), func(m *corpus.Message) {
		m.Reactions = append(m.Reactions, corpus.Reaction{User: corpus.NameOf("newcomer"), Emoji: corpus.NameOf("+1"), At: m.At + 1})
	}), defaultOptions)
	tab.Go(address + "attention.html?again")
	tab.Expect(hidden, "false")
}

func TestTheQueueCanBeWorkedDown(t *testing.T) {
	t.Parallel()
	tab, address := browser.Open(t), serve(t, sharedSite(t, "sample"))
	const firstRow, tile = `document.querySelector("#queue-table .as-title a")`,
		`document.querySelector('.tile[href="#waiting"]:not([hidden])')`
	tab.Go(address + "queue.html")
	title, page := tab.Eval(firstRow+".textContent"), tab.Eval(firstRow+".href")
	isFirst := fmt.Sprintf(".textContent.includes(%q)", title)
	tab.Click("#queue-table [data-handle]")
	tab.Expect(firstRow+isFirst, "false")
	tab.Expect(browser.Query("#queue-table [data-show-handled]")+".textContent", "Show 1 handled")
	tab.Go(address + "index.html")
	tab.Expect(tile+isFirst, "false")
	// The thread's own page takes the mark back.
	tab.Go(page)
	tab.Click(`[data-kind=queue] [data-handle][aria-pressed=true]`)
	tab.Go(address + "index.html")
	tab.Expect(tile+isFirst, "true")
}

func TestChoosingAReasonKeepsTheViewAndAnOddPeriodIsMended(t *testing.T) {
	tab, address := openPage(t, "sample", "queue.html")
	tab.Go(address + "#room=fictional%2Ftidepool&sort=waited&period=14d")
	tab.Click(".reasons a")
	tab.Expect("location.hash", "#room=fictional%2Ftidepool&sort=waited&period=30d&reason=no_reply")
	tab.Expect(browser.Query("[name=period]")+".value", "30d")
}
