package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/testkit"
)

func TestVersion1OpensWholeHoweverItWasSaved(t *testing.T) {
	content, err := os.ReadFile("testdata/v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	// What the file does not name keeps its default.
	unset := classify.DefaultOptions()
	thresholds := unset.Thresholds
	thresholds.MinArrivals = 5
	thresholds.Significance = 0.01
	thresholds.SplitShare = 0.3
	thresholds.SplitPeople = 3
	thresholds.ThinBaseline = 50
	thresholds.MaxDarkShare = 0.1
	thresholds.ClassicCascade = 0.2
	thresholds.ClassicStall = 0.8
	want := classify.Options{
		Method: classify.Classic, Window: 24 * time.Hour, Resolution: time.Second, Thresholds: thresholds,
		Period: unset.Period, MeTooPhrases: unset.MeTooPhrases, UrgentWords: unset.UrgentWords,
		Grace: 72 * time.Hour, ChatGrace: 30 * time.Minute, AskPhrases: []string{"bitte"},
		Maintainers: []string{"user-a"}, Bots: []string{"helper"},
		Ignore: classify.Ignore{Threads: []string{"example/widget#1"}, Labels: []string{"wontfix"}, Accounts: []string{"user-b"}},
	}
	text := string(content)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	ansi, _ := charmap.Windows1252.NewEncoder().String(text)
	legacy := filepath.Join(t.TempDir(), "legacy.toml")
	testkit.WriteFile(t, legacy, ansi)
	if _, err := Load(legacy); err == nil || !strings.Contains(err.Error(), "is not UTF-8; save the file as UTF-8") {
		t.Errorf("settings in Windows-1252: %v", err)
	}
	notepad := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	for _, saved := range []string{text, notepad, strings.ReplaceAll(text, "\n", "\r"), utf16} {
		dir := t.TempDir()
		testkit.WriteFile(t, filepath.Join(dir, "r.toml"), saved)
		c, err := Load(filepath.Join(dir, "r.toml"))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, c.Analysis()); diff != "" {
			t.Error(diff)
		}
		if c.Title != "Café" || c.Pages != filepath.Join(dir, "pages") || c.StaleAfter.Hours() != 336 || len(c.Repos) != 2 {
			t.Errorf("got %+v", c)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\nwindwo = 4":                            `r.toml:2:1: unknown key "windwo"; did you mean "window"?`,
		"split_share = 0.3":                       `did you mean "split_share" under [thresholds]?`,
		"[ignore]\ntitle = 'x'":                   `did you mean "title", above the first [table]?`,
		"[treshold]\nsignificance = 0.1":          `did you mean "thresholds"?`,
		"zzzzzzzz = 1":                            "docs/config.md lists the keys",
		"version = 2\nnew_key = 1":                "version 2, and this program reads up to version 1",
		"window = 'soon'":                         `"soon" is not a duration`,
		"bots = 'one'":                            `r.toml:1:8: the value has the wrong type (string); write a list`,
		"method = paced":                          `settings look like: method = "paced"`,
		"method = “paced”":                        "use straight quotes",
		"ignore = ['a']":                          "docs/config.md shows each key",
		"[ignore]\nthreads = ['#12']":             "write the whole id",
		"[[same]]\nthreads = ['o/r#1']":           "at least two threads",
		"[[apart]]\nthreads = ['1', '2']":         "write the whole id",
		"same = [{threads = ['o/r#1', 'O/r#1']}]": "twice",
		"method = 'fast'":                         "must be paced or classic",
		"accent = 'red}'":                         "write a colour like",
		"base_url = 'javascript:x'":               "not a web address",
		"[thresholds]\nmin_arrivals = 1":          "min_arrivals must be at least 4",
		"a = " + strings.Repeat("[", 5000):        "nested more than",
	} {
		if _, err := parse([]byte(text), "r.toml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestABadValueGetsItsLine(t *testing.T) {
	texts := []string{
		"title = 'x'\nmethod = 'fast'", "\naccent = 'red'", "\nbase_url = 'x'", "\nwindow = '0s'", "\nwindow = 'soon'", "\nwindow = -3",
		"\nperiod = '0d'", "\nperiod = true", "\nstale_after = 'x'", "\nMethod = 'fast'",
		"[asks]\ngrace = 'x'", "[asks]\nchat_grace = '-1h'", "[votes]\nemoji = ['haert']", "[ignore]\nthreads = ['12']",
		"\nthresholds.significance = 2", "\nthresholds = {significance = 2}", "[thresholds]\nsignificance = nan",
		"[thresholds]\nclassic_stall = 0.1", "[thresholds]\nsurge_people = 0",
	}
	for _, key := range keysOf(reflect.TypeFor[thresholds](), "") {
		texts = append(texts, "[thresholds]\n"+key+" = -1")
	}
	for _, text := range texts {
		if _, err := parse([]byte(text), "r.toml"); err == nil || !strings.HasPrefix(err.Error(), "r.toml:2:") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestABadValueForTheLensGetsItsLine(t *testing.T) {
	c, err := parse([]byte("bots = [\n'a',\n]\n[lens.emoji.shipit]\nintensity = 1\nsentiment = 7\nintent = 'agreement'"), "r.toml")
	if err == nil {
		_, err = c.EmojiLens()
	}
	if err == nil || !strings.HasPrefix(err.Error(), "r.toml:6: ") {
		t.Errorf("got %v", err)
	}
}

func TestVotesAndThePeriodReachTheAnalysis(t *testing.T) {
	c, err := parse([]byte("period = '30d'\n[votes]\nemoji = ['❤️', ':tada:']\nme_too = []\n[asks]\nurgent = ['outage']"), "r.toml")
	if err != nil {
		t.Fatal(err)
	}
	want := classify.DefaultOptions()
	want.Period = 30 * 24 * time.Hour
	want.VoteEmoji = []string{"heart", "hooray"}
	want.MeTooPhrases = []string{}
	want.UrgentWords = []string{"outage"}
	if diff := cmp.Diff(want, c.Analysis()); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	content, _ := os.ReadFile("testdata/v1.toml")
	f.Add(content)
	f.Add([]byte(`people = ["a"]
team = [{name = "Docs", labels = ["area/*"], rooms = ["o/*"]}]
same = [{threads = ["o/r#1", "o/r#2"]}]
apart = [{threads = ["o/r#1", "o/r#3"]}]
areas = {labels = ["a*"], except = ["ab"], join = {Storage = ["disk"]}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if c, err := parse(text, "r.toml"); err == nil && c.Analysis().Validate() != nil {
			t.Errorf("invalid settings were accepted: %+v", c)
		} else if err != nil && !strings.HasPrefix(err.Error(), "r.toml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
