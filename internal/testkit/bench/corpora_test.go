//go:build unix

package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/source/simulate"
)

// Each helper takes the path of a corpus.
var helpers = map[string]func(path string) error{
	"baseline":       decodeWithStandardLibrary,
	"foreign-layout": writeForeignLayout,
	"20000-threads":  writeProject(20_000),
	"200000-threads": writeProject(200_000),
	"one-huge-message": reshape(1000, func(c *corpus.Corpus) {
		m := &c.Rooms[0].Threads[0].Messages[0]
		for i := range 100000 {
			m.Reactions = append(m.Reactions, corpus.Reaction{
				User: corpus.NameOf(fmt.Sprint("sim-", i)), Emoji: corpus.NameOf([]string{"+1", "-1", "heart"}[i%3]),
				At: m.At.Add(time.Duration(i*7919%172800) * time.Second),
			})
		}
	}),
	"one-huge-thread": reshape(1000000, func(c *corpus.Corpus) {
		huge := c.Rooms[0].Threads[0]
		for _, room := range c.Rooms {
			for _, t := range room.Threads {
				huge.Messages = append(huge.Messages, t.Messages[1:]...)
			}
		}
		for i := 0; len(huge.Messages) <= 50000; i++ {
			huge.Messages = append(huge.Messages, corpus.Message{ID: fmt.Sprint("extra-", i), At: huge.Messages[0].At, Text: "+1"})
		}
		c.Rooms = []corpus.Room{{ID: "fictional/one", Threads: []corpus.Thread{huge}}}
	}),
	"one-room": reshape(1000000, func(c *corpus.Corpus) {
		one := corpus.Room{ID: "fictional/one"}
		for _, room := range c.Rooms {
			one.Threads = append(one.Threads, room.Threads...)
		}
		c.Rooms = []corpus.Room{one}
	}),
	"many-rooms": reshape(1000000, func(c *corpus.Corpus) {
		rooms, dealt := make([]corpus.Room, 5000), 0
		for _, room := range c.Rooms {
			for _, t := range room.Threads {
				target := &rooms[dealt%len(rooms)]
				target.ID, target.Threads = fmt.Sprint("fictional/room-", dealt%len(rooms)), append(target.Threads, t)
				dealt++
			}
		}
		c.Rooms = rooms
	}),
}

func reshape(reactions int, change func(*corpus.Corpus)) func(string) error {
	return func(path string) error {
		c := simulate.Corpus(reactions, 1)
		change(c)
		return file.Write(context.Background(), path, c)
	}
}

// writeForeignLayout writes a million reactions as another tool might: on one
// line, with sorted keys, shuffled lists, and times with fractions and offsets.
func writeForeignLayout(path string) error {
	c, random := simulate.Corpus(1000000, 1), rand.New(rand.NewPCG(1, 1))
	for _, room := range c.Rooms {
		shuffle(random, room.Threads)
		for _, t := range room.Threads {
			shuffle(random, t.Messages)
			for _, m := range t.Messages {
				shuffle(random, m.Reactions)
			}
		}
	}
	var ours bytes.Buffer
	if err := file.Encode(&ours, c); err != nil {
		return err
	}
	var tree any
	if err := json.Unmarshal(regexp.MustCompile(`(:\d\d)Z"`).ReplaceAll(ours.Bytes(), []byte(`$1.000000+00:00"`)), &tree); err != nil {
		return err
	}
	text, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
