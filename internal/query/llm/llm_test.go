package llm

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/testkit/standin/openai"
)

func clientOf(baseURL string) *Client {
	return &Client{BaseURL: baseURL, Key: openai.Key, Model: "m", Timeout: time.Minute}
}

func TestEmbedKeepsOrderAndWaitsOutRateLimits(t *testing.T) {
	server := openai.Start(t)
	server.Size, server.Refuse = 1, func(n int) int { return map[int]int{1: 429, 2: 429}[n] }
	c := clientOf(server.BaseURL() + "/")
	c.Retries = 2
	vectors, err := c.Embed(t.Context(), []string{"one", "two words"})
	if err != nil || vectors[0][0] != 1 || vectors[1][0] != 2 {
		t.Errorf("got %v, %v", vectors, err)
	}
}

func TestErrorsHideTheKey(t *testing.T) {
	server := openai.Start(t)
	c := clientOf(server.BaseURL())
	c.Key, c.Retries = "sk-mistyped", 3
	_, err := c.Complete(t.Context(), "", "hello")
	if err == nil || !strings.HasSuffix(err.Error(), "401 Unauthorized: Incorrect API key provided: [key]") || len(server.Requests()) != 1 {
		t.Errorf("got %v after %d requests", err, len(server.Requests()))
	}
}

func TestBadReplies(t *testing.T) {
	elsewhere := openai.Start(t)
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
	}
	for want, handler := range map[string]http.Handler{
		"not the JSON": says("<html>"),
		"of one size":  says(`{"data":[{"index":7,"embedding":[1]}]}`),
		"307":          http.RedirectHandler(elsewhere.BaseURL()+"/embeddings", http.StatusTemporaryRedirect),
		"no reply within": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}),
	} {
		server := httptest.NewServer(handler)
		c := clientOf(server.URL)
		if want == "no reply within" {
			c.Timeout = 50 * time.Millisecond
		}
		if _, err := c.Embed(t.Context(), []string{"text"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		server.Close()
	}
	if len(elsewhere.Requests()) > 0 {
		t.Error("a redirect was followed")
	}
}

func TestContentInEachOfItsForms(t *testing.T) {
	for content, want := range map[string]string{
		`"Two asks."`: "Two asks.",
		`[{"type":"text","text":"Two "},{"type":"output_text","text":"asks."}]`:                                 "Two asks.",
		`[{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]},{"type":"reasoning","text":"Hm"},"Yes"]`: "Yes",
		`"<think>\nSay {}?\n</think>\n\nYes"`:                                                                   "Yes",
		`"Hm, so.\n</think>\nYes"`:                                                                              "Yes",
		`" [THINK]Hm[/THINK]<think></think>Yes"`:                                                                "Yes",
		`"<think>It never ends"`:                                                                                "",
		`"Hide <think> and </think> tags"`:                                                                      "Hide <think> and </think> tags",
		`null`:                                                                                                  "",
		`7`:                                                                                                     "content is a JSON number",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"choices":[{"message":{"content":`+content+`},"finish_reason":"stop"}]}`)
		}))
		got, err := clientOf(server.URL).Complete(t.Context(), "", "hello")
		if err == nil && got != want || err != nil && (content != "7" || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gives %q, %v; want %q", content, got, err, want)
		}
		server.Close()
	}
}
