package site_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/reactions/reactions/internal/testkit/browser"
)

// eachOf returns a script for the list of an expression's values over the elements e that match.
func eachOf(selector, expression string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => %s)", selector, expression)
}

func distinct(list string) string { return "[...new Set(" + list + ")]" }

func choose(tab browser.Page, selector, value string) {
	tab.Eval(fmt.Sprintf(`(s => { s.value = %q; for (const type of ["input", "change"]) s.dispatchEvent(new Event(type)) })(%s)`,
		value, browser.Query(selector)))
}

// downloaded returns the columns of a download, by name.
func downloaded(t *testing.T, tab browser.Page, selector string) map[string][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(tab.Download(selector), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	columns := map[string][]string{}
	for _, record := range records[1:] {
		for i, name := range records[0] {
			columns[name] = append(columns[name], record[i])
		}
	}
	return columns
}

func TestExplorerFiltersSortsAndDownloadsWhatItShows(t *testing.T) {
	tab, _ := openPage(t, "sample", "explorer.html")
	address := serve(t, sharedSite(t, "sample")) + "explorer.html"
	tab.Go(address + "#shape=split&room=fictional%2fkestrel-db")
	tab.Expect(distinct(eachOf("tbody tr", `e.querySelector(".shape").textContent + e.querySelector(".as-note").textContent`)),
		"splitfictional/kestrel-db")
	tab.Click(`[data-sort=n] button`)
	tab.Expect(eachOf("td[data-label=Count]", "+e.textContent")+".every((n, i, all) => i == 0 || n <= all[i - 1])", "true")
	saved := downloaded(t, tab, ".save-shown")
	tab.Expect(eachOf("tbody .as-title", "e.textContent"), strings.Join(saved["title"], ","))
	tab.Expect(eachOf("td[data-label=Count]", "e.textContent"), strings.Join(saved["n"], ","))
	if saved["simulated"][0] != "true" {
		t.Error("the download does not say that it is simulated")
	}

	tab.Click("[name=q]")
	tab.Type("zzz")
	tab.Expect("location.hash", "#shape=split&room=fictional%2Fkestrel-db&sort=n&q=zzz")
	tab.Go(tab.Eval("location.href"))
	tab.Expect(textOf(".listing [role=status]"), "No message matches these filters.")

	tab.Go(address + "?label=bug&from=2026-11-01&to=2026-11-30")
	tab.Expect(distinct(eachOf("td[data-label=Posted]", "e.textContent.slice(-8)")), "Nov 2026")
	tab.Follow(chromedp.MouseClickXY(tab.Centre("tbody .as-title a")))
	tab.Expect(browser.Query(".label")+"?.textContent", "bug")
}

func TestBackRemembersShowMore(t *testing.T) {
	tab, _ := openPage(t, "sample", "explorer.html")
	tab.Click(".show-more")
	tab.Expect(countOf("tbody tr")+" + ' ' + document.activeElement.closest('tr').sectionRowIndex", "130 30")
	x, y := tab.Centre("tbody tr:nth-child(120) .as-title a")
	scrolled := tab.Eval("scrollY")
	tab.Eval(`addEventListener("unload", () => {})`) // so that the page is loaded again, and not kept in memory
	tab.Follow(chromedp.MouseClickXY(x, y))
	tab.Back()
	tab.Expect(countOf("tbody tr")+" + ' ' + scrollY", "130 "+scrolled)
}

func TestARoomWithNoRowsIsStillNamedInTheBox(t *testing.T) {
	t.Parallel()
	c := small()
	c.Rooms[1].Threads, c.Rooms[1].Name = nil, "The empty room"
	tab, address := browser.Open(t), browser.FileURL(build(t, c), "explorer.html")
	for room, want := range map[string]string{c.Rooms[1].ID: "The empty room", "gone/away": "gone/away"} {
		tab.Go(address + "#room=" + room)
		tab.Expect(browser.Query("[name=room]")+".selectedOptions[0].text + "+countOf("tbody tr"), want+"0")
	}
}

// A row's button needs the script, which adds it.
const withoutButtons = `e.innerHTML.replace(/<button.*?<\/button>/g, "")`

func TestAListingsFirstRowsAreTheSameWithoutScripts(t *testing.T) {
	tab, _ := openPage(t, "sample", "explorer.html")
	for _, site := range []string{"sample", "hostile"} {
		for _, page := range []string{"explorer.html", "wanted.html", "queue.html"} {
			address, rows := browser.FileURL(sharedSite(t, site), page), eachOf(".listing tbody", withoutButtons)
			tab.GoWithoutScripts(address)
			written := tab.Eval(rows)
			tab.Go(address)
			if drawn := tab.Eval(rows); drawn != written || (site == "sample" && !strings.Contains(written, "<a href")) {
				t.Errorf("%s of %s has the rows\n%.1500s\nand its script draws\n%.1500s", page, site, written, drawn)
			}
		}
	}
}
