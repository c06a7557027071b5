package scaffold

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/reactions/reactions/cmd/reactions/internal/config"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/actions"
)

// write makes both files in a new working folder.
func write(t *testing.T, to string) actions.Workflow {
	t.Chdir(t.TempDir())
	opts := Options{Repos: []string{"a/b", "c"}, Source: OwnersCopy, To: to}
	if _, err := Write(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	return actions.Read(t, WorkflowPath)
}

func TestEveryCommentedSettingIsValid(t *testing.T) {
	write(t, "")
	text, _ := os.ReadFile(config.DefaultPath)
	testkit.WriteFile(t, "all.toml", regexp.MustCompile(`(?m)^# (\w+ = )`).ReplaceAllString(string(text), "$1"))
	if c, err := config.Load("all.toml"); err != nil || len(c.Repos) != 2 || c.Title == "" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestWorkflowPassesActionlint(t *testing.T) {
	for _, to := range append([]string{""}, Destinations...) {
		write(t, to)
		actions.Lint(t, WorkflowPath)
	}
}

func TestRepositoriesAreAddedAndNothingElseChanges(t *testing.T) {
	for before, want := range map[string]string{
		"repos = ['a/b'] # ours [1]\ntitle = 'Kept'":    "repos = ['a/b', \"c/d\"] # ours [1]\ntitle = 'Kept'",
		"title = 'repos = []'\r\n\"repos\" = [ ]\r\n":   "title = 'repos = []'\r\n\"repos\" = [\"c/d\" ]\r\n",
		"\uFEFFrepos = [\n  \"a/b\", # the first\n]":    "\uFEFFrepos = [\n  \"a/b\", \"c/d\", # the first\n]",
		"\uFEFF# repos = ['x']\n[fetch]\nall = true":    "\uFEFFrepos = [\"c/d\"]\n# repos = ['x']\n[fetch]\nall = true",
		"repos = ['C/D']\n[ignore]\nlabels = ['stale']": "repos = ['C/D']\n[ignore]\nlabels = ['stale']",
	} {
		t.Chdir(t.TempDir())
		testkit.WriteFile(t, config.DefaultPath, before)
		_, err := Write(t.Context(), Options{Repos: []string{"c/d"}, Force: true})
		if got, _ := os.ReadFile(config.DefaultPath); err != nil || string(got) != want {
			t.Errorf("%q became %q, %v", before, got, err)
		}
	}
}

func TestAnotherPagesSiteStopsAFirstSetUp(t *testing.T) {
	actions.NeedRunner(t)
	for sign, script := range map[string]string{
		"docs.yaml deploys one": "mkdir -p .github/workflows; echo '- uses: actions/deploy-pages@v5' > .github/workflows/docs.yaml",
		"ci.yml deploys one":    "mkdir -p .github/workflows; echo '- run: mkdocs gh-deploy' > .github/workflows/ci.yml",
		"the file docs/CNAME":   "mkdir docs; touch docs/CNAME",
		"a gh-pages branch":     "git init --quiet; touch a; " + commitAll + "; git update-ref refs/remotes/origin/gh-pages HEAD",
		"one from a branch": `git init --quiet; git remote add origin .; mkdir bin
			printf '#!/bin/sh\n[ "$2" = "repos/{owner}/{repo}/pages" ] && echo legacy' > bin/gh; chmod +x bin/gh`,
		"": "mkdir -p .github/workflows; echo '# gh-pages is gone' > .github/workflows/ci.yml",
	} {
		dir := t.TempDir()
		t.Chdir(dir)
		t.Setenv("PATH", dir+"/bin:"+os.Getenv("PATH"))
		if log, err := actions.Shell(t, dir, script); err != nil {
			t.Fatal(log)
		}
		_, err := Write(t.Context(), Options{Repos: []string{"a/b"}})
		if sign == "" {
			if err != nil {
				t.Error(err)
			}
			continue
		}
		if err == nil || !strings.Contains(err.Error(), sign) || !strings.Contains(err.Error(), waysOut) || exists(config.DefaultPath) {
			t.Errorf("%s: got %v", sign, err)
		}
		if plan, err := Write(t.Context(), Options{Repos: []string{"a/b"}, Force: true}); err != nil || len(plan.Warnings) != 1 {
			t.Errorf("%s, with force: got %+v, %v", sign, plan, err)
		}
	}
}

func TestEachJobHasTheLeastPermissions(t *testing.T) {
	for to, want := range map[string]string{
		"": "map[]", "issue": "map[contents:read issues:write]", "discussion": "map[contents:read discussions:write]",
		"slack": "map[contents:read]", "discord": "map[contents:read]", "teams": "map[contents:read]",
	} {
		jobs := write(t, to).Jobs
		if got := fmt.Sprint(jobs["deliver"].Permissions); got != want {
			t.Errorf("to %q, the delivery has %s; want %s", to, got, want)
		}
		if got := fmt.Sprint(jobs["build"].Permissions); strings.Contains(got, "write") {
			t.Errorf("to %q, the job that reads other people's text has %s", to, got)
		}
	}
}

func TestDeploymentWaitsForNoDelivery(t *testing.T) {
	jobs := write(t, "slack").Jobs
	if jobs["deploy"].Needs != "build" || jobs["build"].Needs != "" || strings.Contains(fmt.Sprint(jobs["build"].Steps), "--to") {
		t.Errorf("the jobs are %+v", jobs)
	}
}

func TestAChatHearsOnceAWeek(t *testing.T) {
	workflow := write(t, "slack")
	var sending []string
	for _, entry := range workflow.On.Schedule {
		if strings.Contains(workflow.Jobs["deliver"].If, "'"+entry.Cron+"'") {
			sending = append(sending, entry.Cron)
		}
	}
	if len(sending) != 1 || !strings.HasSuffix(sending[0], " * * 1") {
		t.Errorf("the digest is sent at %q", sending)
	}
}
