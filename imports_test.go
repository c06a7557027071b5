package reactions_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/reactions/reactions"

// A package may import its own sub-packages, and those of its layer or an earlier one.
var layers = [][]string{
	{
		".", "templates", "internal/atomicfile", "internal/chatid", "internal/chattext", "internal/ctxio", "internal/jsonscan",
		"internal/llm", "internal/markdown", "internal/parallel", "internal/preview", "internal/scaffold", "internal/scratch",
		"internal/reponame", "internal/table", "internal/textfile", "internal/wasm", "internal/words",
	},
	{"corpus", "internal/timetext"},
	sources,
	{"classify"},
	{"internal/lens", "internal/playground", "internal/publish", "internal/wording"},
	{"internal/graph"},
	{"internal/search"},
	{"internal/ask", "render"},
	{"internal/export", "site"},
	{"internal/config"},
	{"cmd", "internal/bench", "internal/dist"},
	{"internal/standin", "internal/testkit"},
}

// Only the command imports a source.
var sources = []string{"fetch", "internal/capture", "internal/importer", "internal/simulate"}

// place returns the entry in layers that a package is under, and its layer.
func place(t *testing.T, importPath string) (entry string, layer int) {
	path := strings.TrimPrefix(importPath, module+"/")
	for layer, entries := range layers {
		for _, entry := range entries {
			if strings.HasPrefix(path+"/", entry+"/") || (entry == "." && path == module) {
				return entry, layer
			}
		}
	}
	t.Fatalf("%s has no layer", path)
	return "", 0
}

func goList(t *testing.T, args ...string) []string {
	output, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		paths := strings.Fields(line)
		importer, importerLayer := place(t, paths[0])
		for _, path := range paths[1:] {
			if !strings.HasPrefix(path, module) {
				continue
			}
			imported, layer := place(t, path)
			if layer > importerLayer || (slices.Contains(sources, imported) && importer != imported && importer != "cmd") {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}

func TestTheClassifierStaysPureAndLight(t *testing.T) {
	for _, path := range goList(t, "-deps", "./internal/playground") {
		outside := strings.Contains(path, ".") && !strings.HasPrefix(path, module)
		if outside || slices.Contains([]string{"os", "fmt", "reflect", "net", "encoding/json"}, path) {
			t.Errorf("the playground's module depends on %s", path)
		}
	}
}
