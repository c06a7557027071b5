package importer

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus/file"
)

func fuzz(f *testing.F, read func(*job, string) error, fixtures ...string) {
	for _, name := range fixtures {
		f.Add(fixtureText(f, name))
	}
	var reused buffers
	f.Fuzz(func(t *testing.T, text string) { checkInput(t, read, text, &reused) })
}

// Random bytes seldom leave JSON valid, so this gives each value of each fixture
// the wrong kinds in turn.
func TestEveryValueOfTheWrongKind(t *testing.T) {
	scalar := regexp.MustCompile(`: ?("(?:[^"\\]|\\.)*"|[\w.]+)`)
	var reused buffers
	for _, name := range append([]string{"slack/general/2026-03-02.json"}, textFixtures...) {
		text := fixtureText(t, name)
		for i, at := range scalar.FindAllStringSubmatchIndex(text, -1) {
			wrong := []string{"null", `""`, "[{}]", "-1e99", `{"id":[1]}`, "true"}
			for _, value := range []string{wrong[i%2], wrong[2+i%4]} {
				checkInput(t, readAlone, text[:at[2]]+value+text[at[3]:], &reused)
			}
		}
	}
}

// checkInput checks that whatever is accepted makes a corpus that reads back,
// holds no message twice, and does not grow when the input is imported again.
func checkInput(t *testing.T, read func(*job, string) error, text string, reused *buffers) {
	s := &store{t: t}
	var first Totals
	for round := range 2 {
		j := newJob(t.Context(), Options{Room: "r"})
		j.buffers = *reused
		err := read(j, text)
		if *reused = j.buffers; err != nil {
			return
		}
		c, report, err := j.mergeInto(s.corpus())
		if err != nil {
			return
		}
		var out bytes.Buffer
		if err := file.Encode(&out, c); err != nil {
			t.Fatal(err)
		}
		s.bytes = out.Bytes()
		checkMessagesAreUnique(t, s)
		if back := countCorpus(s.corpus()); back != report.After {
			t.Fatalf("%+v reads back as %+v:\n%s", report.After, back, text)
		}
		if got := report.After; round > 0 && (got.Messages > first.Messages || got.Timed+got.Untimed > first.Timed+first.Untimed) {
			t.Fatalf("importing again turned %+v into %+v:\n%s", first, got, text)
		}
		first = report.After
	}
}

func checkMessagesAreUnique(t *testing.T, s *store) {
	for _, room := range s.corpus().Rooms {
		seen := map[string]bool{}
		for _, thread := range room.Threads {
			for _, m := range thread.Messages {
				if seen[m.ID] {
					t.Fatalf("%q is stored twice:\n%s", m.ID, s.bytes)
				}
				seen[m.ID] = true
			}
		}
	}
}

func readAlone(j *job, text string) error { return j.readStream(strings.NewReader(text), "fuzz") }

func FuzzTeamsGraph(f *testing.F)       { fuzz(f, readAlone, "teams-graph.json") }
func FuzzTeamsChatService(f *testing.F) { fuzz(f, readAlone, "teams-chat.json") }
func FuzzMatrix(f *testing.F)           { fuzz(f, readAlone, "matrix.jsonl", "element.json") }
func FuzzMattermost(f *testing.F)       { fuzz(f, readAlone, "mattermost.jsonl") }
func FuzzTelegram(f *testing.F)         { fuzz(f, readAlone, "telegram.json") }
func FuzzDiscord(f *testing.F)          { fuzz(f, readAlone, "discord.json", "discord-thread.json") }
func FuzzListener(f *testing.F)         { fuzz(f, readAlone, "listener.jsonl") }
func FuzzTable(f *testing.F)            { fuzz(f, readAlone, "table.csv", "table.jsonl") }

func FuzzDiscordCSV(f *testing.F) {
	f.Add("AuthorID,Author,Date,Content,Attachments,Reactions\n7,wren,2026-03-02T10:00:00+01:00,Lunch?,,\"👍 (2),blobwave (1)\"\n")
	fuzz(f, readAlone)
}

func FuzzSlack(f *testing.F) {
	fuzz(f, func(j *job, text string) error {
		var entries []entry
		for _, path := range []string{"channels.json", "users.json", "general/2026-03-02.json"} {
			entries = append(entries, entry{name: path, path: path, open: func() (io.ReadCloser, error) {
				return io.NopCloser(strings.NewReader(text)), nil
			}})
		}
		return j.readEntries("fuzz", entries)
	}, "slack/general/2026-03-02.json", "slack/users.json")
}
