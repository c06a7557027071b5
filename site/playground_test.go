package site_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/site"
)

type player struct {
	*browser.Tab
	dir string
}

// openPlayground gives the page a clock that only the test moves, so that a
// busy machine cannot turn quick clicks into slow ones.
func openPlayground(t *testing.T) player {
	t.Parallel()
	p := player{browser.Open(t), sharedSite(t, "sample")}
	browser.Call(p.Tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: "window.clock = 0; performance.now = () => 1000 * window.clock",
	})
	p.open(browser.FileURL(p.dir, "playground.html"))
	return p
}

// focusInView gives the id of what has the focus, if that is on the screen.
const focusInView = `(e => (box => box.top >= 0 && box.bottom <= innerHeight)(e.getBoundingClientRect()) && e.id)(document.activeElement)`

func (p player) open(address string) {
	p.Go(address)
	p.Expect(playgroundReady, "false")
}

func (p player) react(emoji string, afterSeconds ...string) {
	for _, seconds := range afterSeconds {
		p.Eval("window.clock += " + seconds)
		p.Click(`.reaction-bar [data-emoji="` + emoji + `"]`)
	}
}

func (p player) expectShape(shape string) {
	p.Expect(browser.Query("#paced .verdict")+".textContent", shape)
}

func (p player) expectReactions(n string) {
	p.Expect(`document.querySelectorAll("#strip .handle").length`, n)
}

func TestClicksMakeEachShape(t *testing.T) {
	p := openPlayground(t)
	p.react("+1", "1", "0.3", "0.3")
	p.expectShape("forming")
	p.react("+1", "0.3", "0.3")
	p.expectShape("cascade")
	p.Expect(browser.Query("#announcement")+".textContent.startsWith('cascade. ')", "true")
	p.Expect(browser.Query("#twin .shape")+".textContent", "trickle")
	p.Expect(browser.Query("#classic .verdict")+".textContent", "trickle")
	p.Eval("window.clock += 500")
	p.expectShape("cascade")

	p.Click("#reset")
	p.react("+1", "3", "4", "5", "3", "4")
	p.expectShape("trickle")

	p.Click("#reset")
	p.react("+1", "300", "0.3", "0.3", "0.3", "0.3")
	p.expectShape("stall-burst")

	p.Click("#reset")
	p.react("+1", "2", "3")
	p.react("-1", "4", "3")
	p.expectShape("split")
	shared := p.Eval("location.href")
	p.Click("#undo")
	p.expectShape("forming")
	p.open(shared)
	p.expectShape("split")
}

func TestPresetsReplayTheirShapes(t *testing.T) {
	p := openPlayground(t)
	p.Click("[data-preset=cascade]")
	p.expectReactions("6")
	p.expectShape("cascade")
	p.Prefer("prefers-reduced-motion", "reduce")
	for _, shape := range []string{"trickle", "stall-burst", "split", "mixed"} {
		p.Click("[data-preset=" + shape + "]")
		p.expectShape(shape)
	}
}

func TestReactionsMoveByPointerAndKeyboard(t *testing.T) {
	p := openPlayground(t)
	p.react("+1", "1", "0.3", "0.3", "0.3")
	p.expectShape("cascade")
	p.Prefer("prefers-reduced-motion", "reduce")
	x, y := p.Centre("#strip .handle:last-child")
	p.Do(chromedp.DragAndDropXY(x, y, x+700, y, 4))
	p.expectShape("mixed")
	p.Click("#undo")
	p.expectShape("cascade")
	p.Eval(browser.Query("#strip .handle") + ".focus()")
	p.Do(chromedp.KeyEvent(kb.End))
	p.Expect("document.activeElement.ariaValueText", "after 60 s")
	p.Do(chromedp.KeyEvent(kb.Delete))
	p.expectReactions("3")
}

func TestHoldingOpensThePickerAndScrollingDoesNot(t *testing.T) {
	p := openPlayground(t)
	p.Do(chromedp.EmulateViewport(360, 700, chromedp.EmulateTouch))
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		browser.Call(p.Tab, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	closed := browser.Query("#picker") + ".hidden"
	x, y := p.Centre("#message-text")
	touch("touchStart", &input.TouchPoint{X: x, Y: y})
	p.Expect(closed, "false")
	touch("touchEnd")
	p.Do(chromedp.TapXY(p.Centre(`#picker [data-emoji=fire]`)))
	p.expectReactions("1")
	p.Expect(closed, "true")

	// In one script, so that no delay can come between the touch and its move.
	p.Eval(`["pointerdown", "pointermove"].map((type, i) => document.querySelector("#message-text").dispatchEvent(
		new PointerEvent(type, {bubbles: true, isPrimary: true, pointerType: "touch", clientY: 30 * i})))`)
	// Timers fire in order, so the hold's has had its turn once a longer one fires.
	p.Eval("new Promise(fired => setTimeout(fired, 501))")
	p.Expect(closed, "true")

	p.Eval(browser.Query("#open-picker") + ".focus()")
	p.Do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.Enter))
	p.Expect(browser.Query("#strip .handle:last-child")+".textContent", "👎")
	p.Expect("document.activeElement.id", "open-picker")
}

func TestPastedTimesAndSiteMessages(t *testing.T) {
	p := openPlayground(t)
	paste := func(text string) {
		p.Eval(browser.Query("#times") + ".value = `" + text + "`")
		p.Click("#paste button")
	}
	for text, shape := range map[string]string{
		"1, 3, 5, 7": "cascade", "10 mins 1h30m\n10 h; 1.25d": "trickle",
		"1767225600 1767225601000 1767225603 1767225605.5 1767225607":                                                  "cascade",
		"10m 👍 2h 👎 10h -1 30h +1":                                                                                     "split",
		"2026-01-01T00:00:00Z 2026-01-01T10:00:00Z 2026-01-01 11:00:01+01:00 2026-01-01T10:00:02 2026-01-01T10:00:03Z": "stall-burst",
	} {
		paste(text)
		p.expectShape(shape)
	}
	for text, want := range map[string]string{"5, soon": "“soon” is not a delay", "1,000 2,000": "could be one delay or two"} {
		if paste(text); !strings.Contains(p.Text("#paste-error"), want) {
			t.Errorf("%s: the error is %q", text, p.Text("#paste-error"))
		}
	}
	p.Expect(`[...document.querySelector("#site-message").options].slice(1, 60).every(o => {
		o.selected = true; o.form.requestSubmit();
		return o.text.startsWith(document.querySelector("#paced .verdict").textContent + ":") })`, "true")
}

func TestPlaygroundExplainsAFailure(t *testing.T) {
	p := openPlayground(t)
	p.open(serve(t, p.dir) + "playground.html")
	browser.Call(p.Tab, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete window.WebAssembly"})
	p.Go(browser.FileURL(p.dir, "playground.html"))
	p.Expect(browser.Query("#loading")+".textContent.includes('WebAssembly turned off')", "true")
}

func TestFollowingTheRecipesInOrderGivesTheirShapes(t *testing.T) {
	p := openPlayground(t)
	quick := func() { p.react("+1", "1", "0.3", "0.3", "0.3", "0.3") }
	steps := map[string]func(){
		"Reset":                       func() { p.Click("#reset") },
		"wait 20 s":                   func() { p.Eval("window.clock += 20") },
		"then five quick clicks":      quick,
		"then a click every 3 to 5 s": func() { p.react("+1", "3", "4", "5", "3", "4") },
		"then a click every 7 s":      func() { p.react("+1", "1", "7", "7", "7", "7") },
		"then 👍 and 👎 by turns": func() {
			for _, emoji := range []string{"+1", "-1", "+1", "-1"} {
				p.react(emoji, "1")
			}
		},
		"five in all": func() { p.react("+1", "1") },
	}
	recipes := p.Eval(eachOf(".presets li:has([data-preset])", "e.innerText.replace('\\n', ' ')") + `.join("\n")`)
	for recipe := range strings.SplitSeq(recipes, "\n") {
		shape, words, _ := strings.Cut(strings.TrimSuffix(recipe, "."), " ")
		for step := range strings.SplitSeq(words, ", ") {
			steps[step]()
		}
		p.expectShape(shape)
	}
}

func TestTheChooserCanBeBrowsedByKeyboard(t *testing.T) {
	p := openPlayground(t)
	const options = `[...document.querySelector("#site-message").options]`
	p.Expect(options+".length > 100 && new Set("+options+".map(o => o.text)).size == "+options+".length", "true")
	p.Eval(browser.Query("#site-message") + ".focus()")
	scrolled := p.Eval("scrollY")
	p.Do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown))
	p.Expect("document.activeElement.selectedIndex + ' ' + scrollY", "2 "+scrolled)
	p.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	p.Expect("location.hash", "#message="+p.Eval(options+"[2].value"))
	p.Expect(focusInView, "room-name")
}

func TestScrollingFromAReactionDoesNotMoveIt(t *testing.T) {
	p := openPlayground(t)
	p.Prefer("prefers-reduced-motion", "reduce")
	p.Do(chromedp.EmulateViewport(360, 700, chromedp.EmulateTouch))
	p.Click("[data-preset=trickle]")
	before := p.Eval("location.hash")
	swipe := func(dx, dy float64) {
		x, y := p.Centre("#strip .handle")
		p.Swipe(x, y, x+dx, y+dy)
	}
	swipe(90, 6)
	p.Expect("location.hash != '"+before+"'", "true")
	// This comes last, since the page glides on after it.
	dragged, scrolled := p.Eval("location.hash"), p.Eval("scrollY")
	swipe(12, -90)
	p.Expect("(scrollY > "+scrolled+") + location.hash", "true"+dragged)
}

// holdKey presses a key, lets it repeat, and lets go. The modifiers are the DevTools protocol's: 1 is Alt, 2 Ctrl and 8 Shift.
func holdKey(tab *browser.Tab, key string, repeats int, modifiers int64) {
	code := map[string]int64{"ArrowLeft": 37, "ArrowRight": 39}[key]
	press := input.DispatchKeyEventParams{Type: "rawKeyDown", Key: key, WindowsVirtualKeyCode: code, Modifiers: modifiers}
	for i := range repeats + 1 {
		press.AutoRepeat = new(i > 0)
		browser.Call(tab, input.DispatchKeyEvent, press)
	}
	press.Type, press.AutoRepeat = "keyUp", nil
	browser.Call(tab, input.DispatchKeyEvent, press)
}

func TestOnlyWhatWasMeantMovesAReactionAndEachMoveIsOneStep(t *testing.T) {
	p := openPlayground(t)
	p.Prefer("prefers-reduced-motion", "reduce")
	p.Click("[data-preset=trickle]")
	before := p.Eval("location.hash")
	x, y := p.Centre("#strip .handle")
	p.Do(chromedp.DragAndDropXY(x, y, x+2, y, 2))
	p.Eval(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft", altKey: true}))`)
	p.Expect("document.activeElement.role + location.hash", "slider"+before)

	holdKey(p.Tab, "ArrowRight", 5, 0)
	moved := p.Eval("location.hash")
	p.Click("#undo")
	p.Expect("location.hash", before)
	p.Click("#redo")
	p.Expect(browser.Query("#redo")+".disabled + location.hash", "true"+moved)
	holdKey(p.Tab, "z", 1, 2)
	p.expectReactions("0")
	holdKey(p.Tab, "Z", 0, 2+8)
	p.Expect("location.hash", before)
	p.react("+1", "1")
	p.Expect(browser.Query("#redo")+".disabled", "true")
	if moved == before {
		t.Error("the arrow key moved nothing")
	}
}

func TestAClassicSitesMessagesShowTheShapeOfTheirLabel(t *testing.T) {
	t.Parallel()
	opts := classify.DefaultOptions()
	opts.Method = classify.Classic
	c, dir := small(), t.TempDir()
	c.Normalize()
	published, err := site.Prepare(c, opts, site.Privacy{})
	if err == nil {
		_, err = published.Write(t.Context(), dir, defaultOptions)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := player{browser.Open(t), dir}
	p.open(browser.FileURL(dir, "playground.html"))
	p.Expect(`(all => all.length > 20 && all.some(s => s.paced != s.label) && all.filter(s => s.first.some(x => x != s.label)).length)(
		[...document.querySelector("#site-message").options].slice(1).map(o => {
			o.selected = true; o.form.requestSubmit();
			const text = selector => document.querySelector(selector).textContent;
			return {label: o.text.split(":")[0], paced: text("#paced .verdict"), first: [text("#glance .shape"), text(".verdict")]} }))`, "0")
}
