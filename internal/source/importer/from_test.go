package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit"
)

func TestTeamsGraph(t *testing.T) {
	(&store{t: t}).add(fixture("teams-graph.json")).want(`
teams:19:plans@thread.tacv2
 thread 1772442000000 (Release day)
  02T09:00:00 u-otter=Otter "@Heron, ship on Friday? 🚀\nWrite to [e-mail]" `+
		`u-heron +1 5, u-newt +1 7, u-lynx shipit 9.3, u-wren laughing 60 -600
  > 02T09:02:00 bot app-ci=CI "Build <ok>"`).wantNote("malformed", 1).wantNote("notices", 1).wantNote("unknown", 0)
}

func TestTeamsPostsWithoutRepliesAreNotUnanswered(t *testing.T) {
	const post = `{"id":"1","createdDateTime":"2026-03-02T09:00:00Z","body":{"content":"Anyone?"},%s}`
	for fields, want := range map[string]string{
		`"channelIdentity":{"channelId":"c"}`:                                             "teams:c\n thread 1 incomplete",
		`"channelIdentity":{"channelId":"c"},"replies":[],"replies@odata.nextLink":"..."`: "teams:c\n thread 1 incomplete",
		`"channelIdentity":{"channelId":"c"},"replies":[]`:                                "teams:c\n thread 1",
		`"chatId":"c"`: "teams:c direct inline\n thread 1",
	} {
		(&store{t: t}).addText(fmt.Sprintf(post, fields)).want(want + "\n  02T09:00:00 ghost \"Anyone?\"")
	}
}

func TestTeamsChatService(t *testing.T) {
	(&store{t: t}).add(fixture("teams-chat.json")).want(`
teams:19:plans@thread.tacv2
 thread 1772442000000 (Release day)
  02T09:00:00 u-otter=Otter "Ship on Friday?" u-heron +1 5, u-newt +1 7, u-lynx shipit 9.3
  > 02T09:04:00 u-wren "a < b" bot app-ci eyes 10, u-otter wobble 20`).
		wantNote("malformed", 2).wantNote(`"wobble"`, 1).wantNote("unknown", 1)
}

func TestTeamsFormatsCombine(t *testing.T) {
	(&store{t: t}).add(fixture("teams-graph.json"), fixture("teams-chat.json")).
		wantReactions("u-heron +1 5, u-newt +1 7, u-lynx shipit 9.3, u-wren laughing 60 -600")
}

const matrixOutline = `
matrix:!plans:chat.example (Plans) inline
 thread $m1
  02T09:00:00 @otter:chat.example=Otter "Ship on Friday?" ` +
	`@heron:chat.example +1 5, @wren:chat.example hooray 60 -600, @wren:chat.example eyes 400
  > 02T09:02:00 @heron:chat.example "Yes"
  > 02T09:03:00 @newt:chat.example "Agreed"
  > 02T09:04:00 @lynx:chat.example "In a thread"`

func TestMatrixLog(t *testing.T) {
	(&store{t: t}).add(fixture("matrix.jsonl")).want(matrixOutline)
}

func TestMatrixPagesOverlapAndSplitReactionsFromMessages(t *testing.T) {
	events := strings.Split(strings.TrimSpace(fixtureText(t, "matrix.jsonl")), "\n")
	page := func(events []string) string {
		return write(t, "page.json", `{"start":"a","chunk":[`+strings.Join(events, ",")+`],"end":"b"}`)
	}
	(&store{t: t}).add(page(events[:9]), page(nil), page(events[7:])).want(matrixOutline)
}

func TestMatrixLaterFetch(t *testing.T) {
	const event = `{"room_id":"!plans:chat.example","sender":"@heron:chat.example","origin_server_ts":1772442005000,%s}`
	const held = "@heron:chat.example +1 5%s, @wren:chat.example hooray 60 -600, @wren:chat.example eyes 400%s"
	for name, test := range map[string]struct{ fields, want string }{
		"redacted reaction": {
			`"type":"m.reaction","event_id":"$r1","content":{},"unsigned":{"redacted_because":{"origin_server_ts":1772443000000}}`,
			fmt.Sprintf(held, " -1000", ""),
		},
		"redacted message": {`"origin_server_ts":0,"type":"m.room.redaction","event_id":"$x2","redacts":"$m1"`, fmt.Sprintf(held, " -5", "")},
		"reaction alone": {
			`"type":"m.reaction","event_id":"$r9","content":{"m.relates_to":{"rel_type":"m.annotation","event_id":"$m1","key":"👀"}}`,
			"@heron:chat.example eyes 5, @heron:chat.example +1 5, @wren:chat.example hooray 60 -600, @wren:chat.example eyes 400",
		},
	} {
		t.Run(name, func(t *testing.T) {
			later := write(t, "later.json", fmt.Sprintf(event, test.fields))
			s := (&store{t: t}).add(fixture("matrix.jsonl")).add(later).wantReactions(test.want)
			s.unchangedBy(later)
		})
	}
}

func TestMatrixIgnoresAnotherPersonsEdit(t *testing.T) {
	forged := strings.Replace(fixtureText(t, "matrix.jsonl"), `"sender":"@otter`, `"sender":"@wren`, 1)
	(&store{t: t}).addText(forged).want(strings.Replace(matrixOutline, "Ship on Friday?", "Ship?", 1))
}

func TestMatrixDirectRoom(t *testing.T) {
	log := strings.Replace(fixtureText(t, "matrix.jsonl"), `"membership":"join"`, `"is_direct":true`, 1)
	(&store{t: t}).addText(log).want(strings.Replace(matrixOutline, "inline", "direct inline", 1))
}

func TestElementExportWarnsAndRemovesNothing(t *testing.T) {
	s := (&store{t: t}).add(fixture("matrix.jsonl"))
	s.options.ExportedAt = s.corpus().FetchedAt.Add(time.Hour)
	s.add(fixture("element.json")).want(matrixOutline).wantNote("Element leaves out", 1)
}

func TestMattermost(t *testing.T) {
	s := (&store{t: t}).add(fixture("mattermost.jsonl")).want(`
mattermost:heron+otter (heron, otter) direct inline
 thread 1772449200000-heron
  02T11:00:00 heron "Lunch?"
mattermost:pond/plans (pond / Plans)
 thread 1772355600000-lynx
  01T09:00:00 lynx incomplete "From before the move" wren eyes 400, heron eyes
 thread 1772442000000-otter
  02T09:00:00 otter "Ship on Friday?" heron +1 5
  > 02T09:02:00 newt "Yes" otter hooray 10`).wantNote("migration", 1)
	if got := s.corpus().FetchedAt.UTC().Day(); got != 5 {
		t.Errorf("fetched on day %d, want the export's own", got)
	}
	wantError(t, s.try(write(t, "new.jsonl", `{"type":"version","version":2}`)), "version 2")
}

const telegramOutline = `
telegram:4001 (Plans) inline
 thread 2
  02T09:00:00 user1=Otter "Ship on Friday?" user2 heart 5, user3 heart 7
  > 02T09:02:00 user2=Heron "Yes" user1 +1, 4×+1`

func TestTelegram(t *testing.T) {
	(&store{t: t}).add(fixture("telegram.json")).want(telegramOutline).wantNote("paid", 1).wantNote("only the latest", 1)
}

func TestTelegramWholeAccount(t *testing.T) {
	chat := fixtureText(t, "telegram.json")
	left := strings.NewReplacer("4001", "4002", "private_supergroup", "personal_chat").Replace(chat)
	(&store{t: t}).addText(`{"contacts":{"list":[{"phone_number":"0"}]},"chats":{"about":"","list":[` + chat + `]},` +
		`"left_chats":{"list":[` + left + `]}}`).
		want(telegramOutline + strings.NewReplacer("4001", "4002", "inline", "direct inline").Replace(telegramOutline))
}

func TestTelegramAcrossAChangeOfTheClocks(t *testing.T) {
	// Berlin's clocks went forward between the message and its reaction.
	const chat = `{"id":1,"messages":[
		{"id":1,"type":"message","date":"2026-03-29T01:30:00","date_unixtime":"1774744200",%s
		 "reactions":[{"type":"emoji","emoji":"👍","count":1,"recent":[{"from_id":"u","date":"2026-03-29T03:30:00"}]}]},
		{"id":2,"type":"message","date":"2026-03-29T12:00:00","date_unixtime":"1774778400"}]}`
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Skip(err)
	}
	(&store{t: t}).addText(fmt.Sprintf(chat, "")).wantReactions("u +1").wantNote("--timezone", 1)
	(&store{t: t, options: Options{Zone: berlin}}).addText(fmt.Sprintf(chat, "")).wantReactions("u +1 3600")
	(&store{t: t}).addText(fmt.Sprintf(chat, `"edited":"2026-03-29T03:30:00","edited_unixtime":"1774747800",`)).wantReactions("u +1 3600")
}

func TestDiscord(t *testing.T) {
	const channel = `
discord:20 (#plans) inline
 thread 101
  02T09:00:00 1=Otter "Ship on Friday?" 2 +1, bot 9 +1, 1×+1, 2×shipit
  > 02T09:02:00 2=heron "Yes"
  > 02T09:03:00 3=newt "Agreed"
 thread 104 %s
  02T09:04:00 1=otter "Who writes the notes?"`
	both := fmt.Sprintf(channel, "(Notes)") + "\n  > 02T09:06:00 3=newt \"I will\""
	(&store{t: t}).add(fixture("discord.json")).want(fmt.Sprintf(channel, "incomplete")).add(fixture("discord-thread.json")).want(both)
	(&store{t: t}).add(fixture("discord-thread.json")).add(fixture("discord.json")).want(both).unchangedBy(fixture("discord.json"))
}

const slackOutline = `
slack:C0PLANS001 (#general)
 thread 1772442000.000200
  02T09:00:00 U1=Otter "@Heron ship on Friday? [e-mail]" U2 +1, bot U9 +1, U3 +1, U4 -1, 1×+1
  > 02T09:02:00 U2=Heron "Yes & soon"
 thread 1772442240.000400 incomplete
  02T09:04:00 U1=Otter "Who writes the notes?"
slack:D0PAIR0001 direct inline
 thread 1772449200.000100
  02T11:00:00 U2=Heron "Lunch?"`

func TestSlack(t *testing.T) {
	s := (&store{t: t}).add(fixture("slack")).want(slackOutline).wantNote("notices", 1).wantNote("no known format", 0)
	s.unchangedBy(fixture("slack"))
	for _, rename := range []func(string) string{
		func(name string) string { return name },
		func(name string) string { return "teams/Pond export/" + name },
		func(name string) string { return strings.ReplaceAll(name, "/", `\`) },
	} {
		archive := zipped(t, append(slackFiles(t, rename), "__MACOSX/general/._2026-03-02.json", "\x00\x05")...)
		(&store{t: t}).addText(archive).want(slackOutline)
	}
	wantError(t, s.try(fixture("slack/general")), "channels.json", "--room")
}

func TestListener(t *testing.T) {
	(&store{t: t}).addText(fixtureText(t, "listener.jsonl")+`{"kind":"reaction_added","event_ts":"17724`).want(`
slack:C0PLANS001
 thread 1772355600.000100 incomplete
  01T09:00:00 ghost incomplete "" U3 eyes 86490
 thread 1772442000.000200
  02T09:00:00 U1=Otter "Ship on Friday?" U2 +1 4.9999, U5 hooray 29.9999 -59.9999
  > 02T09:02:00 U2=Heron "Yes"`).wantNote("cut off", 1)
}

func TestAListenersOutageIsAGap(t *testing.T) {
	for _, trace := range []string{
		`{"kind":"reaction_added","event_ts":"1772460000","user_id":"U2","emoji":"+1","channel":"C1","message_ts":"1772450000.000100"}`,
		`{"kind":"message","ts":"1772460000","user_id":"U2","text":"Yes","channel":"C1","thread_ts":"1772450000.000100"}`,
	} {
		log := fixtureText(t, "listener.jsonl") + `{"kind":"message","ts":"1772443000","user_id":"U1","text":"Hi","channel":"C1"}` + "\n" + trace
		want := []corpus.Gap{{Start: corpus.TimeOf(time.Unix(1772443000, 0)), End: corpus.TimeOf(time.Unix(1772460000, 0)),
			Reason: "listener_down"}}
		for _, room := range (&store{t: t}).addText(log).addText(log).corpus().Rooms {
			if !slices.Equal(room.Gaps, want) {
				t.Errorf("%s has the gaps %v, after %s", room.ID, room.Gaps, trace)
			}
		}
	}
}

func TestListenerLogInTwoParts(t *testing.T) {
	lines := strings.SplitAfter(fixtureText(t, "listener.jsonl"), "\n")
	whole := outline((&store{t: t}).add(fixture("listener.jsonl")).corpus())
	first, second := lines[0]+lines[1]+lines[4], lines[3]+lines[5]+lines[6]
	(&store{t: t}).addText(first).addText(second).want(whole)
	(&store{t: t}).add(write(t, "b", second), write(t, "a", first)).want(whole)
}

func TestSlackExportKeepsTheListenersTimes(t *testing.T) {
	log, export := fixture("listener.jsonl"), fixture("slack")
	for _, s := range []*store{(&store{t: t}).add(log).add(export), (&store{t: t}).add(export).add(log), (&store{t: t}).add(log, export)} {
		m := s.corpus().Rooms[0].Threads[1].Messages[0]
		const want = "U2 +1 4.9999, U5 hooray 29.9999 -59.9999, bot U9 +1, U3 +1, U4 -1, 1×+1"
		if got := outlineReactions(&m); got != want || !m.Incomplete {
			t.Errorf("got %q, incomplete %v; want %q, incomplete", got, m.Incomplete, want)
		}
		s.unchangedBy(log, export)
	}
}

func TestPublicSamples(t *testing.T) {
	for name, want := range map[string]Totals{
		"slack-export.zip":           {Rooms: 2, Messages: 147, Untimed: 1},
		"discord-export.json":        {Rooms: 1, Messages: 31, Untimed: 5},
		"discord-export-thread.json": {Rooms: 1, Messages: 5, Untimed: 1},
		"mattermost.jsonl.gz":        {Rooms: 20, Messages: 2914, Timed: 712},
		"teams-graph.json":           {Rooms: 1, Messages: 2, Timed: 1},
		"teams-chat-service.json":    {Rooms: 1, Messages: 1},
		"telegram.json":              {Rooms: 1, Messages: 23, Untimed: 5},
		"matrix-messages.json":       {Rooms: 1, Messages: 2},
	} {
		t.Run(name, func(t *testing.T) {
			path := testkit.Shared(t, "samples/"+name)
			s := (&store{t: t}).add(path)
			if s.report.Read != want || s.report.After != want {
				t.Errorf("read %+v and stored %+v, want %+v", s.report.Read, s.report.After, want)
			}
			s.unchangedBy(path)
		})
	}
}
