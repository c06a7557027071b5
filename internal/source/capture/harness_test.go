package capture_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/discord"
	"github.com/reactions/reactions/internal/source/capture/slack"
	"github.com/reactions/reactions/internal/source/capture/store"
	fakediscord "github.com/reactions/reactions/internal/testkit/standin/discord"
	fakeslack "github.com/reactions/reactions/internal/testkit/standin/slack"
)

// These tests mostly wait, so more can run at once than there are cores.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // the command line still overrides it
	m.Run()
}

// A rig runs the recorder in the test's process, and looks at its database as
// another program would.
type rig struct {
	testing.TB
	capture.Options
	skew atomic.Int64 // added to the system clock
	run  func(context.Context) error
	done chan error
	stop context.CancelFunc
}

func newRig(t testing.TB, service capture.Service) *rig {
	r := &rig{TB: t}
	r.Options = capture.Options{
		Service: service, Path: filepath.Join(t.TempDir(), "capture.db"), Channels: []string{"general"},
		Log:          slog.New(slog.NewTextHandler(t.Output(), nil)),
		Now:          func() time.Time { return time.Now().Add(time.Duration(r.skew.Load())) },
		SilenceLimit: 90 * time.Second, KeepRemoved: time.Hour, FirstRetry: 20 * time.Millisecond,
	}
	r.run = func(ctx context.Context) error { return capture.Record(ctx, r.Options) }
	return r
}

func slackRig(t testing.TB) (*rig, *fakeslack.Server) {
	server := fakeslack.Start(t)
	return newRig(t, slack.New(slack.Options{AppToken: fakeslack.AppToken, BotToken: fakeslack.BotToken, APIURL: server.URL})), server
}

func discordRig(t testing.TB) (*rig, *fakediscord.Server) {
	server := fakediscord.Start(t)
	return newRig(t, discord.New(discord.Options{Token: fakediscord.Token, APIURL: server.URL})), server
}

// launch starts the recorder.
func (r *rig) launch() {
	ctx, stop := context.WithCancel(context.Background())
	r.done = make(chan error, 1)
	r.stop = stop
	var running sync.WaitGroup
	running.Go(func() { r.done <- r.run(ctx) })
	r.Cleanup(func() {
		stop()
		running.Wait()
	})
}

// start returns once the recorder is listening.
func (r *rig) start() {
	r.Helper()
	r.launch()
	r.awaitListening()
}

func (r *rig) shutDown() {
	r.Helper()
	r.stop()
	r.must(<-r.done)
}

// wantExit checks that the recorder stops by itself, with the given words.
func (r *rig) wantExit(words string) {
	r.Helper()
	select {
	case err := <-r.done:
		if err == nil || !strings.Contains(err.Error(), words) {
			r.Fatalf("the recorder stopped with %v, want %q", err, words)
		}
	case <-time.After(patience):
		r.Fatalf("the recorder did not stop with %q", words)
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

const patience = 30 * time.Second

func (r *rig) await(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("timed out waiting for %s; the status is %+v", what, r.status())
		}
	}
}

func (r *rig) awaitListening() {
	r.Helper()
	r.await("listening", func() bool { return r.status().Listening })
}

// awaitGaps waits until the recorder has shown life after the given gaps.
func (r *rig) awaitGaps(reasons ...store.Reason) (gaps []store.Gap) {
	r.Helper()
	r.await(fmt.Sprint("the gaps ", reasons), func() bool {
		status := r.status()
		gaps = status.Gaps
		return status.Listening && slices.Equal(reasonsOf(gaps), reasons) &&
			(len(gaps) == 0 || status.Rooms[0].Watermark.Sub(gaps[len(gaps)-1].End) > fakeslack.PingEvery/2)
	})
	return gaps
}

func reasonsOf(gaps []store.Gap) (reasons []store.Reason) {
	for _, g := range gaps {
		reasons = append(reasons, g.Reason)
	}
	return reasons
}

// status is empty until the database has been made.
func (r *rig) status() *store.Status {
	r.Helper()
	s, err := store.Open(context.Background(), r.Path)
	if err != nil {
		return &store.Status{}
	}
	defer s.Close()
	status, err := s.Status(context.Background(), store.TimeOf(r.Now()))
	r.must(err)
	return status
}

// room returns the first room of the corpus.
func (r *rig) room() *corpus.Room {
	r.Helper()
	c, err := store.ReadCorpus(context.Background(), r.Path, r.Now())
	r.must(err)
	return &c.Rooms[0]
}

// transcript writes a room with one message a line, and replies indented. An
// untimed reaction has a "?", and a removed one a "-".
func transcript(room *corpus.Room) string {
	var lines []string
	for _, thread := range room.Threads {
		for _, m := range thread.Messages {
			line := fmt.Sprintf("%s%s: %s", mark(!m.Root, "  "), m.User, m.Text)
			for _, r := range m.Reactions {
				line += fmt.Sprintf(" [%s%s %s%s%s]", mark(!r.Standing(), "-"), r.Emoji, r.User, mark(!r.Timed(), "?"), mark(r.Bot, " bot"))
			}
			for _, count := range m.Unattributed {
				line += fmt.Sprintf(" [%s ×%d]", count.Emoji, count.N)
			}
			line += mark(m.Root && thread.Title != "", " «"+thread.Title+"»") + mark(m.Incomplete, " (incomplete)")
			lines = append(lines, line+mark(m.ID == thread.Messages[0].ID && thread.Incomplete, " (replies unknown)"))
		}
	}
	return "\n" + strings.Join(lines, "\n")
}

func mark(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func (r *rig) awaitTranscript(want string) {
	r.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		got := transcript(r.room())
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			r.Fatalf("transcript (-want +got):\n%s", cmp.Diff(want, got))
		}
	}
}

// near checks a time in the ledger against the truth.
func (r *rig) near(what string, got store.Time, want time.Time) {
	r.Helper()
	if off := got.UTC().Sub(want); off.Abs() > 2*time.Second {
		r.Errorf("%s is %v off", what, off)
	}
}

// ticks returns a source of distinct times from now on.
func ticks() func() time.Time {
	now := time.Now()
	return func() time.Time {
		now = now.Add(time.Millisecond)
		return now
	}
}
