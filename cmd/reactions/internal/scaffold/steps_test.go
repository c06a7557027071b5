package scaffold

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/actions"
)

// A runner runs the workflow's shell steps, with a folder of git repositories as its server.
type runner struct {
	*testing.T
	workflow actions.Workflow
	server   string
}

func newRunner(t *testing.T) runner {
	actions.NeedRunner(t)
	return runner{t, write(t, ""), t.TempDir()}
}

// try runs a script in dir, which also serves as the runner's home and temporary folder.
func (r runner) try(dir, script string, env ...string) (string, error) {
	return actions.Shell(r, dir, script, append([]string{
		"HOME=" + dir, "RUNNER_TEMP=" + dir, "GOBIN=" + dir + "/bin", "GITHUB_PATH=" + dir + "/path",
		"GITHUB_SERVER_URL=file://" + r.server, "GITHUB_REPOSITORY=site", "REACTIONS_BRANCH=" + r.workflow.Env["REACTIONS_BRANCH"],
	}, env...)...)
}

func (r runner) run(dir, script string, env ...string) string {
	r.Helper()
	output, err := r.try(dir, script, env...)
	if err != nil {
		r.Fatalf("%v\n%s\n%s", err, script, output)
	}
	return output
}

const commitAll = "git add . && git -c user.name=test -c user.email=test@example.org commit --quiet --message test"

func TestInstallsFromACopy(t *testing.T) {
	r := newRunner(t)
	copied := filepath.Join(r.server, "copy.git")
	testkit.WriteFile(t, filepath.Join(copied, "Makefile"), "install:\n\tcp cmd/reactions/main $(GOBIN)/reactions\n")
	testkit.WriteFile(t, filepath.Join(copied, "cmd/reactions/main"), "first")
	r.run(copied, "git init --quiet\n"+commitAll+"\ngit tag v1\nprintf second > cmd/reactions/main\n"+commitAll)
	r.run(r.server, "git init --quiet other.git\ncd other.git\ntouch README.md\n"+commitAll)

	install := r.workflow.Script(t, "Install reactions")
	for source, want := range map[string]string{".": "second", "file://" + copied: "second", "file://" + copied + "#v1": "first"} {
		dir := t.TempDir()
		r.run(dir, "git clone --quiet "+copied+" checkout\ncd checkout\n"+install, "REACTIONS_SOURCE="+source)
		if got := r.run(dir, `cat "$(cat path)/reactions"`); got != want {
			t.Errorf("%s installs %q, want %q", source, got, want)
		}
	}
	for _, name := range []string{"none.git", "other.git", "copy.git#v9"} {
		output, err := r.try(t.TempDir(), install, "REACTIONS_SOURCE=file://"+r.server+"/"+name)
		if err == nil || !strings.Contains(output, "Push one there, or change REACTIONS_SOURCE") {
			t.Errorf("%s gives %v: %s", name, err, output)
		}
	}
}

func TestListOfThreadsOutlivesEachRun(t *testing.T) {
	r := newRunner(t)
	r.run(r.server, "git init --quiet --bare site")
	const checkOut = `git init --quiet && git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"` + "\n"
	restore := checkOut + r.workflow.Script(t, "Restore the list of threads")
	r.run(t.TempDir(), restore+"[ ! -e threads.json ]")
	for _, list := range []string{"first", "second", "second"} {
		r.run(t.TempDir(), "printf "+list+" > threads.json\n"+r.workflow.Script(t, "Save the list of threads"))
		if got := r.run(t.TempDir(), restore+"cat threads.json"); got != list {
			t.Errorf("saved %q, and restored %q", list, got)
		}
	}
	if _, err := r.try(t.TempDir(), restore, "GITHUB_REPOSITORY=unreachable"); err == nil {
		t.Error("a branch that cannot be read passed for one that does not exist")
	}
}

// serve answers each path with its text, which is a status if it is a number.
// It returns the runner's view of that GitHub, and what was deleted.
func (r runner) serve(replies map[string]string) (env []string, deleted chan string) {
	deleted = make(chan string, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name, isAPI := strings.CutPrefix(request.URL.Path, "/api/repos/site/")
		reply := cmp.Or(replies[name], "404")
		status, err := strconv.Atoi(reply)
		switch {
		case isAPI != (request.Header.Get("Authorization") == "Bearer secret"):
			r.Errorf("%s has the wrong token", request.URL)
		case request.Method == http.MethodDelete:
			deleted <- name
		case err == nil:
			w.WriteHeader(status)
		default:
			fmt.Fprint(w, reply)
		}
	}))
	r.Cleanup(server.Close)
	return []string{"GITHUB_API_URL=" + server.URL + "/api", "BASE_URL=" + server.URL + "/www", "GITHUB_RUN_ID=500", "TOKEN=secret"}, deleted
}

// releasedFront is how the front page of release 1b45694 starts.
const releasedFront = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="referrer" content="no-referrer">
<meta name="generator" content="reactions">
<title>Reactions in owner/repo</title>`

func TestOnlyItsOwnSiteIsReplaced(t *testing.T) {
	r := newRunner(t)
	const (
		docs     = "<h1>Our manual</h1>\n<code>&lt;meta name=\"generator\" content=\"reactions\"&gt;</code>"
		actions  = `{"build_type": "workflow", "public": true}`
		private  = `{"build_type": "workflow", "public": false}`
		branch   = `{"build_type": "legacy", "public": true}`
		never    = `[]`
		failed   = `[{"id": 1}]`
		byUs     = `[{"id": 1}, {"id": 2}, {"id": 3}]`
		byOthers = `[{"id": 1}, {"id": 3}, {"id": 2}]`
		byUnseen = `[{"id": 4}]`
		deploys  = ""
	)
	status := func(state string, run int) string {
		return fmt.Sprintf(`[{"state": "inactive"}, {"state": %q, "log_url": "https://github.com/o/r/actions/runs/%d/job/9"}]`, state, run)
	}
	for name, c := range map[string]struct{ front, pages, deployments, refusal string }{
		"no site yet":                       {"404", actions, never, deploys},
		"our first deployment failed":       {"404", actions, failed, deploys},
		"the last release's site":           {releasedFront, actions, byUnseen, deploys},
		"ours, behind a login":              {"Sign in", private, byUs, deploys},
		"none yet, behind a login":          {"Sign in", private, never, deploys},
		"a manual from a branch":            {docs, branch, never, "from a branch"},
		"a manual from a workflow":          {docs, actions, byOthers, "did not make"},
		"a manual whose run was deleted":    {docs, actions, byUnseen, "did not make"},
		"a manual older than deployments":   {docs, actions, never, "answer was: 200"},
		"a site with no front page":         {"404", actions, byOthers, "did not make"},
		"someone else's, behind a login":    {"Sign in", private, byOthers, "did not make"},
		"a front page that cannot be read":  {"403", actions, never, "answer was: 403"},
		"deployments that cannot be listed": {"404", actions, "403", "error: 403"},
	} {
		env, _ := r.serve(map[string]string{
			"/www/": c.front, "pages": c.pages, "deployments": c.deployments,
			"deployments/1/statuses": status("failure", 499), "deployments/2/statuses": status("success", 498),
			"deployments/3/statuses": status("success", 497), "deployments/4/statuses": status("success", 1),
			"actions/runs/500": `{"workflow_id": 7}`, "actions/runs/498": `{"workflow_id": 7}`, "actions/runs/497": `{"workflow_id": 8}`,
		})
		log, err := r.try(t.TempDir(), r.workflow.Script(t, "Check that the Pages site is ours to replace"), env...)
		if (err == nil) != (c.refusal == deploys) || !strings.Contains(log, c.refusal) {
			t.Errorf("%s: %v, want %q\n%s", name, err, c.refusal, log)
		}
		if strings.Contains(log, "::error::") && !strings.Contains(log, "a repository of its own, or build it into a folder") {
			t.Errorf("%s: no way out is named: %s", name, log)
		}
	}
}

func TestEarlierCachesGoOnceThereIsANewOne(t *testing.T) {
	r := newRunner(t)
	const others = `{"id": 1, "key": "reactions-99-1"}, {"id": 2, "key": "reactions-501-1"}, {"id": 3, "key": "reactions-npm"}`
	for saved, want := range map[string]string{
		"": "",
		`, {"id": 4, "key": "reactions-500-1"}, {"id": 5, "key": "reactions-500-2"}`: "actions/caches/1 actions/caches/4 ",
	} {
		env, deleted := r.serve(map[string]string{"actions/caches": `{"actions_caches": [` + others + saved + `]}`})
		r.run(t.TempDir(), r.workflow.Script(t, "Delete the caches of earlier runs"), env...)
		got := ""
		for len(deleted) > 0 {
			got += <-deleted + " "
		}
		if got != want {
			t.Errorf("deleted %q, want %q", got, want)
		}
	}
}

func TestEachTeamHasAWebhookOfItsOwn(t *testing.T) {
	r := newRunner(t)
	settings := "repos = ['a/b']"
	for _, name := range []string{"Core API", "Größe ${{ x }} 2"} {
		settings += "\n[[team]]\nname = '" + name + "'\nlabels = ['a']"
		testkit.WriteFile(t, config.DefaultPath, settings)
		if plan, err := Write(t.Context(), Options{Force: true}); err != nil || len(plan.Warnings) > 0 {
			t.Fatalf("a new team gives %+v, %v", plan, err)
		}
	}
	if text, _ := os.ReadFile(WorkflowPath); !strings.Contains(string(text), "${{ secrets.REACTIONS_WEBHOOK_URL_CORE_API }}") {
		t.Errorf("the workflow is:\n%s", text)
	}
	script := `reactions() { echo "$@"; }` + "\n" + actions.Read(t, WorkflowPath).Script(t, "Deliver to core-api")
	for address, want := range map[string]string{
		"":                                       "no secret REACTIONS_WEBHOOK_URL_CORE_API",
		"https://hooks.slack.com/services/a":     "digest --team core-api --to slack",
		"https://discord.com/api/webhooks/1/a":   "digest --team core-api --to discord",
		"https://a.logic.azure.com:443/invoke/a": "digest --team core-api --to teams",
	} {
		if log := r.run(t.TempDir(), script, "TEAM=core-api", "REACTIONS_WEBHOOK_URL="+address); !strings.Contains(log, want) {
			t.Errorf("%q gives %s", address, log)
		}
	}
	actions.Lint(t, WorkflowPath)
}
