package site_test

import (
	"log"
	"os"
	"path/filepath"
	"sync"
	"testing"

	findings "github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/site"
)

// sharedSites holds the sites that tests only read, so that each is built once.
var sharedSites struct {
	dir   string
	built sync.Map // a *sync.Once for each name in corpora
}

// sharedOptions give the sample a team, whose page is then tested with the others.
func sharedOptions(name string) site.Options {
	opts := defaultOptions
	if name == "sample" {
		opts.Teams = []findings.Part{{Team: "Query", Labels: []string{"A-query"}}}
	}
	return opts
}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "reactions-sites-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	sharedSites.dir = dir
	defer browser.Keep()()
	m.Run()
}

// sharedSite returns the folder of the site for one of corpora. A test must not change it.
func sharedSite(t *testing.T, name string) (dir string) {
	t.Helper()
	dir = filepath.Join(sharedSites.dir, name)
	once, _ := sharedSites.built.LoadOrStore(name, new(sync.Once))
	once.(*sync.Once).Do(func() { buildInto(t, dir, corpora[name](t), sharedOptions(name)) })
	if _, err := os.Stat(dir); err != nil {
		buildInto(t, dir, corpora[name](t), sharedOptions(name)) // to skip or fail as the first test did
	}
	return dir
}

// openPage runs the test in parallel, with a tab on a page of a shared site.
func openPage(t *testing.T, site, page string) (tab *browser.Tab, address string) {
	t.Helper()
	t.Parallel()
	tab = browser.Open(t)
	address = browser.FileURL(sharedSite(t, site), page)
	tab.Go(address)
	return tab, address
}
