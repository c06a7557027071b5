package reactions_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/reactions/reactions/internal/testkit"
)

func TestAnotherModuleCanImportAndPublish(t *testing.T) {
	root, dir := testkit.Root(t), t.TempDir()
	for name, source := range map[string]string{
		"main.go":    "testdata/outside/main.go",
		"capture.db": "internal/source/capture/store/testdata/v1.db",
		"table.csv":  "internal/source/importer/testdata/table.csv",
	} {
		content, err := os.ReadFile(source)
		if err != nil {
			t.Fatal(err)
		}
		testkit.WriteFile(t, filepath.Join(dir, name), string(content))
	}
	version := strings.TrimPrefix(strings.Fields(runtime.Version())[0], "go")
	testkit.WriteFile(t, filepath.Join(dir, "go.mod"), "module example.org/outside\n\ngo "+version+"\n")
	testkit.WriteFile(t, filepath.Join(dir, "go.work"), fmt.Sprintf("go %s\n\nuse (\n\t.\n\t%q\n)\n", version, root))

	program := exec.CommandContext(t.Context(), "go", "run", "-mod=readonly", ".", "capture.db", "table.csv", "site")
	program.Dir = dir
	printed, err := program.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	for _, want := range []string{
		`2 rooms; 3 timed reactions imported`, `1 private room is left out`, `# From outside`,
		`\["\w+","20\d\d-\d\d-\d\dT[\d:.]+Z"\]`, `refused: .*window.*\nrefused: \w`,
	} {
		if !regexp.MustCompile(want).Match(printed) {
			t.Errorf("the program's output lacks %s:\n%s", want, printed)
		}
	}
	site := testkit.ReadTree(t, filepath.Join(dir, "site"))
	if graph := site["graph.html"]; !strings.Contains(graph, "#example") || strings.Contains(graph, "U0EXAMPLE7") {
		t.Error("the site lacks the room, or names someone who only reacted")
	}
}
