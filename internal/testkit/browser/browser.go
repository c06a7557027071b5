// Package browser drives Chromium for tests.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/reactions/reactions/internal/testkit"
)

const patience = 2 * time.Minute

// A Tab is one page of a browser of its own. When the test ends, any console
// error, or any request other than for a page itself, fails it.
type Tab struct {
	t     *testing.T
	ctx   context.Context
	media []*emulation.MediaFeature

	mu       sync.Mutex
	problems []string
}

// Open starts Chromium, or skips the test if there is none.
func Open(t *testing.T) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	tab := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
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

func findChromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "Chromium, on the PATH or named by $CHROMIUM")
	return ""
}

func (tab *Tab) watch(event any) {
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
		if e.Type != network.ResourceTypeDocument && !strings.HasPrefix(e.Request.URL, "data:") {
			problem = "request: " + e.Request.URL
		}
	}
	if problem != "" {
		tab.mu.Lock()
		defer tab.mu.Unlock()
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

// FileURL returns the address of a file on disk.
func FileURL(dir, name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, name))}).String()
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

// Eval returns the value of a script as text, waiting for it if it is a promise.
func (tab *Tab) Eval(script string) string {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("Promise.resolve("+script+").then(String)", chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%.200s: %v", script, err)
	}
	return text
}

// Query returns a script for the first element that matches.
func Query(selector string) string {
	quoted, _ := json.Marshal(selector) // a string always encodes
	return fmt.Sprintf("document.querySelector(%s)", quoted)
}

// Text returns the text of the first element that matches.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return tab.Eval(Query(selector) + "?.textContent")
}

// Expect waits until a script has the wanted value.
func (tab *Tab) Expect(script, want string) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience / 4); tab.Eval(script) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s is %q, want %q", script, tab.Eval(script), want)
		}
	}
}

// Centre scrolls an element into view, and returns its middle in the window.
func (tab *Tab) Centre(selector string) (x, y float64) {
	tab.t.Helper()
	tab.Eval("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
	place := tab.Eval(`(e => { e.scrollIntoView({block: "nearest"}); const r = e.getBoundingClientRect();
		return (r.x + r.width / 2) + " " + (r.y + r.height / 2) })(` + Query(selector) + ")")
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		tab.t.Fatal(err)
	}
	return x, y
}

// Click clicks an element with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.MouseClickXY(tab.Centre(selector)))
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
