package browser

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/reactions/reactions/internal/testkit"
)

// Tests that run at the same time share one Chromium, and the last to end stops it.
var chromium struct {
	sync.Mutex
	users int
	ctx   context.Context
	stop  context.CancelFunc
}

// Keep lets tests that run one after another share a Chromium too, until release is called. It is for TestMain.
func Keep() (release func()) {
	chromium.Lock()
	defer chromium.Unlock()
	chromium.users++
	return releaseChromium
}

func releaseChromium() {
	chromium.Lock()
	defer chromium.Unlock()
	if chromium.users--; chromium.users == 0 && chromium.ctx != nil {
		chromium.stop()
		chromium.ctx = nil
	}
}

func useChromium(t *testing.T) context.Context {
	t.Helper()
	path := findProgram(t, "Chromium, on the PATH or named by $CHROMIUM",
		os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
	chromium.Lock()
	defer chromium.Unlock()
	if chromium.ctx == nil {
		chromium.ctx, chromium.stop = startChromium(t, path)
	}
	chromium.users++
	t.Cleanup(releaseChromium)
	return chromium.ctx
}

func startChromium(t *testing.T, path string) (context.Context, context.CancelFunc) {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-smooth-scrolling", true), // or a click after an arrow key aims at a moving page
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	if err := chromedp.Do(ctx); err != nil {
		stop()
		t.Fatal(err)
	}
	return ctx, stop
}

func findProgram(t *testing.T, description string, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser, which -short leaves out")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, description)
	return ""
}
