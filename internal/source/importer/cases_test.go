package importer

import (
	"fmt"
	"strings"
	"testing"
)

func TestATableWithNamesOfItsOwn(t *testing.T) {
	const text = "Our votes, 2026\nURL,Date,Voted On,Reaction Type,Voter\n" +
		"https://example.org/1,2026-03-02T09:00:00Z,2026-03-02T09:00:05Z,tada,newt\n"
	s, path := &store{t: t}, write(t, "votes.csv", text)
	wantError(t, s.try(path), "votes.csv:2:", `no "msg_id"`, `no "message_ts"`, `"Voted On", "Reaction Type"`, "--column 'msg_id=HEADER'")
	wantError(t, s.try(write(t, "other.csv", "Wer;Was\na;b\n")), `"Wer", "Was"`, `no "emoji"`)
	s.options.Columns = map[string]string{"id": "URL"}
	wantError(t, s.try(path), `no column "id"`, "msg_id, emoji")
	s.options.Columns = map[string]string{"msg_id": "URL", "message_ts": "Date", "user": "Votr"}
	wantError(t, s.try(path), `--column names "Votr"`, `"Voter"`)

	// Date is no longer the reaction's time, once it is the message's.
	s.options.Columns["user"] = "voter"
	s.add(path).wantReactions("newt hooray").wantNote("Voted On; --column", 1)
	s.options.Columns["ts"] = "Voted On"
	if s.add(path).wantReactions("newt hooray 5"); s.corpus().Rooms[0].Threads[0].Messages[0].URL != "https://example.org/1" {
		t.Error("the link was lost")
	}
	s.unchangedBy(write(t, "votes.jsonl", `{"URL":"https://example.org/1","Date":"2026-03-02T09:00:00Z",`+
		`"Voted On":"2026-03-02T09:00:05Z","Reaction Type":"tada","Voter":"newt"}`))
}

func TestDiscordCSV(t *testing.T) {
	const text = "AuthorID,Author,Date,Content,Attachments,Reactions\n" +
		`"7","wren","2026-03-02T10:00:00.0000000+01:00","Lunch, anyone?","","👍 (%d),blobwave (1)"` + "\n" +
		`"8","vole","2026-03-02T10:00:00.0000000+01:00","Me","",""` + "\n"
	const name = "Pond - Text - lunch [42].csv"
	path := write(t, name, fmt.Sprintf(text, 2))
	s := (&store{t: t}).add(path).want(`
discord:csv-42 (#lunch) inline
 thread 1772442000000-1 incomplete
  02T09:00:00 7=wren "Lunch, anyone?" 2×+1, 1×blobwave
 thread 1772442000000-2 incomplete
  02T09:00:00 8=vole "Me"`)
	s.unchangedBy(path)
	s.add(write(t, name, fmt.Sprintf(text, 5))).wantReactions("5×+1, 1×blobwave")
	if s = (&store{t: t}).add(write(t, "Direct Messages - vole [43].csv", fmt.Sprintf(text, 1))); !s.corpus().Rooms[0].Direct {
		t.Error("a direct conversation could be published")
	}
}

func TestAQuietRunOfASlackExportIsNoUnknownFile(t *testing.T) {
	const channels, users = `[{"id":"C9","name":"lunch"}]`, `[{"id":"U9","name":"wren"}]`
	quiet := []string{"b/channels.json", channels, "b/users.json", users, "b/integration_logs.json", "[]"}
	s := (&store{t: t}).add(inZip(t, append(quiet, "a/channels.json", channels, "a/users.json", users, "b/notes.json", `{"a":1}`,
		"a/lunch/2026-03-02.json", `[{"type":"message","user":"U9","ts":"1772442000.000200","text":"Soup?"}]`)...))
	s.wantNote("no known format", 1)
	wantError(t, s.try(inZip(t, quiet...)), "the files hold no messages")
}

func TestAnExportThatIsNotUTF8IsNeverPassedOver(t *testing.T) {
	const good = "msg_id,message_ts,user,emoji\nm,2026-03-02T09:00:00Z,Zoe,+1\n"
	(&store{t: t}).add(inZip(t, "a.csv", good, "photo.png", "\x89PNG\r\n", "scan.pdf", "%PDF\n\xe2\xe3")).wantNote("no known format", 2)
	for text, place := range map[string]string{
		strings.Replace(good, "Zoe", "Zo\xeb", 1): "b.csv:2:", "\xdcbersicht\n" + good: "b.csv:1:", good + "m,,\xc8\xe2\xe0\xed,+1\n": "b.csv:3:",
	} {
		archive := inZip(t, "a.csv", good, "b.csv", text)
		wantError(t, (&store{t: t}).try(archive), place, "--encoding windows-1252")
		(&store{t: t, options: Options{Encoding: "windows-1252"}}).add(archive)
	}
}

func TestAStringJustOverTheLimit(t *testing.T) {
	const row = `{"msg_id":"m","emoji":"+1","message_ts":"2026-03-02T09:00:00Z","text":"%s"}`
	short, long := fmt.Sprintf(row, "a"), fmt.Sprintf(row, strings.Repeat("a", 16<<20+1))
	for _, text := range []string{"[" + long + "]", short + "\n" + long} {
		wantError(t, (&store{t: t}).try(write(t, "t.json", text)), "longer than 16 MB")
	}
}

func inZip(t *testing.T, files ...string) string { return write(t, "export.zip", zipped(t, files...)) }

func TestReactionsInOneMinuteAreNoBurst(t *testing.T) {
	const text = "msg_id,message_ts,user,emoji,ts\nm,2026-03-02 09:00Z,a,+1,2026-03-02 09:01Z\nm,2026-03-02 09:00Z,b,+1,2026-03-02 09:0%dZ\n"
	for minute, want := range map[int]bool{1: true, 2: false} {
		if m := (&store{t: t}).addText(fmt.Sprintf(text, minute)).corpus().Rooms[0].Threads[0].Messages[0]; m.Incomplete != want {
			t.Errorf("with the second at minute %d: %+v", minute, m)
		}
	}
}

func TestARenameInMattermostCountsNothingTwice(t *testing.T) {
	post := func(channel, user string) string {
		return fmt.Sprintf(`{"type":"post","post":{"team":"t","channel":%q,"user":%q,"message":"Hi","create_at":1772442000000}}`+"\n",
			channel, user)
	}
	first := write(t, "a.jsonl", post("lunch", "wren"))
	for _, renamed := range []string{post("food", "wren"), post("lunch", "jenny")} {
		second := write(t, "b.jsonl", renamed)
		wantError(t, (&store{t: t}).add(first).try(second), "b.jsonl", "renamed")
		wantError(t, (&store{t: t}).try(first, second), "renamed")
	}
	(&store{t: t}).add(first).addText(post("food", "wren") + post("lunch", "wren"))
}
