package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/corpus/reconcile"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/standin/github"
	"github.com/reactions/reactions/internal/testkit/standin/openai"
	"github.com/reactions/reactions/internal/testkit/standin/qdrant"
)

// canaries returns a corpus in which everything that must not leave says "canary", and is prominent.
func canaries() *corpus.Corpus {
	c := simulate.Corpus(2500, 2)
	c.Simulated = false
	barred := func(t *corpus.Thread) {
		t.Title, t.Labels, t.Milestone = "canary title "+t.Title, []string{"canary-label"}, "canary-milestone"
		for i := range t.Messages {
			t.Messages[i].Text = "canary text " + t.Messages[i].Text
		}
	}
	for i, set := range []func(*corpus.Room){
		func(r *corpus.Room) { r.Private = true }, func(r *corpus.Room) { r.Direct = true }, func(r *corpus.Room) { r.Withheld = true },
	} {
		room := reconcile.RenamedRoom(c.Rooms[i+1], fmt.Sprint("acme/canary", i))
		set(&room)
		for j := range room.Threads {
			barred(&room.Threads[j])
		}
		c.Rooms[i+1] = room
	}
	public := &c.Rooms[0]
	for i := range public.Threads {
		t := &public.Threads[i]
		if i%3 == 0 {
			barred(t)
			if t.Withheld = i%2 == 0; !t.Withheld {
				t.Labels = append(t.Labels, "canary-ignored")
			}
			continue
		}
		at := t.Messages[0].At
		t.Events = append(t.Events, corpus.Event{Kind: corpus.EventReferenced, At: at, Value: c.Rooms[1].Threads[0].ID})
		for j := range t.Messages {
			m := &t.Messages[j]
			if !m.Root && (j%2 == 1 || len(m.Reactions) > 3) {
				m.Hidden, m.Text, m.Mentions = []string{"off-topic", "abuse"}[i%2], "canary words "+m.Text, []string{"canary"}
			}
			if !m.Root && m.Hidden == "" && j%4 == 0 {
				m.User, m.Text = corpus.NameOf("canary-troll"), "canary words "+m.Text
			}
			for k := range m.Reactions {
				m.Reactions[k].User = corpus.NameOf("canary-reactor-" + m.Reactions[k].User.String())
			}
		}
	}
	c.Normalize()
	return c
}

// Settings name what is barred too, since one file serves the owner's commands and those that publish.
const canarySettings = `
maintainers = ["canary-maintainer"]
bots = ["canary-bot"]
people = ["canary-person"]
ignore = {labels = ["canary-ignored"], accounts = ["canary-troll"]}
areas = {except = ["canary-label"], join = {Canary = ["canary-label"]}}
same = [{threads = ["fictional/kestrel-db#102", "acme/canary0#101"]}]
team = [
  {name = "Mixed", labels = ["bug", "canary-label"], rooms = ["fictional/*", "acme/canary0"]},
  {name = "Canary", rooms = ["acme/canary0"]},
]
`

func TestNothingBarredLeavesByAnyWayOut(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	testkit.WriteFile(t, "reactions.toml", canarySettings)
	path, c := filepath.Join(dir, "corpus.json"), canaries()
	if err := file.Write(t.Context(), path, c); err != nil {
		t.Fatal(err)
	}
	model, store := openai.Start(t), qdrant.Start(t)
	model.Reply = "People reacted."
	env := map[string]string{"LLM_BASE_URL": model.BaseURL(), "LLM_API_KEY": openai.Key, "LLM_MODEL": "m", "QDRANT_API_KEY": qdrant.Key}
	run := func(args ...string) string {
		var stdout, stderr bytes.Buffer
		a := &app{stdout: &stdout, stderr: &stderr, now: time.Now, getenv: func(name string) string { return env[name] }}
		if code := a.run(t.Context(), append(args, "--corpus", path)); code != 0 && args[0] != "sentinel" { // its replies fit no schema
			t.Fatalf("%v exits %d:\n%s", args, code, &stderr)
		}
		return stdout.String()
	}
	out := map[string]string{
		"digest":     run("digest"),
		"team":       run("digest", "--team", "Mixed"),
		"shipped":    run("shipped", "--since", "2020-01-01"),
		"issue":      run("digest", "--to", "issue", "--dry-run"),
		"slack":      run("digest", "--to", "slack", "--dry-run"),
		"graphml":    run("export", "--format", "graphml"),
		"graph-json": run("export", "--format", "graph-json"),
	}
	run("build", "--lens", "--out", filepath.Join(dir, "out", "site"))
	run("build", "--label", "bug", "--out", filepath.Join(dir, "out", "part"))
	run("export", "--format", "bundle", "--lens", "--out", filepath.Join(dir, "out", "bundle"))
	maps.Copy(out, testkit.ReadTree(t, filepath.Join(dir, "out")))
	maps.Copy(out, everythingServed(t, path, c))

	sent := 0
	send := func(args ...string) {
		run(args...)
		requests := model.Requests()
		if len(requests) == sent {
			t.Errorf("%v sent nothing, so it proves nothing", args)
		}
		out[strings.Join(args, " ")], sent = strings.Join(requests[sent:], "\n"), len(requests)
	}
	send("sentinel", "--back", "700d", "--cache", filepath.Join(dir, "sentinel.jsonl"))
	send("index", "--qdrant", store.URL)
	for _, tool := range []string{"wanted", "queue", "popular", "bellwether"} {
		send("ask", "--tool", tool, "--room", c.Rooms[len(c.Rooms)-1].ID)
	}
	for name, text := range out {
		if at := strings.Index(strings.ToLower(text), "canary"); at >= 0 {
			t.Errorf("%s leaks: %.120q", name, text[max(at-60, 0):])
		}
	}
}

// A build that failed for want of a label would leave the old site up, with the thread in it.
func TestATeamsVanishedThreadDoesNotStopTheBuild(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.WriteFile(t, "reactions.toml", `team = [{name = "Security", labels = ["embargo"]}]`)
	for _, vanished := range []corpus.Thread{{ID: "acme/widget#2", Labels: []string{"embargo"}}, {ID: "acme/widget#2"}} {
		if vanished.Withheld = true; vanished.Labels != nil {
			vanished.Messages = openIssue(2, "", written("b", "none", "Text.", 3)).Messages
		}
		threads := []corpus.Thread{openIssue(1, "A matter", written("a", "none", "Text.", 3)), vanished}
		c := &corpus.Corpus{Rooms: []corpus.Room{{ID: "acme/widget", Source: "github", FetchedAt: daysBefore(0), Threads: threads}}}
		if err := file.Write(t.Context(), defaultCorpus, c); err != nil {
			t.Fatal(err)
		}
		mustRun(t, "build")
		if _, kept := testkit.ReadTree(t, "public")["team-security.html"]; kept {
			t.Error("a team with nothing to publish has a page")
		}
	}
}

func TestASiteIsTakenDownWhenItsOnlyRepositoryTurnsPrivate(t *testing.T) {
	for _, tokenReadsIt := range []bool{false, true} {
		server, dir := github.Start(t, exampleRepository()), t.TempDir()
		t.Chdir(dir)
		run := func(args ...string) (int, string) {
			var output bytes.Buffer
			a := &app{stdout: &output, stderr: io.Discard, now: time.Now, getenv: func(name string) string {
				return map[string]string{"GH_TOKEN": github.Token}[name]
			}}
			return a.run(t.Context(), args), output.String()
		}
		fetch := []string{"fetch", "owner/repo", "--top", "20", "--api-url", server.URL, "--cache", filepath.Join(dir, "cache")}
		run(fetch...)
		if code, _ := run("build"); code != 0 || !strings.Contains(testkit.ReadTree(t, "public")["index.html"], "owner/repo") {
			t.Fatal("there is no site to take down")
		}
		if tokenReadsIt {
			server.Edit(func(c *corpus.Corpus) { c.Rooms[0].Private = true })
		} else {
			server.Conceal("owner/repo")
		}
		run(fetch...)
		run(fetch...) // a later run must still know
		built, _ := run("build")
		posted, report := run("digest", "--to", "issue", "--dry-run")
		site := testkit.ReadTree(t, "public")
		if built != 0 || posted != 0 || !strings.Contains(site["index.html"], "Nothing is public") ||
			!strings.Contains(report, "Nothing is public") {
			t.Errorf("build exits %d, and digest %d with:\n%s", built, posted, report)
		}
		site["the report"] = report
		for name, text := range site {
			if strings.Contains(text, "owner/repo#") || strings.HasPrefix(name, "thread-") || strings.HasPrefix(name, "room-") {
				t.Errorf("%s still shows the repository", name)
			}
		}
	}
}
