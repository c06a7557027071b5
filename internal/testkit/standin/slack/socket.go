package slack

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/websocket"
)

// PingEvery is how often a socket is pinged. Slack itself is far less eager.
const PingEvery = 100 * time.Millisecond

type socket struct {
	*websocket.Conn
	silent bool
}

type envelope struct {
	ID      string `json:"envelope_id"`
	Type    string `json:"type"`
	Attempt int    `json:"retry_attempt"`
	Payload Object `json:"payload"`
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == "https://api.slack.com" }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	current := &socket{Conn: conn}
	go s.greetAndPing(current)
	for {
		var ack envelope
		if conn.ReadJSON(&ack) != nil {
			return
		}
		number, _ := strconv.Atoi(ack.ID)
		s.mu.Lock()
		delete(s.pending, number)
		s.mu.Unlock()
	}
}

// greetAndPing also sends again whatever was never acknowledged, as Slack would
// within a few minutes.
func (s *Server) greetAndPing(current *socket) {
	s.mu.Lock()
	s.socket = current
	s.hellos = append(s.hellos, time.Now())
	s.write(Object{"type": "hello", "num_connections": 1 + s.OtherConnections})
	for _, number := range slices.Sorted(maps.Keys(s.pending)) {
		again := s.pending[number]
		again.Attempt++
		s.write(again)
	}
	s.mu.Unlock()
	for err := error(nil); err == nil; time.Sleep(PingEvery) {
		s.mu.Lock()
		silent := current.silent
		s.mu.Unlock()
		if silent {
			return
		}
		err = current.WriteControl(websocket.PingMessage, nil, time.Time{})
	}
}

func (s *Server) write(frame any) {
	if s.socket != nil && !s.socket.silent {
		_ = s.socket.WriteJSON(frame) // on failure it stays pending
	}
}

// Deliver sends an Events API payload, and returns the envelope's number.
func (s *Server) Deliver(payload Object) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events++
	payload = maps.Clone(payload)
	if payload["event"] != nil && payload["event_id"] == nil {
		payload["event_id"] = fmt.Sprintf("Ev%09d", s.events)
	}
	s.pending[s.events] = envelope{ID: strconv.Itoa(s.events), Type: "events_api", Payload: payload}
	s.write(s.pending[s.events])
	return s.events
}

// Send delivers an event under a new id.
func (s *Server) Send(event any) int {
	return s.Deliver(Object{"type": "event_callback", "team_id": "T0EXAMPLE", "event": event})
}

// Post sends a new message, and puts it into history.
func (s *Server) Post(m Message) int {
	s.Remember(m)
	m.Type = "message"
	m.Reactions = nil
	return s.Send(m)
}

// Added returns the event for a new reaction.
func Added(channel, ts, user, emoji string, at time.Time) Object {
	return Object{
		"type": "reaction_added", "user": user, "reaction": emoji, "event_ts": TS(at),
		"item": Object{"type": "message", "channel": channel, "ts": ts},
	}
}

// Removed returns the event for a reaction that was taken back.
func Removed(channel, ts, user, emoji string, at time.Time) Object {
	event := Added(channel, ts, user, emoji, at)
	event["type"] = "reaction_removed"
	return event
}

// Unacknowledged returns the numbers of the envelopes that await acknowledgement.
func (s *Server) Unacknowledged() []int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.pending))
}

// Hellos returns when each connection was greeted.
func (s *Server) Hellos() []time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hellos)
}

// Disconnect asks the client to leave, for a reason such as "refresh_requested".
func (s *Server) Disconnect(reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(Object{"type": "disconnect", "reason": reason})
}

// Silence keeps the current socket open, and sends nothing more on it.
func (s *Server) Silence() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.socket.silent = true
}

// Cut closes the current socket without a word.
func (s *Server) Cut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket != nil {
		_ = s.socket.Close()
	}
}
