package site_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
)

// If no byte depends on it, no remainder can give it away.
func TestAnAuthorsOwnReactionLeavesNoTrace(t *testing.T) {
	t.Parallel()
	reacting := func(authors int) *corpus.Corpus {
		seen := map[corpus.Name]bool{}
		return eachMessage(small(), func(m *corpus.Message) {
			m.Reactions = slices.DeleteFunc(m.Reactions, func(r corpus.Reaction) bool { return r.User == m.User })
			if len(m.Reactions) > 5 && len(seen) < authors {
				seen[m.User] = true
				m.Reactions = append(m.Reactions, corpus.Reaction{User: m.User, Emoji: corpus.NameOf("-1"), At: m.At + 60e6})
			}
		})
	}
	without := files(t, reacting(0), publish.Options{})
	for name, content := range files(t, reacting(2), publish.Options{}) {
		if content != without[name] {
			t.Errorf("%s changes with two authors' reactions", name)
		}
	}
	// Among many, each is hidden in a room's totals.
	for name, content := range files(t, reacting(1000), publish.Options{}) {
		if strings.HasPrefix(name, "thread-") && content != without[name] {
			t.Errorf("%s changes with its authors' reactions", name)
		}
	}
}

func TestAccountsThatOnlyReactAppearInNoFile(t *testing.T) {
	marked := func() *corpus.Corpus {
		return eachMessage(simulate.Sample(), func(m *corpus.Message) {
			for i, r := range m.Reactions {
				m.Reactions[i].User = corpus.NameOf("only-reacts-" + r.User.String())
			}
		})
	}
	for _, names := range []bool{false, true} {
		found := ""
		for name, content := range files(t, marked(), publish.Options{Names: names}) {
			if strings.Contains(content, "only-reacts-") {
				found = name
			}
		}
		if (found != "") != names {
			t.Errorf("with names %v, a reactor's login is in %q", names, found)
		}
	}
}

func TestPrivateRoomsAreLeftOut(t *testing.T) {
	for _, include := range []bool{false, true} {
		c := small()
		c.Rooms[0].Private, c.Rooms[1].Direct = true, true
		private, direct := c.Rooms[0].ID, c.Rooms[1].ID
		c.Repairs.Add("things mended", 2, direct)
		all, shown := files(t, c, publish.Options{IncludePrivate: include}), false
		for name, content := range all {
			shown = shown || strings.Contains(content, private)
			if strings.Contains(content, direct) {
				t.Errorf("%s names a direct conversation", name)
			}
		}
		if says := strings.Contains(all["index.html"], "1 private room is left out"); shown != include || says == include {
			t.Errorf("include %v: shown %v, and said to be left out %v", include, shown, says)
		}
		if !strings.Contains(all["index.html"], "things mended (2)") {
			t.Error("the repairs are not shown")
		}
	}
}

// If no byte depends on whether a writer is also a reactor, no figure can show that a named person reacted.
func TestAPrivateRoomsSiteIsTheSameWhoeverReacted(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		room := func(strangers bool) *corpus.Corpus {
			c := simulate.Corpus(1200, seed+1)
			random := rand.New(rand.NewPCG(seed, 1))
			for i := range c.Rooms {
				c.Rooms[i].Private = true
				for j := range c.Rooms[i].Threads {
					letWritersReact(&c.Rooms[i].Threads[j], c.Rooms[i].FetchedAt, random, strangers)
				}
			}
			c.Normalize()
			c.Repairs = nil // of the repeats that this test makes
			return c
		}
		byStrangers := files(t, room(true), publish.Options{IncludePrivate: true})
		for name, content := range files(t, room(false), publish.Options{IncludePrivate: true}) {
			if content != byStrangers[name] {
				t.Errorf("seed %d: %s tells writers' reactions from strangers'", seed, name)
			}
		}
	}
}

// letWritersReact has a thread's writers vote on each other's messages and their own. With strangers,
// each reaction to another's message is by a stand-in for its maker, and nobody reacts to their own.
func letWritersReact(t *corpus.Thread, now corpus.Time, random *rand.Rand, strangers bool) {
	for i := range t.Messages {
		m := &t.Messages[i]
		writer, delay := t.Messages[random.IntN(len(t.Messages))].User, time.Duration(random.IntN(200))*time.Hour
		m.Reactions = append(m.Reactions, corpus.Reaction{User: writer, Emoji: corpus.NameOf("+1"), At: min(m.At.Add(delay), now)})
		if strangers {
			m.Reactions = slices.DeleteFunc(m.Reactions, func(r corpus.Reaction) bool { return m.ByAuthor(&r) })
			for j, r := range m.Reactions {
				if r.User != corpus.Ghost {
					m.Reactions[j].User = corpus.NameOf("stranger-" + r.User.String())
				}
			}
		}
	}
}
