package classify

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// A Place locates a message.
type Place struct {
	Room    *Room
	Thread  *corpus.Thread
	Message *corpus.Message
}

// Where returns the place itself, so that whatever embeds one can be asked for it.
func (p Place) Where() Place { return p }

// URL returns the message's link, or else its thread's.
func (p Place) URL() string {
	if p.Thread == nil { // as on a verdict from Judge
		return p.Message.URL
	}
	return cmp.Or(p.Message.URL, p.Thread.URL)
}

// ByMaintainer reports whether a maintainer wrote the message.
func (p Place) ByMaintainer() bool {
	return !p.Message.Bot && (p.Message.HasMaintainerRole() || (p.Room != nil && p.Room.maintainers[p.Message.User]))
}

// Announcement reports whether the thread tells of something and asks for
// nothing: a release, a thread with a category or label for announcements, or
// a maintainer's word of a release. Its 👍 are applause, and nobody waits in it.
// Where the room's roles are unknown, anyone's word of a release counts.
func (p Place) Announcement() bool {
	if p.knownAnnouncement() {
		return true
	}
	return p.Room != nil && !p.Room.RolesKnown && p.Thread.Kind == corpus.Issue && phrase.Announces(p.Thread.Title)
}

// knownAnnouncement is sure enough to keep a thread out of the tables too.
func (p Place) knownAnnouncement() bool {
	t := p.Thread
	if t == nil {
		return false
	}
	if t.Kind == corpus.Release || phrase.NamesAnnouncements(t.Category) || slices.ContainsFunc(t.Labels, phrase.NamesAnnouncements) {
		return true
	}
	p.Message = t.Opening()
	return t.Kind != corpus.Pull && p.Message != nil && p.ByMaintainer() && phrase.Announces(t.Title)
}

var defaultRules = sync.OnceValue(func() *rules {
	r, _ := newRules(DefaultOptions())
	return r
})

// rules returns those of the analysis, or the defaults for a place that no analysis made.
func (p Place) rules() *rules {
	if p.Room == nil || p.Room.rules == nil {
		return defaultRules()
	}
	return p.Room.rules
}

// about names what the thread is about: its title, and its room.
func (p Place) about() (title, room string) {
	if p.Thread != nil {
		title = p.Thread.Title
	}
	if p.Room != nil && p.Room.Room != nil {
		room = p.Room.ID
	}
	return title, room
}

// at returns the place of another message in the same thread.
func (p Place) at(m *corpus.Message) Place { return Place{p.Room, p.Thread, m} }

func comparePlaces(a, b Place) int {
	if order := strings.Compare(a.Message.ID, b.Message.ID); order != 0 {
		return order
	}
	return compareThreadIDs(a, b)
}

func compareThreadIDs(a, b Place) int {
	if order := strings.Compare(a.Thread.ID, b.Thread.ID); order != 0 {
		return order
	}
	return strings.Compare(a.Room.ID, b.Room.ID)
}
