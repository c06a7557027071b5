package main

import (
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	device "github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
)

//go:embed testdata/feedback/clock.js
var pageClock string

// A publishedSite is the sample on a web server, with the real collector beside it.
type publishedSite struct {
	*owner
	address, collector string
	process            *exec.Cmd
}

// publishSample builds the sample with the settings, in which %s is the collector's address.
func publishSample(t *testing.T, settings string) *publishedSite {
	s := &publishedSite{owner: newOwner(t, "")}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(s.dir, "public"))))
	t.Cleanup(server.Close)
	s.address = server.URL
	if settings != "" {
		s.collector, s.process = s.start("feedback", "serve", "--listen", "127.0.0.1:0", "--origin", s.address)
		s.configure(fmt.Sprintf(settings, s.collector))
	}
	s.run("build", "--corpus", filepath.Join(testkit.Root(t), "corpus.json"))
	return s
}

// The means by which a reader acts.
const (
	byMouse    = "mouse"
	byTouch    = "touch"
	byKeyboard = "keyboard"
)

// A siteReader has a browser of their own, whose clock moves only when told to.
type siteReader struct {
	*browser.Tab
	t     *testing.T
	means string
}

func (s *publishedSite) open(t *testing.T, means string, scripts ...string) *siteReader {
	r := &siteReader{Tab: browser.Open(t), t: t, means: means}
	r.Allow(s.collector)
	for _, script := range append(scripts, pageClock) {
		browser.Call(r.Tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
	if means == byTouch {
		r.Do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	}
	r.Go(s.address + "/index.html")
	return r
}

// wait lets the page's time pass.
func (r *siteReader) wait(d time.Duration) {
	r.t.Helper()
	r.Eval(fmt.Sprintf("advance(%d)", d.Milliseconds()))
}

func (r *siteReader) sees(selector string) bool {
	return r.Eval("!!"+browser.Query(selector)) == "true"
}

// wantAfter checks that an element comes or goes at just that time.
func (r *siteReader) wantAfter(d time.Duration, selector string, present bool) {
	r.t.Helper()
	r.wait(d - time.Millisecond)
	early := r.sees(selector)
	if r.wait(time.Millisecond); early == present || r.sees(selector) != present {
		r.t.Fatalf("%s is there: %t just before %v, and %t then", selector, early, d, r.sees(selector))
	}
}

// turnTo brings the nth finding to the top, and returns its kind and a place on it beside its words.
func (r *siteReader) turnTo(n int) (kind string, x, y float64) {
	r.t.Helper()
	found := r.Eval(fmt.Sprintf(`(e => { e.scrollIntoView({behavior: "instant"}); scrollBy({top: -4, behavior: "instant"});
		const box = e.getBoundingClientRect(); return [e.dataset.kind, box.right - 3, box.top + 3].join(" ") })
		(document.querySelectorAll("[data-finding]:not([hidden])")[%d])`, n))
	if _, err := fmt.Sscan(found, &kind, &x, &y); err != nil {
		r.t.Fatal(err)
	}
	r.Eval("new Promise(requestAnimationFrame)") // which tells the page of the scroll
	return kind, x, y
}

// point sends the "down", "move" or "up" of the mouse's button or a finger.
func (r *siteReader) point(phase string, x, y float64) {
	r.t.Helper()
	if r.means != byTouch {
		kind := map[string]device.DispatchMouseEventType{"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
		browser.Call(r.Tab, device.DispatchMouseEvent, device.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: "left", ClickCount: 1})
		return
	}
	kind := map[string]device.DispatchTouchEventType{"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
	touch := device.DispatchTouchEventParams{Type: kind, TouchPoints: []*device.TouchPoint{}}
	if phase != "up" {
		touch.TouchPoints = []*device.TouchPoint{{X: x, Y: y}}
	}
	browser.Call(r.Tab, device.DispatchTouchEvent, touch)
}

func (r *siteReader) pressAlt(letter string) {
	r.t.Helper()
	browser.Call(r.Tab, device.DispatchKeyEvent, device.DispatchKeyEventParams{Type: "rawKeyDown", Code: "Key" + letter, Modifiers: 1})
}

const (
	pickerPanel = ".feedback-picker"
	wordLine    = ".feedback-word"
	microLine   = ".feedback-micro"
)

func (r *siteReader) openPicker(n int) (kind string) {
	r.t.Helper()
	kind, x, y := r.turnTo(n)
	if r.means == byKeyboard {
		r.pressAlt("R")
	} else {
		r.point("down", x, y)
		r.wantAfter(500*time.Millisecond, pickerPanel, true)
		r.point("up", x, y)
	}
	return kind
}

// reach takes the pointer or the focus to a control.
func (r *siteReader) reach(selector string) {
	r.t.Helper()
	if r.means != byKeyboard {
		x, y := r.Centre(selector)
		r.point("down", x, y)
		r.point("up", x, y)
		return
	}
	if !r.sees(pickerPanel) && !r.sees(".feedback-dock :focus") {
		r.pressAlt("Q")
	}
	for tabs := 0; !r.sees(selector + ":focus"); tabs++ {
		if r.Type(kb.Tab); tabs > 4 {
			r.t.Fatalf("the keyboard does not reach %s", selector)
		}
	}
}

// choose presses a button, and waits for it to go.
func (r *siteReader) choose(selector string) {
	r.t.Helper()
	if r.reach(selector); r.means == byKeyboard {
		r.Type(kb.Enter)
	}
	r.Expect(browser.Query(selector), "null")
}

func (r *siteReader) wantRemark(text string) {
	r.t.Helper()
	r.Expect(browser.Query(".feedback-remark")+"?.textContent", text)
	r.wait(2500 * time.Millisecond)
}

// readUntilAsked reads on from the nth finding until the micro-prompt comes, and returns where it got to.
func (r *siteReader) readUntilAsked(n int) int {
	r.t.Helper()
	for ; ; n++ {
		r.turnTo(n)
		// There is time for every finding in view.
		r.Eval(fmt.Sprintf("(() => { for (let i = 0; i < 40 && !%s; i++) advance(500) })()", browser.Query(microLine)))
		if r.sees(microLine) {
			return n
		}
	}
}

func (r *siteReader) findingsRead() string {
	return r.Eval(`JSON.parse(Object.entries(localStorage).find(([key]) => key.includes("feedback"))[1]).visit.read.length`)
}
