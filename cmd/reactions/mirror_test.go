//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/standin/graph"
)

// A busyChannel is a seeded story, in which about a third of the changes take a reaction back.
type busyChannel struct {
	*bridge
	random       *rand.Rand
	at           time.Time
	ids, threads []string
	removals     int
}

// glyphs gives the meaning of each reactionType in the story.
var glyphs = [][2]string{{"like", "👍"}, {"heart", "❤️"}, {"laugh", "😆"}, {"🎉", "🎉"}, {"👀", "👀"}}

func newBusyChannel(b *bridge) *busyChannel {
	return &busyChannel{bridge: b, random: rand.New(rand.NewPCG(1, 2)), at: time.Now().AddDate(0, 0, -70)}
}

func (c *busyChannel) person() string { return fmt.Sprint("person", c.random.IntN(20)) }

func (c *busyChannel) next() time.Time {
	c.at = c.at.Add(time.Duration(1+c.random.IntN(1_800_000)) * time.Millisecond)
	return c.at
}

func (c *busyChannel) live(messages, changes int) {
	for range messages {
		m := graph.Message{User: c.person(), HTML: fmt.Sprint("Message ", len(c.ids)), At: c.next()}
		if len(c.ids)%3 != 0 {
			m.ReplyTo = c.threads[c.random.IntN(len(c.threads))]
		}
		if c.ids = append(c.ids, c.graph.Post(m)); m.ReplyTo == "" {
			c.threads = append(c.threads, c.ids[len(c.ids)-1])
		}
	}
	for range changes {
		id := c.ids[c.random.IntN(len(c.ids))]
		reaction := graph.Reaction{User: c.person(), Type: glyphs[c.random.IntN(len(glyphs))][0]}
		before := c.graph.Standing(id)
		if len(before) > 0 && c.random.IntN(5) < 2 {
			reaction = before[c.random.IntN(len(before))]
		}
		reaction.At = c.next()
		if c.graph.Toggle(id, reaction); len(c.graph.Standing(id)) < len(before) {
			c.removals++
		}
	}
}

// truth lists the reactions that stand in Teams, each under its person's ghost.
func (c *busyChannel) truth() (lines []string) {
	db, err := store.Open(c.Context(), filepath.Join(c.dir, "capture.db"))
	if err != nil {
		c.Fatal(err)
	}
	defer db.Close()
	for n, id := range c.ids {
		for _, r := range c.graph.Standing(id) {
			glyph := glyphs[slices.IndexFunc(glyphs, func(pair [2]string) bool { return pair[0] == r.Type })][1]
			lines = append(lines, fmt.Sprintf("Message %d %s @_reactions_%s:example.org %d", n, glyph, db.Hash(r.User), r.At.UnixMilli()))
		}
	}
	slices.Sort(lines)
	return lines
}

// roundTrip has three stretches. In each, the recorder is killed between two pages, and the
// mirror at its worst moment: the homeserver has taken a request, and the reply has not arrived.
func (c *busyChannel) roundTrip(messages, changes int) {
	share := func(total, stretch int) int { return total*(stretch+1)/3 - total*stretch/3 }
	for stretch, fatal := range []string{"/send/m.room.message/", "/send/m.reaction/", "/redact/"} {
		c.live(share(messages, stretch), share(changes, stretch))
		c.runUntilKilled(c.capture("--once"), 2, func(step func()) {
			c.graph.Set(func(s *graph.Settings) {
				s.ByCreation = stretch == 1
				s.PageSize = len(c.threads) - 1
				s.Fail = func(*http.Request) graph.Fault {
					step()
					return 0
				}
			})
		})
		c.graph.Set(func(s *graph.Settings) { s.PageSize = 50 }) // each further page would cost a second
		c.run(c.capture("--once")...)
		c.runUntilKilled(c.mirror("--once"), int64(messages/20), func(step func()) {
			c.onWrite.Store(new(func(r *http.Request) {
				if strings.Contains(r.URL.Path, fatal) {
					step()
				}
			}))
		})
		began := time.Now()
		output := strings.Split(strings.TrimSpace(c.run(c.mirror("--once")...)), "\n")
		c.Logf("in %v, %s", time.Since(began).Round(time.Millisecond), output[len(output)-1])
	}
	c.wantTheTruthInMatrix()

	before := c.requests.Load()
	c.run(c.capture("--once")...)
	if output := c.run(c.mirror("--once")...); c.requests.Load() != before || !strings.Contains(output, "nothing was sent") {
		c.Errorf("one more run made %d requests: %s", c.requests.Load()-before, output)
	}
}

func (c *busyChannel) wantTheTruthInMatrix() {
	room, events := c.readBack()
	var got []string
	for _, thread := range room.Threads {
		for _, m := range thread.Messages {
			for _, r := range m.Reactions {
				if r.Standing() {
					got = append(got, fmt.Sprintf("%s %s %s %d", m.Text, emoji.Glyph(r.Emoji.String()), r.User, r.At.UTC().UnixMilli()))
				}
			}
		}
	}
	slices.Sort(got)
	want := c.truth()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("standing reactions (-Teams +Matrix):\n%s", diff)
	}
	counts := []int{len(room.Threads), len(events["m.room.message"]), len(events["m.reaction"])}
	if !slices.Equal(counts, []int{len(c.threads), len(c.ids), len(want)}) {
		c.Errorf("Matrix has %v threads, messages and reactions", counts)
	}
	c.Logf("%d messages in %d threads, and %d standing reactions after %d removals", len(c.ids), len(c.threads), len(want), c.removals)
}

func TestMirrorRoundTrip(t *testing.T) {
	t.Parallel()
	c := newBusyChannel(standInBridge(t))
	c.graph.Set(func(s *graph.Settings) { s.Second = 0 })
	c.roundTrip(30, 150)
}

func TestMirrorRoundTripOnDendrite(t *testing.T) {
	c := newBusyChannel(dendriteBridge(t))
	c.roundTrip(1000, 5000)
	if t.Failed() {
		return
	}
	c.graph.Set(func(s *graph.Settings) { s.ByCreation = true })
	c.start(c.capture("--every", "10s"))
	c.start(c.mirror())
	testkit.Await(t, "a first sweep", func() bool {
		status, err := c.command([]string{"capture", "status", "--format", "json"}).Output()
		return err == nil && !strings.Contains(string(status), `"backfilled": false`)
	})
	c.reportDelay("the newest thread", c.threads[len(c.threads)-1])
	c.reportDelay("the oldest thread, which Graph lists last", c.threads[0])
}

// reportDelay adds a reaction each second for a minute, and times each one's way into Matrix.
func (c *busyChannel) reportDelay(where, id string) {
	const n = 60
	var mu sync.Mutex
	var delays []time.Duration
	c.onWrite.Store(new(func(r *http.Request) {
		millis, _ := strconv.ParseInt(r.URL.Query().Get("ts"), 10, 64)
		mu.Lock()
		defer mu.Unlock()
		delays = append(delays, time.Since(time.UnixMilli(millis)).Round(time.Millisecond))
	}))
	pace := time.Tick(time.Second)
	for i := range n {
		<-pace
		c.graph.Toggle(id, graph.Reaction{User: fmt.Sprint("person", i%20), Type: []string{"🚀", "🔥", "🙏"}[i/20], At: time.Now()})
	}
	testkit.Await(c, "the reactions", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return len(delays) == n
	})
	slices.Sort(delays)
	c.Logf("a reaction to %s appears after %v to %v, with a median of %v", where, delays[0], delays[n-1], delays[n/2])
}

func TestMirrorPrivacyOnDendrite(t *testing.T) {
	b := dendriteBridge(t)
	at := time.Now().Add(-time.Hour)
	ask := b.graph.Post(graph.Message{User: "zelda", HTML: "Secret one", At: at})
	reply := b.graph.Post(graph.Message{ReplyTo: ask, User: "bo", HTML: "Yes", At: at.Add(time.Minute)})
	for _, user := range []string{"zelda", "bo", "cy"} {
		b.graph.Toggle(reply, graph.Reaction{User: user, Type: "like", At: at.Add(2 * time.Minute)})
	}
	carry := func() string {
		b.run(b.capture("--once")...)
		return b.run(b.mirror("--once")...)
	}
	carry()
	b.graph.Edit(ask, "Secret two", time.Now())
	carry()
	b.run("capture", "person", "zelda", "--erase")
	carry()
	_, events := b.readBack()
	if left := regexp.MustCompile(`(?i).{0,200}(zelda|secret)`).FindString(fmt.Sprint(events)); left != "" || len(events["m.reaction"]) != 2 {
		t.Errorf("after an erasure the room has %d reactions, and %q", len(events["m.reaction"]), left)
	}

	const invite = `"invite":["@bot:example.org"]`
	b.token = b.register("bot")
	b.createRoom(invite)
	output := carry()
	if _, events = b.readBack(); len(events["m.reaction"]) != 1 || !strings.Contains(output, "will read as one") {
		t.Errorf("a bot sent %v, and said %s", events, output)
	}
	for reason, fields := range map[string]string{
		"is a direct chat": `"is_direct":true`,
		"is encrypted":     `"initial_state":[{"type":"m.room.encryption","state_key":"","content":{"algorithm":"m.megolm.v1.aes-sha2"}}]`,
	} {
		b.createRoom(invite + "," + fields)
		if output, err := b.command(b.mirror("--once")).CombinedOutput(); err == nil || !strings.Contains(string(output), reason) {
			t.Errorf("a room that %s: %v: %s", reason, err, output)
		}
	}
}
