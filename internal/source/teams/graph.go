// Package teams reads Microsoft Teams messages, alike for exports and for polling.
package teams

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/chattext"
	"github.com/reactions/reactions/internal/source/loosejson"
	"github.com/reactions/reactions/internal/source/scrub"
)

// Source is the source of a Teams room.
const Source = "teams"

// A Post is one of Microsoft Graph's chatMessage resources, with the replies inside it.
type Post struct {
	Channel, Chat string    // Graph's id of the place where it was posted; one at most is set
	Messages      []Message // itself and then its replies, less those that were skipped
	Expanded      bool      // its replies were asked for
	MoreReplies   string    // the address of the replies that did not fit

	// What was skipped: notices such as joins, records with no id or time, and reactions.
	Notices, Unusable, MalformedReactions int
	UnknownKeys                           []string // a name for each use of one; they are kept as custom emoji
}

// A Message is a post or a reply. Its ID and ParentID are Graph's own, and its
// reactions include those that its history shows were removed.
type Message struct {
	corpus.Message
	Subject   string      // of a post
	ChangedAt corpus.Time // its latest edit or reaction, if Graph says
	DeletedAt corpus.Time // if this is set, it has only its ids and its time
	// Whole says that every standing reaction is listed, so one that is missing has gone.
	Whole bool
}

// ReadPost reads one chatMessage. It keeps what is sound, and counts the rest.
func ReadPost(v loosejson.Value, names scrub.Emoji) Post {
	p := postReader{names: names}
	if p.Channel = v.Word("channelIdentity", "channelId"); p.Channel == "" {
		p.Chat = v.Word("chatId")
	}
	p.Expanded = v.Has("replies")
	p.MoreReplies = v.Word("replies@odata.nextLink")
	p.message(v, "")
	replies := v.List("replies")
	if page := v.Get("replies"); page.Has("value") { // a script has put a whole reply of Graph's here
		replies = page.List("value")
		p.MoreReplies = page.Word("@odata.nextLink")
	}
	for _, reply := range replies {
		p.message(reply, v.Word("id"))
	}
	return p.Post
}

type postReader struct {
	Post
	names scrub.Emoji
}

func (p *postReader) message(v loosejson.Value, parent string) {
	m := Message{
		Message:   corpus.Message{ID: v.Word("id"), ParentID: cmp.Or(v.Word("replyToId"), parent), At: v.Time("createdDateTime")},
		DeletedAt: v.Time("deletedDateTime"),
	}
	switch kind := v.Word("messageType"); {
	case m.ID == "" || m.At == 0:
		p.Unusable++
		return
	case kind != "" && !strings.EqualFold(kind, "message"):
		p.Notices++
		return
	case m.DeletedAt == 0:
		m.readContent(v)
		p.reactions(&m, v)
	}
	p.Messages = append(p.Messages, m)
}

func (m *Message) readContent(v loosejson.Value) {
	m.User, m.UserName, m.Bot = identity(v.Get("from"))
	m.ChangedAt = v.Time("lastModifiedDateTime")
	m.URL = v.Word("webUrl")
	m.Text = v.Get("body", "content").Text
	if !strings.EqualFold(v.Word("body", "contentType"), "text") {
		m.Text = HTMLText(m.Text)
	}
	for _, attachment := range v.List("attachments") {
		if attachment.Word("contentType") == "forwardedMessageReference" {
			m.Text = chattext.WithForwarded(m.Text, HTMLText(attachment.Get("content").Unwrapped().Get("originalMessageContent").Text))
		}
	}
	for _, mention := range v.List("mentions") {
		if id := mention.Word("mentioned", "user", "id"); id != "" {
			m.Mentions = append(m.Mentions, id)
		}
	}
	if m.ParentID == "" {
		m.Subject = v.Word("subject")
	}
}

func identity(set loosejson.Value) (id corpus.Name, name string, bot bool) {
	who := set.Get("user")
	if bot = who.Word("id") == "" && set.Word("application", "id") != ""; bot {
		who = set.Get("application")
	}
	return scrub.Person(who.Word("id")), who.Word("displayName"), bot
}

// reactions takes what stands from the list, and what was removed from the
// history, which repeats the list.
func (p *postReader) reactions(m *Message, v loosejson.Value) {
	before := p.MalformedReactions
	if !v.IsList("reactions") {
		p.MalformedReactions++
	}
	for _, entry := range v.List("reactions") {
		if r, ok := p.reaction(entry); ok && r.Timed() {
			m.Reactions = append(m.Reactions, r)
		} else {
			p.MalformedReactions++
		}
	}
	m.Whole = v.Has("reactions") && p.MalformedReactions == before
	history := p.history(m, v.List("messageHistory"))
	if len(history) == 0 {
		return
	}
	if m.Whole {
		history = slices.DeleteFunc(history, func(r corpus.Reaction) bool { return r.Standing() })
	}
	m.Reactions = reconcile.Reactions(history, m.Reactions)
}

func (p *postReader) history(m *Message, items []loosejson.Value) []corpus.Reaction {
	var events []corpus.Reaction
	for _, item := range items {
		actions, when := strings.ToLower(item.Word("actions")), item.Time("modifiedDateTime")
		added, removed := strings.Contains(actions, "reactionadded"), strings.Contains(actions, "reactionremoved")
		if !added && !removed {
			continue
		}
		r, ok := p.reaction(item.Get("reaction"))
		if !ok || when == 0 {
			p.MalformedReactions++
			continue
		}
		if added {
			r.At = cmp.Or(r.At, when)
		}
		if r.Timed() && (added || r.At < when) {
			events = append(events, r)
		}
		if removed {
			events = append(events, corpus.Reaction{User: r.User, Emoji: r.Emoji, Bot: r.Bot, RemovedAt: when})
		}
		m.ChangedAt = max(m.ChangedAt, when)
	}
	return reconcile.Replay(events)
}

func (p *postReader) reaction(v loosejson.Value) (r corpus.Reaction, ok bool) {
	r.User, _, r.Bot = identity(v.Get("user"))
	kind := v.Word("reactionType")
	if kind == "" || r.User == (corpus.Name{}) {
		return r, false
	}
	r.At = v.Time("createdDateTime")
	if strings.EqualFold(kind, "custom") {
		r.Emoji = p.names.Fold(cmp.Or(v.Word("displayName"), "custom"))
	} else if r.Emoji, ok = Emoji(kind, p.names); !ok {
		p.UnknownKeys = append(p.UnknownKeys, r.Emoji.String())
	}
	return r, true
}
