package site_test

import (
	"encoding/xml"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/site"
)

var corpora = map[string]func(testing.TB) *corpus.Corpus{
	"sample":      func(testing.TB) *corpus.Corpus { return simulate.Sample() },
	"real":        realCorpus,
	"empty":       func(testing.TB) *corpus.Corpus { return &corpus.Corpus{} },
	"one room":    func(testing.TB) *corpus.Corpus { return inRooms(1) },
	"fifty rooms": func(testing.TB) *corpus.Corpus { return inRooms(50) },
	"no times":    func(testing.TB) *corpus.Corpus { return untimed() },
	"hostile":     func(testing.TB) *corpus.Corpus { return hostile() },
}

func files(t *testing.T, c *corpus.Corpus, opts publish.Options) map[string]string {
	t.Helper()
	return filesFrom(t, report(t, c, opts))
}

func filesFrom(t *testing.T, published *publish.Report) map[string]string {
	t.Helper()
	made, err := site.Files(t.Context(), published, defaultOptions)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for name, content := range made {
		texts[name] = string(content)
	}
	return texts
}

func TestEveryPageIsSound(t *testing.T) {
	for name, load := range corpora {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := load(t)
			all := files(t, c, publish.Options{})
			for name, content := range all {
				if !regexp.MustCompile(`^(data/|badges/|drafts/|search/)?[a-z0-9_-]+\.[a-z]+$`).MatchString(name) {
					t.Errorf("%q is not a safe path on every disk", name)
				}
				if strings.ContainsAny(content, "\x1b\u202e") {
					t.Errorf("%s holds a control character", name)
				}
				if c.Simulated && len(content) > 200 && !strings.Contains(strings.ToLower(content), "simulated") {
					t.Errorf("%s does not say that its data is simulated", name)
				}
				switch filepath.Ext(name) {
				case ".html":
					checkPage(t, name, all)
				case ".xml", ".svg":
					if err := xml.Unmarshal([]byte(content), new(struct{})); err != nil {
						t.Errorf("%s: %v", name, err)
					}
				}
			}
			if size := len(all["index.html"]); size > 200<<10 {
				t.Errorf("index.html has %d bytes", size)
			}
			if strings.Contains(all["index.html"], "WebAssembly.instantiate") {
				t.Error("index.html loads the playground's module")
			}
		})
	}
}

// checkPage looks for dead links, and for any markup that a corpus could have brought in.
func checkPage(t *testing.T, name string, all map[string]string) {
	page := all[name]
	for _, flaw := range []string{"NaN", "Inf%", "%!", "<no value>", "ZgotmplZ", "1 Jan 0001"} {
		if text := page[strings.Index(page, "<body>"):strings.Index(page, "<script")]; strings.Contains(text, flaw) {
			t.Errorf("%s shows %q", name, flaw)
		}
	}
	if !strings.Contains(page, `http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;`) {
		t.Errorf("%s has no strict policy", name)
	}
	scripts := 0
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.StartTagToken && token.Data == "script" && len(token.Attr) == 0 {
			scripts++
		}
		for _, a := range token.Attr {
			if strings.HasPrefix(a.Key, "on") || a.Key == "style" || (a.Key == "src" && !strings.HasPrefix(a.Val, "data:image/")) {
				t.Errorf("%s has %s", name, token)
			}
			if a.Key == "href" && token.Data == "a" {
				checkLink(t, name, a.Val, all)
			}
		}
	}
	if scripts != 1 {
		t.Errorf("%s has %d scripts", name, scripts)
	}
}

func checkLink(t *testing.T, from, href string, all map[string]string) {
	link, err := url.Parse(href)
	if err == nil && (link.Scheme == "https" || link.Scheme == "http") {
		return
	}
	path, fragment, _ := strings.Cut(href, "#")
	if path == "" {
		path = from
	}
	target, ok := all[path]
	if isAnchor := fragment != "" && !strings.Contains(fragment, "="); !ok || (isAnchor && !strings.Contains(target, `id="`+fragment+`"`)) {
		t.Errorf("%s has a dead link to %s", from, href)
	}
}

func TestTheSameInputGivesTheSameBytes(t *testing.T) {
	first, second := files(t, simulate.Sample(), publish.Options{}), files(t, simulate.Sample(), publish.Options{})
	if !maps.Equal(first, second) {
		t.Error("two builds differ")
	}
}

func TestThinDataGetsAPlainSentence(t *testing.T) {
	quiet := small()
	for i := range quiet.Rooms {
		room := &quiet.Rooms[i]
		room.FetchedAt, room.Gaps = room.FetchedAt+90*86400e6, nil
		for j := range room.Threads {
			room.Threads[j].Incomplete, room.Threads[j].Messages[0].Incomplete = false, false
		}
	}
	private := inRooms(1)
	private.Rooms[0].Private = true
	for want, c := range map[string]*corpus.Corpus{
		`<p class="empty">1 private room is left out`: private,
		"There is nothing to show yet":                {},
		"These reactions have no times":               untimed(),
		"A quiet week":                                quiet,
		"is not listening":                            hostile(),
	} {
		if !strings.Contains(files(t, c, publish.Options{})["index.html"], want) {
			t.Errorf("the front page does not say %q", want)
		}
	}
}

func TestOwnPagesAndSettings(t *testing.T) {
	pages, dir := t.TempDir(), t.TempDir()
	testkit.WriteFile(t, filepath.Join(pages, "about.md"),
		"\ufeff# About us\r\n\r\nSee [the rules](more/Rules.md#one) and ![our logo](logo.png).\r\n")
	testkit.WriteFile(t, filepath.Join(pages, "more", "Rules.md"), "## One\n")
	testkit.WriteFile(t, filepath.Join(pages, "index.md"), "```sh\n# a comment\n```\n\n# Not the *front* page\n")
	testkit.WriteFile(t, filepath.Join(pages, "logo.png"), "picture")
	testkit.WriteFile(t, filepath.Join(pages, "secret.txt"), "not a page")
	buildInto(t, dir, small(), site.Options{Title: "Our <site>", Accent: "#c0ffee", BaseURL: "https://example.org/sub", PagesDir: pages})
	all := testkit.ReadTree(t, dir)
	for name, wants := range map[string][]string{
		"index.html":      {"Our &lt;site&gt;", "--accent:#c0ffee", `<a href="page-about.html">About us</a>`},
		"page-about.html": {`<a href="page-more-rules-`, `.html#one">the rules</a>`, `<img src="page-logo.png" alt="our logo">`},
		"page-index.html": {"<title>Not the front page"},
		"page-logo.png":   {"picture"},
		"feed.xml":        {`href="https://example.org/sub/thread-`},
	} {
		for _, want := range wants {
			if !strings.Contains(all[name], want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	if _, ok := all["page-secret.txt"]; ok {
		t.Error("a file that is no page was published")
	}
}
