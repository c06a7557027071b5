package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reactions/reactions/cmd/reactions/internal/scaffold"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/actions"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// A hostedRun runs a workflow's shell steps, with the real program, in the repository home/dashboard of a stand-in for GitHub.
// The working folder is its checkout, and .reactions there is the Actions cache.
type hostedRun struct {
	*story
	remote string // holds the git repositories
	temp   string // of the latest run
	log    string // of the latest run
}

func startHostedRun(t *testing.T, rooms ...corpus.Room) *hostedRun {
	actions.NeedRunner(t)
	home := corpus.Room{ID: "home/dashboard", Threads: []corpus.Thread{openIssue(1, "Home", written("a", "none", "Text.", 40))}}
	h := &hostedRun{story: startStory(t, &corpus.Corpus{Rooms: append(rooms, home)}), remote: t.TempDir(), temp: t.TempDir()}
	h.shell(".", `git init --quiet --bare "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
		git init --quiet && git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"`)
	return h
}

func roomSaying(id, text string) corpus.Room {
	return corpus.Room{ID: id, Threads: []corpus.Thread{openIssue(1, text, written("a", "none", text, 40, votes("fan", 6, 30)...))}}
}

func (h *hostedRun) shell(dir, script string) {
	h.Helper()
	const toTheStandIn = `reactions() {
		case "$*" in fetch* | *--to*) command reactions "$@" --api-url "$GITHUB_API_URL" ;; *) command reactions "$@" ;; esac
	}
	`
	env := []string{
		"GH_TOKEN=" + github.Token, "TOKEN=" + github.Token, "GITHUB_API_URL=" + h.server.URL, "GITHUB_SERVER_URL=" + h.remote,
		"GITHUB_REPOSITORY=home/dashboard", "REACTIONS_BRANCH=reactions-threads", "BASE_URL=https://home.example/dashboard",
		"RUNNER_TEMP=" + h.temp, "GITHUB_STEP_SUMMARY=" + h.temp + "/summary.md", "GIT_CONFIG_GLOBAL=" + os.DevNull,
	}
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "GOCACHE"} { // which hold the playground's module
		env = append(env, name+"="+os.Getenv(name))
	}
	log, err := actions.Shell(h, dir, toTheStandIn+script, env...)
	if h.log += log; err != nil {
		h.Fatalf("%v\n%s\n%s", err, script, h.log)
	}
}

// runAll does one run to its end, and returns everything that it leaves in the open, by place.
func (h *hostedRun) runAll() map[string]string {
	h.Helper()
	workflow := actions.Read(h, scaffold.WorkflowPath)
	h.temp, h.log = h.TempDir(), ""
	for _, step := range []string{"Restore the list of threads", "Fetch", "Build", "Deliver"} {
		h.shell(".", workflow.Script(h, step))
	}
	h.shell(h.TempDir(), `cp "$RUNNER_TEMP/threads.json" .`+"\n"+workflow.Script(h, "Save the list of threads"))
	h.shell(".", `git -C "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" log --all --patch > "$RUNNER_TEMP/branch"`)
	open := testkit.ReadTree(h, h.temp)
	for path, text := range testkit.ReadTree(h, ".reactions") {
		open["cache/"+path] = path + unpacked(text)
	}
	open["log"] = h.log
	for _, report := range h.server.Reports("home/dashboard") {
		open["report"] += report.Messages[0].Text
	}
	return open
}

// unpacked returns what a file holds, whether or not it is gzipped.
func unpacked(content string) string {
	reader, err := gzip.NewReader(strings.NewReader(content))
	if err != nil {
		return content
	}
	text, _ := io.ReadAll(reader)
	return string(text)
}

func placesWith(open map[string]string, secret string) (places []string) {
	for place, text := range open {
		if strings.Contains(text, secret) {
			places = append(places, place)
		}
	}
	return places
}

func TestAPublicRepositorysWorkflowLeavesNothingPrivateInTheOpen(t *testing.T) {
	secret := roomSaying("acme/canary", "A canary sings")
	secret.Private = true
	h := startHostedRun(t, roomSaying("acme/open", "In the open"), secret)
	h.run("init", "acme", "--to", "issue")
	setPrivate := func(private bool) { h.server.Edit(func(c *corpus.Corpus) { c.Rooms[2].Private = private }) }

	// In a private repository it fetches all, as release 1b45694 did in any.
	setPrivate(true)
	if open := h.runAll(); !strings.Contains(open["branch"], "canary") || !strings.Contains(open["cache/corpus.json"], "canary sings") {
		t.Fatalf("a private repository's run has the private one only in %q", placesWith(open, "canary"))
	}
	setPrivate(false)
	open := h.runAll()
	if places := placesWith(open, "canary"); len(places) > 0 || !strings.Contains(open["site/index.html"], "In the open") {
		t.Errorf("the private repository is in %q\n%s", places, open["log"])
	}
}

func TestTheWorkflowTakesDownARepositoryThatTurnsPrivate(t *testing.T) {
	for _, c := range []struct{ tokenReadsIt, cacheIsLost bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			h := startHostedRun(t, roomSaying("acme/widget", "A canary sings"))
			h.run("init", "acme/widget", "--to", "issue")
			if open := h.runAll(); !strings.Contains(open["site/index.html"], "canary") || !strings.Contains(open["report"], "canary") {
				t.Fatal("there is nothing to take down")
			}
			if c.tokenReadsIt {
				h.server.Edit(func(c *corpus.Corpus) { c.Rooms[0].Private = true })
			} else {
				h.server.Conceal("acme/widget")
			}
			if c.cacheIsLost {
				h.shell(".", "rm -r .reactions")
			}
			for range 2 {
				open := h.runAll()
				if !strings.Contains(open["site/index.html"], "Nothing is public") || !strings.Contains(open["report"], "Nothing is public") {
					t.Errorf("the report says: %s", open["report"])
				}
				if places := placesWith(open, "canary"); len(places) > 0 {
					t.Errorf("its text is still in %q", places)
				}
				// The next run must know this site for its own.
				if !strings.Contains(open["site/index.html"], "\n"+`<meta name="generator" content="reactions">`+"\n") {
					t.Error("the front page lacks the line that the workflow looks for")
				}
			}
		})
	}
}

func TestTheManualsStepsAddAFolderToAnotherSite(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "publishing.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, steps, _ := strings.Cut(string(manual), "```yaml\n")
	steps, _, _ = strings.Cut(steps, "```")
	h := startHostedRun(t, roomSaying("owner/repo", "In the open"))
	const job = "on: {push: {}}\njobs:\n docs:\n  runs-on: ubuntu-latest\n  steps:\n  "
	testkit.WriteFile(t, "docs.yml", job+strings.ReplaceAll(steps, "\n", "\n  "))
	testkit.WriteFile(t, "_site/index.html", "The manual")
	h.shell(".", actions.Read(t, "docs.yml").Script(t, "Add the dashboard"))
	site := testkit.ReadTree(t, "_site")
	if site["index.html"] != "The manual" || !strings.Contains(site["reactions/index.html"], "In the open") {
		t.Errorf("the site has %d files, and its front page is %.100q", len(site), site["index.html"])
	}
	for path, text := range site {
		if strings.Contains(text, `href="/`) || strings.Contains(text, `src="/`) || strings.Contains(text, `"fan`) {
			t.Errorf("%s reaches outside its folder, or names a reactor", path)
		}
	}
	actions.Lint(t, "docs.yml")
}
