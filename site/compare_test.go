package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/browser"
)

func TestAComparisonKeepsEachRoomOnItsSide(t *testing.T) {
	tab, _ := openPage(t, "sample", "compare.html")
	expectSides := func(left, right string) {
		t.Helper()
		tab.Expect(eachOf(".pickers summary", "e.lastChild.textContent.trim()"), left+","+right)
		tab.Expect(eachOf(".dialects thead a", "e.textContent"), left+","+right)
		tab.Expect(eachOf(".card h3", "e.textContent"), left+","+right)
	}
	pick := func(side int, room string) {
		t.Helper()
		picker := fmt.Sprintf(".pickers details:nth-child(%d) ", side)
		tab.Click(picker + "summary")
		tab.Eval(eachOf(picker+"a", "e") + fmt.Sprintf(".find(a => a.text == %q).id = 'wanted-room'", room))
		tab.Follow(chromedp.MouseClickXY(tab.Centre("#wanted-room")))
	}
	first, second := tab.Text(".card h3"), tab.Text(".card + .card h3")
	last := tab.Text(".pickers li:last-child a")
	thumbs := func(column int) string {
		return tab.Text(fmt.Sprintf(`.dialects tr:has([title="+1"]) > :nth-child(%d)`, column))
	}
	secondsThumbs := thumbs(3)

	tab.Eval(browser.Query(".pickers summary") + ".focus()")
	tab.Type(kb.ArrowDown)
	expectSides(first, second)
	pick(1, last)
	expectSides(last, second)
	if got := thumbs(3); got != secondsThumbs {
		t.Errorf("the figures on the right were %q, and became %q", secondsThumbs, got)
	}
	pick(2, first)
	expectSides(last, first)
	tab.Back()
	expectSides(last, second)
	tab.Back()
	expectSides(first, second)
}

func TestALongComparisonKeepsThumbsDownAndSaysThatItIsCut(t *testing.T) {
	t.Parallel()
	c, n := inRooms(2), 0
	for i, room := range c.Rooms {
		eachMessage(&corpus.Corpus{Rooms: []corpus.Room{room}}, func(m *corpus.Message) {
			for j := range m.Reactions {
				n++
				m.Reactions[j].Emoji = corpus.NameOf(fmt.Sprintf("custom-%d-%d", i, n%40))
			}
		})
		opening := &room.Threads[0].Messages[0]
		opening.Reactions = append(opening.Reactions, corpus.Reaction{User: corpus.NameOf("doubter"), Emoji: corpus.NameOf("-1")})
	}
	tab := browser.Open(t)
	tab.Go(browser.FileURL(build(t, c), "compare.html"))
	tab.Expect(countOf(`.dialects [title="-1"]`), "1")
	if cut := tab.Text("#cut"); !strings.HasPrefix(cut, "These are "+tab.Eval(countOf(".dialects tbody tr:not(.unused)"))+" of 81 emoji") {
		t.Errorf("the page says %q", cut)
	}
}

func TestAComparisonSaysThatNeitherRoomUsedThumbsDown(t *testing.T) {
	expectToSay(t, filesOf(t, dailyRoom("a", 30), dailyRoom("b", 30))["compare.html"], `title="-1"`, "neither room used it")
}
