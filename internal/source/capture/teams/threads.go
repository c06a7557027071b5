package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/source/loosejson"
	"github.com/reactions/reactions/internal/source/scrub"
	"github.com/reactions/reactions/internal/source/teams"
)

// Threads implements [capture.Poller].
func (s *Service) Threads(ctx context.Context, room, cursor string) (capture.Listing, error) {
	c := s.rooms[room]
	page, err := s.get(ctx, cmp.Or(cursor, c.address+"/messages?$top=50&$expand=replies"), c.pacer)
	switch {
	case cursor != "" && errors.Is(err, errBadRequest):
		return capture.Listing{}, capture.ErrStaleCursor
	case errors.Is(err, errForbidden):
		return capture.Listing{}, fmt.Errorf("%w; it needs ChannelMessage.Read.All, with an administrator's consent", err)
	case errors.Is(err, capture.ErrUnavailable):
		return capture.Listing{}, fmt.Errorf("%w; check the ids of the team and the channel, and the API's address", err)
	case err != nil:
		return capture.Listing{}, err
	}
	return s.listing(room, page)
}

func (s *Service) listing(room string, page loosejson.Value) (capture.Listing, error) {
	items, next, err := collection(page)
	listing := capture.Listing{Next: next}
	r := reader{Service: s, room: room, emoji: scrub.Emoji{}}
	for _, item := range items {
		thread := capture.PolledThread{ID: item.Word("id"), At: timeOf(item.Time("createdDateTime"))}
		if post := r.add(&thread, item); !post.Expanded && thread.ID != "" {
			thread.More = s.rooms[room].address + "/messages/" + url.PathEscape(thread.ID) + "/replies?$top=50"
		} else {
			thread.More = post.MoreReplies
		}
		listing.Threads = append(listing.Threads, thread)
	}
	return listing, err
}

// Replies implements [capture.Poller].
func (s *Service) Replies(ctx context.Context, room, id, cursor string) (capture.PolledThread, error) {
	page, err := s.get(ctx, cursor, s.rooms[room].pacer)
	if err != nil {
		return capture.PolledThread{}, err
	}
	items, next, err := collection(page)
	thread := capture.PolledThread{ID: id, More: next}
	r := reader{Service: s, room: room, emoji: scrub.Emoji{}}
	for _, item := range items {
		r.add(&thread, item)
	}
	return thread, err
}

// A reader turns one page's messages into changes.
type reader struct {
	*Service
	room  string
	emoji scrub.Emoji
}

// add puts a message, and any replies inside it, into their thread.
func (r reader) add(thread *capture.PolledThread, item loosejson.Value) teams.Post {
	post := teams.ReadPost(item, r.emoji)
	if post.MalformedReactions > 0 {
		r.warnOnce("skipped a malformed reaction", "thread", thread.ID)
	}
	if post.Unusable > 0 {
		thread.Damaged = true
		r.warnOnce("skipped a message that has no id or no time", "thread", thread.ID)
	}
	for _, key := range post.UnknownKeys {
		r.warnOnce("kept an unknown kind of reaction as a custom emoji", "emoji", key)
	}
	records := map[string]loosejson.Value{}
	for _, record := range append([]loosejson.Value{item}, item.List("replies")...) {
		records[record.Word("id")] = record
		thread.ChangedAt = max(thread.ChangedAt, timeOf(record.Time("createdDateTime")), timeOf(record.Time("lastModifiedDateTime")))
	}
	for _, m := range post.Messages {
		ref := store.Ref{Room: r.room, Channel: r.room, ID: m.ID, At: timeOf(m.At)}
		if m.DeletedAt != 0 {
			thread.Deletions = append(thread.Deletions, store.Deletion{Ref: ref, DeletedAt: timeOf(m.DeletedAt)})
			continue
		}
		snapshot := r.snapshot(ref, &m, records[m.ID])
		if m.ID != thread.ID {
			snapshot.Thread.ID = thread.ID
		}
		for _, reaction := range snapshot.Reactions {
			thread.ChangedAt = max(thread.ChangedAt, reaction.At, reaction.RemovedAt)
		}
		thread.Messages = append(thread.Messages, snapshot)
	}
	return post
}

func (r reader) warnOnce(message, key, value string) {
	if _, warned := r.warned.LoadOrStore(message+value, true); !warned {
		r.options.Log.Warn(message, "channel", r.room, key, value)
	}
}

func (r reader) snapshot(ref store.Ref, m *teams.Message, record loosejson.Value) store.Snapshot {
	ref.Author = m.User.String()
	s := store.Snapshot{
		Message: store.Message{Ref: ref, Text: markUp(m.Text, record), EditedAt: timeOf(record.Time("lastEditedDateTime")), Bot: m.Bot},
		Subject: scrub.Text(m.Subject), URL: m.URL, Version: timeOf(m.ChangedAt),
	}
	// A person with no name is left for a look-up.
	meet := func(p store.Person) {
		if p.Name = scrub.Text(p.Name); p.Name != "" || p.Bot {
			s.People = append(s.People, p)
		}
	}
	meet(store.Person{ID: ref.Author, Name: m.UserName, Bot: m.Bot})
	for _, reaction := range m.Reactions {
		meet(store.Person{ID: reaction.User.String(), Bot: reaction.Bot})
		s.Reactions = append(s.Reactions, store.Listed{
			User: reaction.User.String(), Emoji: reaction.Emoji.String(), At: timeOf(reaction.At), RemovedAt: timeOf(reaction.RemovedAt),
		})
	}
	if record.Get("reactions").Kind != loosejson.Array {
		s.Doubts = []store.Doubt{{}}
	}
	for _, entry := range record.List("reactions") {
		user := scrub.ID(entry.Word("user", "user", "id"))
		meet(store.Person{ID: user, Name: entry.Word("user", "user", "displayName")})
		if !m.Whole {
			s.Doubts = append(s.Doubts, store.Doubt{User: user, Emoji: r.emojiOf(entry)})
		}
	}
	return s
}

// emojiOf returns the name of an entry's emoji, or "" if that is in doubt.
func (r reader) emojiOf(entry loosejson.Value) string {
	if kind := entry.Word("reactionType"); kind != "" && !strings.EqualFold(kind, "custom") {
		name, _ := teams.Emoji(kind, r.emoji)
		return name.String()
	}
	return ""
}

// markUp writes text in the form that [store.Snapshot] asks for.
func markUp(text string, record loosejson.Value) string {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	mentions := slices.Clone(record.List("mentions"))
	// One name can be the start of another.
	slices.SortStableFunc(mentions, func(a, b loosejson.Value) int { return len(b.Word("mentionText")) - len(a.Word("mentionText")) })
	var pairs []string
	for _, mention := range mentions {
		id := scrub.ID(mention.Word("mentioned", "user", "id"))
		name := escape(strings.Join(strings.Fields(mention.Word("mentionText")), " "))
		if id != "" && name != "" && !strings.ContainsAny(id, "<>|") {
			pairs = append(pairs, "@"+name, "<@"+id+"|"+name+">")
		}
	}
	return strings.NewReplacer(pairs...).Replace(escape(scrub.Text(text)))
}

func timeOf(t corpus.Time) store.Time {
	if t == 0 {
		return 0
	}
	return store.TimeOf(t.UTC())
}
