package main

import (
	"flag"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reactions/reactions/internal/testkit/browser"
)

var updateScripts = flag.Bool("update-scripts", false, "rewrite the expected files inside testdata/script")

func TestMain(m *testing.M) {
	testscript.Main(withOneBrowser{m}, map[string]func(){"reactions": main})
}

type withOneBrowser struct{ *testing.M }

func (m withOneBrowser) Run() int {
	defer browser.Keep()()
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *updateScripts, Setup: shareCaches,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// shareCaches spares each story the compiling of the playground.
func shareCaches(env *testscript.Env) error {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData", "GOCACHE"} {
		env.Setenv(name, os.Getenv(name))
	}
	return nil
}

// exits is the script command "exits CODE PROGRAM ARG…".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
