package render

import (
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func TestLinksOnlyLookUpThePlan(t *testing.T) {
	room := &classify.Room{Room: &corpus.Room{ID: "o/r"}}
	place := func(id string, message int) classify.Place {
		thread := &corpus.Thread{ID: id, URL: "https://example.org/" + id, Messages: []corpus.Message{
			{ID: id, Root: true}, {ID: id + "a", URL: "https://example.org/a"}, {ID: id + "b", URL: "https://example.org/b"},
		}}
		return classify.Place{Room: room, Thread: thread, Message: &thread.Messages[message]}
	}
	first, late, unasked := place("1", 1), place("2", 0), place("3", 0)
	b := &builder{threads: chooseThreadPages([]classify.Place{first, late, first, late}, 1)}
	otherReply := first
	otherReply.Message = &first.Thread.Messages[2]

	if href := b.messageHref(first); !strings.HasPrefix(href, "thread-1-") || !strings.HasSuffix(href, messageAnchor(first.Message)) {
		t.Errorf("the first request leads to %q", href)
	}
	for _, p := range []classify.Place{late, unasked, otherReply} {
		if href := b.messageHref(p); href != p.URL() {
			t.Errorf("%s leads to %q, and not to its source", p.Message.ID, href)
		}
	}
	if len(b.threads.places) != 1 || b.threads.refused != 1 {
		t.Errorf("%d pages, and %d refused", len(b.threads.places), b.threads.refused)
	}
}
