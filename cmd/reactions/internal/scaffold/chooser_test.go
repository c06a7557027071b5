package scaffold

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestTheIssueChooserLinksToTheSearch(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", onlyGit(t))
	opts := Options{Repos: []string{"Owner/repo"}, SearchLink: true, Force: true}
	if _, err := Write(t.Context(), opts); err == nil || exists(WorkflowPath) {
		t.Fatalf("with no address: %v", err)
	}
	for _, args := range [][]string{{"init"}, {"remote", "add", "origin", "git@github.com:Owner/repo.git"}} {
		if err := exec.Command("git", args...).Run(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Write(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	var chooser map[string][]map[string]string
	text, _ := os.ReadFile(ChooserPath) // a missing file fails below
	if err := yaml.Unmarshal(text, &chooser); err != nil || len(chooser["contact_links"]) != 1 ||
		chooser["contact_links"][0]["url"] != "https://owner.github.io/repo/search.html" {
		t.Fatalf("%v in:\n%s", err, text)
	}

	const own = "blank_issues_enabled: false\n"
	if err := os.WriteFile(ChooserPath, []byte(own), 0o644); err != nil {
		t.Fatal(err)
	}
	plan, err := Write(t.Context(), opts)
	if text, _ := os.ReadFile(ChooserPath); err != nil || string(text) != own ||
		!strings.Contains(strings.Join(plan.Done, ""), "search.html") {
		t.Errorf("%v, and the project's own chooser is now:\n%s", err, text)
	}
}

// onlyGit returns a folder with git alone, so that nothing asks GitHub about the remote.
func onlyGit(t *testing.T) string {
	dir := t.TempDir()
	git, err := exec.LookPath("git")
	if err == nil {
		err = os.Symlink(git, dir+"/git")
	}
	if err != nil {
		t.Skip(err)
	}
	return dir
}
