package reactions_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/reactions/reactions"

// stages lists folders in the order in which data flows. A package belongs to the
// deepest folder that holds it, and may import its own stage and earlier ones.
var stages = [][]string{
	{".", "templates", "internal/base", "internal/web/markdown"},
	{"corpus", "internal/corpus"},
	{"fetch", "internal/source"},
	{"classify"},
	{"internal/needs"},
	{"internal/report"},
	{"internal/query", "internal/web", "internal/web/feedback/widget"},
	{"render"},
	{"site"},
	{"internal/deliver", "internal/web/feedback"},
	{"cmd"},
	{"internal/testkit"},
}

// Analysis and pages know a source only by the corpus that it makes.
var (
	sources        = []string{"fetch", "internal/source"}
	usersOfSources = []string{"fetch", "internal/source", "internal/deliver", "internal/web/feedback", "cmd", "internal/testkit"}
)

// place returns the folder in stages that a package belongs to, and its stage, or -1.
func place(pkg string) (folder string, stage int) {
	for folder = pkg; ; folder = path.Dir(folder) {
		stage = slices.IndexFunc(stages, func(folders []string) bool { return slices.Contains(folders, folder) })
		if stage >= 0 || path.Dir(folder) == "." {
			return folder, stage
		}
	}
}

func mayImport(importer, imported string) bool {
	from, fromStage := place(importer)
	to, toStage := place(imported)
	return toStage <= fromStage && (!slices.Contains(sources, to) || slices.Contains(usersOfSources, from))
}

// readImports returns the imports of each file but tests, whatever its build tags.
// It opens the files itself, because Go's test cache does not see what a child process reads.
func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports[name] = nil
		for _, spec := range file.Imports {
			imports[name] = append(imports[name], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	for file, imports := range readImports(t) {
		if _, stage := place(path.Dir(file)); stage < 0 {
			t.Errorf("%s is in no stage's folder", file)
			continue
		}
		for _, imported := range imports {
			if rest, ours := strings.CutPrefix(imported, module); ours && !mayImport(path.Dir(file), path.Join(".", rest)) {
				t.Errorf("%s imports %s, against the flow in docs/architecture.md", file, imported)
			}
		}
	}
}

func TestTheRuleOfImports(t *testing.T) {
	for _, c := range []struct {
		importer, imported string
		want               bool
	}{
		{"internal/report/new", "classify", true},
		{"internal/deliver/new", "internal/source/capture/store", true},
		{"internal/report/export", "render", false},
		{"internal/base/new", "corpus", false},
		{"corpus/file", "internal/source/importer", false},
		{"render", "fetch", false},
		{"cmd/reactions", "internal/testkit", false},
	} {
		if got := mayImport(c.importer, c.imported); got != c.want {
			t.Errorf("mayImport(%s, %s) = %v", c.importer, c.imported, got)
		}
	}
	if _, stage := place("internal/stray"); stage >= 0 {
		t.Error("a package outside every stage's folder has a stage")
	}
}

func TestTheClassifierStaysPureAndLight(t *testing.T) {
	readImports(t) // so that a change to any import runs this again
	output, err := exec.Command("go", "list", "-deps", "./internal/web/playground").Output()
	if err != nil {
		t.Fatal(err)
	}
	for dependency := range strings.FieldsSeq(string(output)) {
		outside := strings.Contains(dependency, ".") && !strings.HasPrefix(dependency, module)
		if outside || slices.Contains([]string{"os", "fmt", "reflect", "net", "encoding/json"}, dependency) {
			t.Errorf("the playground's module depends on %s", dependency)
		}
	}
}
