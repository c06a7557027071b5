// Package github is a stand-in for GitHub's APIs, for tests. It serves a corpus
// on loopback, checks every query against GitHub's published schema, enforces
// the page, node and id limits, charges points, and fails on request in the
// ways that GitHub is reported to fail.
//
//	server := github.Start(t, c)
//	// GH_TOKEN=github.Token reactions fetch owner/repo --api-url server.URL
package github

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
)

// Token is the one token that the server accepts.
const Token = "stand-in-token"

// A Server is a running stand-in. Its methods may be called at any time.
type Server struct {
	URL string // for --api-url; URL+"/api/v3" serves as an Enterprise server does

	t      testing.TB
	web    *httptest.Server
	mu     sync.Mutex
	corpus *corpus.Corpus
	index  *index // nil after a change
	fates  *fates
	now    func() time.Time
	inject func(Request) Fault
	usage  Usage
	quota  quota

	posting posting

	botsAsUsers     bool
	membersHidden   bool
	quirks          Quirks
	releasesRefused bool
	lacks           []string
}

// Usage counts what clients have asked for.
type Usage struct {
	Requests int
	Points   int
	Refused  int // queries that came when the quota was spent
}

// A Request is what an injector sees.
type Request struct {
	Number   int // from 1, since the last call of [Server.TakeUsage]
	GraphQL  bool
	Path     string
	Body     string
	Aliases  int // the fields at the top of a query, less its rateLimit
	Openings int // the connections that a query could open
}

type quota struct {
	limit, used int
	reset       time.Time
}

// Start serves the rooms of c that are named owner/repo, until the test ends.
// Removed reactions are not served. The id of a release ends in @ and its tag.
// A query that breaks GitHub's rules is
// refused, and fails the test. Change c only through [Server.Edit].
func Start(t testing.TB, c *corpus.Corpus) *Server {
	t.Helper()
	s := &Server{t: t, corpus: c, now: time.Now, quota: quota{limit: 5000}, fates: newFates()}
	s.web = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.web.URL
	t.Cleanup(s.Close)
	return s
}

// Close stops the server, so that its address is dead.
func (s *Server) Close() { s.web.Close() }

func (s *Server) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// Edit lets change alter what is served.
func (s *Server) Edit(change func(*corpus.Corpus)) {
	s.locked(func() { change(s.corpus); s.index = nil })
}

// SetClock gives the server the time by which quotas refill.
func (s *Server) SetClock(now func() time.Time) { s.locked(func() { s.now = now }) }

// SetQuota sets the points for each hour. It starts at 5,000. With 0 there are
// no limits and no word of them, as on an Enterprise server.
func (s *Server) SetQuota(points int) { s.locked(func() { s.quota = quota{limit: points} }) }

// ShowBotsAsUsers gives a bot's reaction a user. Reports differ on whether
// GitHub does; by default it has none.
func (s *Server) ShowBotsAsUsers() { s.locked(func() { s.botsAsUsers = true }) }

// Inject has choose pick the fault, if any, for each request from now on.
// It may call the server's methods.
func (s *Server) Inject(choose func(Request) Fault) { s.locked(func() { s.inject = choose }) }

// TakeUsage returns the usage so far, and starts counting again.
func (s *Server) TakeUsage() (usage Usage) {
	s.locked(func() {
		usage = s.usage
		s.usage = Usage{}
	})
	return usage
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	request := Request{Path: r.URL.Path, Body: string(body), GraphQL: r.URL.Path == "/graphql" || r.URL.Path == "/api/graphql"}
	var q *query
	if request.GraphQL {
		q = parseQuery(body)
		request.Openings = q.openings
		request.Aliases = q.aliases
	}
	var inject func(Request) Fault
	s.locked(func() {
		s.usage.Requests++
		request.Number = s.usage.Requests
		inject = s.inject
	})
	fault := None
	if inject != nil {
		fault = inject(request)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.index == nil {
		s.index = newIndex(s.corpus, s.fates)
	}
	if now := s.now(); !now.Before(s.quota.reset) {
		s.quota.used = 0
		s.quota.reset = now.Add(time.Hour).Truncate(time.Second)
	}
	w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
	switch _, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); {
	case token != Token:
		writeJSON(w, http.StatusUnauthorized, fields{"message": "Bad credentials"})
	case s.refuse(w, fault):
	case request.GraphQL:
		s.serveQuery(w, q, fault)
	default:
		s.serveREST(w, r)
	}
}

func (s *Server) writeQuota(w http.ResponseWriter, resource string, remaining int) {
	if s.quota.limit == 0 {
		return
	}
	w.Header().Set("X-Ratelimit-Limit", strconv.Itoa(s.quota.limit))
	w.Header().Set("X-Ratelimit-Remaining", strconv.Itoa(remaining))
	w.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(s.quota.reset.Unix(), 10))
	w.Header().Set("X-Ratelimit-Resource", resource)
}

func (q quota) remaining() int { return max(0, q.limit-q.used) }

type fields = map[string]any

const jsonType = "application/json; charset=utf-8"

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client may hang up
}
