package site_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/internal/testkit/browser"
)

func TestALifeLineGivesDetailsOnFocusAndHover(t *testing.T) {
	tab, _ := openPage(t, "sample", "index.html")
	tab.Eval(browser.Query(".life") + ".focus()")
	latest := tab.Text(".readout")
	tab.Type(kb.Home)
	first := tab.Text(".readout")
	tab.Type(kb.Escape)
	tab.Expect(browser.Query(".readout")+".textContent", "")
	if !strings.Contains(latest, " 20") || first == latest {
		t.Errorf("it begins with %q, and ends with %q", first, latest)
	}
	tab.Do(chromedp.MouseClickXY(tab.Centre(".life")))
	tab.Expect(countOf(".life .cursor"), "1")
}
