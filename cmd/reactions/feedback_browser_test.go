package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/internal/web/feedback"
	"github.com/reactions/reactions/internal/web/feedback/widget"
)

// Every reader gets every channel, each with its default times.
const askEveryone = `[feedback]
url = '%s'
variants.picker.weight = 100
variants.micro.weight = 100
`

func TestEachKindOfFeedbackReachesTheReport(t *testing.T) {
	site := publishSample(t, askEveryone)
	kinds := map[string]*feedback.KindCount{}
	about := func(kind string) *feedback.KindCount {
		if kinds[kind] == nil {
			kinds[kind] = &feedback.KindCount{Kind: kind}
		}
		return kinds[kind]
	}
	for _, means := range []string{byMouse, byTouch, byKeyboard} {
		r := site.open(t, means)
		r.wantAfter(10*time.Minute, wordLine, true)
		r.reach(wordLine + " input")
		r.Type(means)
		r.choose(wordLine + " button:not([type])")
		r.wantRemark("Thank you.")

		r = site.open(t, means)
		r.wantAfter(10*time.Minute, wordLine, true)
		r.choose(wordLine + " [aria-label=Skip]")
		r.answerMicroPrompts(about)
		for n, choice := range []string{"changed my mind", "useful", "spot on", "missed"} {
			k := about(r.openPicker(n))
			*[]*int{&k.ChangedMind, &k.Useful, &k.SpotOn, &k.Missed}[n]++
			r.choose(fmt.Sprintf("%s [aria-label=%q]", pickerPanel, choice))
			r.wantRemark("Thank you.")
		}
	}

	report := site.report()
	if got := fmt.Sprint(report.Words); got != "[{keyboard 1} {mouse 1} {touch 1}]" {
		t.Errorf("words = %s", got)
	}
	reported := map[string]*feedback.KindCount{}
	for _, k := range report.Kinds {
		reported[k.Kind] = &k
	}
	if diff := cmp.Diff(kinds, reported); diff != "" {
		t.Errorf("choices (-made +reported):\n%s", diff)
	}
	health := ""
	for _, h := range report.Variants {
		health += fmt.Sprintf("%s %s %d of %d, ", h.Variant, h.Measure, h.Count, h.Of)
	}
	const want = "micro skip 3 of 9, picker discovery 3 of 6, picker missed 3 of 12, word response 3 of 6, word skip 3 of 6, "
	if text := site.run("feedback", "report"); health != want || !strings.Contains(text, "too little data") {
		t.Errorf("health = %s\n%s", health, text)
	}
}

func (r *siteReader) answerMicroPrompts(about func(kind string) *feedback.KindCount) {
	r.t.Helper()
	n := 0
	for i, answer := range []string{"Skip", "Yes", "No"} {
		if n = r.readUntilAsked(n); r.findingsRead() != fmt.Sprint(5*(i+1)) {
			r.t.Errorf("by %s, prompt %d came after %s findings", r.means, i+1, r.findingsRead())
		}
		kind := r.Eval(browser.Query(".feedback-subject") + ".dataset.kind")
		switch r.choose(microLine + " [aria-label=" + answer + "]"); answer {
		case "Yes":
			about(kind).Up++
			r.wantRemark("Thank you.")
		case "No":
			about(kind).Down++
			r.wantRemark("Thank you.")
		}
	}
}

func TestFeedbackKeepsItsManners(t *testing.T) {
	site := publishSample(t, askEveryone)
	t.Run("a drag is no press", func(t *testing.T) {
		for _, means := range []string{byMouse, byTouch} {
			r := site.open(t, means)
			_, x, y := r.turnTo(0)
			r.point("down", x, y)
			r.point("move", x-200, y+60) // a selection, or a scroll
			if r.wait(time.Second); r.sees(pickerPanel) {
				t.Errorf("a drag by %s opened the picker", means)
			}
		}
	})
	t.Run("prompts go by themselves", func(t *testing.T) {
		r := site.open(t, byMouse)
		if r.openPicker(0); strings.ContainsAny(r.Text(pickerPanel), "0123456789") {
			t.Errorf("the picker shows a count: %s", r.Text(pickerPanel))
		}
		r.wantAfter(3*time.Second, pickerPanel, false)
		r.Resize(360, 900)
		r.readUntilAsked(0)
		r.pressAlt("R")
		r.Eval(`document.querySelector("main").hidden = true`) // which is audited elsewhere
		r.Audit()
		r.wantAfter(5*time.Second, microLine, false)
	})
	t.Run("a tile opens the picker, which waits for the press to end", func(t *testing.T) {
		for _, means := range []string{byMouse, byTouch} {
			r := site.open(t, means)
			if means == byTouch {
				r.Do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
			}
			r.wait(10 * time.Minute) // so that the one-word line is open too
			const tile = "[data-summary-of]"
			x, y := r.Centre(tile)
			r.Eval("new Promise(requestAnimationFrame)")
			r.point("down", x, y)
			r.wantAfter(500*time.Millisecond, pickerPanel, true)
			r.wait(time.Minute)
			r.point("up", x, y)
			r.Expect(`(box => box.left >= 0 && box.right <= document.documentElement.clientWidth)(`+
				browser.Query(pickerPanel)+".getBoundingClientRect()) + location.hash", "true")
			r.choose(pickerPanel + " [aria-label=missed]")
			if r.wantRemark("Thank you."); !r.sees(wordLine) {
				t.Error("the thanks took the place of the question")
			}
			got := site.report().Findings[0]
			title := strings.TrimSuffix(r.Text(tile+" strong"), "…")
			if !strings.Contains(got.Title, title) || !strings.Contains(got.Link, "/thread-") {
				t.Errorf("a miss on %q is reported as %+v", title, got)
			}
			r.reach(tile)
			r.Expect(`location.hash != "" || !location.pathname.endsWith("index.html")`, "true")
		}
	})
	t.Run("one line a visit holds no one back", func(t *testing.T) {
		r := site.open(t, byMouse)
		r.Do(chromedp.MouseEvent("mouseMoved", 300, 20), chromedp.MouseEvent("mouseMoved", 300, -5)) // to the tabs
		r.Expect(browser.Query(wordLine+" input")+"?.maxLength", "50")
		r.Expect("document.activeElement.tagName", "BODY")
		r.Resize(360, 700)
		r.Expect(`(scrollTo({top: 1e6, behavior: "instant"}), `+browser.Query("[data-feedback]")+".getBoundingClientRect().bottom < "+
			browser.Query(wordLine)+".getBoundingClientRect().top)", "true")
		r.Follow(chromedp.Click(`nav a[href="wanted.html"]`))
		if r.wait(11 * time.Minute); r.sees(wordLine) {
			t.Error("the line came twice in a visit")
		}
	})
	t.Run("Global Privacy Control", func(t *testing.T) {
		r := site.open(t, byMouse, "navigator.globalPrivacyControl = true")
		if r.tryEverything(); !strings.Contains(r.Text("footer"), "sends nothing") {
			t.Errorf("the footer says %s", r.Text("footer"))
		}
	})
	t.Run("the collector is down", func(t *testing.T) {
		r := site.open(t, byKeyboard)
		_ = site.process.Process.Kill()
		_ = site.process.Wait()
		r.Go(site.address + "/rooms.html")
		r.wait(10 * time.Minute)
		r.Audit()
		r.reach(wordLine + " input")
		r.Type("lost" + kb.Enter)
		r.wantRemark("That could not be sent.")
		r.ExpectProblem("net::ERR_")

		r = site.open(t, byMouse)
		r.wantAfter(10*time.Minute, wordLine, true)
		r.openPicker(0)
		r.choose(pickerPanel + " [aria-label=useful]")
		r.wantRemark("That could not be sent.")
		r.ExpectProblem("net::ERR_")
	})
}

// tryEverything does all that could bring a question, and fails if one comes, or anything is kept or asked for.
func (r *siteReader) tryEverything() {
	r.t.Helper()
	r.Eval(`addEventListener("click", event => event.preventDefault())`) // a press may land on a link
	for n := range 6 {
		_, x, y := r.turnTo(n)
		r.point("down", x, y)
		r.wait(10 * time.Second)
		r.point("up", x, y)
	}
	r.wait(time.Hour)
	r.pressAlt("R")
	r.Expect(browser.Query(`[class^="feedback"]`)+` + " " + localStorage.length + " " + document.cookie`, "null 0 ")
	r.Expect(`performance.getEntriesByType("resource").length`, "0")
}

func TestADefaultSiteMakesNoRequest(t *testing.T) {
	site := publishSample(t, "")
	r := site.open(t, byMouse) // its tab allows no request
	r.tryEverything()
	for name, content := range testkit.ReadTree(t, filepath.Join(site.dir, "public")) {
		for _, trace := range []string{"data-feedback", "feedback-dock", "/signals", "connect-src"} {
			if strings.Contains(content, trace) {
				t.Errorf("%s has %s", name, trace)
			}
		}
	}
}

func TestVariantsAreStableAndFollowTheirWeights(t *testing.T) {
	t.Parallel()
	module := api.Build(api.BuildOptions{
		EntryPoints: []string{filepath.Join(testkit.Root(t), "site", "assets", "feedback", "reader.ts")}, Bundle: true, GlobalName: "module",
	})
	settings, _ := json.Marshal(widget.Settings{
		Variants: append(widget.Defaults(), widget.Variant{Name: "hinted", Channel: widget.Picker, Weight: 30}),
	})
	counts := browser.Open(t).Eval(fmt.Sprintf(`((localStorage) => { %s
		const counts = {word: 0, picker: 0, hinted: 0, micro: 0, both: 0, changed: 0};
		const draw = () => module.Reader.recall(%s).variants().map(({name}) => name);
		for (let n = 0; n < 2000; n++) {
			localStorage.text = JSON.stringify({id: n.toString(16).padStart(32, "0"), seenAt: 0, visit: {read: []}});
			const names = draw();
			for (const name of names) counts[name]++;
			counts.both += names.includes("picker") && names.includes("hinted");
			counts.changed += String(draw()) != String(names);
		}
		return Object.entries(counts).map(([name, n]) => name + " " + (n > 100 ? Math.round(n / 100) * 5 + "%%" : n)).join(", ");
	})({getItem() { return this.text }, setItem(_, text) { this.text = text }})`, module.OutputFiles[0].Contents, settings))
	if want := "word 100%, picker 20%, hinted 30%, micro 0, both 0, changed 0"; counts != want {
		t.Errorf("of 2,000 readers, to the nearest 5%%: %s, want %s", counts, want)
	}
}
