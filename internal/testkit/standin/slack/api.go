package slack

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// A Message is a post, as events and history give it.
type Message struct {
	Type        string     `json:"type"`
	Subtype     string     `json:"subtype,omitempty"`
	Channel     string     `json:"channel,omitempty"`
	User        string     `json:"user,omitempty"`
	Text        string     `json:"text"`
	TS          string     `json:"ts"`
	ThreadTS    string     `json:"thread_ts,omitempty"`
	ReplyCount  int        `json:"reply_count,omitempty"`
	LatestReply string     `json:"latest_reply,omitempty"`
	Reactions   []Reaction `json:"reactions,omitempty"`
}

// A Reaction is one emoji on a message. History has no times for it.
type Reaction struct {
	Name  string   `json:"name"`
	Users []string `json:"users"`
	Count int      `json:"count"` // the number of users, if zero
}

// listedUsers is where history cuts a reaction's list of people.
const listedUsers = 50

// Remember puts messages into history without sending an event.
func (s *Server) Remember(messages ...Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range messages {
		m.Type = "message"
		others := slices.DeleteFunc(s.messages[m.Channel], func(old Message) bool { return old.TS == m.TS })
		s.messages[m.Channel] = append(others, m)
		slices.SortFunc(s.messages[m.Channel], func(a, b Message) int { return cmp.Compare(a.TS, b.TS) })
	}
}

// Forget takes messages out of a channel's history without sending an event.
func (s *Server) Forget(channel string, stamps ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages[channel] = slices.DeleteFunc(s.messages[channel], func(m Message) bool { return slices.Contains(stamps, m.TS) })
}

func (s *Server) answer(method string, r *http.Request) Object {
	switch method {
	case "apps.connections.open":
		return Object{"url": "ws://" + r.Host + "/link"}
	case "auth.test":
		return Object{"url": "https://example.slack.com/", "user": "reactions", "user_id": "U0BOT", "team_id": "T0EXAMPLE"}
	case "users.info":
		id := r.FormValue("user")
		name := strings.ToLower(strings.TrimPrefix(id, "U0"))
		profile := Object{"display_name": name}
		return Object{"user": Object{"id": id, "name": name, "is_bot": strings.HasSuffix(id, "BOT"), "profile": profile}}
	case "users.conversations", "conversations.list":
		if strings.Contains(r.FormValue("types"), "private_channel") && !strings.Contains(s.Scopes, "groups:read") {
			return failure("missing_scope")
		}
		var channels []Object
		for _, id := range []string{General, Design, Elsewhere} {
			if !s.Left[id] || method == "conversations.list" {
				channels = append(channels, s.channel(id))
			}
		}
		return page(s.PageSize, r, "channels", channels)
	}
	id := r.FormValue("channel")
	switch {
	case !slices.Contains([]string{General, Design, Elsewhere, Direct}, id):
		return failure("channel_not_found")
	case method == "conversations.info":
		channel := s.channel(id)
		if s.Terse {
			delete(channel, "is_member")
		}
		return Object{"channel": channel}
	case s.Left[id]:
		return failure("not_in_channel")
	}
	return s.answerFromHistory(method, r, s.messages[id])
}

func (s *Server) channel(id string) Object {
	if id == Direct {
		return Object{"id": id, "is_im": true}
	}
	return Object{"id": id, "name": strings.ToLower(id[2:]), "is_channel": true, "is_private": s.Private[id], "is_member": !s.Left[id]}
}

func (s *Server) answerFromHistory(method string, r *http.Request, all []Message) Object {
	inRange := func(m Message) bool {
		oldest := r.FormValue("oldest")
		latest := r.FormValue("latest")
		if m.TS == oldest || m.TS == latest {
			inclusive, _ := strconv.ParseBool(r.FormValue("inclusive"))
			return inclusive
		}
		return m.TS > oldest && (latest == "" || m.TS < latest)
	}
	var found []Message
	at := slices.IndexFunc(all, func(m Message) bool { return m.TS == r.FormValue("ts")+r.FormValue("timestamp") })
	switch {
	case method == "conversations.history":
		for _, m := range slices.Backward(all) {
			if inRange(m) && (m.ThreadTS == "" || m.Subtype == "thread_broadcast") {
				found = append(found, listing(m, all, listedUsers))
			}
		}
		return page(s.PageSize, r, "messages", found)
	case method == "conversations.replies" && at >= 0:
		opening := cmp.Or(all[at].ThreadTS, all[at].TS)
		var first []Message
		for _, m := range all {
			if m.TS == opening {
				first = append(first, listing(m, all, listedUsers))
			} else if m.ThreadTS == opening && inRange(m) {
				found = append(found, listing(m, all, listedUsers))
			}
		}
		reply := page(s.PageSize, r, "messages", found)
		reply["messages"] = append(first, reply["messages"].([]Message)...) // on every page
		return reply
	case method == "conversations.replies":
		return failure("thread_not_found")
	case method == "reactions.get" && at >= 0:
		return Object{"type": "message", "channel": all[at].Channel, "message": listing(all[at], all, 1000)}
	case method == "reactions.get":
		return failure("message_not_found")
	}
	return failure("unknown_method")
}

func listing(m Message, all []Message, mostUsers int) Message {
	for _, reply := range all {
		if reply.ThreadTS == m.TS {
			m.ThreadTS = m.TS
			m.ReplyCount++
			m.LatestReply = reply.TS
		}
	}
	m.Channel = ""
	m.Reactions = slices.Clone(m.Reactions)
	for i, r := range m.Reactions {
		m.Reactions[i] = Reaction{Name: r.Name, Count: max(r.Count, len(r.Users)), Users: r.Users[:min(len(r.Users), mostUsers)]}
	}
	return m
}

func page[T any](size int, r *http.Request, field string, all []T) Object {
	from, _ := strconv.Atoi(r.FormValue("cursor"))
	from = min(from, len(all))
	to := min(from+size, len(all))
	next := ""
	if to < len(all) {
		next = strconv.Itoa(to)
	}
	return Object{field: all[from:to], "has_more": next != "", "response_metadata": Object{"next_cursor": next}}
}
