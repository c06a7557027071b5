// Package slack is a stand-in for Slack on loopback, for tests. It speaks Socket
// Mode and the few Web API methods that capture uses.
package slack

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

// The tokens that the server accepts.
const (
	AppToken = "xapp-stand-in-app-token"
	BotToken = "xoxb-stand-in-bot-token"
)

// The channels of the workspace. The bot starts as a member of all but Elsewhere.
const (
	General   = "C0GENERAL"
	Design    = "C0DESIGN"
	Elsewhere = "C0ELSEWHERE"
	Direct    = "D0DIRECT"
)

// A Server is one workspace with one app.
type Server struct {
	URL string // of the Web API

	mu sync.Mutex
	Settings
	calls    map[string]int
	messages map[string][]Message // by channel

	socket  *socket
	hellos  []time.Time
	events  int
	pending map[int]envelope // not yet acknowledged, by event number
}

// Settings are the ways in which a server can be made to misbehave.
type Settings struct {
	OtherConnections int // of other programs, to the same app
	Scopes           string
	PageSize         int
	Left             map[string]bool // channels that the bot is not in
	Private          map[string]bool // channels that only their members can read
	Terse            bool            // the scopes header and is_member, which are optional, are left out
	// Fail gives the error with which to answer a method's nth call, from 1. It is
	// "" for none, a Slack error code, "404", "429" or "500".
	Fail func(method string, n int) string
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{
		Settings: Settings{
			Scopes:   "channels:history,channels:read,im:history,im:read,reactions:read,users:read",
			PageSize: 200, Left: map[string]bool{Elsewhere: true},
		},
		calls: map[string]int{}, messages: map[string][]Message{}, pending: map[int]envelope{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.serveAPI)
	mux.HandleFunc("/link", s.serveSocket)
	server := httptest.NewServer(mux)
	s.URL = server.URL + "/api"
	t.Cleanup(func() {
		s.Cut()
		server.Close()
	})
	return s
}

// Set changes the settings.
func (s *Server) Set(change func(*Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.Settings)
}

// Calls returns how often a method has been called.
func (s *Server) Calls(method string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[method]
}

// An Object is a JSON object.
type Object = map[string]any

func failure(code string) Object { return Object{"ok": false, "error": code} }

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	method := r.PathValue("method")
	token := BotToken
	fault := ""
	if method == "apps.connections.open" {
		token = AppToken
	}
	if s.calls[method]++; s.Fail != nil {
		fault = s.Fail(method, s.calls[method])
	}
	var reply Object
	switch {
	case fault == "429":
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
		return
	case fault == "404":
		http.NotFound(w, r)
		return
	case fault == "500":
		http.Error(w, "<html>Something went wrong</html>", http.StatusInternalServerError)
		return
	case fault != "":
		reply = failure(fault)
	case r.FormValue("token") != token && r.Header.Get("Authorization") != "Bearer "+token:
		reply = failure("invalid_auth")
	default:
		reply = s.answer(method, r)
		reply["ok"] = reply["error"] == nil
	}
	w.Header().Set("Content-Type", "application/json")
	if !s.Terse {
		w.Header().Set("X-OAuth-Scopes", s.Scopes)
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// TS writes a time as Slack does.
func TS(t time.Time) string { return fmt.Sprintf("%d.%06d", t.Unix(), t.Nanosecond()/1000) }
