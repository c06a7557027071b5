package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/cmd/reactions/internal/scaffold"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/actions"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// A year runs the workflow that init writes, week after week, while its repositories live on.
type year struct {
	*story
	random   *rand.Rand
	workflow actions.Workflow
	serial   int      // of the last thread or comment
	secrets  []string // what must not be published from now on
	events   map[string]int
}

// commands returns the calls of reactions in one step of the workflow, without the shell's operators.
func (y *year) commands(step string) (all [][]string) {
	script := strings.NewReplacer("\\\n", "", `"`, "").Replace(y.workflow.Script(y, step))
	for _, call := range regexp.MustCompile(`(?m)^reactions ([^|>\n]+)`).FindAllStringSubmatch(script, -1) {
		all = append(all, strings.Fields(os.Expand(call[1], func(name string) string { return y.env[name] })))
	}
	return all
}

// liveAWeek opens, answers and closes threads, and adds and removes reactions, on old threads too.
func (y *year) liveAWeek() {
	y.now = y.now.Add(7 * oneDay)
	y.server.Edit(func(c *corpus.Corpus) {
		for step := range 12 * len(c.Rooms) {
			y.act(&c.Rooms[step%len(c.Rooms)], corpus.TimeOf(y.now.Add(-6*oneDay+time.Duration(step)*time.Hour)))
		}
	})
}

func (y *year) act(room *corpus.Room, at corpus.Time) {
	y.serial += 2 // which leaves a number for the report
	person := corpus.NameOf(fmt.Sprint("person", y.random.IntN(300)))
	message := corpus.Message{ID: fmt.Sprint(":c", y.serial), User: person, Role: "none", At: at, Text: fmt.Sprint("Text ", y.serial)}
	t := &room.Threads[y.random.IntN(len(room.Threads))]
	m := &t.Messages[y.random.IntN(len(t.Messages))]
	switch choice := y.random.IntN(12); {
	case choice < 3:
		room.Threads = append(room.Threads, openIssue(y.serial, fmt.Sprint(room.Name, " ", y.serial), message))
	case choice < 5:
		t.Messages = append(t.Messages, message)
	case choice < 7 && !t.Closed() && !t.Messages[0].Bot:
		t.State = "closed"
		t.ClosedAt = at
	case choice < 8 && len(m.Reactions) > 0:
		m.Reactions = m.Reactions[1:]
	default:
		for i := range 1 + y.random.IntN(5) {
			m.Reactions = append(m.Reactions, corpus.Reaction{
				User: corpus.NameOf(fmt.Sprint("fan", y.serial, "x", i)), Emoji: corpus.NameOf("+1"), At: at,
			})
		}
	}
}

// fetch runs the workflow's step, and reports whether the job goes on.
func (y *year) fetch() bool {
	args := slices.Concat(y.commands("Fetch")[0], []string{"--api-url", y.server.URL, "--max-wait", "0"})
	_, _, code := y.try(y.Context(), args...)
	y.events[fmt.Sprint("exit ", code)]++
	return code == 0 || code == 3
}

// killFetch leaves the cached folder as it was at the moment of some request, as kill -9 would.
func (y *year) killFetch() {
	ctx, cancel := context.WithCancel(y.Context())
	defer cancel()
	y.server.TakeUsage()
	last := 2 + y.random.IntN(8)
	y.server.Inject(func(r github.Request) github.Fault {
		if r.Number == last && os.CopyFS("killed", os.DirFS(".reactions")) == nil {
			cancel()
		}
		return github.None
	})
	y.try(ctx, append(y.commands("Fetch")[0], "--api-url", y.server.URL)...)
	y.server.Inject(nil)
	if ctx.Err() != nil {
		y.remove(".reactions")
		if err := os.Rename("killed", ".reactions"); err != nil {
			y.Fatal(err)
		}
		y.events["kill"]++
	}
}

func (y *year) remove(path string) {
	if err := os.RemoveAll(path); err != nil {
		y.Fatal(err)
	}
}

// runWorkflow does one run. Its temporary folder is new, but for the list of threads from the branch.
func (y *year) runWorkflow() {
	y.remove("temp")
	if err := os.CopyFS("temp", os.DirFS("branch")); err != nil {
		y.Fatal(err)
	}
	if !y.fetch() {
		return
	}
	y.server.SetQuota(1000)
	y.remove("branch")
	if err := os.CopyFS("branch", os.DirFS("temp")); err != nil {
		y.Fatal(err)
	}
	published := map[string]string{}
	for _, args := range y.commands("Build") {
		published[args[0]] = y.run(args...)
	}
	y.run(append(y.commands("Deliver")[0], "--api-url", y.server.URL)...)
	for _, report := range y.server.Reports(y.env["GITHUB_REPOSITORY"]) {
		published["the report"] += report.Messages[0].Text
	}
	for path, text := range testkit.ReadTree(y, "temp") {
		published[path] = text
	}
	for place, text := range published {
		if at := slices.IndexFunc(y.secrets, func(secret string) bool { return strings.Contains(text, secret) }); at >= 0 {
			y.Fatalf("%s: %s holds %q", y.now.Format(time.DateOnly), place, y.secrets[at])
		}
	}
	y.events["published"]++
	if strings.Contains(fmt.Sprint(published), "LATERPRIVATE") {
		y.events["published while public"]++
	}
}

// facts lists what a room holds, but for the report, which is rewritten after each fetch.
func facts(room corpus.Room) (lines []string) {
	for _, t := range room.Threads {
		for i := 0; i < len(t.Messages) && !t.Messages[0].Bot; i++ {
			m := t.Messages[i]
			lines = append(lines, fmt.Sprint(t.Title, t.State, t.ClosedAt, t.Incomplete, m.Text, m.User, m.At))
			for _, r := range m.Reactions {
				if r.Standing() {
					lines = append(lines, fmt.Sprint(t.Title, m.Text, r.User, r.Emoji, r.At))
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestAYearUnattended(t *testing.T) {
	first := func(name string) []corpus.Thread {
		return []corpus.Thread{openIssue(1, name, written("a", "none", "Text.", 40, votes("early", 30, 40)...))}
	}
	served := &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "acme/widget", Name: "Open", Threads: first("IGNORED")},
		{ID: "acme/tools", Name: "Tool", Threads: first("Tool")},
		{ID: "acme/gadget", Name: "LATERPRIVATE", Threads: first("LATERPRIVATE")},
		{ID: "acme/inside", Name: "ALWAYSPRIVATE", Threads: first("ALWAYSPRIVATE"), Private: true},
	}}
	y := &year{story: startStory(t, served), random: rand.New(rand.NewPCG(52, 1)), serial: 10, events: map[string]int{}}
	y.secrets = []string{"IGNORED", "ALWAYSPRIVATE"}
	y.run("init", "acme/widget", "--to", "issue")
	testkit.WriteFile(t, "reactions.toml", `repos = ["acme/widget", "acme/tools", "acme/gadget", "acme/inside"]
ignore.threads = ["acme/widget#1"]`)
	y.workflow = actions.Read(t, scaffold.WorkflowPath)
	y.env["RUNNER_TEMP"] = "temp"
	y.env["is_public"] = "false" // so that private rooms reach the corpus, and must go no further
	y.env["BASE_URL"] = "https://acme.example/reactions"
	y.env["GITHUB_REPOSITORY"] = "acme/widget"
	testkit.WriteFile(t, "branch/.keep", "")

	for week := 1; week <= 52; week++ {
		y.liveAWeek()
		switch week {
		case 17:
			y.server.Rename("acme/widget", "acme/gizmo")
			y.env["GITHUB_REPOSITORY"] = "acme/gizmo"
		case 30:
			y.server.Conceal("acme/gadget")
			y.secrets = append(y.secrets, "LATERPRIVATE")
		}
		if week > 1 && (week == 30 || y.random.IntN(5) == 0) {
			y.remove(".reactions")
			y.events["lost cache"]++
		}
		switch mishap := y.random.IntN(5); {
		case week == 52:
		case mishap == 0:
			y.killFetch()
			continue
		case mishap == 1:
			y.server.SetQuota(4 + y.random.IntN(8))
			y.events["short quota"]++
		}
		y.runWorkflow()
		y.server.SetQuota(1000)
	}

	t.Log(y.events)
	for event, least := range map[string]int{
		"lost cache": 5, "kill": 5, "short quota": 5, "exit 3": 5, "published": 30, "published while public": 10,
	} {
		if y.events[event] < least {
			t.Errorf("the year had too few of %q", event)
		}
	}
	saved, err := file.Read(t.Context(), ".reactions/corpus.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, truth := range served.Rooms {
		at := slices.IndexFunc(saved.Rooms, func(room corpus.Room) bool { return room.ID == truth.ID })
		switch {
		case truth.ID == "acme/gadget":
			if at >= 0 && !saved.Rooms[at].Withheld {
				t.Error("the repository that was made private is not withheld")
			}
		case at < 0:
			t.Errorf("the corpus lacks %s", truth.ID)
		default:
			if diff := cmp.Diff(facts(truth), facts(saved.Rooms[at])); diff != "" {
				t.Errorf("%s (-truth +corpus):\n%.2000s", truth.ID, diff)
			}
		}
	}
	if reports := y.server.Reports("acme/gizmo"); len(reports) != 1 {
		t.Errorf("there are %d report issues", len(reports))
	}
}
