package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// A room must have been read for this long before a post can be known as its author's first.
const firstPostHistory = 30 * day

// A Post is a chat thread that stood out in the period. It needs no reaction to have a time.
type Post struct {
	Place
	People  int         // behind Count
	Count   int         // replies in the period, or reactions
	Latest  corpus.Time // when it last gained one, as far as is known
	Doubted bool        // an answer may have come in the room, and not in its thread
}

// ChatPosts are the period's chat threads that stood out, each list with the most people first.
type ChatPosts struct {
	Discussed []*Post // by the people who replied in the period
	Liked     []*Post // posted in the period, by the people who reacted and were not against it
	Unmet     []*Post // people's first posts in any room, which nobody answered
}

// ChatPosts returns what stood out in the chat rooms.
func (f *Findings) ChatPosts() ChatPosts { return chatPosts.Of(f) }

var chatPosts = &Derived[ChatPosts]{func(f *Findings) (all ChatPosts) {
	var people personMap
	var firsts map[member]*corpus.Message
	least := f.Options.Thresholds.RisingPeople
	for _, room := range f.Rooms {
		for p := range room.openings {
			if p.Thread.Kind != corpus.Chat || p.Message.Bot {
				continue
			}
			if post := discussion(p, &people); post.People >= least {
				all.Discussed = append(all.Discussed, new(post))
			}
			if post := liking(p, &people); post.People >= least {
				all.Liked = append(all.Liked, new(post))
			}
			if post, unanswered := unmet(p); unanswered {
				if firsts == nil {
					firsts = cmp.Or(f.whole, f).firstChatMessages()
				}
				if firsts[member{room.Source, p.Message.User}] == p.Message {
					all.Unmet = append(all.Unmet, new(post))
				}
			}
		}
	}
	for _, posts := range [][]*Post{all.Discussed, all.Liked, all.Unmet} {
		slices.SortFunc(posts, func(a, b *Post) int {
			return cmp.Or(cmp.Compare(b.People, a.People), cmp.Compare(b.Count, a.Count), cmp.Compare(b.Latest, a.Latest),
				comparePlaces(a.Place, b.Place))
		})
	}
	return all
}}

func discussion(thread Place, people *personMap) Post {
	post, messages := Post{Place: thread}, thread.Thread.Messages
	people.Reset(len(messages))
	for i := len(messages) - 1; i > 0 && thread.Room.InPeriod(messages[i].At); i-- {
		if m := &messages[i]; !m.Bot {
			post.Count++
			post.Latest = max(post.Latest, m.At)
			post.People += oneIf(new(Sides).count(people, m.User, 0))
		}
	}
	return post
}

func liking(thread Place, people *personMap) Post {
	m := thread.Message
	if !thread.Room.InPeriod(m.At) {
		return Post{}
	}
	t := thread.tally(0, thread.Room.AsOf, people)
	if t.Against > t.For {
		return Post{}
	}
	// Where only counts are known, one person may be behind several emoji.
	counted, most := 0, 0
	for _, c := range m.Unattributed {
		counted, most = counted+c.N, max(most, c.N)
	}
	return Post{Place: thread, People: t.people - counted + most - t.Against, Count: thread.audienceReactions(), Latest: max(t.latest, m.At)}
}

func (p Place) audienceReactions() (n int) {
	for i := range p.Message.Reactions {
		n += oneIf(p.Message.Reactions[i].Standing() && p.Message.FromAudience(&p.Message.Reactions[i]))
	}
	for _, c := range p.Message.Unattributed {
		n += c.N
	}
	return n
}

// unmet reports whether a post's grace ran out in the period, and nobody else has written in its thread.
func unmet(thread Place) (Post, bool) {
	room, opening := thread.Room, thread.Message
	overdue := opening.At.Add(room.rules.ChatGrace)
	isReply := func(m corpus.Message) bool { return !m.Bot && !m.Root && !corpus.SamePerson(m.User, opening.User) }
	if !room.InPeriod(overdue) || overdue >= room.AsOf || opening.At < room.First.Add(firstPostHistory) ||
		room.RepliesMissing || thread.Thread.Incomplete || room.mayHideReply(opening.At, room.AsOf) ||
		slices.ContainsFunc(thread.Thread.Messages, isReply) {
		return Post{}, false
	}
	laterTalk := room.talk.after(Ask{Place: thread, Since: opening.At, Overdue: overdue})
	return Post{Place: thread, People: 1, Count: thread.audienceReactions(), Latest: overdue, Doubted: laterTalk > 0}, true
}

// A member is one person in the rooms of one service.
type member struct {
	source string
	name   corpus.Name
}

// firstChatMessages returns each member's earliest: whoever has written in another room is no newcomer. A deleted account is no one person.
func (f *Findings) firstChatMessages() map[member]*corpus.Message {
	firsts := map[member]*corpus.Message{}
	for _, room := range f.Rooms {
		for p := range room.Places {
			m, who := p.Message, member{room.Source, p.Message.User}
			if p.Thread.Kind == corpus.Chat && m.User != corpus.Ghost && (firsts[who] == nil || m.At < firsts[who].At) {
				firsts[who] = m
			}
		}
	}
	return firsts
}
