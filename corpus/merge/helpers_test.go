package merge_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
)

var (
	start    = corpus.UnixMicro(1772442000e6)
	up       = corpus.NameOf("+1")
	notation = regexp.MustCompile(`^([a-z]+)([\d.]*)(?:-([\d.]+))?$`)
)

func at(seconds float64) corpus.Time { return start + corpus.Time(seconds*1e6) }

// reactions reads a notation for one emoji: "a" is a person's untimed reaction,
// "a5" one at 5 s, and "a5-9" one that was removed at 9 s.
func reactions(text string) (list []corpus.Reaction) {
	for word := range strings.FieldsSeq(text) {
		part := notation.FindStringSubmatch(word)
		r := corpus.Reaction{User: corpus.NameOf(part[1]), Emoji: up}
		if seconds, err := strconv.ParseFloat(part[2], 64); err == nil {
			r.At = at(seconds)
		}
		if seconds, err := strconv.ParseFloat(part[3], 64); err == nil {
			r.RemovedAt = at(seconds)
		}
		list = append(list, r)
	}
	return list
}

func spell(list []corpus.Reaction) string {
	var words []string
	for _, r := range list {
		word := r.User.String()
		if r.Timed() {
			word += fmt.Sprint(r.At.Since(start))
		}
		if !r.Standing() {
			word += fmt.Sprint("-", r.RemovedAt.Since(start))
		}
		words = append(words, word)
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

const room = "slack:C1"

func message(named string, counted int) corpus.Message {
	m := corpus.Message{ID: room + "/1", At: start, Root: true, Reactions: reactions(named)}
	if counted > 0 {
		m.Unattributed = []corpus.Count{{Emoji: up, N: counted}}
	}
	return m
}

// thread makes a thread whose messages have one letter for an id.
func thread(id, messages string) corpus.Thread {
	t := corpus.Thread{ID: room + "/" + id}
	for _, m := range messages {
		t.Messages = append(t.Messages, corpus.Message{ID: room + "/" + string(m), At: at(float64(m)), Root: string(m) == id})
	}
	return t
}

// source makes a normalized corpus of one room, from copies of the threads.
func source(fetched float64, threads ...corpus.Thread) *corpus.Corpus {
	threads = slices.Clone(threads)
	for i := range threads {
		threads[i].Messages = slices.Clone(threads[i].Messages)
		for j := range threads[i].Messages {
			m := &threads[i].Messages[j]
			m.Reactions, m.Unattributed = slices.Clone(m.Reactions), slices.Clone(m.Unattributed)
		}
	}
	c := &corpus.Corpus{Rooms: []corpus.Room{{ID: room, Source: "slack", FetchedAt: at(fetched), Threads: threads}}}
	c.Normalize()
	return c
}

func holding(fetched float64, m corpus.Message) *corpus.Corpus {
	return source(fetched, corpus.Thread{ID: m.ID, Messages: []corpus.Message{m}})
}

type failer interface{ Fatal(...any) }

func union(t failer, corpora ...*corpus.Corpus) *corpus.Room {
	c, err := merge.Union(corpora...)
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Repairs) > 0 {
		t.Fatal("the union needed repairs: ", c.Repairs)
	}
	return &c.Rooms[0]
}

// layout writes each thread as "id:messages", with its opening in capitals.
func layout(r *corpus.Room) string {
	var threads []string
	for _, t := range r.Threads {
		text := strings.TrimPrefix(t.ID, room+"/") + ":"
		for _, m := range t.Messages {
			id := strings.TrimPrefix(m.ID, room+"/")
			if m.Root {
				id = strings.ToUpper(id)
			}
			text += id
		}
		threads = append(threads, text)
	}
	return strings.Join(threads, " ")
}
