// Package discord is a stand-in for Discord on loopback, for tests. It speaks the
// gateway protocol and the few REST routes that capture uses.
package discord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Token is the one that the server accepts.
const Token = "stand-in-discord-token"

// The server's one guild, and the channels that it starts with.
const (
	Guild   = "100"
	General = "101"
	Forum   = "102"
	Hidden  = "103" // the bot may not see it
)

// An Object is a JSON object.
type Object = map[string]any

// A Channel is a channel or a thread.
type Channel struct {
	ID       string `json:"id"`
	Type     int    `json:"type"`
	Name     string `json:"name"`
	GuildID  string `json:"guild_id"`
	ParentID string `json:"parent_id,omitempty"`
	OwnerID  string `json:"owner_id,omitempty"`
	Archived bool   `json:"-"`

	Overwrites []Object `json:"permission_overwrites,omitempty"`
}

// The types of thread.
const (
	PublicThread  = 11
	PrivateThread = 12
)

// A Message is a post.
type Message struct {
	ID, Channel, Author, Text string
	ReplyTo                   string
	Reactions                 []Reaction
}

// A Reaction is one emoji on a message: a glyph, or "name:id" for a custom one.
type Reaction struct {
	Emoji        string
	Users, Super []string // in order of id
}

// A Server is one guild with one bot.
type Server struct {
	URL string // of the REST API

	mu sync.Mutex
	Settings
	channels []Channel
	messages []Message // newest first
	requests int
	gateway
}

// Settings are the ways in which a server can be made to misbehave.
type Settings struct {
	Revoked       bool // the token is refused
	NoTextIntent  bool // the Message Content intent is turned off
	ReconnectOnce bool // the next login is answered with op 7
	LimitEvery    int  // every nth REST request is rate limited
	// Unrouted lists the ends of the routes that the server lacks, as in "channels/{channel}".
	Unrouted []string
}

// Start runs a server until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{channels: []Channel{
		{ID: General, Name: "general", GuildID: Guild},
		{ID: Forum, Name: "help", GuildID: Guild, Type: 15},
		{ID: Hidden, Name: "staff", GuildID: Guild},
	}}
	mux := http.NewServeMux()
	mux.HandleFunc("/gateway/", s.serveGateway)
	for pattern, answer := range map[string]func(*http.Request) any{
		"gateway":                                            gatewayAddress,
		"users/@me/guilds":                                   func(*http.Request) any { return []Object{{"id": Guild}} },
		"users/{user}":                                       func(r *http.Request) any { return User(r.PathValue("user")) },
		"guilds/" + Guild + "/channels":                      func(*http.Request) any { return s.channels[:3] },
		"guilds/" + Guild + "/threads/active":                func(*http.Request) any { return Object{"threads": s.threads("")} },
		"channels/{channel}":                                 func(r *http.Request) any { return s.channel(r.PathValue("channel")) },
		"channels/{channel}/threads/archived/public":         s.archived,
		"channels/{channel}/messages":                        s.history,
		"channels/{channel}/messages/{id}":                   s.lookUp,
		"channels/{channel}/messages/{id}/reactions/{emoji}": s.reactors,
	} {
		mux.HandleFunc("GET /api/"+pattern, s.route(answer))
	}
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

// Remember puts threads and messages into history without sending an event.
func (s *Server) Remember(threads []Channel, messages ...Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channels = append(s.channels, threads...)
	s.messages = append(s.messages, messages...)
	slices.SortFunc(s.messages, func(a, b Message) int { return compareIDs(b.ID, a.ID) })
}

func (s *Server) route(answer func(*http.Request) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests++
		status := http.StatusOK
		reply := answer(r)
		switch {
		case !IsBotAgent(r):
			status = http.StatusForbidden
			reply = Object{"message": "internal network error", "code": 40333}
		case slices.ContainsFunc(s.Unrouted, func(end string) bool { return strings.HasSuffix(r.Pattern, end) }):
			status = http.StatusNotFound
			reply = Object{"message": "404: Not Found", "code": 0}
		case r.URL.Path == "/api/gateway": // open to anyone
		case s.Revoked || r.Header.Get("Authorization") != "Bot "+Token:
			status = http.StatusUnauthorized
			reply = Object{"message": "401: Unauthorized", "code": 0}
		case s.LimitEvery > 0 && s.requests%s.LimitEvery == 0:
			status = http.StatusTooManyRequests
			reply = Object{"message": "You are being rate limited.", "retry_after": 0.05}
		case r.PathValue("channel") == Hidden:
			status = http.StatusForbidden
			reply = Object{"message": "Missing Access", "code": 50001}
		case reply == nil:
			status = http.StatusNotFound
			reply = Object{"message": "Unknown", "code": 10008}
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func (s *Server) channel(id string) any {
	if i := slices.IndexFunc(s.channels, func(c Channel) bool { return c.ID == id }); i >= 0 {
		return s.channels[i]
	}
	return nil
}

// threads returns a channel's archived threads, or for "" all active ones.
func (s *Server) threads(archivedIn string) []Channel {
	return slices.DeleteFunc(slices.Clone(s.channels), func(c Channel) bool {
		return c.ParentID == "" || c.Archived != (archivedIn != "") || c.Archived && c.ParentID != archivedIn
	})
}

func gatewayAddress(r *http.Request) any { return Object{"url": "ws://" + r.Host + "/gateway"} }

func (s *Server) archived(r *http.Request) any {
	return Object{"threads": s.threads(r.PathValue("channel"))}
}

func (s *Server) history(r *http.Request) any {
	found := []Object{}
	for _, m := range s.messages {
		before := r.FormValue("before")
		if m.Channel == r.PathValue("channel") && (before == "" || compareIDs(m.ID, before) < 0) && len(found) < limit(r) {
			found = append(found, s.listing(m))
		}
	}
	return found
}

func (s *Server) find(r *http.Request) int {
	return slices.IndexFunc(s.messages, func(m Message) bool { return m.ID == r.PathValue("id") && m.Channel == r.PathValue("channel") })
}

func (s *Server) lookUp(r *http.Request) any {
	if i := s.find(r); i >= 0 {
		return s.listing(s.messages[i])
	}
	return nil
}

func (s *Server) reactors(r *http.Request) any {
	i := s.find(r)
	if i < 0 {
		return nil
	}
	found := []Object{}
	for _, reaction := range s.messages[i].Reactions {
		if r.FormValue("type") == "1" {
			reaction.Users = reaction.Super
		}
		for _, id := range reaction.Users {
			if reaction.Emoji == r.PathValue("emoji") && compareIDs(id, r.FormValue("after")) > 0 && len(found) < limit(r) {
				found = append(found, User(id))
			}
		}
	}
	return found
}

func (s *Server) listing(m Message) Object {
	listed := m.Object()
	var reactions []Object
	for _, r := range m.Reactions {
		reactions = append(reactions, Object{"emoji": Emoji(r.Emoji), "count": len(r.Users) + len(r.Super)})
	}
	if listed["reactions"] = reactions; m.ID != m.Channel {
		listed["thread"] = s.channel(m.ID)
	}
	return listed
}

// Object returns the message as an event carries it.
func (m Message) Object() Object {
	o := Object{
		"id": m.ID, "channel_id": m.Channel, "guild_id": Guild, "author": User(m.Author), "content": m.Text, "edited_timestamp": nil,
		"type": 0, "components": []Object{{"type": 17}}, // a kind that the client library does not know
	}
	if m.ReplyTo != "" {
		o["type"] = 19
		o["message_reference"] = Object{"message_id": m.ReplyTo, "channel_id": m.Channel}
	}
	return o
}

// User returns an account. Ids that end in 99 are bots.
func User(id string) Object {
	return Object{"id": id, "username": "user" + id, "global_name": nil, "bot": strings.HasSuffix(id, "99")}
}

// Emoji returns the object for a glyph or a "name:id".
func Emoji(emoji string) Object {
	if name, id, custom := strings.Cut(emoji, ":"); custom {
		return Object{"name": name, "id": id}
	}
	return Object{"name": emoji, "id": nil}
}

// ID returns an id made at the given time.
func ID(at time.Time) string { return strconv.FormatInt((at.UnixMilli()-1420070400000)<<22, 10) }

func compareIDs(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func limit(r *http.Request) int {
	n, _ := strconv.Atoi(r.FormValue("limit"))
	return min(cmp.Or(n, 25), 100)
}

var botAgent = regexp.MustCompile(`^DiscordBot \(https://\S+, \d\S*\)`)

// IsBotAgent reports whether a request has the User-Agent that Discord requires.
func IsBotAgent(r *http.Request) bool { return botAgent.MatchString(r.UserAgent()) }
