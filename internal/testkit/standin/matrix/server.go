// Package matrix is a stand-in for a Matrix homeserver on loopback, for tests. It follows
// the specification of the client and application service APIs, also where Dendrite is lax.
package matrix

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The server's one room, its two accounts, and their tokens.
const (
	Room         = "!room:example.org"
	Service      = "@_reactions:example.org"
	ServiceToken = "stand-in-as-token"
	Bot          = "@bot:example.org"
	BotToken     = "stand-in-bot-token"
)

// An Object is a JSON object.
type Object = map[string]any

// A Server has one room, which needs an invitation. Both accounts have one.
type Server struct {
	URL string

	mu sync.Mutex
	Settings
	counts       Counts
	names        map[string]string // the display name of each registered user
	events       []*Event
	transactions map[string]Object // replies, by token and path
	limitedUntil time.Time
}

// Settings are the ways in which a server can be made to misbehave.
type Settings struct {
	// Fail gives the fault for the nth request, from 1, that sends or redacts; or 0 for none.
	Fail      func(n int) Fault
	Forgetful bool // transaction ids are not remembered
	NoHistory bool // the room's messages cannot be read
}

// A Fault is an HTTP status, or [LostReply].
type Fault int

// LostReply is a request that takes effect, and whose connection is then cut.
const LostReply Fault = 1

// Counts say what the server has been asked. Early requests came before a rate limit was over.
type Counts struct{ Requests, Writes, Early int }

// RetryAfter is how long a rate limit lasts.
const RetryAfter = 10 * time.Millisecond

// A call is a request by a known user.
type call struct {
	*http.Request
	user    string
	service bool
	body    Object
}

// A refusal is a Matrix error.
type refusal struct {
	status int
	code   string
}

var forbidden = refusal{http.StatusForbidden, "M_FORBIDDEN"}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{names: map[string]string{Service: "", Bot: ""}, transactions: map[string]Object{}}
	for _, account := range []string{Service, Bot} {
		s.SetState("m.room.member", account, Object{"membership": "invite"})
	}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(call) any{
		"GET v3/account/whoami":                            whoami,
		"POST v3/register":                                 s.register,
		"PUT v3/profile/{user}/displayname":                s.rename,
		"POST v3/rooms/{room}/join":                        s.join,
		"POST v3/rooms/{room}/invite":                      s.forMembers(s.invite),
		"POST v3/rooms/{room}/leave":                       s.forMembers(s.leave),
		"GET v3/rooms/{room}/state":                        s.forMembers(s.allState),
		"GET v3/rooms/{room}/state/{type}/":                s.forMembers(s.oneState),
		"GET v3/rooms/{room}/messages":                     s.forMembers(s.history),
		"GET v1/rooms/{room}/relations/{event}/{kind}":     s.forMembers(s.relations),
		"PUT v3/rooms/{room}/send/{type}/{transaction}":    s.forMembers(s.send),
		"PUT v3/rooms/{room}/redact/{event}/{transaction}": s.forMembers(s.redact),
	} {
		mux.HandleFunc(strings.Replace(pattern, " ", " /_matrix/client/", 1), s.route(answer))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Set changes the settings.
func (s *Server) Set(change func(*Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.Settings)
}

// Counts returns the counts so far.
func (s *Server) Counts() Counts {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts
}

func (s *Server) route(answer func(call) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var reply any
		switch fault := s.faultFor(r); fault {
		case 0:
			reply = s.serve(r, answer)
		case LostReply:
			s.serve(r, answer)
			panic(http.ErrAbortHandler)
		case http.StatusTooManyRequests:
			s.limitedUntil = time.Now().Add(RetryAfter)
			reply = refusal{int(fault), "M_LIMIT_EXCEEDED"}
		default:
			reply = refusal{int(fault), "M_UNKNOWN"}
		}
		w.Header().Set("Content-Type", "application/json")
		if refused, ok := reply.(refusal); ok {
			w.WriteHeader(refused.status)
			reply = Object{"errcode": refused.code, "error": http.StatusText(refused.status), "retry_after_ms": RetryAfter.Milliseconds()}
		}
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func (s *Server) faultFor(r *http.Request) Fault {
	if s.counts.Requests++; time.Now().Before(s.limitedUntil) {
		s.counts.Early++
	}
	if r.PathValue("transaction") == "" {
		return 0
	}
	if s.counts.Writes++; s.Fail == nil {
		return 0
	}
	return s.Fail(s.counts.Writes)
}

func (s *Server) serve(r *http.Request, answer func(call) any) any {
	token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	c := call{Request: r, user: Bot, service: token == ServiceToken}
	if c.service {
		c.user = cmp.Or(r.URL.Query().Get("user_id"), Service)
	}
	_ = json.NewDecoder(r.Body).Decode(&c.body) // some requests have none
	_, registered := s.names[c.user]
	switch {
	case !slices.Contains([]string{ServiceToken, BotToken}, token):
		return refusal{http.StatusUnauthorized, "M_UNKNOWN_TOKEN"}
	case !registered || cmp.Or(r.PathValue("room"), Room) != Room:
		return forbidden
	case r.ContentLength > 65536:
		return refusal{http.StatusRequestEntityTooLarge, "M_TOO_LARGE"}
	case s.transactions[token+r.URL.Path] != nil && !s.Forgetful:
		return s.transactions[token+r.URL.Path]
	}
	reply := answer(c)
	if made, ok := reply.(Object); ok && r.PathValue("transaction") != "" {
		s.transactions[token+r.URL.Path] = made
	}
	return reply
}

func whoami(c call) any {
	if c.service {
		return Object{"user_id": c.user}
	}
	return Object{"user_id": c.user, "device_id": "DEVICE"}
}

func (s *Server) register(c call) any {
	localpart, _ := c.body["username"].(string)
	user := "@" + localpart + ":example.org"
	switch _, taken := s.names[user]; {
	case !c.service || c.body["type"] != "m.login.application_service":
		return forbidden
	case taken:
		return refusal{http.StatusBadRequest, "M_USER_IN_USE"}
	case !strings.HasPrefix(localpart, "_reactions_"):
		return refusal{http.StatusBadRequest, "M_EXCLUSIVE"}
	}
	s.names[user] = localpart
	return Object{"user_id": user}
}
