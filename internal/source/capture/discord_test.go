package capture_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/source/capture"
	"github.com/reactions/reactions/internal/source/capture/discord"
	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/testkit"
	. "github.com/reactions/reactions/internal/testkit/standin/discord" //nolint:revive // the tests are stories in its words
)

func TestDiscordRecordsAConversation(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	next := ticks()
	ask := ID(next())
	reply := ID(next())
	starter := ID(next())
	gone := ID(next())
	secret := ID(next())
	server.Post(Message{Channel: General, ID: ask, Author: "1", Text: "Ship it?"})
	server.Post(Message{Channel: General, ID: reply, Author: "2", Text: "Yes <@1>", ReplyTo: ask})
	server.Post(Message{Channel: General, ID: ID(next()), Author: "3", Text: "Agreed", ReplyTo: reply})
	server.Post(Message{Channel: General, ID: starter, Author: "1", Text: "Notes"})
	server.Post(Message{Channel: General, ID: gone, Author: "1", Text: "Oops"})
	server.Send("THREAD_CREATE", Channel{ID: starter, Type: PublicThread, ParentID: General, Name: "Release"})
	server.Send("THREAD_CREATE", Channel{ID: secret, Type: PrivateThread, ParentID: General, Name: "Secret"})
	inThread := ID(next())
	server.Post(Message{Channel: starter, ID: inThread, Author: "2", Text: "Draft"})
	server.Post(Message{Channel: secret, ID: ID(next()), Author: "2", Text: "Not recorded"})
	server.Post(Message{Channel: Forum, ID: ID(next()), Author: "2", Text: "Not recorded"})

	server.React(General, ask, "2", "👍🏽")
	server.React(General, ask, "3", "shipit:55")
	server.React(General, ask, "99", "👀")
	server.Send("MESSAGE_REACTION_REMOVE", Object{"channel_id": General, "message_id": ask, "user_id": "3",
		"emoji": Object{"id": "55", "name": nil}})
	server.React(General, reply, "1", "🎉")
	server.React(General, reply, "3", "🚀")
	server.Send("MESSAGE_REACTION_REMOVE_EMOJI", Object{"channel_id": General, "message_id": reply, "emoji": Emoji("🎉")})
	server.React(starter, inThread, "1", "❤️")
	server.Send("MESSAGE_REACTION_REMOVE_ALL", Object{"channel_id": starter, "message_id": inThread})
	server.React(starter, inThread, "1", "❤️")
	server.Send("MESSAGE_UPDATE", Object{"id": ask, "channel_id": General, "author": User("1"),
		"content": "Ship it today?", "edited_timestamp": next()})
	server.Send("MESSAGE_UPDATE", Object{"id": ask, "channel_id": General, "embeds": []Object{}})
	server.Send("MESSAGE_DELETE_BULK", Object{"ids": []string{gone}, "channel_id": General})
	r.awaitTranscript(`
1: Ship it today? [+1 2] [-shipit 3] [eyes 99 bot]
  2: Yes @user1 [-hooray 1] [rocket 3]
  3: Agreed
1: Notes «Release»
  2: Draft [-heart 1] [heart 1]`)
	room := r.room()
	draft := room.Threads[1].Messages[1]
	if room.ID != "discord:101" || !room.InlineReplies || room.Threads[1].ID != "discord:101/"+starter ||
		draft.URL != "https://discord.com/channels/100/"+starter+"/"+inThread || len(room.Gaps) != 0 {
		t.Errorf("room = %+v", room)
	}

	server.Send("THREAD_DELETE", Channel{ID: starter, Type: PublicThread, ParentID: General})
	r.await("the thread's title and messages to go", func() bool { return strings.HasSuffix(transcript(r.room()), "\n1: Notes") })
}

func TestDiscordKeepsOrder(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	id := ID(time.Now())
	server.Post(Message{Channel: General, ID: id, Author: "1", Text: "Vote"})
	want := "\n1: Vote"
	for i := range 300 {
		user := strconv.Itoa(1000 + 2*i)
		server.React(General, id, user, "👍")
		want += " [+1 " + user + "]"
	}
	r.awaitTranscript(want)
}

func TestDiscordReplayIsUntimed(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*Server){"cut": (*Server).Cut, "asked": (*Server).Reconnect, "silent": (*Server).Silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, server := discordRig(t)
			reason := store.Disconnected
			if name == "silent" {
				r.SilenceLimit = 2 * time.Second
				reason = store.Silence
			}
			r.start()
			id := ID(time.Now())
			server.Post(Message{Channel: General, ID: id, Author: "1", Text: "Vote"})
			server.React(General, id, "2", "👍")
			r.awaitTranscript("\n1: Vote [+1 2]")
			interrupt(server)
			darkAt := time.Now()
			server.React(General, id, "3", "👍")
			server.React(General, id, "4", "👍")
			r.near("the start", r.awaitGaps(reason)[0].Start, darkAt)
			server.React(General, id, "5", "👍")
			r.awaitTranscript("\n1: Vote [+1 2] [+1 5] [+1 3?] [+1 4?] (incomplete)")
			if got := server.Connections(); got != (Logins{Identified: 1, Resumed: 1}) {
				t.Errorf("connections = %+v", got)
			}
		})
	}
}

func TestDiscordInvalidSession(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	server.Invalidate() // the library logs in again on the same socket
	r.awaitGaps(store.Disconnected)
	server.Cut()
	server.Invalidate() // and here in answer to a resume
	r.awaitGaps(store.Disconnected, store.Disconnected)
	if got := server.Connections(); got != (Logins{Identified: 3}) {
		t.Errorf("connections = %+v", got)
	}
}

func TestDiscordServerOutage(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	server.Send("GUILD_DELETE", Object{"id": Guild, "unavailable": true})
	r.await("darkness", func() bool { return !r.status().Listening })
	server.Send("GUILD_CREATE", Object{"id": Guild})
	r.awaitGaps(store.NoAccess)
}

func TestDiscordSurvivesTheLibrarysDeadlock(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.SilenceLimit = 1500 * time.Millisecond
	server.Set(func(s *Settings) { s.ReconnectOnce = true })
	r.start()
}

func TestDiscordDistrustsAClockThatSteppedBack(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	id := ID(time.Now())
	server.Post(Message{Channel: General, ID: id, Author: "1", Text: "Vote"})
	r.skew.Store(int64(-time.Hour))
	server.React(General, id, "2", "👍")
	r.awaitTranscript("\n1: Vote [+1 2?] (incomplete)")
}

func TestDiscordRecordedEvent(t *testing.T) {
	t.Parallel()
	sample, err := os.ReadFile(testkit.Shared(t, "samples/discord-reaction-event.json"))
	r, server := discordRig(t)
	r.must(err)
	var event Object
	r.must(json.Unmarshal(sample, &event))
	event["channel_id"] = General
	server.Remember(nil, Message{Channel: General, ID: event["message_id"].(string), Author: "1", Text: "Looked up",
		Reactions: []Reaction{{Emoji: "👍", Users: []string{"7", event["user_id"].(string)}}}})
	r.start()
	server.Send("MESSAGE_REACTION_ADD", event)
	r.awaitTranscript(fmt.Sprintf("\n1: Looked up [+1 %s] [+1 7?] (incomplete) (replies unknown)", event["user_id"]))
}

func TestDiscordStopsOnWhatWaitingCannotCure(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	server.Set(func(s *Settings) { s.NoTextIntent = true })
	r.launch()
	r.wantExit("Message Content intent")

	r.Channels = []string{"staff"}
	r.launch()
	r.wantExit("View Channel")

	r.Channels = []string{"https://discord.com/channels/100/" + General}
	r.Service = discord.New(discord.Options{Token: Token, APIURL: server.URL, NoText: true})
	r.start()
	server.Set(func(s *Settings) { s.Revoked = true })
	server.Close(4004)
	r.wantExit("refused DISCORD_TOKEN")
	if gaps := r.status().Gaps; len(gaps) != 1 || gaps[0].End != 0 {
		t.Errorf("gaps = %+v, want one that is open", gaps)
	}
	r.launch()
	r.wantExit("refused DISCORD_TOKEN")
}

func TestDiscordMembersOnlyRooms(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	const viewChannel = "1024"
	secret := ID(time.Now().Add(-time.Hour))
	server.Remember([]Channel{
		{ID: secret, Type: PrivateThread, GuildID: Guild, ParentID: General, Name: "Secret"},
		{ID: "104", GuildID: Guild, Name: "leads", Overwrites: []Object{{"id": Guild, "deny": viewChannel}}},
		{ID: "105", GuildID: Guild, Name: "all-but-one", Overwrites: []Object{{"id": "7", "deny": viewChannel}}},
	})
	r.Channels = []string{"general", secret, "104", "105"}
	r.start()
	server.Post(Message{Channel: secret, ID: ID(time.Now()), Author: "1", Text: "Between us"})
	const want = "#all-but-one false 0, #general false 0, #general / Secret true 1, #leads true 0, "
	r.await(want, func() bool {
		got := ""
		for _, room := range r.status().Rooms {
			got += fmt.Sprintf("%s %t %d, ", room.Name, room.MembersOnly, room.Messages)
		}
		return got == want
	})
}

// Version 1 could store a private thread as a part of its channel.
func TestDiscordMovesAPrivateThreadOutOfItsChannel(t *testing.T) {
	t.Parallel()
	r, server := discordRig(t)
	r.start()
	next := ticks()
	secret := ID(next())
	server.Send("THREAD_CREATE", Channel{ID: secret, Type: PublicThread, GuildID: Guild, ParentID: General, Name: "Secret"})
	inThread := ID(next())
	server.Post(Message{Channel: secret, ID: inThread, Author: "1", Text: "Between us"})
	server.React(secret, inThread, "2", "👍")
	server.Post(Message{Channel: General, ID: ID(next()), Author: "1", Text: "For all"})
	r.await("both messages", func() bool { return strings.Contains(transcript(r.room()), "For all") })
	r.shutDown()

	server.Remember([]Channel{{ID: secret, Type: PrivateThread, GuildID: Guild, ParentID: General, Name: "Secret"}})
	r.Service = discord.New(discord.Options{Token: Token, APIURL: server.URL})
	_, err := capture.Backfill(t.Context(), r.Options, capture.Scope{})
	r.must(err)
	c, err := store.ReadCorpus(t.Context(), r.Path, time.Now())
	r.must(err)
	got := ""
	for i, room := range c.Rooms {
		got += fmt.Sprintf("\n%s, members only %t%s", room.Name, room.MembersOnly, transcript(&c.Rooms[i]))
	}
	if want := "\n#general, members only false\n1: For all\n#general / Secret, members only true\n1: Between us [+1 2]"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
