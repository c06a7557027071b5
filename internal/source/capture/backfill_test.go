package capture_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/testkit/standin/discord"
	"github.com/reactions/reactions/internal/testkit/standin/slack"
)

func (r *rig) backfill(scope capture.Scope) capture.Summary {
	r.Helper()
	summaries, err := capture.Backfill(context.Background(), r.Options, scope)
	r.must(err)
	return summaries[0]
}

func day(n int) time.Time { return time.Date(2025, 1, n, 12, 0, 0, 0, time.UTC) }

func slackHistory(t *testing.T) (*rig, *slack.Server) {
	r, server := slackRig(t)
	server.Set(func(s *slack.Settings) { s.PageSize = 2 })
	on := func(n, thread int, user, text string) slack.Message {
		m := slack.Message{Channel: slack.General, TS: slack.TS(day(n)), User: user, Text: text}
		if thread != 0 {
			m.ThreadTS = slack.TS(day(thread))
		}
		return m
	}
	first := on(1, 0, "U0ADA", "First")
	broadcast := on(5, 2, "U0CY", "Three")
	notice := on(7, 0, "U0DEE", "joined")
	first.Reactions = []slack.Reaction{{Name: "+1", Users: []string{"U0BO", "U0CIBOT"}, Count: 5}}
	broadcast.Subtype = "thread_broadcast"
	notice.Subtype = "channel_join"
	server.Remember(first, on(2, 0, "U0ADA", "Count?"), on(3, 2, "U0BO", "One"), on(4, 2, "U0ADA", "Two"), broadcast,
		on(6, 0, "U0BO", "Alone"), notice, on(8, 0, "U0CY", "Last?"), on(9, 8, "U0DEE", "Yes"))
	return r, server
}

const wholeSlackHistory = `
U0ADA: First [+1 U0BO?] [+1 U0CIBOT? bot] [+1 ×3] (incomplete)
U0ADA: Count? (incomplete)
  U0BO: One (incomplete)
  U0ADA: Two (incomplete)
  U0CY: Three (incomplete)
U0BO: Alone (incomplete)
U0CY: Last? (incomplete)
  U0DEE: Yes (incomplete)`

func TestBackfillScopes(t *testing.T) {
	t.Parallel()
	for want, scope := range map[string]capture.Scope{
		wholeSlackHistory: {},
		"\nU0CY: Last? (incomplete)\n  U0DEE: Yes (incomplete)":                                    {After: store.TimeOf(day(7))},
		"\n  U0BO: One (incomplete) (replies unknown)\nU0BO: Alone (incomplete) (replies unknown)": {Author: "U0BO"},
		`
U0ADA: Count? (incomplete)
  U0BO: One (incomplete)
  U0ADA: Two (incomplete)
  U0CY: Three (incomplete)
U0BO: Alone (incomplete)`: {Joined: "U0BO"},
	} {
		r, _ := slackHistory(t)
		dry := scope
		dry.DryRun = true
		promised := r.backfill(dry)
		if _, err := os.Stat(r.Path); err == nil {
			t.Error("a dry run made the database")
		}
		for range 2 {
			if got := r.backfill(scope); got != promised {
				t.Errorf("%+v read %+v, but the dry run said %+v", scope, got, promised)
			}
			r.awaitTranscript(want)
		}
	}
}

// Slack leaves out a message at exactly "oldest" unless it is asked for "inclusive".
func TestBackfillReadsTheMessageAtItsBound(t *testing.T) {
	t.Parallel()
	r, _ := slackHistory(t)
	r.backfill(capture.Scope{After: store.TimeOf(day(8))})
	if got := transcript(r.room()); got != "\nU0CY: Last? (incomplete)\n  U0DEE: Yes (incomplete)" {
		t.Errorf("transcript:%s", got)
	}
}

func TestBackfillResumesAndWaits(t *testing.T) {
	t.Parallel()
	r, server := slackHistory(t)
	server.Set(func(s *slack.Settings) {
		s.Fail = func(method string, n int) string { return mark(method == "conversations.history" && n > 2, "500") }
	})
	if _, err := capture.Backfill(context.Background(), r.Options, capture.Scope{}); err == nil {
		t.Fatal("a failing server went unnoticed")
	}
	before := server.Calls("conversations.history")
	server.Set(func(s *slack.Settings) {
		s.Fail = func(method string, n int) string {
			return mark(method == "conversations.history" && n == before+1, "429")
		}
	})
	began := time.Now()
	summary := r.backfill(capture.Scope{})
	if calls := server.Calls("conversations.history") - before; !summary.Resumed || calls != 2 || time.Since(began) < time.Second {
		t.Errorf("summary = %+v after %d requests in %v; want one refusal, its wait, and the last page", summary, calls, time.Since(began))
	}
	r.awaitTranscript(wholeSlackHistory)
}

func TestBackfillBesideTheRecorderFillsAGap(t *testing.T) {
	t.Parallel()
	r, server := slackRig(t)
	r.start()
	old := slack.Message{Channel: slack.General, TS: slack.TS(day(1)), User: "U0ADA", Text: "Old?"}
	ask := slack.Message{Channel: slack.General, TS: slack.TS(time.Now()), User: "U0ADA", Text: "Anyone?"}
	server.Remember(old)
	server.Post(ask)
	server.Send(slack.Added(slack.General, ask.TS, "U0BO", "eyes", time.Now()))
	server.Send(slack.Added(slack.General, old.TS, "U0BO", "eyes", time.Now()))
	r.awaitTranscript("\nU0ADA: Old? [eyes U0BO] (incomplete) (replies unknown)\nU0ADA: Anyone? [eyes U0BO]")
	r.shutDown()

	next := ticks()
	ask.Reactions = []slack.Reaction{{Name: "eyes", Users: []string{"U0CY", "U0BO"}}}
	server.Remember(ask,
		slack.Message{Channel: slack.General, TS: slack.TS(next()), ThreadTS: ask.TS, User: "U0CY", Text: "Me"},
		slack.Message{Channel: slack.General, TS: slack.TS(next()), ThreadTS: old.TS, User: "U0CY", Text: "Late"})
	r.start()
	for _, partial := range []capture.Scope{{Author: "U0DEE"}, {After: store.TimeOf(time.Now())}} {
		if r.backfill(partial); r.room().Gaps[0].Backfilled {
			t.Errorf("%+v did not read all of the gap", partial)
		}
	}
	r.backfill(capture.Scope{After: store.TimeOf(day(20))})
	r.awaitTranscript(`
U0ADA: Old? [eyes U0BO] (incomplete)
  U0CY: Late
U0ADA: Anyone? [eyes U0BO] [eyes U0CY?] (incomplete)
  U0CY: Me`)
	if gaps := r.room().Gaps; len(gaps) != 2 || !gaps[0].Backfilled || !gaps[1].Backfilled {
		t.Errorf("gaps = %+v", gaps)
	}
}

func TestBackfillTakesNothingFromARecording(t *testing.T) {
	t.Parallel()
	r, server := slackRig(t)
	r.start()
	next := ticks()
	ts := slack.TS(next())
	server.Post(slack.Message{Channel: slack.General, TS: ts, User: "U0ADA", Text: "Kept"})
	server.Send(slack.Added(slack.General, ts, "U0BO", "eyes", next()))
	server.Send(slack.Removed(slack.General, ts, "U0BO", "eyes", next()))
	r.awaitAcks(server)
	r.shutDown()
	r.skew.Store(int64(2 * r.KeepRemoved))
	r.NoText = true
	r.backfill(capture.Scope{})
	r.awaitTranscript("\nU0ADA: Kept [-eyes U0BO]")
}

func TestBackfillNamesEveryReactor(t *testing.T) {
	t.Parallel()
	var many []string
	for i := range 130 {
		many = append(many, strconv.Itoa(1000+i))
	}
	slackRig, slackServer := slackRig(t)
	slackServer.Set(func(s *slack.Settings) {
		s.Fail = func(method string, _ int) string { return mark(method == "users.info", "missing_scope") }
	})
	slackServer.Remember(slack.Message{Channel: slack.General, TS: slack.TS(day(1)),
		Reactions: []slack.Reaction{{Name: "+1", Users: many[:60]}}})
	discordRig, discordServer := discordRig(t)
	discordServer.Set(func(s *discord.Settings) { s.LimitEvery = 4 })
	discordServer.Remember(nil, discord.Message{Channel: discord.General, ID: discord.ID(day(1)), Author: "1",
		Reactions: []discord.Reaction{
			{Emoji: "#️⃣", Users: many[:120], Super: many[119:]}, {Emoji: "shipit:55", Users: many[:1]}}})
	for r, want := range map[*rig]int{slackRig: 60, discordRig: 131} {
		r.backfill(capture.Scope{})
		if m := r.room().Threads[0].Messages[0]; len(m.Reactions) != want || len(m.Unattributed) != 0 {
			t.Errorf("%s: %d reactions and %v, want %d", r.Service.Source(), len(m.Reactions), m.Unattributed, want)
		}
	}
}

func TestDiscordBackfill(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	id := func(n int) string { return discord.ID(day(n)) }
	server.Remember([]discord.Channel{
		{ID: id(4), Type: discord.PublicThread, ParentID: discord.General, Name: "Release", Archived: true},
		{ID: id(6), Type: discord.PublicThread, ParentID: discord.Forum, Name: "Install fails"},
		{ID: id(8), Type: discord.PrivateThread, ParentID: discord.General, Name: "Secret"},
	},
		discord.Message{Channel: discord.General, ID: id(1), Author: "1", Text: "Ship it?"},
		discord.Message{Channel: discord.General, ID: id(2), Author: "2", Text: "Yes", ReplyTo: id(1)},
		discord.Message{Channel: discord.General, ID: id(4), Author: "1", Text: "Notes"},
		discord.Message{Channel: id(4), ID: id(5), Author: "2", Text: "Draft"},
		discord.Message{Channel: id(6), ID: id(6), Author: "1", Text: "Help"},
		discord.Message{Channel: id(6), ID: id(7), Author: "2", Text: "Try this"},
		discord.Message{Channel: id(8), ID: id(9), Author: "2", Text: "Not recorded"},
		discord.Message{Channel: discord.General, ID: id(20), Author: "3", Text: "No", ReplyTo: id(1)})
	for i := range 150 { // so that the chain spans pages
		server.Remember(nil, discord.Message{Channel: discord.General, ID: discord.ID(day(10).Add(time.Duration(i) * time.Second)),
			Author: "4", Text: fmt.Sprint(i)})
	}
	r.backfill(capture.Scope{Joined: "2"})
	r.awaitTranscript(`
1: Ship it? (incomplete)
  2: Yes (incomplete)
  3: No (incomplete)
1: Notes «Release» (incomplete)
  2: Draft (incomplete)`)
	if got := r.backfill(capture.Scope{}); got.Messages != 155 {
		t.Errorf("summary = %+v", got)
	}
	r.Path += "2"
	r.Channels = []string{"help"}
	r.backfill(capture.Scope{})
	r.awaitTranscript("\n1: Help «Install fails» (incomplete)\n  2: Try this (incomplete)")
}

func TestABackfillFollowsTheRecorderInStoringNoText(t *testing.T) {
	t.Parallel()
	r, _ := slackHistory(t)
	r.NoText = true
	r.start()
	r.shutDown()
	r.NoText = false
	if r.backfill(capture.Scope{}); strings.Contains(transcript(r.room()), "First") {
		t.Error("the backfill stored text")
	}
}

func TestAListingTakesBackWhatWentDuringAGap(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil)
	db, err := store.Create(t.Context(), r.Path, store.Slack, store.Recording)
	r.must(err)
	defer db.Close()
	ref := store.Ref{Room: "C1", Channel: "C1", ID: "1.1", At: store.TimeOf(day(2)), Author: "U1"}
	like := func(user string, on int) store.Act {
		return store.Act{Message: ref, Kind: store.Add, User: user, Emoji: store.Emoji{Key: "+1"}, At: store.TimeOf(day(on)), Timed: true}
	}
	r.must(db.Apply(t.Context(), store.Record{{ID: "C1"}}, store.Resume{At: store.TimeOf(day(1))}, store.Message{Ref: ref, Live: true},
		like("before", 3), store.Advance{To: store.TimeOf(day(4))}, store.Lose{Reason: store.Crash}, store.Resume{At: store.TimeOf(day(5))},
		like("after", 6), store.Message{Ref: ref, ListedAt: store.TimeOf(day(7))}))
	r.awaitTranscript("\nU1:  [-+1 before] [+1 after]")
}

func TestASharedSlackAppIsNotTakenForTheWholeStream(t *testing.T) {
	t.Parallel()
	r, server := slackRig(t)
	server.Set(func(s *slack.Settings) { s.OtherConnections = 1 })
	r.launch()
	r.await("a second try", func() bool { return len(server.Hellos()) > 1 })
	if status := r.status(); status.Rooms[0].FirstStart != 0 {
		t.Errorf("it claimed to listen: %+v", status)
	}
	server.Set(func(s *slack.Settings) { s.OtherConnections = 0 })
	r.awaitListening()
}

func TestASlackAppThatBecomesSharedMakesAGapBackToWhenItWasNot(t *testing.T) {
	t.Parallel()
	r, server := slackRig(t)
	r.start()
	began := r.status().Rooms[0].FirstStart
	r.await("some listening", func() bool { return r.status().Rooms[0].Watermark > began })
	server.Set(func(s *slack.Settings) { s.OtherConnections = 1 })
	server.Disconnect("refresh_requested")
	r.await("a gap from the start", func() bool {
		gaps := r.room().Gaps
		return len(gaps) > 0 && gaps[0].Start.UTC().Sub(began.UTC()) < time.Millisecond && gaps[len(gaps)-1].End == 0
	})
}

func TestBackfillDropsWhatWasDeletedUnheard(t *testing.T) {
	t.Parallel()
	r, server := slackHistory(t)
	r.backfill(capture.Scope{})
	// The first is only hidden, as on a free plan. Then go a reply, a message, and a thread's only reply.
	server.Forget(slack.General, slack.TS(day(1)), slack.TS(day(3)), slack.TS(day(6)), slack.TS(day(9)))
	server.Remember(slack.Message{Channel: slack.General, TS: slack.TS(day(2)), Subtype: "tombstone", Text: "This message was deleted."})
	r.backfill(capture.Scope{})
	got := transcript(r.room())
	for text, stays := range map[string]bool{
		"First": true, "Two": true, "Three": true, "Last?": true,
		"Count?": false, "One": false, "Alone": false, "Yes": false, "deleted": false,
	} {
		if strings.Contains(got, text) != stays {
			t.Errorf("%q should stay: %v, in%s", text, stays, got)
		}
	}
}
