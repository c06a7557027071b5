package feedback

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reactions/reactions/internal/source/capture/store"
	"github.com/reactions/reactions/internal/testkit"
)

func TestVerdicts(t *testing.T) {
	const response, wordSkip, discovery, misses, microSkip = 0, 1, 2, 3, 4
	for _, c := range []struct {
		measure, count, of, readers int
		want                        string
	}{
		{response, 29, 29, 29, tooLittle}, {response, 90, 100, 9, tooLittle},
		{response, 15, 100, 100, healthy}, {response, 10, 100, 100, unclear}, {response, 2, 100, 100, weak},
		{wordSkip, 97, 100, 100, turnOff}, {wordSkip, 92, 100, 100, unclear}, {microSkip, 60, 100, 20, healthy},
		{discovery, 80, 1000, 1000, healthy}, {discovery, 35, 1000, 1000, weak}, {discovery, 10, 1000, 1000, addHint},
		{misses, 5, 100, 20, healthy}, {misses, 40, 100, 20, missing},
	} {
		h := Health{Count: c.count, Of: c.of, Readers: c.readers}
		if measures[c.measure].judge(&h); h.Verdict != c.want {
			t.Errorf("%+v: %+v", c, h)
		}
	}
	// Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
	h := Health{Count: 263 - 81, Of: 263}
	if measures[0].judge(&h); math.Abs(h.Low-(1-0.3662)) > 1e-4 || math.Abs(h.High-(1-0.2553)) > 1e-4 {
		t.Errorf("interval = %+v", h)
	}
}

// fixture holds invented feedback as version 1 wrote it. It is never made again.
const fixture = "testdata/v1.db"

func TestVersion1Opens(t *testing.T) {
	content, err := os.ReadFile(fixture)
	r := &rig{TB: t, path: filepath.Join(t.TempDir(), "feedback.db")}
	r.must(err)
	r.must(os.WriteFile(r.path, content, 0o600))
	r.wait(2 * day)
	var text strings.Builder
	r.must(r.report().WriteText(&text))
	testkit.Golden(t, "testdata/golden", map[string]string{"report.txt": text.String()})

	r.start()
	r.send(1000, "word", answered, fields{"text": "later"})
	if again := r.mail(Issue{AsOf: firstStart}); len(again) > 0 {
		t.Error("its sends were forgotten")
	}
	next := r.mail(Issue{AsOf: firstStart.Add(7 * day)})
	if len(next) != 3 {
		t.Fatalf("%d subscribers, want 3", len(next))
	}
	r.expect(http.StatusOK, "POST", next[0].AnswerLink(r.Address, Issue{AsOf: firstStart}, Answers[1]), "")
}

func TestOtherFilesAreRefused(t *testing.T) {
	r := newRig(t)
	r.must(r.save(statement(`UPDATE feedback_format SET version = ?`, version+1)))
	r.stop()
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "text"), "{}")
	slack, err := store.Create(t.Context(), filepath.Join(dir, "slack"), store.Slack, store.Recording)
	r.must(err)
	r.must(slack.Close())
	for path, want := range map[string]string{
		r.path: "upgrade reactions", filepath.Join(dir, "none"): "does not exist", dir: "not a feedback database",
		filepath.Join(dir, "text"): "not a feedback database", filepath.Join(dir, "slack"): "a capture of slack",
	} {
		_, reportErr := ReadReport(t.Context(), path, firstStart)
		_, listErr := OpenList(t.Context(), path)
		failures := []error{reportErr, listErr}
		if want != "does not exist" {
			_, startErr := Start(t.Context(), path, r.Options)
			failures = append(failures, startErr)
		}
		for _, err := range failures {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: %v, want %q", path, err, want)
			}
		}
	}
}

func TestAWordKeepsTheSignsThatMeanSomething(t *testing.T) {
	for text, want := range map[string]string{
		"-1": "-1", "+1": "+1", "C#": "c#", "C++": "c++", ".NET": ".net", "100%": "100%", ":)": ":)", "ok :(": "ok :(", "?!": "?!",
		"Useful!": "useful", "“Useful.”": "useful", "¡Útil!": "útil", "便利。": "便利", "hmm…": "hmm", "-1!": "-1",
	} {
		if got := foldWord(text); got != want {
			t.Errorf("%q is counted as %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAReadersLatestChoiceCounts(t *testing.T) {
	r := newRig(t)
	for _, choice := range []string{useful, missed, useful} {
		r.send(1, "picker", choice)
	}
	r.send(1, "micro", up)
	r.send(1, "micro", down)
	c, err := store.ReadCorpus(t.Context(), r.path, r.clock())
	r.must(err)
	if reactions := c.Rooms[0].Threads[0].Messages[0].Reactions; len(reactions) != 2 {
		t.Errorf("the room has %v", reactions)
	}
	// A database from an earlier collector has both.
	for at, choice := range []string{missed, spotOn} {
		const insert = `INSERT INTO feedback_steps VALUES ('picker', 'picker', 'two', 'finding/surges/owner/repo#1', ?, ?)`
		r.must(r.save(statement(insert, choice, at)))
	}
	got := r.report()
	if want := (KindCount{Kind: "surges", Useful: 1, SpotOn: 1, Down: 1}); len(got.Kinds) != 1 || got.Kinds[0] != want {
		t.Errorf("the choices are %+v", got.Kinds)
	}
	for _, h := range got.Variants {
		if h.Measure == "missed" && (h.Count != 0 || h.Of != 2) {
			t.Errorf("the health is %+v", h)
		}
	}
}

func TestTheReportNamesTheFindingsThatMissed(t *testing.T) {
	r := newRig(t)
	const page = site + "/a-project-with-a-long-name/thread-a-project-with-a-long-name-12-0123456789.html"
	r.send(1, "picker", useful, fields{"finding": "a", "title": "#11 Well liked"})
	r.send(1, "picker", missed, fields{"finding": "b", "title": "#12 Dark\n\x1b[31mmode", "link": page})
	r.send(2, "picker", spotOn, fields{"finding": "b", "title": "#12 Dark\n\x1b[31mmode", "link": page})
	r.send(1, "micro", down, fields{"finding": "c", "title": "#13 Bait", "link": site + ".example.org/"})
	var out strings.Builder
	r.must(r.report().WriteText(&out))
	text := out.String()
	if !regexp.MustCompile(`surges +1 of 2 +0 of 0 +#12 Dark .*mode +`+page+`\nsurges +0 of 0 +1 of 1 +#13 Bait\s*\n\n`).MatchString(text) ||
		strings.Contains(text, "Well liked") || strings.Contains(text, "\x1b") {
		t.Error(text)
	}
}

func TestTheOwnerHearsOfAWrongOrigin(t *testing.T) {
	warnings := make(chan error, 100)
	r := newRig(t, func(o *Options) { o.Warn = func(err error) { warnings <- err } })
	send := func(origin string) {
		r.expect(http.StatusForbidden, "POST", r.Address+"/signals", signalBody(1, "picker", shown), "Origin", origin)
	}
	send("https://www.site.example")
	send("https://www.site.example")
	if len(warnings) != 1 {
		t.Fatalf("%d warnings", len(warnings))
	}
	if text := (<-warnings).Error(); !strings.Contains(text, `"https://www.site.example", since the site is at `+site+"; if") {
		t.Error(text)
	}
	for i := range 30 {
		send(fmt.Sprint("https://site.example:", i))
	}
	if len(warnings) != originWarnings-1 {
		t.Errorf("%d more warnings", len(warnings))
	}
}

func TestOneKeenReaderDecidesNoVerdict(t *testing.T) {
	r := newRig(t)
	for i := range 30 {
		r.send(1, "picker", missed, fields{"finding": fmt.Sprint(i)})
	}
	for reader := 2; reader <= 12; reader++ {
		r.send(reader, "picker", useful)
	}
	if h := r.report().Variants[0]; h.Count != 30 || h.Of != 41 || h.Verdict != unclear {
		t.Errorf("30 misses from one reader of 12 give %+v", h)
	}
}
