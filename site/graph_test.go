package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit/browser"
)

func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func textOf(selector string) string { return browser.Query(selector) + "?.textContent" }

// openGraph turns animation off, so that a click lands where the test aims it.
func openGraph(t *testing.T) (tab *browser.Tab, address string, findings int) {
	tab, address = browser.Open(t), browser.FileURL(build(t, small()), "graph.html")
	tab.Resize(1280, 1200)
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Go(address)
	edges := graph.Published(report(t, small(), publish.Options{})).Edges
	return tab, address, lists.Count(edges, func(e graph.Edge) bool { return e.Type == graph.Describes })
}

func TestGraphUnfoldsOnDemand(t *testing.T) {
	t.Parallel()
	tab, _, findings := openGraph(t)
	tab.Expect("["+countOf(".node.room")+","+countOf(".dot")+","+countOf(".node.person, .node.message")+"]", fmt.Sprintf("4,%d,0", findings))

	tab.Click(".dot.cascade")
	tab.Expect(textOf("#panel .kicker"), "Reaction shape")
	tab.Expect("["+countOf(".node.message")+","+countOf(".node.person")+","+countOf(".node.pseudonym")+"]", "1,2,1")
	tab.Audit()
	tab.Resize(1280, 1200)

	title := tab.Text("#panel h2")
	tab.Go(tab.Eval("location.href"))
	tab.Expect(textOf("#panel h2"), title)
	tab.Click(".node.pseudonym")
	tab.Expect(textOf("#panel .kicker")+" + [...document.querySelectorAll('#panel h3')].map(h => h.textContent)", "PersonReacted first to")
	tab.Expect(countOf(".edge")+" == "+countOf("#panel li"), "true")

	tab.Click("#zoom-fit")
	tab.Expect(countOf(".node.person"), "0")
	tab.Click(".dot.cascade")
	tab.Go(tab.Eval(browser.Query("#panel .legend a") + ".href"))
	tab.Expect(fmt.Sprintf("%q.endsWith(%s.lastChild.textContent.trim())", title, browser.Query("h1")), "true")
}

func TestGraphShowsTheFindingsOfAThreadsLife(t *testing.T) {
	tab, address := openPage(t, "real", "graph.html")
	tab.Expect(distinct(eachOf(".dot.is-finding", "e.classList[1]"))+".slice(0, 4)", "surges,stances,breakouts,talk")
	tab.Go(address + "#q=3387+contested")
	tab.Click("#panel li button")
	tab.Expect(textOf("#panel .kicker")+" + ': ' + "+textOf("#panel .mark"), "Finding: contested")
	tab.Expect(textOf("#panel")+".includes('13 people are for it and 12 against') && "+countOf(".node.message"), "1")
}

func TestGraphPansAndZooms(t *testing.T) {
	t.Parallel()
	tab, _, _ := openGraph(t)
	const camera = `document.querySelector(".world").transform.baseVal.consolidate().matrix`
	tab.Eval("window.start = (({a, e}) => ({a, e}))(" + camera + ")")
	moved, zoomed := "Math.round("+camera+".e - start.e)", "("+camera+".a / start.a).toFixed(1)"

	x, y := tab.Centre(".dot.cascade")
	tab.Do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", x+80, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", x+80, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	tab.Expect(moved, "80")
	tab.Expect(textOf("#panel .kicker"), "Overview") // a drag is not a click
	tab.Do(chromedp.KeyEvent(kb.ArrowRight))
	tab.Expect(moved, "20")
	tab.Do(chromedp.KeyEvent("+"))
	tab.Expect(zoomed, "1.4")
	tab.Do(chromedp.KeyEvent("0"))
	tab.Expect(zoomed+" + "+moved, "1.00")
	browser.Call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: 1, DeltaY: -100})
	tab.Expect(zoomed, "1.3")
}

func TestGraphFiltersReachThePictureTheListAndTheAddress(t *testing.T) {
	t.Parallel()
	tab, address, findings := openGraph(t)
	agree := countOf(".dot:not(.dim)") + " == " + countOf("#list li:not([hidden])")
	tab.Click("[value=trickle]")
	tab.Expect(countOf(".dot.trickle"), "0")
	tab.Click("[name=q]")
	tab.Do(chromedp.KeyEvent("cascade"))
	tab.Expect("location.hash", "#hide=trickle&q=cascade")
	tab.Go(tab.Eval("location.href"))
	tab.Expect(agree+" && "+countOf(".dot:not(.dim)")+" == "+countOf(".dot.cascade"), "true")
	tab.Click(`a[href="#list"]`)
	tab.Expect(browser.Query("[name=q]")+".value", "cascade")

	tab.Go(address + "#room=fictional%2Ftidepool&q=zzz")
	tab.Expect(countOf(".node.room")+" + "+textOf("#matches"), "1No finding matches these filters.")
	tab.Click("[type=reset]")
	tab.Expect(countOf("#list li:not([hidden])"), fmt.Sprint(findings))

	tab.Go(address + "#hide=" + strings.Join(graph.Kinds, ","))
	tab.Expect(countOf(".dot"), "0")
}

func TestGraphSearchFindsAThreadByItsNumber(t *testing.T) {
	tab, address := openPage(t, "real", "graph.html")
	for _, number := range []string{"2621", "2134"} {
		tab.Go(address + "#q=" + number)
		tab.Expect(distinct(eachOf("#panel li button", `e.textContent.split(" ")[0]`)), "#"+number)
	}
	tab.Go(address)
	tab.Eval(`[...document.querySelectorAll("#list li")].find(li => li.textContent.includes("reacted first")).querySelector("button").click()`)
	pseudonym := tab.Text("#panel dd:nth-of-type(4)")
	tab.Go(address + "#q=" + pseudonym)
	tab.Expect(textOf("#panel li button"), pseudonym)
	tab.Go(address + "#q=" + strings.Fields(pseudonym)[1])
	tab.Expect(eachOf("#panel li .meta", "e.textContent")+`.includes("person")`, "false")
}

func TestGraphByKeyboardAndWithoutScripts(t *testing.T) {
	t.Parallel()
	tab, address, findings := openGraph(t)
	tab.Eval(browser.Query("#list summary") + ".focus()")
	tab.Do(chromedp.KeyEvent(kb.Enter + kb.Tab + kb.Tab + kb.Enter))
	tab.Expect("document.activeElement.id + "+textOf("#panel h2"), "panel"+tab.Text("#list li a"))
	tab.Do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	tab.Expect(textOf("#panel .kicker"), "Room")
	tab.Do(chromedp.KeyEvent(kb.Escape))
	tab.Expect(textOf("#panel .kicker"), "Overview")

	tab.GoWithoutScripts(address)
	tab.Click("#list summary")
	tab.Expect(`["#map", "#list li a"].map(s => document.querySelector(s).checkVisibility())`, "false,true")
	tab.Expect(countOf("#list li a"), fmt.Sprint(findings))
}

func TestGraphOfALargeCorpusSaysWhatItLeftOut(t *testing.T) {
	t.Parallel()
	all := files(t, simulate.Corpus(60_000, 1), publish.Options{})
	page := all["graph.html"]
	if rows := strings.Count(page, "<li>"); rows > 2000 || rows < 800 || len(page) > 1e6 {
		t.Errorf("graph.html has %d findings in %d bytes", rows, len(page))
	}
	if !strings.Contains(page, "of them: the newest of each kind") || !strings.Contains(all["data.html"], "findings are in the graph") {
		t.Error("the site does not say what the graph left out")
	}
}

func TestEachOfAThreadsSurgesOpensItself(t *testing.T) {
	tab, address := openPage(t, "real", "graph.html")
	for row, began := range []string{"17 Dec 2017", "3 Oct 2017"} {
		tab.Go(address + "#q=2134+surges")
		item := fmt.Sprintf("#panel li:nth-child(%d) ", row+1)
		tab.Expect(textOf(item+".meta")+fmt.Sprintf(".endsWith(%q)", began), "true")
		tab.Click(item + "button")
		tab.Expect(textOf("#panel dd:nth-of-type(4)"), began)
	}
}

func TestOnAPhoneSearchResultsAreOnTheScreen(t *testing.T) {
	tab, _ := openPage(t, "real", "graph.html")
	tab.Resize(360, 640)
	tab.Click("#graph-filters [name=q]")
	tab.Type("multisig")
	tab.Expect(`["#graph-filters [name=q]", "#panel li"].map(s => document.querySelector(s).getBoundingClientRect())
		.every(box => box.top >= 0 && box.bottom < 0.7 * innerHeight)`, "true")
	tab.ExpectNarrow()
}

func TestAPrivateSitesExportCommandsNameItsRooms(t *testing.T) {
	rooms := func() *corpus.Corpus {
		a, b := dailyRoom("team a", 5), dailyRoom("b", 5)
		a.Private, b.Private = true, true
		return &corpus.Corpus{Rooms: []corpus.Room{a, b}}
	}
	expectToSay(t, files(t, rooms(), publish.Options{IncludePrivate: true})["data.html"], "--out bundle --include-private<")
	expectToSay(t, files(t, rooms(), publish.Options{IncludeRooms: []string{"team a"}})["data.html"],
		"--out bundle --include-room &#39;team a&#39;<")
}

func TestTheExplorersDateBoxesShowWhatALinkFilters(t *testing.T) {
	tab, address := openPage(t, "real", "explorer.html")
	for view, want := range map[string]string{
		"from=2018&to=2018": "2018-01-01,2018-12-31", "from=2016-02&to=2016-02": "2016-02-01,2016-02-29", "from=soon&to=2018-02-30": ",",
	} {
		tab.Go(address + "#" + view)
		tab.Expect(eachOf("[type=date]", "e.value"), want)
		tab.Expect(textOf(".listing [role=status]")+`.includes("match")`, fmt.Sprint(want != ","))
	}
}
