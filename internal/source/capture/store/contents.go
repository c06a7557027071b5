package store

import (
	"context"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/chatid"
)

// Contents are a database's rooms at one moment, with what a corpus cannot say of them.
// Rooms and messages have their ids in the corpus.
type Contents struct {
	Source  string
	Rooms   []corpus.Room
	Names   map[string]string // of people, by id
	Deleted map[string]bool   // messages
	Awaited map[string]bool   // messages that have not been looked up yet
	Erased  map[string]bool   // people, by [Store.Hash]
	// Scrubbed are the messages in which an erased person was mentioned.
	Scrubbed map[string]bool
}

// Contents lists every room, and reads the threads of those that are chosen.
func (s *Store) Contents(ctx context.Context, choose func(*corpus.Room) bool) (*Contents, error) {
	c := &Contents{
		Source: s.source, Names: map[string]string{}, Deleted: map[string]bool{}, Awaited: map[string]bool{},
		Erased: map[string]bool{}, Scrubbed: map[string]bool{},
	}
	err := s.read(ctx, func(t *tx) {
		rooms := t.rooms(0)
		names := t.directory(rooms)
		for id, person := range names {
			c.Names[id] = person.Name
		}
		for _, status := range rooms {
			room := corpus.Room{ID: chatid.Room(s.source, status.ID), Name: status.Name}
			if choose(&room) {
				room = t.readRoom(status, names)
				c.readStates(t, status.ID, room.ID)
			}
			c.Rooms = append(c.Rooms, room)
		}
		for _, digest := range list(t, column[[]byte], `SELECT digest FROM erased`) {
			c.Erased[shorten(digest)] = true
		}
	})
	(&corpus.Corpus{Source: s.source, Rooms: c.Rooms}).Normalize()
	return c, err
}

func (c *Contents) readStates(t *tx, room, corpusRoom string) {
	var id, state string
	t.each(`SELECT id, state FROM messages WHERE room = ? AND state IN ('deleted', 'wanted')`, []any{room}, []any{&id, &state}, func() {
		if state == "deleted" {
			c.Deleted[chatid.Message(corpusRoom, id)] = true
		} else {
			c.Awaited[chatid.Message(corpusRoom, id)] = true
		}
	})
	t.each(`SELECT id FROM messages WHERE room = ? AND instr(text, ?)`, []any{room, "<@" + nobody + ">"}, []any{&id}, func() {
		c.Scrubbed[chatid.Message(corpusRoom, id)] = true
	})
}
