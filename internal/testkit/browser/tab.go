package browser

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/reactions/reactions/internal/testkit"
)

// A Tab is one page in Chromium, with storage of its own. When the test ends, any console
// error, or any request other than for a page or the rows of its tables, fails it.
type Tab struct {
	script
	ctx   context.Context
	media []*emulation.MediaFeature

	mu       sync.Mutex
	problems []string
	allowed  string // the start of the one kind of address that may be asked for too
}

// Open opens a tab in Chromium, or skips the test if there is none.
func Open(t *testing.T) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(useChromium(t), chromedp.WithNewBrowserContext())
	tab := &Tab{ctx: ctx}
	tab.script = script{t, tab.evaluate}
	t.Cleanup(func() {
		closeTab()
		tab.mu.Lock()
		defer tab.mu.Unlock()
		for _, problem := range tab.problems {
			t.Error(problem)
		}
	})
	if err := chromedp.Listen(ctx, tab.watch); err != nil {
		t.Fatal(err)
	}
	tab.Resize(1280, 900)
	return tab
}

// Allow lets the page make requests to the addresses with a prefix.
func (tab *Tab) Allow(prefix string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.allowed = prefix
}

func (tab *Tab) watch(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	problem := ""
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		problem = "exception: " + e.ExceptionDetails.Text + " " + e.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			problem = "console error: " + string(e.Args[0].Value)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			problem = "browser error: " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		site := e.DocumentURL[:strings.LastIndex(strings.Split(e.DocumentURL, "#")[0], "/")+1]
		isPart := strings.HasPrefix(e.Request.URL, site+"data/rows-") || strings.HasPrefix(e.Request.URL, site+"search/")
		isAllowed := tab.allowed != "" && strings.HasPrefix(e.Request.URL, tab.allowed)
		if e.Type != network.ResourceTypeDocument && !isPart && !isAllowed && !strings.HasPrefix(e.Request.URL, "data:") {
			problem = "request: " + e.Request.URL
		}
	}
	if problem != "" {
		tab.problems = append(tab.problems, problem)
	}
}

// Do runs actions, and ends the test if one fails.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		tab.t.Fatal(err)
	}
}

// Call sends one command of the DevTools protocol.
func Call[Params, Result any](tab *Tab, command cdp.Command[Params, Result], params Params) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, command, params); err != nil {
		tab.t.Fatal(err)
	}
}

// Go loads an address afresh.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// Follow runs an action that leads to another page, and waits for that page.
func (tab *Tab) Follow(action chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	if _, err := chromedp.RunResponse(ctx, action); err != nil {
		tab.t.Fatal(err)
	}
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height))
}

// Prefer sets a media feature, such as "prefers-color-scheme".
func (tab *Tab) Prefer(feature, value string) {
	tab.t.Helper()
	// Each call replaces all the features, so the earlier ones are sent again.
	tab.media = slices.DeleteFunc(tab.media, func(f *emulation.MediaFeature) bool { return f.Name == feature })
	tab.media = append(tab.media, &emulation.MediaFeature{Name: feature, Value: value})
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: tab.media})
}

func (tab *Tab) evaluate(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

// ExpectProblem fails the test unless the page has had a problem with the given words, which it then forgives.
func (tab *Tab) ExpectProblem(words string) {
	tab.t.Helper()
	found := waitFor(func() bool {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		before := len(tab.problems)
		tab.problems = slices.DeleteFunc(tab.problems, func(problem string) bool { return strings.Contains(problem, words) })
		return len(tab.problems) < before
	})
	if !found {
		tab.t.Errorf("the page had no problem with %q", words)
	}
}

// GoWithoutScripts loads an address as a reader without JavaScript does. The test's own scripts still run.
func (tab *Tab) GoWithoutScripts(address string) {
	tab.t.Helper()
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.Go(address)
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{})
}

// Type presses a key for each letter of text.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(text))
}

// Download clicks an element, and returns the file that the browser saves.
func (tab *Tab) Download(selector string) string {
	tab.t.Helper()
	dir := tab.t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID, DownloadPath: dir,
	})
	if err != nil {
		tab.t.Fatal(err)
	}
	tab.Click(selector)
	return tab.takeDownload(dir)
}

// Click clicks an element with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.MouseClickXY(tab.Centre(selector)))
}

// Swipe moves a finger from one point of the window to another.
func (tab *Tab) Swipe(fromX, fromY, toX, toY float64) {
	tab.t.Helper()
	const steps = 6
	kind := input.DispatchTouchEventType("touchStart")
	for step := range steps + 1 {
		done := float64(step) / steps
		point := &input.TouchPoint{X: fromX + done*(toX-fromX), Y: fromY + done*(toY-fromY)}
		Call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{point}})
		kind = "touchMove"
	}
	Call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// ExpectNarrow fails the test if the page scrolls sideways at 360 pixels, and leaves it at that width.
func (tab *Tab) ExpectNarrow() {
	tab.t.Helper()
	tab.Resize(360, 900)
	if extra := tab.Eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra != "0" {
		tab.t.Errorf("%s scrolls %s px sideways", tab.Eval("location.pathname"), extra)
	}
}

// Audit fails the test for each axe-core violation on the page, dark on a phone
// and light on a desktop, and if the page is too wide for the phone.
func (tab *Tab) Audit() {
	tab.t.Helper()
	axe, err := os.ReadFile(filepath.Join(testkit.Root(tab.t), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Missing(tab.t, "axe-core, which `npm ci` installs")
	}
	tab.Do(chromedp.Evaluate[chromedp.Void](string(axe) + ";0"))
	check := func(scheme string) {
		tab.t.Helper()
		tab.Prefer("prefers-color-scheme", scheme)
		violations := tab.Eval(`axe.run({preload: false, resultTypes: ["violations"]}).then(r => r.violations.map(
			v => v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary).join("\n"))`)
		if violations != "" {
			tab.t.Errorf("%s, %s:\n%s", tab.Eval("location.pathname"), scheme, violations)
		}
	}
	tab.ExpectNarrow()
	check("dark")
	tab.Resize(1280, 900)
	check("light")
}
