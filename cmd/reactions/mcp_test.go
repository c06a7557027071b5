package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

// The SDK's client ends the session at the first line of output that is not the protocol's.
func TestMCPGivesWhatClassifyDoesOverRealPipes(t *testing.T) {
	t.Chdir(t.TempDir())
	s := &story{T: t, now: storyStart}
	s.run("simulate", "--out", "corpus.json")
	command := exec.Command("reactions", "mcp", "--include-private", "--names") // TestMain puts it on the path
	client := connectMCP(t, &mcp.CommandTransport{Command: command})
	for _, name := range []string{"wanted", "roadmap"} {
		got, want := client.rows("read_table", map[string]any{"table": name}), s.table(name)
		for _, row := range want {
			delete(row, "simulated") // an answer says so once
			for column, cell := range row {
				if strings.HasSuffix(column, "url") && cell == "" {
					row[column] = nil
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || len(got) == 0 {
			t.Errorf("%s has %d rows (-classify +mcp):\n%.1000s", name, len(got), diff)
		}
	}
	if err := client.Close(); err != nil {
		t.Errorf("it did not end cleanly with its input: %v", err)
	}
}

func TestMCPFollowsItsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	room := corpus.Room{ID: "acme/widget", Source: "github", FetchedAt: daysBefore(0), Threads: []corpus.Thread{
		openIssue(1, "Export to PDF", written("a", "none", "Please.", 40, votes("pdf", 5, 40)...)),
	}}
	save := func() {
		for i := range room.Threads {
			room.Threads[i].ID = fmt.Sprint("acme/widget#", i+1)
			room.Threads[i].Messages[0].ID = room.Threads[i].ID
		}
		if err := file.Write(t.Context(), "corpus.json", &corpus.Corpus{Rooms: []corpus.Room{room}}); err != nil {
			t.Fatal(err)
		}
	}
	save()
	client := startMCP(t, func() time.Time { return storyStart.Add(60 * oneDay) })
	expect := func(when string, wantFailure bool, has, lacks string) {
		t.Helper()
		text, failed := client.try("read_table", map[string]any{"table": "wanted"})
		if failed != wantFailure || !strings.Contains(text, has) || strings.Contains(text, lacks) {
			t.Errorf("%s, the answer should have %q and not %q: %s", when, has, lacks, text)
		}
	}
	expect("at first", false, "60 days ago", "read again")

	room.FetchedAt = daysBefore(-60)
	room.Threads = append(room.Threads, openIssue(2, "A dark theme", written("a", "none", "Please.", 9, votes("dark", 5, 9)...)))
	save()
	expect("after a fetch", false, "read again", "days ago")
	expect("and then", false, "A dark theme", "read again")

	testkit.WriteFile(t, "reactions.toml", `ignore.threads = ["acme/widget#2"]`)
	expect("with new settings", false, "Export to PDF", "A dark theme")

	testkit.WriteFile(t, "corpus.json", `{"channels": [{"id": "acme/secret", "threads": [`)
	expect("with a broken corpus", true, "cannot be read", "acme")

	room.Private, room.WasPublic = true, true
	save()
	expect("once the room is private", false, "no longer public", "Export to PDF")
}

func TestMCPLinksOnlyToPagesThatTheSiteHas(t *testing.T) {
	t.Chdir(t.TempDir())
	c := simulate.Corpus(1500, 1)
	if err := file.Write(t.Context(), "corpus.json", c); err != nil {
		t.Fatal(err)
	}
	const address = "https://acme.example/site/"
	testkit.WriteFile(t, "reactions.toml", `base_url = "`+address+`"`)
	(&story{T: t, now: storyStart}).run("build")
	client := startMCP(t, time.Now)
	for _, name := range []string{"wanted", "similar", "rooms"} {
		linked := 0
		for _, row := range client.rows("read_table", map[string]any{"table": name}) {
			if page, ok := row["page"].(string); ok {
				linked++
				if _, err := os.Stat("public/" + strings.TrimPrefix(page, address)); err != nil {
					t.Errorf("%s links to %s: %v", name, page, err)
				}
			}
		}
		if linked == 0 {
			t.Errorf("no row of %s has a page", name)
		}
	}
	if text, _ := startMCP(t, time.Now, "--include-private").try("overview", nil); strings.Contains(text, address) {
		t.Errorf("with private rooms, it links to the public site: %s", text)
	}
}

func TestMCPStopsAtOnceWithoutACorpus(t *testing.T) {
	s := &story{T: t}
	stdout, stderr, code := s.try(t.Context(), "mcp", "--corpus", filepath.Join(t.TempDir(), "missing.json"))
	if code != 1 || stdout != "" || !strings.Contains(stderr, "missing.json") {
		t.Errorf("it exits %d, with %q and %q", code, stdout, stderr)
	}
}

// everythingServed returns what each tool says of a corpus, by the question.
func everythingServed(t *testing.T, path string, c *corpus.Corpus) map[string]string {
	client, said := startMCP(t, time.Now, "--corpus", path), map[string]string{}
	said["mcp overview"], _ = client.try("overview", nil)
	said["mcp, of a wrong room"], _ = client.try("read_table", map[string]any{"table": "wanted", "room": []string{"acme/canar"}})
	said["mcp, of a wrong label"], _ = client.try("read_table", map[string]any{"table": "wanted", "label": []string{"canar-label"}})
	keep := func(name string, rows []map[string]any) {
		text, _ := json.Marshal(rows)
		said["mcp "+name] = string(text)
	}
	keep("a team", client.rows("read_table", map[string]any{"table": "wanted", "team": "Mixed"}))
	keep("search", client.rows("search", map[string]any{"query": "canary title text words"}))
	for _, table := range report.PublicTables() {
		keep(table.Name, client.rows("read_table", map[string]any{"table": table.Name}))
	}
	for _, room := range c.Rooms {
		for _, thread := range lists.Head(room.Threads, 20) {
			text, failed := client.try("thread_brief", map[string]any{"thread": thread.ID})
			if barred := strings.HasPrefix(thread.Title, "canary"); barred != failed {
				t.Errorf("the brief of %s, which is barred: %v, is %.200s", thread.ID, barred, text)
			} else if !failed {
				said["mcp brief of "+thread.ID] = text
			}
		}
	}
	return said
}
