// Package webhook is a stand-in for the webhooks of Slack, Discord and Teams, for tests.
// It holds each message to the limits that its service documents, and works out whom it would ping.
//
//	server := webhook.Start(t, "slack")
//	// REACTIONS_WEBHOOK_URL=server.URL reactions digest --to slack
package webhook

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/reactions/reactions/internal/testkit/standin/discord"
)

// Secret is the part of a server's address that must never be shown.
const Secret = "s3cretWebhookToken"

// A Post is a message that the service has shown in its channel.
type Post struct {
	Text  string   // all of its texts, in the service's markup
	Pings []string // the mentions in it that would notify someone
}

// A Server is one running webhook.
type Server struct {
	URL string

	web      *httptest.Server
	mu       sync.Mutex
	posts    []Post
	faults   []http.HandlerFunc
	requests int
}

// A reader returns the post in a request's body, or the reason for refusing it.
type reader func(r *http.Request, body []byte) (Post, error)

var services = map[string]struct {
	path   string
	read   reader
	status int
	reply  string
}{
	"slack":   {"/services/T0EXAMPLE/B0EXAMPLE/" + Secret, readSlack, http.StatusOK, "ok"},
	"discord": {"/api/webhooks/1234567890/" + Secret, readDiscord, http.StatusOK, `{"id":"1"}`},
	"teams":   {"/workflows/0example/triggers/manual/paths/invoke?sp=%2Ftriggers%2Frun&sig=" + Secret, readTeams, http.StatusAccepted, ""},
}

// Start serves a webhook of "slack", "discord" or "teams" until the test ends.
// A message that breaks the service's rules is refused, and fails the test.
func Start(t testing.TB, name string) *Server {
	service := services[name]
	s := &Server{}
	s.web = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a cut body is refused below
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests++
		if len(s.faults) > 0 {
			fault := s.faults[0]
			s.faults = s.faults[1:]
			fault(w, r)
			return
		}
		post, err := service.read(r, body)
		if name == "discord" && !discord.IsBotAgent(r) {
			err = fmt.Errorf("the User-Agent is %q", r.UserAgent())
		}
		if err != nil || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("the stand-in %s refused a %s of %s: %v", name, r.Method, r.Header.Get("Content-Type"), err)
			http.Error(w, "invalid_payload", http.StatusBadRequest)
			return
		}
		s.posts = append(s.posts, post)
		w.WriteHeader(service.status)
		_, _ = io.WriteString(w, service.reply) // a client may hang up
	}))
	s.URL = s.web.URL + service.path
	t.Cleanup(s.Close)
	return s
}

// Close stops the server, so that its address is dead.
func (s *Server) Close() { s.web.Close() }

// Fail has the next requests answered by these handlers, one each.
func (s *Server) Fail(faults ...http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = faults
}

// Posts returns what the channel shows, and how many requests have come.
func (s *Server) Posts() (posts []Post, requests int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.posts, s.requests
}
