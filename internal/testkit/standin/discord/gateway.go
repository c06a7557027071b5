package discord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// HeartbeatEvery is how often the client is told to send a heartbeat.
const HeartbeatEvery = 600 * time.Millisecond

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	messageContentIntent = 1 << 15
)

type gateway struct {
	conn    *websocket.Conn // nil unless it has a session
	muted   *websocket.Conn
	session string   // "" if there is none to resume
	sent    []Object // in the session; a dispatch's sequence is its place from 1
	Logins
}

// Logins counts the connections that reached a session.
type Logins struct{ Identified, Resumed int }

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if !IsBotAgent(r) {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	err = conn.WriteJSON(Object{"op": opHello, "d": Object{"heartbeat_interval": HeartbeatEvery.Milliseconds()}})
	for err == nil {
		var frame struct {
			Op int
			D  json.RawMessage
		}
		err = conn.ReadJSON(&frame)
		s.mu.Lock()
		switch {
		case conn == s.muted:
		case conn == s.conn && websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway):
			s.session = ""
		case err != nil:
		case frame.Op == opHeartbeat:
			err = conn.WriteJSON(Object{"op": opHeartbeatAck})
		case frame.Op == opIdentify || frame.Op == opResume:
			err = s.logIn(conn, frame.Op, frame.D)
		}
		if err != nil && conn == s.conn {
			s.conn = nil
		}
		s.mu.Unlock()
	}
}

func (s *Server) logIn(conn *websocket.Conn, op int, data json.RawMessage) error {
	var login struct {
		Token     string
		Intents   int
		Seq       int
		SessionID string `json:"session_id"`
	}
	switch err := json.Unmarshal(data, &login); {
	case err != nil:
		return closeWith(conn, 4002)
	case s.Revoked || login.Token != "Bot "+Token:
		return closeWith(conn, 4004)
	case s.NoTextIntent && login.Intents&messageContentIntent != 0:
		return closeWith(conn, 4014)
	case s.ReconnectOnce:
		s.ReconnectOnce = false
		return conn.WriteJSON(Object{"op": opReconnect})
	case op == opIdentify:
		s.Identified++
		s.conn = conn
		s.session = fmt.Sprint("session-", s.Identified)
		s.sent = nil
		s.dispatch("READY", Object{"v": 9, "session_id": s.session, "user": User("99"),
			"guilds": []Object{{"id": Guild, "unavailable": true}}})
		s.dispatch("GUILD_CREATE", Object{"id": Guild, "channels": s.channels[:3], "threads": s.threads("")})
	case s.session == "" || login.SessionID != s.session || login.Seq > len(s.sent):
		return conn.WriteJSON(Object{"op": opInvalidSession, "d": false})
	default:
		s.Resumed++
		s.conn = conn
		for _, missed := range s.sent[login.Seq:] {
			s.write(missed)
		}
		s.dispatch("RESUMED", Object{})
	}
	return nil
}

func closeWith(conn *websocket.Conn, code int) error {
	_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
	return &websocket.CloseError{Code: code}
}

func (s *Server) write(frame Object) {
	if s.conn != nil && s.conn != s.muted {
		_ = s.conn.WriteJSON(frame) // on failure a resume brings it again
	}
}

func (s *Server) dispatch(event string, data any) {
	frame := Object{"op": opDispatch, "t": event, "s": len(s.sent) + 1, "d": data}
	s.sent = append(s.sent, frame)
	s.write(frame)
}

// Send dispatches an event, or keeps it for a resume if no client is connected.
func (s *Server) Send(event string, data any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dispatch(event, data)
}

// Post sends a new message, and puts it into history.
func (s *Server) Post(m Message) {
	s.Remember(nil, m)
	s.Send("MESSAGE_CREATE", m.Object())
}

// React sends a new reaction.
func (s *Server) React(channel, message, user, emoji string) {
	s.Send("MESSAGE_REACTION_ADD", Object{
		"channel_id": channel, "message_id": message, "guild_id": Guild, "user_id": user, "emoji": Emoji(emoji),
		"member": Object{"user": User(user)}, "burst": false, "type": 0,
	})
}

// Connections returns how many have reached a session.
func (s *Server) Connections() Logins {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Logins
}

// Connected reports whether a client has a session on an open socket.
func (s *Server) Connected() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conn != nil
}

// Reconnect asks the client to connect again and resume.
func (s *Server) Reconnect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(Object{"op": opReconnect})
	s.muted = s.conn
}

// Invalidate ends the session, and tells the client so if it is connected.
func (s *Server) Invalidate() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.write(Object{"op": opInvalidSession, "d": false})
	s.session = ""
	s.conn = nil
}

// Silence keeps the current socket open, and sends nothing more on it.
func (s *Server) Silence() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.muted = s.conn
}

// Close ends the current socket with a close code.
func (s *Server) Close(code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = closeWith(s.conn, code)
	_ = s.conn.Close()
}

// Cut closes the current socket without a word.
func (s *Server) Cut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn != nil {
		_ = s.conn.Close()
	}
}
