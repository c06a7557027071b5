package feedback

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestOnlyAButtonActs(t *testing.T) {
	r := newRig(t)
	look := func(link string) {
		t.Helper()
		r.expect(http.StatusOK, "HEAD", link, "")
		if page := r.expect(http.StatusOK, "GET", link, ""); !strings.Contains(page, "<button>") {
			t.Errorf("%s has no button:\n%s", link, page)
		}
	}
	expect := func(want string) {
		t.Helper()
		if got := r.report(); fmt.Sprint(got.Subscribers, got.Emails, got.Replies) != want {
			t.Errorf("got %v %v %v, want %s", got.Subscribers, got.Emails, got.Replies, want)
		}
	}
	r.expect(http.StatusOK, "POST", r.Address+"/subscribe", "address=reader@example.org")
	confirm, issue := <-r.links, Issue{AsOf: firstStart}
	look(confirm)
	if len(r.mail(issue)) > 0 {
		t.Fatal("an address that nobody confirmed is on the list")
	}
	r.expect(http.StatusOK, "POST", confirm, "")
	s := r.mail(issue)[0]
	for _, a := range Answers {
		look(s.AnswerLink(r.Address, issue, a))
	}
	look(s.UnsubscribeLink(r.Address))
	expect("1 [{2026-W10 1 0 0 0}] []")

	for _, a := range []int{0, 0, 1} {
		r.wait(time.Second)
		r.expect(http.StatusOK, "POST", s.AnswerLink(r.Address, issue, Answers[a]), "text=ignored")
	}
	expect("1 [{2026-W10 1 0 1 0}] []")
	more := s.AnswerLink(r.Address, issue, Answers[2])
	r.expect(http.StatusRequestEntityTooLarge, "POST", more, "text="+strings.Repeat("a", maxReply+1))
	r.expect(http.StatusOK, "POST", more, "text="+url.QueryEscape(strings.Repeat("🌊", maxReply)))
	r.wait(time.Second)
	r.expect(http.StatusOK, "POST", more, "text=Why+now%3F")
	expect("1 [{2026-W10 1 0 0 1}] [{2026-W10 Why now?}]")
	r.expect(http.StatusNotFound, "POST", s.AnswerLink(r.Address, Issue{AsOf: firstStart.Add(7 * day)}, Answers[0]), "")

	for range 2 {
		r.expect(http.StatusOK, "POST", s.UnsubscribeLink(r.Address), "List-Unsubscribe=One-Click", "Origin", "")
	}
	r.expect(http.StatusNotFound, "POST", confirm, "")
	expect("0 [{2026-W10 1 0 0 1}] [{2026-W10 Why now?}]")
	r.stop()
	wantAbsent(t, r.path, "reader@example.org")
}

func TestSubscribingIsGuarded(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Domains = []string{"example.org"} })
	ask := func(want int, address string, headers ...string) {
		t.Helper()
		r.expect(want, "POST", r.Address+"/subscribe", "address="+url.QueryEscape(address), headers...)
	}
	for _, address := range []string{"", "reader", "A <a@example.org>", "a@example.org\r\nBcc: b@example.org", "a@example.org,b@example.org"} {
		ask(http.StatusBadRequest, address)
	}
	ask(http.StatusForbidden, "a@example.org.example.net")
	ask(http.StatusForbidden, "a@example.org", "Origin", "https://elsewhere.example")
	ask(http.StatusOK, " a@example.org ", "Origin", r.Address)
	ask(http.StatusOK, "A@Example.org")
	if len(r.links) != 1 {
		t.Errorf("%d confirmations in a day, want one", len(r.links))
	}
	r.wait(25 * time.Hour)
	for range asksPerNetwork {
		ask(http.StatusOK, "a@example.org", "X-Forwarded-For", "192.0.2.1")
	}
	ask(http.StatusTooManyRequests, "b@example.org", "X-Forwarded-For", "192.0.2.1")
	if len(r.links) != 2 {
		t.Errorf("%d confirmations in two days, want two", len(r.links))
	}
}

func TestAFailedConfirmationCanBeAskedForAgain(t *testing.T) {
	r := newRig(t, func(o *Options) {
		o.Warn = func(error) {}
		o.Confirm = func(context.Context, string, string) error { return errors.New("no server") }
	})
	r.expect(http.StatusServiceUnavailable, "POST", r.Address+"/subscribe", "address=a@example.org")
	r.stop()
	r.start()
	r.subscribe("a@example.org")
}

func TestOneCopyOfEachWeek(t *testing.T) {
	r := newRig(t)
	r.subscribe("a@example.org")
	sunday := firstStart.Add(6 * day)
	for _, step := range []struct {
		asOf time.Time
		due  int
	}{{sunday, 1}, {sunday, 0}, {firstStart, 0}, {sunday.Add(day), 0}, {sunday.Add(7 * day), 1}} {
		if due := r.mail(Issue{AsOf: step.asOf}); len(due) != step.due {
			t.Errorf("data of %s: due to %d, want %d", step.asOf, len(due), step.due)
		}
	}
	list, err := OpenList(t.Context(), r.path)
	r.must(err)
	defer list.Close()
	next := Issue{AsOf: sunday.Add(14 * day)}
	due, _, err := list.Due(t.Context(), next)
	r.must(err)
	r.expect(http.StatusOK, "POST", due[0].UnsubscribeLink(r.Address), "")
	if claimed, err := list.Claim(t.Context(), due[0], next, r.clock()); claimed || err != nil {
		t.Errorf("claimed for a reader who left during the mailing: %t, %v", claimed, err)
	}
}
