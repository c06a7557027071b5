package webhook

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/testkit"
	standin "github.com/reactions/reactions/internal/testkit/standin/webhook"
)

var services = map[string]Service{"slack": Slack, "discord": Discord, "teams": Teams}

var example = digest.Digest{
	Title: "Reactions in acme/widget", Headline: "3 threads need attention", Summary: "40 reactions arrived.",
	Notice: "This data is simulated.", Notes: []string{"The week to 1 March."}, SiteURL: "https://example.org/r/",
	Sections: []digest.Section{{
		Title: "Unanswered asks", Advice: "Reply to them.", Total: 3, MoreURL: "https://example.org/r/attention.html",
		Items: []digest.Item{
			{Title: "Dark mode", URL: "https://example.org/1?a=b&c=(d)", Room: "acme/widget", Reason: "9 wait.", Marks: []string{"locked"}},
			{Title: "[x] <!channel> @all *a_b*", URL: "https://example.org/2", Room: "#general", Reason: "4 wait."},
		},
	}},
}

// send returns the waits that sending made.
func send(t *testing.T, service Service, address string, d digest.Digest) (waits []time.Duration, err error) {
	t.Helper()
	hook, err := service.At(address)
	if err != nil {
		t.Fatal(err)
	}
	hook.policy.FirstWait = time.Millisecond
	err = hook.Send(t.Context(), service.Message(d), func(wait time.Duration) { waits = append(waits, wait) })
	return waits, err
}

func TestMessagesAreInEachServicesFormat(t *testing.T) {
	messages := map[string]string{}
	for name, service := range services {
		messages[name+".json"] = string(service.Message(example))
	}
	testkit.Golden(t, "testdata/golden", messages)
}

func TestAnyDigestFitsAndPingsNoOne(t *testing.T) {
	pieces := []string{
		"<!channel>", "<!here|here>", "<@U0EXAMPLE>", "<!subteam^S0>", "@everyone", "@here", "<@1234>", "<@&56>", "<at>Ann</at>",
		"&", "<", "👍🏽", "日本語", "](https://elsewhere.example)", "\n", " ", `\`, "word ",
	}
	random := rand.New(rand.NewPCG(1, 2))
	text := func(most int) (text string) {
		for range 1 + random.IntN(most) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for name, service := range services {
		server := standin.Start(t, name)
		for _, most := range []int{1, 3, 10, 150} {
			d := digest.Digest{Title: text(most), Headline: text(most), Summary: text(most), Notes: []string{text(most)}, Notice: "Simulated."}
			for range 12 {
				section := digest.Section{Title: text(2), Advice: text(most), Total: 5}
				for range 5 {
					section.Items = append(section.Items, digest.Item{
						Title: text(most), URL: "https://example.org/" + url.PathEscape(text(most)), Room: text(2), Reason: text(most),
					})
				}
				d.Sections = append(d.Sections, section)
			}
			if _, err := send(t, service, server.URL, d); err != nil {
				t.Fatal(err)
			}
		}
		posts, _ := server.Posts()
		for _, post := range posts {
			if len(post.Pings) > 0 || !strings.Contains(post.Text, "Simulated.") || strings.Contains(post.Text, "https://elsewhere") {
				t.Errorf("%s pings %q, loses its notice or gains a link:\n%s", name, post.Pings, post.Text)
			}
		}
		if last := posts[len(posts)-1].Text; !strings.Contains(last, " more") {
			t.Errorf("%s does not say that it was cut:\n%s", name, last)
		}
	}
}

func answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	server := standin.Start(t, "discord")
	server.Fail(
		answer(429, "rate_limited", "Retry-After", "0.03"),
		answer(429, `{"message":"You are being rate limited.","retry_after":0.025}`),
		answer(429, "", "Retry-After", "soon"),
	)
	waits, err := send(t, Discord, server.URL+"?thread_id=7", example)
	want := []time.Duration{30 * time.Millisecond, 25 * time.Millisecond, 4 * time.Millisecond}
	if posts, _ := server.Posts(); err != nil || len(posts) != 1 || !slices.Equal(waits, want) {
		t.Errorf("got %d posts after %v (%v), want 1 after %v", len(posts), waits, err, want)
	}
}

func TestFailuresSayWhatToDoAndHideTheAddress(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "no route for "+r.Host+r.RequestURI, http.StatusNotFound)
	}
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	for name, service := range services {
		for _, c := range []struct {
			fault    http.HandlerFunc // nil for a dead server
			requests int
			want     string
		}{
			{echo, 1, "HTTP 404: no route for [hidden]"},
			{answer(404, `{"message":"Unknown Webhook"}`), 1, "Unknown Webhook); the webhook may have been removed"},
			{answer(401, `{"error":{"message":"bad `+standin.Secret+`"}}`), 1, "bad [hidden]"},
			{answer(400, "invalid_blocks"), 1, "invalid_blocks); check that the webhook is one of"},
			{answer(302, "", "Location", "/"+standin.Secret), 1, "HTTP 302"},
			{answer(502, "<html>"), 1, "Bad Gateway); it may have been posted"},
			{hangUp, 1, "may have been posted"},
			{answer(429, ""), 5, "HTTP 429"},
			{answer(429, "", "Retry-After", "3600"), 1, "asks for a wait of"},
			{answer(429, "", "Retry-After", "1e300"), 1, "asks for a wait of"},
			{nil, 0, "cannot reach"},
		} {
			server := standin.Start(t, name)
			server.Fail(slices.Repeat([]http.HandlerFunc{c.fault}, 9)...)
			if c.fault == nil {
				server.Close()
			}
			_, err := send(t, service, server.URL, example)
			got := fmt.Sprint(err)
			_, requests := server.Posts()
			if !strings.Contains(got, c.want) || requests != c.requests || strings.Contains(got, standin.Secret) || strings.Contains(got, "127.0") {
				t.Errorf("%s: got %q after %d requests, want %q after %d", name, got, requests, c.want, c.requests)
			}
		}
	}
}

func TestABadAddressIsRefusedUnquoted(t *testing.T) {
	for _, address := range []string{
		"hooks.example/SECRET", `"https://hooks.example/SECRET"`, "http://hooks.example/SECRET", "https://%SECRET",
	} {
		if _, err := Slack.At(address); err == nil || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	if _, err := Slack.At(" https://hooks.example/SECRET\r\n"); err != nil {
		t.Errorf("an address pasted with its line end: %v", err)
	}
}

func TestAnInterruptedWaitEndsTheSending(t *testing.T) {
	server := standin.Start(t, "slack")
	server.Fail(answer(429, ""))
	hook, _ := Slack.At(server.URL)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := hook.Send(ctx, Slack.Message(example), func(time.Duration) { cancel() })
	if posts, _ := server.Posts(); !errors.Is(err, context.Canceled) || len(posts) > 0 {
		t.Errorf("got %v and %d posts", err, len(posts))
	}
}
