package importer

import (
	"archive/tar"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/reactions/reactions/corpus"
)

// These tests hold the oddities of real exporters. Their files are invented.

func (s *store) wantRead(want Totals) *store {
	s.t.Helper()
	if s.report.Read != want || s.report.After != want {
		s.t.Errorf("read %+v and stored %+v, want %+v", s.report.Read, s.report.After, want)
	}
	return s
}

// wantRooms checks which rooms have a property.
func (s *store) wantRooms(has func(corpus.Room) bool, want ...string) *store {
	s.t.Helper()
	var got []string
	for _, r := range s.corpus().Rooms {
		if has(r) {
			got = append(got, r.ID)
		}
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the rooms are %q, want %q", got, want)
	}
	return s
}

func (s *store) firstThread() corpus.Thread { return s.corpus().Rooms[0].Threads[0] }

func membersOnly(r corpus.Room) bool    { return r.MembersOnly }
func repliesMissing(r corpus.Room) bool { return r.RepliesMissing }

func TestTelegramsInvalidJSON(t *testing.T) {
	text := fixtureText(t, "faults/telegram-hex-escape.json")
	const written = `"pasted from a PDF:\x0Cpage two"`
	const emoji = "[\n{\n\"text\": \"🙂\",\n \"document_id\": %s\n}\n]"
	for saved, want := range map[string]string{
		written:                               "pasted from a PDF:\fpage two",
		`"a "quoted" word, and \"one\" more"`: `a "quoted" word, and "one" more`,
		`"C:\\x41\\\x01\""`:                   "C:\\x41\\\x01\"",
		fmt.Sprintf(emoji, "video_files/sticker (2).webm"):                      "🙂",
		fmt.Sprintf(emoji, "(File not included. Change settings.),\r\n\"a\":1"): "🙂",
		fmt.Sprintf(emoji, ""):                  "🙂",
		fmt.Sprintf(emoji, `"stickers/a.webp"`): "🙂",
		`"", "rich_message": {"blocks": [{"type": "heading", "text": "Plan"}, ` +
			`{"items": [{"text": ["Ship ", {"text": "it"}]}]}]}`: "Plan\nShip it",
	} {
		s := (&store{t: t}).addText(strings.Replace(text, written, saved, 1)).wantRead(Totals{Rooms: 1, Messages: 2, Untimed: 3})
		if got := s.firstThread().Messages[0].Text; got != want {
			t.Errorf("%s is read as %q, want %q", saved, got, want)
		}
	}
	// A gift's message has its text twice.
	(&store{t: t}).addText(strings.Replace(text, written, `"a gift", "text": ""`, 1)).wantRead(Totals{Rooms: 1, Messages: 2, Untimed: 3})
	before, _, _ := strings.Cut(text, `"thanks"`)
	line := 1 + strings.Count(before, "\n")
	wantError(t, (&store{t: t}).try(write(t, "bad", strings.Replace(text, `"thanks"`, `"thanks`, 1))), fmt.Sprintf("bad:%d:", line))
}

func TestTelegramTopics(t *testing.T) {
	// chat has a message for each id, in reply to the one after its colon.
	chat := func(kind, messages string) string {
		var records []string
		for message := range strings.FieldsSeq(messages) {
			id, parent, _ := strings.Cut(message, ":")
			about := `"type":"message","reply_to_message_id":"` + parent + `"`
			if parent == "topic" {
				about = `"type":"service","action":"topic_created"`
			}
			records = append(records, fmt.Sprintf(`{"id":%s,"date":"","date_unixtime":%d,%s}`, id, 1772442000+number(id), about))
		}
		return write(t, "chat.json", `{"id":1,"type":"`+kind+`","messages":[`+strings.Join(records, ",")+`]}`)
	}
	const forum = "public_supergroup"
	for name, test := range map[string]struct {
		files    []string
		threads  string
		warnings int
	}{
		"whole":                   {[]string{chat(forum, "5:topic 10:5 11:5 12:10")}, "10=2 11=1", 0},
		"limited by date":         {[]string{chat(forum, "10:5 11:5 12:10")}, "10=2 11=1", 1},
		"one answer to the past":  {[]string{chat(forum, "10:5 11")}, "5=1 11=1", 0},
		"a deleted message":       {[]string{chat(forum, "8 10:9 11:9")}, "8=1 9=2", 0},
		"no forum":                {[]string{chat("private_group", "10:5 11:5")}, "5=2", 0},
		"an earlier file has it":  {[]string{chat(forum, "5"), chat(forum, "10:5 11:5")}, "5=3", 0},
		"an earlier file's topic": {[]string{chat(forum, "5:topic 6:5"), chat(forum, "10:5 11:5")}, "6=1 10=1 11=1", 0},
	} {
		oneByOne := &store{t: t}
		for _, path := range test.files {
			oneByOne.add(path)
		}
		for _, s := range []*store{oneByOne, (&store{t: t}).add(test.files...).wantNote("topics of a forum", test.warnings)} {
			var got []string
			for _, thread := range s.corpus().Rooms[0].Threads {
				got = append(got, fmt.Sprintf("%s=%d", strings.TrimPrefix(thread.ID, "telegram:1/"), len(thread.Messages)))
			}
			if strings.Join(got, " ") != test.threads {
				t.Errorf("%s: the threads are %v, want %s", name, got, test.threads)
			}
			s.unchangedBy(test.files...)
		}
	}
}

func TestSlackdump(t *testing.T) {
	path := fixture("faults/slackdump-dump.json")
	(&store{t: t}).add(path).wantRead(Totals{Rooms: 1, Messages: 4, Untimed: 4}).want(`
slack:C1 (#plans)
 thread 1772442000.000100
  02T09:00:00 U1 "Can someone review the plan?" U2 +1
  > 02T09:01:00 U2 "On it" U1 hooray, U3 hooray
  > 02T09:02:00 U2 "Done" U1 heart
 thread 1772532000.000100
  03T10:00:00 U3 "Morning"`).unchangedBy(path)
}

func TestSlackMessagesWhereverAScriptPutsThem(t *testing.T) {
	const (
		ask   = `{"type":"message","ts":"1772442000.000100","thread_ts":"1772442000.000100","user":"U1","reply_count":1`
		reply = `{"type":"message","ts":"1772442060.000100","thread_ts":"1772442000.000100","user":"U2"}`
		both  = `[` + ask + `},` + reply + `]`
	)
	const thread = "\n thread 1772442000.000100\n  02T09:00:00 U1 \"\"\n  > 02T09:01:00 U2 \"\""
	for text, room := range map[string]string{
		`{"channel":"C1","messages":[` + ask + `,"replies":[` + reply + `]}]}`:                                    "slack:C1",
		`{"channel":"C1","messages":[` + ask + `,"thread":{"ok":true,"messages":` + both + `}}]}`:                 "slack:C1",
		`{"channel":"C1","messages":[` + ask + `}],"threads":{"1772442000.000100":` + both + `}}`:                 "slack:C1",
		`{"channel":"C1","threads":[{"parent":` + ask + `},"replies":[` + reply + `]}]}`:                          "slack:C1",
		`[` + ask + `,"channel":"C1","messages":[` + strings.Replace(reply, "{", `{"channel":"C1",`, 1) + `]}]`:   "slack:C1",
		`{"messages":` + both + `,"channel":{"id":"C1","name":"plans"},"channels":[{"id":"C2"}]}`:                 "slack:C1 (#plans)",
		`{"teams":[{"name":"Pond","channels":[{"id":"C1","name":"plans","messages":` + both + `},{"id":"C2"}]}]}`: "slack:C1 (#plans)",
		`{"workspace":{"all":[{"history":` + both + `,"id":"C1","name":"plans"}]}}`:                               "slack:C1 (#plans)",
		`{"C1":` + both + `,"C2":[]}`:                 "slack:C1",
		`{"channel_id":"D1","messages":` + both + `}`: "slack:D1 direct inline",
		`[{"name":"plans","messages":` + both + `}]`:  "slack:plans (#plans)",
		`{"otter-and-newt":` + both + `}`:             "slack:otter-and-newt direct",
	} {
		t.Run("", func(t *testing.T) {
			t.Log(text)
			s := (&store{t: t}).addText(text).want(room + thread).wantRead(Totals{Rooms: 1, Messages: 2})
			if len(s.report.Skipped) > 0 {
				t.Errorf("skipped %v", s.report.Skipped)
			}
		})
	}
}

func TestTeamsMessagesUnderTeamsAndChannels(t *testing.T) {
	const message = `{"id":"%d","createdDateTime":"2026-03-02T09:00:00Z","body":{"content":"Hello"}%s}`
	post := fmt.Sprintf(message, 1, `,"replies":{"value":[`+fmt.Sprintf(message, 2, "")+`]}`)
	channels := `[{"id":"19:a@thread.tacv2","displayName":"Plans","membershipType":"standard","messages":[` + post + `]},
		{"messages":{"value":[` + post + `]},"id":"19:b@thread.tacv2","displayName":"Hiring","membershipType":"private"}]`
	const thread = "\n thread 1\n  02T09:00:00 ghost \"Hello\"\n  > 02T09:00:00 ghost \"Hello\""
	for _, around := range []string{`{"Teams":[{"DisplayName":"Pond","Channels":%s}]}`, `{"value":[{"displayName":"Pond","all":%s}]}`} {
		(&store{t: t}).addText(fmt.Sprintf(around, channels)).
			want("teams:19:a@thread.tacv2 (Plans)"+thread+"\nteams:19:b@thread.tacv2 (Hiring)"+thread).
			wantRooms(membersOnly, "teams:19:b@thread.tacv2")
	}
}

func TestMatrixSyncReply(t *testing.T) {
	const room = `{"timeline":{"events":[{"type":"m.room.message","event_id":"$%s","sender":"@a:x","origin_server_ts":1772442000000}]}}`
	const thread = " inline\n thread $%s\n  02T09:00:00 @a:x \"\""
	(&store{t: t}).addText(fmt.Sprintf(`{"rooms":{"join":{"!a:x":`+room+`,"!b:x":`+room+`}}}`, "a", "b")).
		want(fmt.Sprintf("matrix:!a:x"+thread+"\nmatrix:!b:x"+thread, "a", "b"))
}

func TestSlackFolderInAnotherFormOfItsName(t *testing.T) {
	const listed, day = "設計ガイド-Q1", `[{"type":"message","ts":"1772442000.000100","user":"U1"}]`
	garbled, _ := charmap.CodePage437.NewDecoder().String(listed)
	for _, folder := range []string{"設計ｶﾞｲﾄﾞ-Q1", "設計カ\u3099イト\u3099-Q1", "設計ガイド-q1", garbled} {
		(&store{t: t}).addText(zipped(t, "channels.json", `[{"id":"C1","name":"`+listed+`"}]`, folder+"/2026-03-02.json", day)).
			want("slack:C1 (#" + listed + ")\n thread 1772442000.000100\n  02T09:00:00 U1 \"\"")
	}
	// A folder that could be either channel's is neither's.
	twins := zipped(t, "channels.json", `[{"id":"C1","name":"Ab"}]`, "groups.json", `[{"id":"G1","name":"aB"}]`, "ab/2026-03-02.json", day)
	(&store{t: t}).addText(twins).wantRooms(func(r corpus.Room) bool { return r.Direct }, "slack:ab").wantNote("no list describes", 1)
}

func TestSlackPermalinks(t *testing.T) {
	const link = "https://slack.com/archives/C0PLANS001/p"
	for _, name := range []string{"slack", "listener.jsonl"} {
		threads := (&store{t: t}).add(fixture(name)).corpus().Rooms[0].Threads
		thread := threads[slices.IndexFunc(threads, func(t corpus.Thread) bool { return len(t.Messages) > 1 })]
		if thread.URL != link+"1772442000000200" || thread.Messages[0].URL != thread.URL ||
			!strings.HasPrefix(thread.Messages[1].URL, link+"1772442120") ||
			!strings.HasSuffix(thread.Messages[1].URL, "?thread_ts=1772442000.000200") {
			t.Errorf("%s: got %+v", name, thread)
		}
	}
	if got := (&store{t: t, options: Options{Room: "plans"}}).add(fixture("slack/general")).firstThread().URL; got != "" {
		t.Errorf("a channel with no id has the link %s", got)
	}
}

func TestOneMessageInTwoFiles(t *testing.T) {
	channel, thread := fixture("faults/discord-starter-twice/help.json"), fixture("faults/discord-starter-twice/thread.json")
	want := Totals{Rooms: 1, Messages: 2, Untimed: 3}
	for _, s := range []*store{
		(&store{t: t}).add(channel, thread).wantRead(want), (&store{t: t}).add(thread, channel, thread).wantRead(want),
		(&store{t: t}).add(channel).add(thread), (&store{t: t}).add(thread).add(channel),
	} {
		const link = "https://discord.com/channels/10/20/100"
		if got := s.firstThread(); got.URL != link || got.Messages[0].URL != link || s.report.After != want {
			t.Errorf("got %+v, and %+v in all", got, s.report.After)
		}
		s.wantRooms(repliesMissing).wantNote("no file of any thread", 0).unchangedBy(thread)
		s.unchangedBy(channel)
	}
	// A reply that stands twice does not make up for one that is missing.
	dump := strings.Replace(fixtureText(t, "faults/slackdump-dump.json"), "1772442120.000100", "1772442060.000100", 1)
	if !(&store{t: t}).addText(dump).firstThread().Incomplete {
		t.Error("a thread with one reply of two is complete")
	}
}

func TestDiscordWithoutThreads(t *testing.T) {
	channel, thread := fixtureText(t, "faults/discord-starter-twice/help.json"), fixture("faults/discord-starter-twice/thread.json")
	s := (&store{t: t}).addText(channel).wantRooms(repliesMissing, "discord:20").wantNote("export again with threads", 1)
	s.add(thread).wantRooms(repliesMissing)
	later := strings.NewReplacer("2026-03-0", "2026-04-0", `"100"`, `"200"`).Replace(channel)
	s.addText(later).wantRooms(repliesMissing, "discord:20")

	// One thread shows that its whole server was exported with them.
	quiet := write(t, "quiet.json", strings.Replace(channel, `"20"`, `"21"`, 1))
	(&store{t: t}).add(quiet, thread).wantRooms(repliesMissing)
	(&store{t: t}).addText(strings.Replace(channel, "GuildTextChat", "DirectTextChat", 1)).wantRooms(repliesMissing)
}

func TestDiscordPrivateThreadIsARoomOfItsOwn(t *testing.T) {
	public := fixtureText(t, "discord-thread.json")
	private := write(t, "private.json", strings.Replace(public, "PublicThread", "PrivateThread", 1))
	const want = "discord:104 (#plans / Notes) inline\n thread 104 (Notes)\n  > 02T09:06:00 3=newt \"I will\""
	(&store{t: t}).add(private).want(want).wantRooms(membersOnly, "discord:104").unchangedBy(private)
	// A corpus may hold it as a part of the open channel.
	(&store{t: t}).addText(public).add(private).want(want+"\ndiscord:20 (#plans) inline").wantRooms(membersOnly, "discord:104")
}

func TestMembersOnlyRooms(t *testing.T) {
	const day = `[{"type":"message","ts":"1772442000.000100","user":"U1"}]`
	slack := zipped(t, "channels.json", `[{"id":"C1","name":"a"},{"id":"C2","name":"b","is_private":true}]`,
		"groups.json", `[{"id":"C3","name":"c"}]`, "a/2026-03-02.json", day, "b/2026-03-02.json", day, "c/2026-03-02.json", day)
	(&store{t: t}).addText(slack).wantRooms(membersOnly, "slack:C2", "slack:C3")

	const channel = `{"type":"channel","channel":{"team":"pond","name":"plans","type":"%s"}}` + "\n"
	mattermost := fixtureText(t, "mattermost.jsonl")
	(&store{t: t}).addText(mattermost + fmt.Sprintf(channel, "O")).wantRooms(membersOnly)
	(&store{t: t}).addText(mattermost+fmt.Sprintf(channel, "P")).wantRooms(membersOnly, "mattermost:pond/plans")

	const rules = `{"type":"m.room.join_rules","state_key":"","event_id":"$j","origin_server_ts":1772442000000,"content":{"join_rule":"%s"}}`
	matrix := fixtureText(t, "matrix.jsonl")
	(&store{t: t}).addText(matrix + fmt.Sprintf(rules, "public")).wantRooms(membersOnly)
	(&store{t: t}).addText(matrix+fmt.Sprintf(rules, "invite")).wantRooms(membersOnly, "matrix:!plans:chat.example")

	(&store{t: t}).add(fixture("telegram.json"), fixture("faults/telegram-hex-escape.json")).wantRooms(membersOnly, "telegram:4001")
	(&store{t: t, options: Options{MembersOnly: true}}).add(fixture("table.csv")).wantRooms(membersOnly, "table:plans")
}

func TestExportsMadeWithoutAPermission(t *testing.T) {
	blank := fixtureText(t, "faults/discord-blank-content.json")
	(&store{t: t}).addText(blank).wantNote("no message has text", 1).wantNote("Message Content intent", 1)
	(&store{t: t}).addText(strings.ReplaceAll(blank, `"content"`, `"attachments":[{}],"content"`)).wantNote("no message has text", 0)

	unread := write(t, "unread.json", `{"guild":{"id":"10"},"channel":{"id":"30"},"messages":[]}`)
	(&store{t: t}).add(fixture("discord.json"), unread).wantNote("Read Message History", 1).wantNote("no message has text", 0)
	wantError(t, (&store{t: t}).try(unread), "may read the history")

	s := (&store{t: t}).addText(`{"type":"m.room.encrypted","event_id":"$m","sender":"@a:x","origin_server_ts":1772442000000}`)
	if summary := s.wantNote("encrypted", 1).report.Summary("c.json"); !strings.Contains(summary, "no reaction at all") {
		t.Errorf("the summary is %s", summary)
	}
}

func TestExportWithNoReactionRemovesNone(t *testing.T) {
	full, bare := fixture("faults/teams-getall/1-messages.json"), fixture("faults/teams-getall/2-getall.json")
	s := (&store{t: t}).add(full).add(bare).wantReactions("b +1 10, c heart 20").wantNote("no reaction at all", 2)
	(&store{t: t}).add(bare, full).wantReactions("b +1 10, c heart 20")

	// Graph can also give a stale copy of one message, among others that have reactions.
	other := strings.NewReplacer(`"1"`, `"3"`, "03-02", "03-09").Replace(fixtureText(t, "faults/teams-getall/1-messages.json"))
	s.addText(fixtureText(t, "faults/teams-getall/2-getall.json")+other).
		wantReactions("b +1 10, c heart 20").wantNote("older than they are", 2)

	complete := (&store{t: t, options: Options{Complete: true}}).add(full).add(bare)
	if complete.report.After.Removed != 2 {
		t.Errorf("a complete export leaves %+v", complete.report.After)
	}

	// Telegram wrote no reactions before late 2024, and only counts them now.
	counted := fixtureText(t, "faults/telegram-hex-escape.json")
	older := strings.NewReplacer(`"reactions"`, `"unread"`, "1772442060", "1772449999").Replace(counted)
	(&store{t: t}).addText(counted).addText(older).wantReactions("3×+1").wantNote("no reaction at all", 3)
}

func TestMatrixBridges(t *testing.T) {
	(&store{t: t}).add(fixture("faults/matrix-reaction-on-edit.jsonl")).wantRead(Totals{Rooms: 1, Messages: 1, Timed: 3})

	const message = `{"type":"m.room.message","event_id":"$m","sender":"@a:x","origin_server_ts":1772442000000}` + "\n"
	const reaction = `{"type":"m.reaction","event_id":"$%[1]s","sender":"@%[1]s:x","origin_server_ts":1772442005000,` +
		`"content":{%s"m.relates_to":{"rel_type":"m.annotation","event_id":"$m","key":"mxc://x/AbC"}}}` + "\n"
	unnamed := message + fmt.Sprintf(reaction, "b", "")
	for _, name := range []string{
		`"shortcode":":shipit:",`, `"com.beeper.reaction.shortcode":":shipit:",`,
		`"fi.mau.discord.reaction":{"name":"shipit"},`, `"fi.mau.slack.reaction":{"name":"shipit"},`,
	} {
		named := unnamed + fmt.Sprintf(reaction, "c", name)
		(&store{t: t}).addText(named).wantReactions("@b:x shipit 5, @c:x shipit 5")
		s := (&store{t: t}).addText(unnamed).addText(named).wantReactions("@b:x shipit 5, @c:x shipit 5")
		s.addText(unnamed).wantReactions("@b:x shipit 5, @c:x shipit 5")
	}
}

func TestForwardedTextIsKeptAsAQuotation(t *testing.T) {
	const discord = `{"channel":{"id":"c"},"messages":[{"id":"1","type":"Default","timestamp":"2026-03-02T09:00:00Z","author":{"id":"o"},%s}]}`
	for _, text := range []string{
		fmt.Sprintf(discord, `"content":"See","forwardedMessage":{"content":"Is it\nout?"}`),
		`{"channel":"C1","type":"message","ts":"1772442000.000100","text":"See",
			"attachments":[{"is_share":true,"text":"Is it\nout?"},{"text":"A link's preview"}]}`,
		`{"id":"1","createdDateTime":"2026-03-02T09:00:00Z","body":{"content":"See<attachment id=\"2\"></attachment>"},
			"attachments":[{"contentType":"forwardedMessageReference","content":"{\"originalMessageContent\":\"<p>Is it<br>out?</p>\"}"}]}`,
	} {
		if got := (&store{t: t}).addText(text).firstThread().Messages[0].Text; got != "See\n> Is it\n> out?" {
			t.Errorf("%s gives %q", text, got)
		}
	}
	(&store{t: t}).addText(fmt.Sprintf(discord, `"content":"","reference":{"messageId":"0"}`)).wantNote("forwarded Discord messages", 1)
}

func TestGitHubsFilesArePointedToFetch(t *testing.T) {
	const issues = `[{"type":"issue","url":"https://github.com/o/r/issues/1","reactions":[]}]`
	var archive strings.Builder
	w := tar.NewWriter(&archive)
	if err := w.WriteHeader(&tar.Header{Name: "issues_000001.json"}); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"gh":          `[{"number":1,"title":"A request"}]`,
		"gh, long":    "[" + strings.Repeat(`{"reactionGroups":[]},`, 2*maxStrayRecords) + "{}]",
		"REST":        `[{"id":1,"node_id":"I_1","content":"+1","user":{"login":"a"}}]`,
		"GraphQL":     `{"data":{"repository":{"issues":{"nodes":[{"number":1,"title":"A request"}]}}}}`,
		"archive":     gzipped(archive.String()),
		"its folders": zipped(t, "schema.json", `{"version":"1.0.1"}`, "issues_000001.json", issues, "attachments/a.png", "\x89PNG"),
	} {
		t.Run(name, func(t *testing.T) {
			wantError(t, (&store{t: t}).try(write(t, "export", text)), "`reactions fetch owner/repo`")
		})
	}
	(&store{t: t}).addText(strings.Replace(fixtureText(t, "discord.json"), "Agreed", "https://github.com/o/r", 1))
}

func TestNamedEncodings(t *testing.T) {
	const table = "msg_id,message_ts,user,emoji\nm,1772442000,設計,+1\n"
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(table)
	unmarked, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(table)
	for name, text := range map[string]string{"Shift_JIS": shiftJIS, "utf-16le": unmarked, "utf8": table, "IBM437": "\ufeff" + table} {
		(&store{t: t, options: Options{Encoding: name}}).addText(text).wantReactions("設計 +1")
	}
	wantError(t, (&store{t: t}).try(write(t, "t.csv", shiftJIS)), "t.csv:2: this line is not UTF-8", "--encoding windows-1252")
	wantError(t, (&store{t: t}).try(write(t, "t.csv", unmarked)), "zero bytes", "--encoding utf-16le")
}
