package actions

import (
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/reactions/reactions/internal/testkit"
)

// NeedRunner skips a test on a machine that lacks what the workflow expects of GitHub's.
func NeedRunner(t testing.TB) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the workflow runs on Linux")
	}
	for _, tool := range []string{"bash", "curl", "git", "jq", "make"} {
		if _, err := exec.LookPath(tool); err != nil {
			testkit.Missing(t, tool+" on the PATH")
		}
	}
}

// Shell runs a script in dir as Actions would, with only PATH and env for its environment, and returns its log.
// The tests' git servers are folders, which need no credentials, so gh does nothing.
func Shell(t testing.TB, dir, script string, env ...string) (string, error) {
	command := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", "gh() { :; }\n"+script)
	command.Dir = dir
	command.Env = append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// Lint fails the test if actionlint finds fault with the workflow in a file.
func Lint(t testing.TB, path string) {
	t.Helper()
	if _, err := exec.LookPath("actionlint"); err != nil {
		testkit.Missing(t, "actionlint on the PATH")
	}
	if output, err := exec.Command("actionlint", path).CombinedOutput(); err != nil {
		t.Errorf("actionlint: %v\n%s", err, output)
	}
}
