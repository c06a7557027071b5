package site_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
	"github.com/reactions/reactions/site"
)

func TestAnOwnersPageWarnsOfWhatIsMissing(t *testing.T) {
	t.Parallel()
	pages, dir := t.TempDir(), t.TempDir()
	testkit.WriteFile(t, filepath.Join(pages, "about.md"), `# About
![gone](gone.png) ![again](gone.png) ![drawn](logo.svg) ![rooted](/our%20logo.png) [rules](rules.pdf) [old](nowhere.html)
[logo](our%20logo.png) [feed](feed.xml) [data](../data.html#top) [top](#about) [web](https://example.org/a.png)
[Write to us](mailto:team@example.org)

> A quote, whose second line
> has [a dead page](plans.md#soon), [a live one](contact.md) and [another][ref].

[ref]: ../README.md`)
	for _, name := range []string{"our logo.png", "logo.svg", "rules.pdf"} {
		testkit.WriteFile(t, filepath.Join(pages, name), "content")
	}
	testkit.WriteFile(t, filepath.Join(pages, "contact.md"), "[Write to us](mailto:team@example.org)")
	var missing []string
	warning := regexp.MustCompile(`^warning: .*about.md:(\d+: ".*") is not on the site`)
	buildInto(t, dir, &corpus.Corpus{}, site.Options{PagesDir: pages, Notify: func(message string) {
		if match := warning.FindStringSubmatch(message); match != nil {
			missing = append(missing, match[1])
		}
	}})
	want := []string{
		`2: "gone.png"`, `2: "logo.svg"`, `2: "/our logo.png"`, `2: "rules.pdf"`, `2: "nowhere.html"`, `7: "plans.md"`, `7: "../README.md"`,
	}
	if !slices.Equal(missing, want) {
		t.Errorf("warned of %q, want %q", missing, want)
	}
	tab := browser.Open(t)
	tab.Go(browser.FileURL(dir, "page-contact.html"))
	tab.Expect(browser.Query("main a")+".href", "mailto:team@example.org")
}
