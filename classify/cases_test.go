package classify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func analyzeShared(t *testing.T, name string) *classify.Findings {
	c, err := file.Read(t.Context(), testkit.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return analyze(t, c, classify.DefaultOptions())
}

func TestReportedFaults(t *testing.T) {
	for name, want := range map[string]string{
		"bot-plain-name":           "0 votes, 2 waiting, 6 timed, 72 h",
		"maintainer-short-answers": "0 votes, 0 waiting, 3 timed, 72 h",
		"email-replies":            "8 votes, 9 waiting, 9 timed",
		"plus-one-missed":          "7 votes, 7 waiting, 7 timed",
		"stale-bumps":              "6 votes, 7 waiting, 7 timed",
		"changed-mind":             "1 votes, 1 waiting, 1 timed",
		"agree-with-objection":     "0 votes, 0 waiting, 1 timed, 72 h",
		"duplicate-reporters":      "6 votes, 2 waiting, 7 timed",
		"author-answered":          "2 votes, 1 waiting, 1 timed, 3 h",
		"draft-open":               "0 votes, 0 waiting, 2 timed, 2 h",
		"draft-then-ready":         "0 votes, 0 waiting, 3 timed, 2 h",
		"merged-in-silence":        "0 votes, 0 waiting, 10 timed, 1 h",
		"me-too-i18n":              "22 votes, 24 waiting, 24 timed",
		"chat-asks-i18n":           "0 votes, 23 waiting, 23 timed",
	} {
		f, votes := analyzeShared(t, "cases/"+name+".json"), 0
		for _, w := range f.Votes {
			votes += w.Votes
		}
		got := fmt.Sprint(votes, " votes, ", len(f.Queue), " waiting, ", f.Responses[0].Threads, " timed")
		if median := f.Responses[0].Reply.Median; median != nil {
			got += fmt.Sprint(", ", *median/hour, " h")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestRealProjectsNeedNoListOfAccounts(t *testing.T) {
	var got, want []string
	_, rows := readCSV(t, testkit.Shared(t, "real/expected-accounts.csv"))
	for _, row := range rows {
		want = append(want, strings.Join(row, " "))
	}
	gui, rust := analyzeShared(t, "real/gui.json.gz"), analyzeShared(t, "real/rust.json.gz")
	for _, a := range slices.Concat(gui.Accounts(), rust.Accounts()) {
		if a.Standing == classify.Bot || a.Conduct.Maintains() {
			got = append(got, fmt.Sprint(a.Room.ID, " ", a.User, " ", a.Standing))
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
	quarter := gui.Responses[slices.IndexFunc(gui.Responses, func(r classify.Responses) bool { return r.Quarter == "2025-Q2" })]
	if hours := *quarter.Reply.Median / hour; hours < 2 || hours > 4 {
		t.Errorf("gui's median response in 2025-Q2 takes %.1f h", hours)
	}
	if hours := *rust.Responses[0].Maintainer.Median / hour; len(rust.Queue) != 0 || hours < 17 || hours > 21 {
		t.Errorf("in rust, %d threads wait, and a maintainer takes %.1f h", len(rust.Queue), hours)
	}
}
